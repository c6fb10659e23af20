//! What a view, an outbox entry, a deadline or a watcher belongs to.

use crate::coach::{DailyId, ExerciseId};
use crate::session::{ClubId, SessionId, TournamentId};

/// How one kind of subject is stored.
#[derive(Clone, Copy)]
pub struct SubjectKind {
    pub name: &'static str,
    /// It has the columns `id` and `revision`.
    pub table: Option<&'static str>,
    /// Whether it also has `deadline`.
    pub has_deadline: bool,
}

macro_rules! subjects {
    ($($variant:ident($id:ident) => $kind:expr,)*) => {
        /// Ids are drawn at random, so no two subjects share one, whatever their kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Subject {
            $($variant($id),)*
        }

        impl Subject {
            pub(super) const KINDS: &[SubjectKind] = &[$($kind),*];

            pub(super) fn new(kind: &str, id: i64) -> Option<Subject> {
                [$(Subject::$variant($id(id))),*].into_iter().find(|subject| subject.kind().name == kind)
            }

            pub fn kind(self) -> SubjectKind {
                match self {
                    $(Subject::$variant(_) => $kind,)*
                }
            }

            pub fn id(self) -> i64 {
                match self {
                    $(Subject::$variant(id) => id.0,)*
                }
            }
        }
    };
}

subjects! {
    Session(SessionId) => SubjectKind { name: "session", table: Some("sessions"), has_deadline: true },
    Tournament(TournamentId) => SubjectKind { name: "tournament", table: Some("tournaments"), has_deadline: true },
    Exercise(ExerciseId) => SubjectKind { name: "exercise", table: Some("exercises"), has_deadline: false },
    Daily(DailyId) => SubjectKind { name: "daily", table: Some("dailies"), has_deadline: true },
    Club(ClubId) => SubjectKind { name: "club", table: None, has_deadline: false },
}
