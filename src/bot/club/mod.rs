//! The commands and buttons of a group and its members: tables, tournaments and settings.

pub mod membership;
pub mod preferences;
pub mod rooms;
pub mod stats;
pub mod tables;
pub mod tournaments;
pub mod zones;
