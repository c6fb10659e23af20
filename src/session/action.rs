use crate::rules::Steps;

/// What a seated player can ask of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Roll,
    /// Hops, each of one die or several.
    Move(Steps),
    Undo,
    Confirm,
    Resign {
        whole_match: bool,
    },
    /// Offers to give the game up for one point, where resigning would cost two.
    OfferPoint,
    /// Takes that offer, or refuses it.
    AnswerPoint(bool),
    /// Proposes that the expert play both sides to the end, or agrees to that.
    PlayOut,
    Cancel,
    Claim,
    MoreTime,
    Resume,
    /// Hands the rest of the race to the computer, or takes it back.
    Autopilot(bool),
}
