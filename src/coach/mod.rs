//! Teaching: lessons, puzzles and reviews. Nothing here does I/O: the time is an argument.

mod comparison;
mod daily;
mod day;
mod exercise;
mod habit;
mod ids;
mod learner;
mod lessons;
mod play_on;
mod problem;
mod review;
mod schedule;
mod solution;
mod stock;
mod streak;

pub use comparison::Comparison;
pub use daily::{Daily, Round};
pub use day::Day;
pub use exercise::{Exercise, ExerciseAction, ExerciseRefusal, Kind, Source};
pub use habit::Habit;
pub use ids::{DailyId, ExerciseId, GameId, TurnId};
pub use learner::Learner;
pub use lessons::Lesson;
pub use play_on::PlayOn;
pub use problem::Problem;
pub use review::{GameReview, Mistake, Page};
pub use schedule::Schedule;
pub use solution::{Solution, SolutionStatus};
#[cfg(test)]
pub use stock::of_the_day;
pub use stock::{is_reserved, is_some_groups};
