//! What the page and the server say to each other. `page/protocol.js` is the other half.
//!
//! Ids are strings, since JavaScript's numbers cannot hold them. A colour is 0 for White and 1 for Black.

use serde::{Deserialize, Serialize};

use super::moves::Moves;
use super::words::Wording;
use crate::chat::PageTarget;
use crate::rules::{Point, Step, Steps};
use crate::session::{Action, Lang, SessionId, TurnKey};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Proof {
    /// A personal link's secret.
    Link(String),
    /// Init data.
    Telegram(String),
    /// A session's id, a dot, and its watch key.
    Watch(String),
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Hello { proof: Proof },
    Ping,
    Open { game: String },
    Leave,
    List,
    Act { id: RequestId, action: String, key: Key, steps: Vec<(u8, u8)> },
    Hint,
    Review { number: u32 },
    Solo { level: Option<String> },
    Rematch,
    Accept { id: RequestId, level: Option<String> },
    Decline,
    Prefer { preferences: Preferences },
    Learn,
    Puzzle,
    TryAgain { number: u32, turn: u32 },
    Exercise { exercise: String, shown: Option<Key> },
    ExerciseAct(ExerciseAct),
}

#[derive(Deserialize)]
pub struct ExerciseAct {
    pub exercise: String,
    pub id: RequestId,
    pub action: String,
    pub key: Key,
    pub steps: Vec<(u8, u8)>,
}

/// A number that the page drew at random.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct RequestId(pub u64);

impl TryFrom<String> for RequestId {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<RequestId, Self::Error> {
        text.parse().map(RequestId)
    }
}

impl From<RequestId> for String {
    fn from(id: RequestId) -> String {
        id.0.to_string()
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Key(#[serde(with = "KeyFields")] pub TurnKey);

#[derive(Deserialize, Serialize)]
#[serde(remote = "TurnKey")]
struct KeyFields {
    game: u32,
    turn: u32,
    undos: u32,
    steps: u8,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    pub auto_roll: bool,
    pub confirm: bool,
}

/// Each action's name. A move stands for any.
pub const ACTIONS: &[(Action, &str)] = &[
    (Action::Roll, "roll"),
    (Action::Move(Steps::NONE), "move"),
    (Action::Undo, "undo"),
    (Action::Confirm, "confirm"),
    (Action::Resign { whole_match: false }, "resign"),
    (Action::Resign { whole_match: true }, "resignMatch"),
    (Action::OfferPoint, "offerPoint"),
    (Action::AnswerPoint(true), "takePoint"),
    (Action::AnswerPoint(false), "refusePoint"),
    (Action::Cancel, "cancel"),
    (Action::Claim, "claim"),
    (Action::MoreTime, "moreTime"),
    (Action::Resume, "resume"),
    (Action::Autopilot(true), "finish"),
    (Action::Autopilot(false), "takeOver"),
];

pub fn action(name: &str, steps: &[(u8, u8)]) -> Option<Action> {
    match ACTIONS.iter().find(|&&(_, known)| known == name)?.0 {
        Action::Move(_) => read_steps(steps).map(Action::Move),
        other => Some(other),
    }
}

pub fn read_steps(steps: &[(u8, u8)]) -> Option<Steps> {
    let step = |&(from, to): &(u8, u8)| {
        Some(Step { from: Point::new(from)?, to: if to == 0 { None } else { Some(Point::new(to)?) } })
    };
    Steps::from_slice(&steps.iter().map(step).collect::<Option<Vec<_>>>()?)
}

#[derive(Clone, Copy, Serialize)]
#[serde(into = "String")]
pub struct GameId(pub SessionId);

impl From<GameId> for String {
    fn from(GameId(id): GameId) -> String {
        id.0.to_string()
    }
}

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
pub struct State {
    pub game: GameId,
    pub lang: Lang,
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
#[serde(rename_all = "camelCase")]
pub enum Player {
    /// Empty for someone unknown.
    Name(String),
    /// The computer's.
    Level(String),
}

#[derive(Serialize)]
pub struct Terms {
    pub points: u8,
    pub plakoto: bool,
    pub hints: bool,
    /// In milliseconds.
    pub turn: Option<u128>,
    /// As it is typed: `3+10`.
    pub bank: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub open: bool,
    pub may_accept: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    pub status: &'static str,
    pub salt: String,
    pub secret: Option<String>,
    pub games: Vec<Game>,
    pub in_hand: Option<Turn>,
    pub key: Key,
    pub moves: Option<Moves>,
    pub allowed: Vec<&'static str>,
    pub has_hints: bool,
    pub autopilot: [bool; 2],
    pub conceding: Option<usize>,
    pub resign_cost: u8,
    pub clock: Option<Clock>,
    pub rematch_offered: bool,
    /// Why the turn in hand is waiting to be confirmed, against Easy.
    pub warning: Option<Wording>,
}

#[derive(Serialize)]
pub struct Game {
    pub number: u32,
    pub starter: usize,
    /// How many turns that were sent before still stand. `turns` follow them.
    pub kept: usize,
    pub turns: Vec<Turn>,
    pub outcome: Option<Outcome>,
}

#[derive(Serialize)]
pub struct Turn {
    pub dice: [u8; 2],
    pub steps: Vec<(u8, u8)>,
    pub forced: bool,
}

#[derive(Serialize)]
pub struct Outcome {
    pub winner: Option<usize>,
    pub points: u8,
    pub reason: &'static str,
}

/// In milliseconds.
#[derive(Serialize)]
pub struct Clock {
    pub left: [Option<u128>; 2],
    /// What passes before the running clock starts to fall.
    pub delay: u128,
    pub running: Option<usize>,
}

#[derive(Serialize)]
pub struct Listed {
    pub game: GameId,
    pub opponent: Player,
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
