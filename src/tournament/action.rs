//! What people can ask of a tournament, and why it may say no.

use std::time::Duration;

use super::plan::Pace;
use crate::rules::Color;
use crate::session::{PlayerId, Time};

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
    /// For every match that awaits them.
    ReadyForAll,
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
        !matches!(self, Action::Join | Action::Leave | Action::Ready { .. } | Action::ReadyForAll)
    }
}

/// A change of the plan during the sign-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Points(u8),
    Clock(Duration),
    Round(Duration),
    Pace(Pace),
    Starts(Time),
    /// A slow league's, which may also be put back once it has started.
    Ends(Time),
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
    /// A match needs this long.
    RoundTooShort(Duration),
    LeagueTooShort(Duration),
    /// This is the most.
    TooLongATime(Duration),
    /// A slow knockout has no time for a round.
    NoRounds,
    /// Only a slow league has an end date.
    NoEnd,
    /// Once it has started, its end can only be put back.
    EndNotLater,
    StartPassed,
    /// It may be this many days away.
    StartTooFar(usize),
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
