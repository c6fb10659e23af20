//! Teaching: lessons, puzzles, reviews, and the reasons for a play. Nothing here does I/O: the time is an argument.

mod daily;
mod day;
mod exercise;
mod ids;
mod learner;
mod lessons;
mod problem;
mod reasons;
mod review;
mod schedule;
mod solution;
mod stock;
mod streak;

pub use daily::{Daily, Round};
pub use day::Day;
pub use exercise::{Exercise, ExerciseAction, ExerciseRefusal, Kind, Source};
pub use ids::{DailyId, ExerciseId, GameId, TurnId};
pub use learner::Learner;
pub use lessons::Lesson;
pub use problem::Problem;
pub use reasons::{Reason, reason_between};
pub use review::{GameReview, Mistake, Page};
pub use schedule::Schedule;
pub use solution::SolutionStatus;
#[cfg(test)]
pub use stock::of_the_day;
pub use stock::{is_reserved, is_some_groups};
