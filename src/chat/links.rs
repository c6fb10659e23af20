//! Addresses that lead to the bot and to its messages.

use crate::platform::{Address, MessageId, Platform};

/// View Channel, Send Messages, Attach Files, Read Message History and Send Messages in Threads.
const DISCORD_PERMISSIONS: u64 = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38;

/// Who the bot is on one platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub platform: Platform,
    /// The bot's user id.
    pub id: i64,
    /// Its username, without the `@`.
    pub handle: String,
    /// The Discord application's id; elsewhere the user id again.
    pub application: i64,
    /// Whether its owner has named a main Mini App to Telegram, which a link can then open over a group.
    pub has_main_web_app: bool,
}

impl Identity {
    /// A link that opens a private chat and sends `/start payload`, where the platform has one.
    pub fn start_link(&self, payload: &str) -> Option<String> {
        (self.platform == Platform::Telegram).then(|| format!("https://t.me/{}?start={payload}", self.handle))
    }

    /// A link that adds the bot to a group or server.
    pub fn install_link(&self) -> Option<String> {
        match self.platform {
            Platform::Telegram => Some(format!("https://t.me/{}?startgroup=help", self.handle)),
            Platform::Discord => Some(format!(
                "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={DISCORD_PERMISSIONS}",
                self.application
            )),
            Platform::Demo => None,
        }
    }
}

/// A link to a message, which only Telegram's supergroups and Discord's servers have.
pub fn message_link(chat: Address, server: Option<i64>, message: MessageId) -> Option<String> {
    match chat.platform {
        Platform::Telegram => {
            let supergroup = chat.id.checked_neg()?.checked_sub(1_000_000_000_000).filter(|&id| id > 0)?;
            Some(format!("https://t.me/c/{supergroup}/{message}"))
        }
        Platform::Discord => Some(format!("https://discord.com/channels/{}/{}/{message}", server?, chat.id)),
        Platform::Demo => None,
    }
}
