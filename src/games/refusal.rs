//! Why a subject was not made or changed, in one shape for all of them. `chat` puts it into words.

use crate::coach::ExerciseRefusal;
use crate::rules::{Illegal, Steps, Turn};
use crate::session::{Refusal, SessionId, Status};
use crate::store::{self, MaybeConflict};
use crate::tournament;

/// What comes of an operation that can be refused.
pub type Acted<T = ()> = Result<T, ActError>;

#[derive(Debug, thiserror::Error)]
pub enum ActError {
    #[error("refused: {0:?}")]
    Refused(Refused),
    #[error(transparent)]
    Store(#[from] store::Error),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refused {
    Session(Refusal),
    Exercise(ExerciseRefusal),
    Tournament(tournament::Refusal),
    /// The rules forbid these hops in this turn.
    Move(Illegal, Box<Turn>, Steps),
    /// With the most that is allowed.
    Limit(Limit, i64),
    NoSuchSubject,
    NoSuchInvitation,
    NotYours,
    /// An admin may not void a game that they could lose.
    OwnGame,
    AlreadyPrivate,
    /// The match has a rematch already.
    Rematched(SessionId, Status),
    /// The opponent has asked to be forgotten.
    OpponentGone,
    /// A player is no longer in their group, or the bot is now kept to other topics there.
    Unwelcome,
    /// The bot may not write to the person who is to be challenged.
    OutOfReach,
    /// An owner has banned the challenger, or whoever is challenged.
    Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(prefix = "limit-", serialize_all = "kebab-case")]
pub enum Limit {
    OffersByPerson,
    OffersOfHost,
    OffersInChat,
    GamesOfPerson,
    GamesOfHost,
    GamesInChat,
}

/// Parts a refusal from a failure of the store.
pub fn split_refusal<T>(result: Acted<T>) -> store::Result<Result<T, Refused>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(ActError::Refused(refused)) => Ok(Err(refused)),
        Err(ActError::Store(error)) => Err(error),
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused::Session(refusal)
    }
}

impl From<ExerciseRefusal> for Refused {
    fn from(refusal: ExerciseRefusal) -> Refused {
        Refused::Exercise(refusal)
    }
}

impl From<tournament::Refusal> for Refused {
    fn from(refusal: tournament::Refusal) -> Refused {
        Refused::Tournament(refusal)
    }
}

impl<R> From<R> for ActError
where
    Refused: From<R>,
{
    fn from(refusal: R) -> ActError {
        ActError::Refused(refusal.into())
    }
}

impl MaybeConflict for ActError {
    fn is_conflict(&self) -> bool {
        matches!(self, ActError::Store(error) if error.is_conflict())
    }
}
