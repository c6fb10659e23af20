//! What a Telegram chat can do, how fast, and the links that lead there.

use crate::chat::{Identity, Links, PageTarget, PublicUrl, Target};
use crate::delivery::{Rate, Rates};
use crate::platform::{Abilities, MessageId, Platform};

pub const ABILITIES: Abilities = Abilities {
    can_post: true,
    can_show_to_one: false,
    can_keep_secret: false,
    may_miss_commands: true,
    marks_bots_by_name: true,
};

pub const INLINE_ABILITIES: Abilities = Abilities { can_post: false, ..ABILITIES };

pub const RATES: Rates = Rates {
    private_chat: Rate::new(1_000, 3),
    // A turn's three boards at once, then 16 a minute: at most 19 in any 60 seconds, where 20 are allowed.
    group: Rate::new(3_600, 3),
    overall: Rate::new(40, 4),
};

#[derive(Clone, PartialEq, Eq)]
pub struct Bot {
    pub id: i64,
    pub handle: String,
    /// Whether its owner has named a main Mini App, which a link can then open over a group.
    pub has_main_web_app: bool,
    /// Whether its owner has turned inline mode on.
    pub is_inline: bool,
}

impl Bot {
    pub fn identity(self) -> Identity {
        Identity { platform: Platform::Telegram, id: self.id, handle: self.handle.clone(), links: Box::new(self) }
    }
}

impl Links for Bot {
    fn start(&self, payload: &str) -> Option<String> {
        Some(format!("https://t.me/{}?start={payload}", self.handle))
    }

    fn install(&self) -> Option<String> {
        Some(format!("https://t.me/{}?startgroup=help", self.handle))
    }

    fn is_inline(&self) -> bool {
        self.is_inline
    }

    /// Only a supergroup's messages have one.
    fn message(&self, chat: i64, _: Option<i64>, message: MessageId) -> Option<String> {
        let supergroup = chat.checked_neg()?.checked_sub(1_000_000_000_000).filter(|&id| id > 0)?;
        Some(format!("https://t.me/c/{supergroup}/{message}"))
    }

    fn page(&self, address: &PublicUrl, private: bool, target: Option<PageTarget>) -> Option<Target> {
        let id = target.map(|target| target.to_string()).unwrap_or_default();
        if private {
            address.is_https().then(|| Target::WebApp(address.page(target)))
        } else if self.has_main_web_app {
            Some(Target::Url(format!("https://t.me/{}?startapp={id}", self.handle)))
        } else {
            self.start(&format!("open_{id}")).map(Target::Url)
        }
    }
}
