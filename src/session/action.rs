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
    Cancel,
    Claim,
    MoreTime,
    Resume,
    /// Hands the rest of the race to the computer, or takes it back.
    Autopilot(bool),
}
