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

/// At most five in any five seconds.
const CHANNEL: Rate = Rate::new(1_700, 3);
pub const RATES: Rates = Rates { private_chat: CHANNEL, group: CHANNEL, overall: Rate::new(25, 8) };

/// View Channel, Send Messages, Attach Files, Read Message History and Send Messages in Threads.
const PERMISSIONS: u64 = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 38;

pub fn identity(id: i64, handle: String, application: i64) -> Identity {
    Identity { platform: Platform::Discord, id, handle, links: Box::new(Application(application)) }
}

struct Application(i64);

impl Links for Application {
    fn install(&self) -> Option<String> {
        let scope = "bot+applications.commands";
        Some(format!(
            "https://discord.com/oauth2/authorize?client_id={}&scope={scope}&permissions={PERMISSIONS}",
            self.0
        ))
    }

    fn message(&self, chat: i64, server: Option<i64>, message: MessageId) -> Option<String> {
        Some(format!("https://discord.com/channels/{}/{chat}/{message}", server?))
    }
}
