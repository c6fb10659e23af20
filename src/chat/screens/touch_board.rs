//! The buttons that lead to the touch board.

use super::Viewing;
use crate::chat::{
    Button, ButtonData, Identity, PageTarget, Platform, PublicUrl, Screen, SessionCommand, Target, Text, Words,
};

/// A way to the page that holds no secret, since Telegram says who took it. Elsewhere a player needs a personal link.
pub fn mini_app_target(
    address: &PublicUrl,
    platform: Platform,
    private: bool,
    bot: Option<&Identity>,
    target: Option<PageTarget>,
) -> Option<Target> {
    let id = target.map(|target| target.to_string()).unwrap_or_default();
    match bot.filter(|_| platform == Platform::Telegram)? {
        _ if private => address.is_https().then(|| Target::WebApp(address.page(target))),
        bot if bot.has_main_web_app => Some(Target::Url(format!("https://t.me/{}?startapp={id}", bot.handle))),
        bot => bot.start_link(&format!("open_{id}")).map(Target::Url),
    }
}

pub fn open_board(words: Words, text: Text, target: Target) -> Screen {
    Screen::from(text).with_row([Button { label: words.label("button-open-board"), target }])
}

impl Viewing {
    /// Open board and Watch, if the bot has a touch board.
    pub(super) fn touch_board_buttons(&self) -> Vec<Button> {
        let (Some(address), game) = (&self.public_url, self.state.id) else { return Vec::new() };
        let open = mini_app_target(
            address,
            self.platform,
            self.private,
            self.bot(self.platform),
            Some(PageTarget::Game(game)),
        );
        let open = open.unwrap_or_else(|| Target::Data(ButtonData::Session(game, SessionCommand::Open).encode()));
        let watch = self.watch_key.as_ref().map(|key| ("button-watch", Target::Url(address.watch(game, key))));
        let buttons = [("button-open-board", open)].into_iter().chain(watch);
        buttons.map(|(key, target)| Button { label: self.words.label(key), target }).collect()
    }
}
