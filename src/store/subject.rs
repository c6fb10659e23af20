use crate::coach::{DailyId, ExerciseId};
use crate::session::{ClubId, SessionId, TournamentId};

/// What a view, an outbox entry or a deadline belongs to. The names of its kinds are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Subject {
    Session(SessionId),
    Tournament(TournamentId),
    Exercise(ExerciseId),
    Daily(DailyId),
    Club(ClubId),
}

impl Subject {
    pub(super) fn new(kind: &str, id: i64) -> Option<Subject> {
        match kind {
            "session" => Some(Subject::Session(SessionId(id))),
            "tournament" => Some(Subject::Tournament(TournamentId(id))),
            "exercise" => Some(Subject::Exercise(ExerciseId(id))),
            "daily" => Some(Subject::Daily(DailyId(id))),
            "club" => Some(Subject::Club(ClubId(id))),
            _ => None,
        }
    }

    pub fn kind(self) -> &'static str {
        self.into()
    }

    /// Ids are drawn at random, so no two subjects share one, whatever their kinds.
    pub fn id(self) -> i64 {
        match self {
            Subject::Session(id) => id.0,
            Subject::Tournament(id) => id.0,
            Subject::Exercise(id) => id.0,
            Subject::Daily(id) => id.0,
            Subject::Club(id) => id.0,
        }
    }

    pub fn session(self) -> Option<SessionId> {
        match self {
            Subject::Session(id) => Some(id),
            _ => None,
        }
    }
}
