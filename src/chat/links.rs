//! Who the bot is on one platform, and the addresses that lead to it there.

use super::{PageTarget, PublicUrl, Target};
use crate::platform::{MessageId, Platform};

pub struct Identity {
    pub platform: Platform,
    /// The bot's user id.
    pub id: i64,
    /// Its username, without the `@`.
    pub handle: String,
    pub links: Box<dyn Links>,
}

/// A platform implements those that it has.
pub trait Links: Send + Sync {
    /// Opens a private chat, and sends `/start payload`.
    fn start(&self, _payload: &str) -> Option<String> {
        None
    }

    /// Adds the bot to a group or server.
    fn install(&self) -> Option<String> {
        None
    }

    /// Adds the bot to a user's own account, if its owner allows that.
    fn user_install(&self) -> Option<String> {
        None
    }

    /// Whether typing its name in any chat offers a challenge, so that a [`Target::PickChat`] works.
    fn is_inline(&self) -> bool {
        false
    }

    fn message(&self, _chat: i64, _server: Option<i64>, _: MessageId) -> Option<String> {
        None
    }

    /// A way to the touch board that holds no secret, since the platform says who took it.
    fn page(&self, _: &PublicUrl, _private: bool, _: Option<PageTarget>) -> Option<Target> {
        None
    }
}
