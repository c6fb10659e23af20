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

/// Hands a macro the list of subjects, each with the fields of its [`SubjectKind`].
macro_rules! each_subject {
    ($make:ident) => {
        $make! {
            Session(SessionId) => ("session", Some("sessions"), true),
            Tournament(TournamentId) => ("tournament", Some("tournaments"), true),
            Exercise(ExerciseId) => ("exercise", Some("exercises"), false),
            Daily(DailyId) => ("daily", Some("dailies"), true),
            Club(ClubId) => ("club", None, false),
        }
    };
}
pub(crate) use each_subject;

macro_rules! subjects {
    ($($variant:ident($id:ident) => ($name:literal, $table:expr, $has_deadline:literal),)*) => {
        /// Ids are drawn at random, so no two subjects share one, whatever their kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Subject {
            $($variant($id),)*
        }

        impl Subject {
            pub(super) const KINDS: &[SubjectKind] = &[$(Subject::$variant($id(0)).kind()),*];

            pub(super) fn new(kind: &str, id: i64) -> Option<Subject> {
                [$(Subject::$variant($id(id))),*].into_iter().find(|subject| subject.kind().name == kind)
            }

            pub const fn kind(self) -> SubjectKind {
                match self {
                    $(Subject::$variant(_) => SubjectKind { name: $name, table: $table, has_deadline: $has_deadline },)*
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

each_subject!(subjects);
