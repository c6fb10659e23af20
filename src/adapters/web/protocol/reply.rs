//! What the server answers.

use serde::Serialize;

use super::request::{Key, RequestId};
use super::state::{GameId, Player, State, Turn};
use crate::adapters::web::moves::Moves;
use crate::adapters::web::words::Wording;
use crate::chat::PageTarget;
use crate::session::Lang;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Reply {
    /// `game` is the one that a spectator may see.
    Welcome {
        version: &'static str,
        game: Option<GameId>,
    },
    Pong,
    State(Box<State>),
    Exercise(Box<Exercise>),
    List {
        games: Vec<Listed>,
    },
    /// It follows the state that the request led to. `game` is a game or an exercise to go to.
    Done {
        id: Option<RequestId>,
        refusal: Option<Refusal>,
        game: Option<String>,
    },
    Hint {
        key: Key,
        plays: Vec<Hinted>,
        reason: Wording,
    },
    Review {
        number: u32,
        chances: Vec<f32>,
        accuracy: [Option<f32>; 2],
        mistakes: Vec<Mistake>,
    },
    Refused {
        why: Denial,
    },
}

impl Reply {
    pub const DONE: Reply = Reply::Done { id: None, refusal: None, game: None };

    pub fn going_to(target: PageTarget) -> Reply {
        Reply::Done { id: None, refusal: None, game: Some(target.to_string()) }
    }

    pub fn refusing(refusal: Refusal) -> Reply {
        Reply::Done { id: None, refusal: Some(refusal), game: None }
    }
}

/// Why a request changed nothing.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Refusal {
    /// A page offers only what its board allows, so what the game refuses was chosen on an older one.
    Stale,
    Busy,
    Limit,
    /// The opponent has asked to be forgotten.
    Gone,
    /// The offer is no longer open, or the player may no longer offer a rematch in that chat.
    Closed,
    /// The day's puzzle has been answered on another board.
    Answered,
    /// The puzzle can no longer be answered.
    Expired,
}

/// Why a page is shown nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Denial {
    Proof,
    Game,
    Exercise,
    Full,
}

#[derive(Serialize)]
pub struct Listed {
    pub game: GameId,
    /// `None` for a challenge that anyone may accept.
    pub opponent: Option<Player>,
    /// The title of the group that it is played in, or empty.
    pub group: String,
    /// When play began, or else when the offer was made, in milliseconds since 1970.
    pub began: i64,
    pub status: Standing,
    /// The viewer's first, in a match.
    pub score: Option<[u8; 2]>,
}

/// In the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    Yours,
    Invited,
    Theirs,
    Offered,
    Shelved,
    Over,
    Won,
    Lost,
}

#[derive(Serialize)]
pub struct Hinted {
    pub steps: Vec<(u8, u8)>,
    pub chance: f32,
}

#[derive(Serialize)]
pub struct Mistake {
    /// From 0.
    pub turn: usize,
    pub better: Vec<(u8, u8)>,
    pub cost: f32,
    pub reason: Wording,
    /// Whether it can be tried again.
    pub playable: bool,
}

/// A lesson or a puzzle.
#[derive(Serialize)]
pub struct Exercise {
    pub exercise: String,
    pub lang: Lang,
    pub theme: &'static str,
    pub color: usize,
    pub heading: Wording,
    pub text: Wording,
    /// Before the turn.
    pub position: String,
    pub turn: Turn,
    pub key: Key,
    pub moves: Moves,
    /// Empty unless the player has asked to see it.
    pub answer: Vec<(u8, u8)>,
    pub solved: Option<bool>,
    pub allowed: Vec<&'static str>,
    /// The wording's key for the button that leads on.
    pub onward: &'static str,
    /// White's and Black's points, and the match's length.
    pub score: Option<([u8; 2], u8)>,
}
