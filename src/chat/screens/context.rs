//! How one chat shows things.

use std::sync::Arc;

use super::narration::position_in_words;
use crate::board::{Scene, Theme};
use crate::chat::{Attachment, Content, Identity, Lang, PageTarget, PublicUrl, Screen, Target, Text, Words};
use crate::platform::Platform;

/// Telegram's limit on a caption is 1,024. A longer text goes without its picture.
pub(super) const LONGEST_CAPTION: usize = 1_020;

#[derive(Clone)]
pub struct ChatContext {
    pub words: Words,
    pub theme: Theme,
    /// False where the chat forbids them.
    pub pictures: bool,
    pub private: bool,
    /// Whether the bot is not in the chat.
    pub inline: bool,
    /// Only its users can be mentioned.
    pub platform: Platform,
    /// The bot on each platform that it is connected to.
    pub bots: Vec<Arc<Identity>>,
    /// Where the touch board is, if there is one.
    pub public_url: Option<PublicUrl>,
}

impl ChatContext {
    pub fn in_language(self, lang: Lang) -> ChatContext {
        ChatContext { words: Words { lang, ..self.words }, ..self }
    }

    pub fn bot(&self) -> Option<&Identity> {
        self.bots.iter().find(|bot| bot.platform == self.platform).map(Arc::as_ref)
    }

    pub fn can_pick_a_chat(&self) -> bool {
        self.bot().is_some_and(|bot| bot.links.is_inline())
    }

    /// Opens the private chat with this payload, on a platform that has such links.
    pub fn start_link(&self, payload: &str) -> Option<Target> {
        self.bot()?.links.start(payload).map(Target::Url)
    }

    /// The way to the touch board that needs no personal link, if there is one.
    pub fn page_link(&self, page: Option<PageTarget>) -> Option<Target> {
        self.bot()?.links.page(self.public_url.as_ref()?, self.private, page)
    }

    /// Adds the scene's picture. Its description joins the text on request, or if there is no room for a picture.
    pub(super) fn illustrate(&self, mut screen: Screen, scene: Scene, in_words: Text, wants_words: bool) -> Screen {
        let description = in_words.plain().chars().take(1_000).collect();
        // An inline message cannot lose its picture, so there the text is cut instead.
        let is_short = |screen: &Screen| screen.text.length() + screen.small_print.length() <= LONGEST_CAPTION;
        let fits = |screen: &Screen| self.pictures && (self.inline || is_short(screen));
        if wants_words || !fits(&screen) {
            screen.text.paragraph(in_words);
        }
        let content = Content::Board(Box::new(Scene { theme: self.theme, ..scene }));
        Screen { attachment: fits(&screen).then_some(Attachment { content, description }), ..screen }
    }

    /// A board that belongs to no session.
    pub(super) fn lone_board(&self, text: Text, scene: Scene, wants_words: bool) -> Screen {
        let names = scene.names.each_ref().map(|name| self.words.quote(name));
        let in_words = position_in_words(self.words, names, scene.position, scene.mover, scene.mover);
        self.illustrate(text.into(), scene, in_words, wants_words)
    }
}
