//! Mahbousa (المحبوسة, also called Plakoto).

#![warn(missing_docs)]

pub mod board;
pub mod computer;
pub mod rules;
