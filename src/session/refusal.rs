use crate::rules::Illegal;

/// Why a session will not do what a player asked. Its name is its message's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(prefix = "refused-", serialize_all = "kebab-case")]
pub enum Refusal {
    Illegal(Illegal),
    /// The button is from another turn, from before an undo, or was tapped twice.
    Stale,
    OfferClosed,
    OwnOffer,
    NotInvited,
    NotSeated,
    NotYourTurn,
    RollFirst,
    AlreadyRolled,
    NothingToUndo,
    NothingToConfirm,
    TooLateToCancel,
    /// A tournament's match cannot be ended without a winner.
    InTournament,
    NotOverdue,
    HintsNotAgreed,
    /// A live game waits for both players' boards.
    NotStarted,
    TurnIsFinal,
    NoPointToOffer,
    NoPointOffered,
    TooEarlyToPlayOut,
    /// Against the computer, which cannot refuse.
    NotDecided,
    AlreadyProposed,
    ProposedLately,
    BeingPlayedOut,
    NotARace,
    OnAutopilot,
    NotOnAutopilot,
    /// The computer plays whole turns, so it would throw away the steps already played.
    MidTurn,
    Shelved,
    NotShelved,
    Over,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Refusal {
        Refusal::Illegal(illegal)
    }
}
