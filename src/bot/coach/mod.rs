//! The commands and buttons of lessons, puzzles and reviews.

pub mod exercises;
pub mod progress;
pub mod puzzles;
pub mod reviews;
