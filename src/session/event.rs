//! What has happened in a session. What to post or whom to ping about it is decided above.

use serde::{Deserialize, Serialize};

use super::ChatId;
use crate::rules::{Color, Outcome, Roll};

/// A `turn` is [`super::Match::turn_serial`].
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Accepted,
    OfferClosed,
    Rolled(Color, Roll),
    /// Steps were played, which may or may not have ended the turn.
    Moved(Color),
    Undone(Color),
    TurnEnded(Color),
    AutopilotChanged(Color),
    /// On an inline board.
    MenuChanged,
    PlayOutProposed(Color),
    PointOffered(Color),
    PointRefused {
        by: Color,
    },
    /// A player's board has left this chat: at their word, or because the chat is shut.
    BoardMoved {
        color: Color,
        from: ChatId,
        chosen: bool,
    },
    PageClosed(Color),
    /// A live game no longer waits for this player's board.
    Ready(Color),
    /// The player has left their group, or is back.
    AbsenceChanged(Color),
    /// The turn has come to a player who is not watching.
    PlayerAway {
        color: Color,
    },
    /// A player who seemed to be watching has let their turn wait.
    PlayerIdle {
        color: Color,
    },
    /// A turn has waited for hours.
    TurnNeglected {
        color: Color,
        turn: u32,
    },
    ClockLow {
        color: Color,
        turn: u32,
    },
    ClockRanOut {
        color: Color,
        turn: u32,
    },
    Shelved,
    /// A backup was restored, so the dice that have not been shown come from a new secret.
    DiceRenewed,
    /// The turn in hand starts afresh, after being shelved or running out of time.
    TurnRestarted {
        by: Color,
    },
    GameEnded(Scored),
    /// The match goes on with the game of this number.
    NextGameBegan(u32),
    MatchEnded {
        how: End,
        by: Color,
    },
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// Played to its last game's outcome.
    Finished,
    /// The last game's loser gave up the whole match.
    Conceded,
    Cancelled,
    ByAdmin,
    /// Its tournament decided it while it was being played.
    ByVerdict,
}

/// A finished game, for the standings.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    pub game: u32,
    pub outcome: Outcome,
    pub unrated: Option<Unrated>,
    /// White's and Black's.
    pub rolls: [Vec<Roll>; 2],
}

/// Why a game counts in no table. The names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Unrated {
    Computer,
    /// Its players shared no chat that has a table.
    Apart,
    Hints,
    /// It ended before both had moved.
    Early,
}
