//! The usernames that the bot answers to.

use super::wire::Me;
use crate::chat::{Identity, Platform};

#[derive(Clone, PartialEq, Eq)]
pub struct Names {
    pub identity: Identity,
    /// Any that it has besides its identity's.
    pub others: Vec<String>,
}

impl Names {
    pub fn new(me: &Me) -> Names {
        let identity = Identity {
            platform: Platform::Telegram,
            id: me.id,
            handle: me.username.clone(),
            application: me.id,
            has_main_web_app: me.has_main_web_app,
        };
        Names { identity, others: Vec::new() }
    }

    pub fn contains(&self, handle: &str) -> bool {
        self.others.iter().chain([&self.identity.handle]).any(|ours| ours.eq_ignore_ascii_case(handle))
    }
}
