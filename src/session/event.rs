//! What goes into a change of a session beside the act itself, and what comes out.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Moment, Preferences};
use crate::rules::{Color, Outcome, Roll};

pub struct Context {
    pub now: Moment,
    /// White's and Black's.
    pub preferences: [Preferences; 2],
    /// How long a quiet hand-over waits before it becomes a ping.
    pub nudge_after: Duration,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The challenge's message is out of date.
    OfferChanged,
    BoardChanged,
    /// The board is to be posted anew where this player sees it.
    Repost {
        color: Color,
        notify: bool,
    },
    /// Something to say once, where this player sees the game.
    Say(Color, Notice),
    Scored(Scored),
}

/// The `turn` of a notice is [`super::Match::turn_serial`]: once that has moved on, the notice is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// A game ended and the match goes on.
    GameOver {
        game: u32,
    },
    Reminder {
        turn: u32,
    },
    ClockWarning {
        turn: u32,
    },
    /// For the opponent of the player whose time is up.
    Overdue {
        turn: u32,
    },
    /// For the private chat of a player who asked for alerts.
    YourTurn {
        turn: u32,
    },
}

impl Notice {
    /// The turn that it is about, if it is a kind of reminder, which is dropped sooner than doubled.
    pub fn turn(self) -> Option<u32> {
        match self {
            Notice::GameOver { .. } => None,
            Notice::Reminder { turn }
            | Notice::ClockWarning { turn }
            | Notice::Overdue { turn }
            | Notice::YourTurn { turn } => Some(turn),
        }
    }
}

/// A finished game, for the standings.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    pub game: u32,
    pub outcome: Outcome,
    pub rated: bool,
    /// White's and Black's.
    pub rolls: [Vec<Roll>; 2],
}
