//! What an owner is told of the bot, and what they can ask of it.

use std::time::Duration;

use crate::platform::{Address, Platform};
use crate::session::{ChatId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnerButton {
    Status,
    /// After skipping this many.
    List(OwnerList, u16),
    /// The question of whether to bar them, or to undo that.
    Ask(Party),
    Bar(Party, bool),
    /// Whether the bot keeps to the groups that have it now.
    Close(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnerList {
    Players,
    Groups,
    Barred,
}

/// Whom an owner can turn away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    User(Address),
    /// For a Discord server, any of its channels.
    Group(ChatId),
}

/// How one part of the bot is doing.
#[derive(Clone, Debug)]
pub enum Condition {
    Platform(Platform, Reach),
    /// With what has to change before it can be served again.
    Stopped(Platform, String),
    Database(Reach),
    Backup {
        last: Option<Time>,
        failure: Option<String>,
    },
    NoBackups {
        is_postgres: bool,
    },
    /// In bytes. With less than is `needed`, it is nearly full.
    Disk {
        free: u64,
        needed: u64,
    },
}

/// Whether something is working, and for how long that has been so.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub is_up: bool,
    pub lasted: Duration,
}
