//! Chats and players, with their settings.

pub mod chat_settings;
pub mod chats;
pub mod departures;
pub mod directory;
pub mod links;
pub mod owners;
pub mod players;
pub mod servers;
pub mod waits;
