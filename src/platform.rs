//! The platforms, and how they name a chat and a message.

/// A place where the bot can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Platform {
    Telegram,
    Discord,
    Demo,
}

impl Platform {
    /// Its name in the database, logs and metrics.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a command can be answered with a whole message that only its sender sees.
    pub fn has_private_replies(self) -> bool {
        self == Platform::Discord
    }
}

/// A chat as its platform knows it. A private chat has the id of its user, on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub platform: Platform,
    pub id: i64,
}

/// A platform's id of a message.
pub type MessageId = i64;
