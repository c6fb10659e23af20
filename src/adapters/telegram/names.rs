//! The usernames that the bot answers to.

use super::place::Bot;
use super::wire::Me;

#[derive(Clone, PartialEq, Eq)]
pub struct Names {
    pub bot: Bot,
    /// Any that it has besides the bot's main one.
    pub others: Vec<String>,
}

impl Names {
    pub fn new(me: &Me) -> Names {
        let bot = Bot {
            id: me.id,
            handle: me.username.clone(),
            has_main_web_app: me.has_main_web_app,
            is_inline: me.supports_inline_queries,
        };
        Names { bot, others: Vec::new() }
    }

    pub fn contains(&self, handle: &str) -> bool {
        self.others.iter().chain([&self.bot.handle]).any(|ours| ours.eq_ignore_ascii_case(handle))
    }
}
