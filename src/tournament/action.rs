//! What people can ask of a tournament, and why it may say no.

use std::time::Duration;

use crate::rules::Color;
use crate::session::PlayerId;

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub player: PlayerId,
    /// Whether they administer the tournament's chat.
    pub admin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Join,
    Leave,
    Ready {
        round: usize,
    },
    Set(Change),
    AddComputer,
    Start,
    /// `count` is how many extensions there had been when it was offered, so that a double tap extends once.
    Extend {
        count: u32,
    },
    Award {
        pairing: usize,
        winner: Color,
    },
    CallOff,
}

impl Action {
    pub fn is_for_organisers(self) -> bool {
        !matches!(self, Action::Join | Action::Leave | Action::Ready { .. })
    }
}

/// A change of the plan during the sign-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Points(u8),
    Clock(Duration),
    Round(Duration),
    Times { clock: Duration, round: Duration },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(prefix = "tournament-", serialize_all = "kebab-case")]
pub enum Refusal {
    NotOrganiser,
    AlreadyJoined,
    NotJoined,
    /// It has this many places.
    Full(usize),
    /// It needs this many entrants.
    TooFew(usize),
    /// Every level of the computer has entered.
    NoMoreComputers,
    /// Only the computer has entered.
    NoPeople,
    /// A round would not hold two turns.
    RoundTooShort,
    NotStarted,
    AlreadyStarted,
    /// They have a bye, are out, or have finished this round's match.
    NoMatch,
    AlreadyReady,
    AlreadyPlaying,
    OwnMatch,
    AlreadyDecided,
    /// The button is from an earlier round, or was tapped twice.
    Stale,
    Over,
}
