//! What a page asks.

use serde::{Deserialize, Serialize};

use crate::rules::{Point, Step, Steps};
use crate::session::{Action, TurnKey};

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
