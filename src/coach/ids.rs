use serde::{Deserialize, Serialize};

use crate::session::SessionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ExerciseId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DailyId(pub i64);

/// One game of a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    pub session: SessionId,
    /// From 1.
    pub number: u32,
}

/// One turn of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnId {
    pub game: GameId,
    /// Counting both players' from 1.
    pub turn: u32,
}
