//! How one chat shows a board that belongs to no session.

use super::narration::position_in_words;
use crate::board::{Scene, Theme};
use crate::chat::{Attachment, Content, Screen, Text, Words};

/// Telegram's limit on a caption is 1,024. A longer text goes without its picture.
pub(super) const LONGEST_CAPTION: usize = 1_020;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub words: Words,
    pub theme: Theme,
    /// False where the chat forbids them.
    pub pictures: bool,
}

impl Style {
    /// The text with the scene's picture. The position is also put into words on request, or if there is no picture.
    pub(super) fn board(self, mut text: Text, scene: Scene, wants_words: bool) -> Screen {
        let names = scene.names.each_ref().map(|name| self.words.quote(name));
        let in_words = position_in_words(self.words, names, scene.position, scene.mover, scene.mover);
        let description = in_words.plain().chars().take(1_000).collect();
        if wants_words || !self.pictures {
            text.paragraph(in_words);
        }
        let content = Content::Board(Box::new(Scene { theme: self.theme, ..scene }));
        let fits = self.pictures && text.plain().encode_utf16().count() <= LONGEST_CAPTION;
        Screen { attachment: fits.then_some(Attachment { content, description }), ..text.into() }
    }
}
