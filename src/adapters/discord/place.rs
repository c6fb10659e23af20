//! What a Discord channel can do, how fast, and the links that lead there.

use crate::chat::{Identity, Links};
use crate::delivery::{Rate, Rates};
use crate::platform::{Abilities, MessageId, Platform};

pub const ABILITIES: Abilities = Abilities {
    can_post: true,
    can_show_to_one: true,
    can_keep_secret: true,
    may_miss_commands: false,
    marks_bots_by_name: false,
};

pub const INLINE_ABILITIES: Abilities = Abilities { can_post: false, ..ABILITIES };

/// At most five in any five seconds.
const CHANNEL: Rate = Rate::new(1_700, 3);
pub const RATES: Rates = Rates { private_chat: CHANNEL, group: CHANNEL, overall: Rate::new(25, 8) };

/// View Channel, Send Messages, Attach Files, Read Message History and Send Messages in Threads.
const PERMISSIONS: u64 = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38;

pub fn identity(id: i64, handle: String, application: Application) -> Identity {
    Identity { platform: Platform::Discord, id, handle, links: Box::new(application) }
}

pub struct Application {
    pub id: i64,
    /// Whether the portal has User Install on.
    pub for_users: bool,
}

impl Links for Application {
    fn install(&self) -> Option<String> {
        let scope = "bot+applications.commands";
        Some(format!(
            "https://discord.com/oauth2/authorize?client_id={}&scope={scope}&permissions={PERMISSIONS}",
            self.id
        ))
    }

    fn user_install(&self) -> Option<String> {
        let scope = "integration_type=1&scope=applications.commands";
        self.for_users.then(|| format!("https://discord.com/oauth2/authorize?client_id={}&{scope}", self.id))
    }

    fn message(&self, chat: i64, server: Option<i64>, message: MessageId) -> Option<String> {
        Some(format!("https://discord.com/channels/{}/{chat}/{message}", server?))
    }
}
