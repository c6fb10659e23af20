//! Every message that the bot sends, made from plain data.

mod analysis;
mod board;
mod general;
mod keyboard;
mod narration;
mod notices;
mod offer;
mod refusals;
mod settings;
mod standings;

pub use analysis::{ScreenJob, review_sheet};
pub use general::{forget_question, help, welcome};
pub use narration::play_words;
pub use refusals::{bad_option, refusal, unreadable};
pub use settings::{chat_settings, own_settings};
pub use standings::{Rank, Rivalry, Totals, stats, top};

use super::{Address, Identity, Platform, Text, Words, say};
use crate::board::Theme;
use crate::computer::Level;
use crate::rules::Color;
use crate::session::{ChatId, Moment, Session, Who};

/// A player, as far as a screen needs them.
#[derive(Clone, Debug)]
pub struct Profile {
    pub user: Address,
    pub name: String,
    pub text_board: bool,
}

/// One session as one chat sees it.
#[derive(Clone)]
pub struct Viewing<'a> {
    pub session: &'a Session,
    /// White and Black. `None` is the computer, an empty seat, or someone who asked to be forgotten.
    pub people: [Option<Profile>; 2],
    pub chat: ChatId,
    pub platform: Platform,
    pub private: bool,
    pub theme: Theme,
    /// False where the chat forbids them.
    pub pictures: bool,
    pub words: Words,
    pub now: Moment,
    /// The bot on each platform that it is connected to.
    pub bots: Vec<Identity>,
}

impl Viewing<'_> {
    /// The bare name, for a picture or a record.
    pub fn name(&self, color: Color) -> String {
        match (&self.people[color], self.session.as_match().map(|the_match| the_match.seats[color].who)) {
            (Some(person), _) if !person.name.is_empty() => person.name.clone(),
            (_, Some(Who::Computer(level))) => self.words.label(&format!("computer-{level}")),
            _ => self.words.label("anonymous"),
        }
    }

    pub fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| self.name(color))
    }

    fn named(&self, color: Color) -> Text {
        self.words.quote(&self.name(color))
    }

    /// Whether this seat's player sees the session in this chat.
    fn is_here(&self, color: Color) -> bool {
        self.session.places()[color].chat == self.chat
    }

    /// A mention if they are here to see it, and else their name.
    fn mentioned(&self, color: Color) -> Text {
        match &self.people[color] {
            Some(person) if self.is_here(color) && person.user.platform == self.platform => {
                self.words.mention(person.user.id, &self.name(color))
            }
            _ => self.named(color),
        }
    }

    fn pairing(&self) -> Text {
        say!(self.words, "pairing", white = self.named(Color::White), black = self.named(Color::Black))
    }

    fn bot(&self, platform: Platform) -> Option<&Identity> {
        self.bots.iter().find(|bot| bot.platform == platform)
    }
}

fn level_label(words: Words, level: Level) -> String {
    words.label(&format!("level-{level}"))
}

fn color_choice(color: Color) -> &'static str {
    ["white", "black"][color]
}
