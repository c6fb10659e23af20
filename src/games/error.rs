use crate::session::Refusal;
use crate::store::{self, MaybeConflict};

/// Why a session was not made or changed. `chat` puts a refusal into words.
#[derive(Debug, thiserror::Error)]
pub enum ActError {
    #[error("refused: {0:?}")]
    Refused(Refusal),
    #[error("over a limit: {0:?}")]
    Limit(Limit),
    #[error("there is no such session")]
    NoSuchSession,
    #[error(transparent)]
    Store(#[from] store::Error),
}

/// Each with the most that is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    OffersByPerson(i64),
    OffersInChat(i64),
    GamesOfPerson(i64),
    GamesOfHost(i64),
    GamesInChat(i64),
}

impl From<Refusal> for ActError {
    fn from(refusal: Refusal) -> ActError {
        ActError::Refused(refusal)
    }
}

impl MaybeConflict for ActError {
    fn is_conflict(&self) -> bool {
        matches!(self, ActError::Store(error) if error.is_conflict())
    }
}
