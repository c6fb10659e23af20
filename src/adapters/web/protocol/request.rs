//! What a page asks.

use serde::{Deserialize, Serialize};

use crate::coach::ExerciseAction;
use crate::rules::{Point, Step, Steps};
use crate::session::{self, TurnKey};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Hello { proof: Proof },
    Ping,
    Open { game: String },
    Leave,
    List,
    Act { id: RequestId, action: Action, key: TurnKey, steps: Vec<(u8, u8)> },
    Hint,
    Review { number: u32 },
    Solo { level: Option<String> },
    Friends,
    // For a message that the player can send to a chat of their choice.
    Prepare,
    Challenge { friend: String },
    Rematch,
    Accept { id: RequestId, level: Option<String> },
    Decline,
    Prefer { preferences: Preferences },
    // The device's own.
    Zone { name: String },
    Learn,
    Puzzle,
    TryAgain { number: u32, turn: u32 },
}

/// A number that the page drew at random.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String", into = "String")]
pub struct RequestId(#[cfg_attr(test, ts(type = "string"))] pub u64);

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

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    pub auto_roll: bool,
    pub confirm: bool,
    pub mirrored: bool,
}

/// What can be done on a board. A hint and a rematch have requests of their own.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Roll,
    Move,
    Undo,
    Confirm,
    Resign,
    ResignMatch,
    PlayOut,
    OfferPoint,
    TakePoint,
    RefusePoint,
    Cancel,
    Claim,
    MoreTime,
    Resume,
    Finish,
    TakeOver,
    Restart,
    ShowAnswer,
    PlayOn,
    Next,
    Hint,
    Rematch,
}

/// In both lists, a move stands for any.
pub const GAME_ACTIONS: &[(session::Action, Action)] = &[
    (session::Action::Roll, Action::Roll),
    (session::Action::Move(Steps::NONE), Action::Move),
    (session::Action::Undo, Action::Undo),
    (session::Action::Confirm, Action::Confirm),
    (session::Action::Resign { whole_match: false }, Action::Resign),
    (session::Action::Resign { whole_match: true }, Action::ResignMatch),
    (session::Action::PlayOut, Action::PlayOut),
    (session::Action::OfferPoint, Action::OfferPoint),
    (session::Action::AnswerPoint(true), Action::TakePoint),
    (session::Action::AnswerPoint(false), Action::RefusePoint),
    (session::Action::Cancel, Action::Cancel),
    (session::Action::Claim, Action::Claim),
    (session::Action::MoreTime, Action::MoreTime),
    (session::Action::Resume, Action::Resume),
    (session::Action::Autopilot(true), Action::Finish),
    (session::Action::Autopilot(false), Action::TakeOver),
];

pub const EXERCISE_ACTIONS: &[(ExerciseAction, Action)] = &[
    (ExerciseAction::Move(Steps::NONE), Action::Move),
    (ExerciseAction::Undo, Action::Undo),
    (ExerciseAction::Confirm, Action::Confirm),
    (ExerciseAction::Restart, Action::Restart),
    (ExerciseAction::ShowAnswer, Action::ShowAnswer),
    (ExerciseAction::PlayOn, Action::PlayOn),
    (ExerciseAction::Next, Action::Next),
];

impl Action {
    pub fn in_game(self, steps: &[(u8, u8)]) -> Option<session::Action> {
        let action = GAME_ACTIONS.iter().find(|(_, known)| *known == self)?.0;
        if self == Action::Move { read_steps(steps).map(session::Action::Move) } else { Some(action) }
    }

    pub fn in_exercise(self, steps: &[(u8, u8)]) -> Option<ExerciseAction> {
        let action = EXERCISE_ACTIONS.iter().find(|(_, known)| *known == self)?.0;
        if self == Action::Move { read_steps(steps).map(ExerciseAction::Move) } else { Some(action) }
    }
}

fn read_steps(steps: &[(u8, u8)]) -> Option<Steps> {
    let step = |&(from, to): &(u8, u8)| {
        Some(Step { from: Point::new(from)?, to: if to == 0 { None } else { Some(Point::new(to)?) } })
    };
    Steps::from_slice(&steps.iter().map(step).collect::<Option<Vec<_>>>()?)
}
