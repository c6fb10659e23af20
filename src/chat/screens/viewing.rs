use crate::board::Theme;
use crate::chat::{Identity, Platform, Text, Words, say};
use crate::computer::Level;
use crate::games::BoardState;
use crate::rules::Color;
use crate::session::Who;

/// One session as one chat sees it.
#[derive(Clone)]
pub struct Viewing {
    pub state: BoardState,
    /// The dice secret, once play can never resume.
    pub revealed_secret: Option<[u8; 32]>,
    pub platform: Platform,
    pub private: bool,
    pub theme: Theme,
    /// False where the chat forbids them.
    pub pictures: bool,
    pub words: Words,
    /// The bot on each platform that it is connected to.
    pub bots: Vec<Identity>,
}

impl Viewing {
    /// The bare name, for a picture or a record.
    pub fn name(&self, color: Color) -> String {
        match (&self.state.players[color], self.state.as_match().map(|the_match| the_match.seats[color].who)) {
            (Some(person), _) if !person.name.is_empty() => person.name.clone(),
            (_, Some(Who::Computer(level))) => self.words.label(&format!("computer-{level}")),
            _ => self.words.label("anonymous"),
        }
    }

    pub fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| self.name(color))
    }

    pub(super) fn named(&self, color: Color) -> Text {
        self.words.quote(&self.name(color))
    }

    /// Whether this seat's player sees the session in this chat.
    pub(super) fn is_here(&self, color: Color) -> bool {
        self.state.own_seats[color]
    }

    /// A mention if they are here to see it, and else their name.
    pub(super) fn mentioned(&self, color: Color) -> Text {
        match &self.state.players[color] {
            Some(person) if self.is_here(color) && person.address.platform == self.platform => {
                self.words.mention(person.address.id, &self.name(color))
            }
            _ => self.named(color),
        }
    }

    pub(super) fn pairing(&self) -> Text {
        say!(self.words, "pairing", white = self.named(Color::White), black = self.named(Color::Black))
    }

    pub(super) fn bot(&self, platform: Platform) -> Option<&Identity> {
        self.bots.iter().find(|bot| bot.platform == platform)
    }
}

pub(super) fn level_label(words: Words, level: Level) -> String {
    words.label(&format!("level-{level}"))
}

pub(super) fn color_choice(color: Color) -> &'static str {
    ["white", "black"][color]
}
