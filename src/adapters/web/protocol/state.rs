//! A session as a page is shown it.

use serde::Serialize;

use super::request::{Action, Preferences};
use crate::adapters::web::moves::Moves;
use crate::adapters::web::words::Wording;
use crate::games::Standstill;
use crate::session::{SessionId, Taps, TurnKey};

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(into = "String")]
pub struct GameId(#[cfg_attr(test, ts(type = "string"))] pub SessionId);

impl From<GameId> for String {
    fn from(GameId(id): GameId) -> String {
        id.0.to_string()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    pub game: GameId,
    pub lang: &'static str,
    pub theme: &'static str,
    pub seat: Option<usize>,
    pub players: [Player; 2],
    pub terms: Terms,
    pub commitment: String,
    pub preferences: Preferences,
    pub offer: Option<Offer>,
    #[serde(rename = "match")]
    pub the_match: Option<Match>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Player {
    /// Empty for someone unknown.
    Name(String),
    /// The computer's.
    Level(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Terms {
    pub points: u8,
    pub plakoto: bool,
    pub hints: bool,
    pub live: bool,
    /// In milliseconds.
    pub turn: Option<u128>,
    /// As it is typed: `3+10`.
    pub bank: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub open: bool,
    pub may_accept: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Match {
    pub status: &'static str,
    pub salt: String,
    pub secret: Option<String>,
    pub renewals: Vec<Renewal>,
    /// Those that may have changed since the last state on this socket.
    pub games: Vec<Game>,
    pub in_hand: Option<Turn>,
    pub key: TurnKey,
    pub taps: Taps,
    /// For the viewer's turn in hand, from its start. Sent once a turn.
    pub moves: Option<Moves>,
    pub allowed: Vec<Action>,
    pub has_hints: bool,
    pub autopilot: [bool; 2],
    /// Who has offered a point.
    pub conceding: Option<usize>,
    /// Who has proposed to play the game out.
    pub proposing: Option<usize>,
    /// Whether the board offers that by itself.
    pub is_decided: bool,
    pub resign_cost: u8,
    pub clock: Option<Clock>,
    pub rematch_offered: bool,
    /// Why the turn in hand is waiting to be confirmed, against Easy.
    pub warning: Option<Wording>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Renewal {
    pub game: u32,
    pub turn: usize,
    pub commitment: String,
    pub secret: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Game {
    pub number: u32,
    pub starter: usize,
    /// It does not follow from the turns while a pass is kept hidden.
    pub mover: usize,
    /// How many turns that were sent before still stand. `turns` follow them.
    pub kept: usize,
    pub turns: Vec<Turn>,
    /// The turn, from 1, from which the computer played both sides.
    pub played_out: Option<usize>,
    pub outcome: Option<Outcome>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    #[serde(flatten)]
    pub throw: Throw,
    pub forced: bool,
    /// As players call it.
    pub roll: Wording,
    /// Who played what, in the numbers of the page's board.
    pub words: Wording,
}

/// The dice, the higher first, and the steps played with them in their mover's numbers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Throw {
    pub dice: [u8; 2],
    pub steps: Vec<(u8, u8)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    pub winner: Option<usize>,
    pub points: u8,
    pub reason: &'static str,
}

/// In milliseconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clock {
    pub left: [Option<u128>; 2],
    /// What passes before the running clock starts to fall.
    pub delay: u128,
    pub running: Option<usize>,
    pub stands: Option<Standstill>,
    /// When the time ends, since 1970, if the clock stands at night.
    pub ends: Option<i64>,
}
