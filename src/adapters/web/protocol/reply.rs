//! What the server answers.

use serde::Serialize;

use super::request::{Action, RequestId};
use super::state::{GameId, Player, State, Throw};
use crate::adapters::web::moves::Moves;
use crate::adapters::web::words::Wording;
use crate::coach::ExerciseRefusal;
use crate::games::Refused;
use crate::session::{self, Taps, TurnKey};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
        /// The player's own.
        zone: Option<String>,
    },
    Friends {
        friends: Vec<Friend>,
        /// The bot's username, if typing it in any chat offers a challenge.
        #[serde(rename = "inlineBot")]
        inline_bot: Option<String>,
        /// Whether a challenge can be prepared for a chat picker.
        #[serde(rename = "canPrepare")]
        can_prepare: bool,
    },
    /// The platform's id of a challenge for its chat picker.
    Prepared {
        id: String,
    },
    Done(Done),
    Hint(Hint),
    Review(Review),
    Refused {
        why: Denial,
    },
}

impl Reply {
    pub fn refusing(refusal: Refusal) -> Reply {
        Reply::Done(Done { refusal: Some(refusal), ..Done::default() })
    }
}

/// It follows the state that the request led to.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Done {
    pub id: Option<RequestId>,
    pub refusal: Option<Refusal>,
    /// A game or an exercise to go to.
    pub game: Option<String>,
}

/// Why a request changed nothing.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Refusal {
    /// A page offers only what its board allows, so what the game refuses was chosen on an older one.
    Stale,
    Busy,
    Limit,
    /// The opponent has asked to be forgotten.
    Gone,
    /// The bot may not write to the friend.
    Unreachable,
    /// The offer is no longer open, or the player may no longer offer a rematch in that chat.
    Closed,
    /// The day's puzzle has been answered on another board.
    Answered,
    /// The puzzle can no longer be answered.
    Expired,
}

impl From<Refused> for Refusal {
    fn from(refused: Refused) -> Refusal {
        match refused {
            Refused::Limit(..) => Refusal::Limit,
            Refused::OpponentGone => Refusal::Gone,
            Refused::OutOfReach | Refused::Banned => Refusal::Unreachable,
            Refused::Session(session::Refusal::OfferClosed) | Refused::Unwelcome => Refusal::Closed,
            Refused::Exercise(ExerciseRefusal::Answered) => Refusal::Answered,
            Refused::Exercise(ExerciseRefusal::Gone) => Refusal::Expired,
            _ => Refusal::Stale,
        }
    }
}

/// Why a page is shown nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Denial {
    Proof,
    Game,
    Exercise,
    Full,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// An earlier opponent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Friend {
    pub id: String,
    pub name: String,
}

/// In the order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Play {
    pub steps: Vec<(u8, u8)>,
    pub words: Wording,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    pub key: TurnKey,
    /// Their words have their chances too.
    pub plays: Vec<Play>,
    pub reason: Wording,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub number: u32,
    pub chances: Vec<f32>,
    pub accuracy: [Option<f32>; 2],
    pub mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    /// From 0.
    pub turn: usize,
    pub better: Play,
    pub cost: f32,
    pub reason: Wording,
    /// After the better play, and after the one that was made.
    pub chances: [Wording; 2],
}

/// The wording's key for the button that leads on from an exercise.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Onward {
    NextLesson,
    NextPuzzle,
    PlayEasy,
    Games,
}

/// A lesson or a puzzle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Exercise {
    pub exercise: String,
    pub lang: &'static str,
    pub theme: &'static str,
    pub color: usize,
    pub heading: Wording,
    pub text: Wording,
    /// Before the turn.
    pub position: String,
    pub turn: Throw,
    pub key: TurnKey,
    pub taps: Taps,
    pub mirrored: bool,
    pub moves: Moves,
    /// Empty unless the player has asked to see it.
    pub answer: Vec<(u8, u8)>,
    /// While playing on: the position before the computer's last play, and its steps in the player's numbers.
    pub reply: Option<(String, Vec<(u8, u8)>)>,
    pub is_over: bool,
    pub solved: Option<bool>,
    pub allowed: Vec<Action>,
    pub onward: Onward,
    /// White's and Black's points, and the match's length.
    pub score: Option<([u8; 2], u8)>,
}
