//! The platforms, what a place on one can do, and how they name a chat and a message.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use sha2::{Digest, Sha256};

/// Its names are stored. Only the adapters and its own methods ask which it is.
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

    /// Where a group's game calls someone who has not chosen. A mention rings one person on Discord, but elsewhere its
    /// message rings the whole group.
    pub fn calls_in_private(self) -> bool {
        self != Platform::Discord
    }
}

/// What the place that an input came from can do. Its adapter says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// False where the bot can only answer an input, and edit an inline message.
    pub can_post: bool,
    /// Whether any input can be answered with a whole message that only its sender sees.
    pub can_show_to_one: bool,
    /// Whether it can at least be answered with a link that only its sender gets.
    pub can_keep_secret: bool,
    /// Whether a group's command may not reach the bot unless it has the bot's name.
    pub may_miss_commands: bool,
    /// Whether a username that ends in "bot" is a bot's.
    pub marks_bots_by_name: bool,
}

/// A chat as its platform knows it. A private chat has the id of its user, on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub platform: Platform,
    pub id: i64,
}

/// No platform's own ids come near it.
pub const HIGHEST_INLINE_ID: i64 = -(1 << 62);

impl Address {
    /// A chat that the bot is not in, where a game is one message that it can only edit. What the platform calls that
    /// chat may clash with the id of one that the bot is in, so it is hashed into a range of its own.
    pub fn inline(platform: Platform, name: &str) -> Address {
        Address { platform, id: HIGHEST_INLINE_ID - number_for(name) }
    }

    pub fn is_inline(self) -> bool {
        self.id <= HIGHEST_INLINE_ID
    }
}

/// As in `telegram:1234`.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.platform.name(), self.id)
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Address, &'static str> {
        let read = |(platform, id): (&str, &str)| {
            Some(Address { platform: platform.to_lowercase().parse().ok()?, id: id.parse().ok()? })
        };
        text.split_once(':').and_then(read).ok_or("must be a platform and an id, as in telegram:1234")
    }
}

/// Stands for an id that is text. It has 62 bits.
pub fn number_for(name: &str) -> i64 {
    let hash = Sha256::digest(name);
    (u64::from_be_bytes(std::array::from_fn(|index| hash[index])) >> 2) as i64
}

/// What lets the bot edit one message in an inline chat: Telegram's id of it, or a Discord interaction's token.
#[derive(Clone)]
pub struct Permit {
    pub token: String,
    /// `None` if it is for ever.
    pub lasts: Option<Duration>,
}

impl fmt::Debug for Permit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Permit(…)")
    }
}

/// A platform's id of a message.
pub type MessageId = i64;

/// A group's message that one member alone sees has a negative id, where the platform counts those apart.
pub fn is_ephemeral(message: MessageId) -> bool {
    message < 0
}
