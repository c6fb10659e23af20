//! What the bot does for the people who run it.

pub mod access;
pub mod alerts;
pub mod health;
pub mod status;
