//! Lessons, puzzles and reviews.

pub mod dailies;
pub mod exercises;
pub mod learners;
pub mod reviews;
