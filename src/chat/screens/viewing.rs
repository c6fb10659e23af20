use crate::board::Theme;
use crate::chat::{Identity, NameOf, Platform, PublicUrl, Text, Words, distinct_names, names_to_draw, say};
use crate::computer::Level;
use crate::games::BoardState;
use crate::rules::{Color, Outcome};
use crate::session::{Game, Who};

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
    /// Where the touch board is, if there is one.
    pub public_url: Option<PublicUrl>,
    /// Only in the game's own chats.
    pub watch_key: Option<String>,
}

impl Viewing {
    /// The bare name, for a record.
    pub fn name(&self, color: Color) -> String {
        self.names()[color].clone()
    }

    pub fn names(&self) -> [String; 2] {
        self.names_by(distinct_names)
    }

    pub fn names_to_draw(&self) -> [String; 2] {
        self.names_by(names_to_draw)
    }

    fn names_by(&self, naming: fn(&[NameOf]) -> Vec<String>) -> [String; 2] {
        let stand_ins =
            Color::BOTH.map(|color| match self.state.as_match().map(|the_match| the_match.seats[color].who) {
                Some(Who::Computer(level)) => self.words.label(&format!("computer-{level}")),
                _ => self.words.label("anonymous"),
            });
        let people = Color::BOTH.map(|color| match &self.state.players[color] {
            Some(player) => NameOf::from(player),
            None => NameOf { name: &stand_ins[color], handle: None, id: None },
        });
        naming(&people).try_into().unwrap_or(stand_ins)
    }

    /// The first digits of the commitment, which the challenge and the record also show.
    pub(super) fn tag(&self) -> Text {
        self.words.code(hex::encode(&self.state.commitment[..2]))
    }

    /// Which game a file or a review is of: its players, its day, its place in the match and how it stands.
    pub fn game_title(&self, game: &Game) -> Text {
        let words = self.words;
        let standing = match game.outcome().map(Outcome::winner) {
            Some(Some(winner)) => say!(words, "title-won", winner = self.named(winner)),
            Some(None) => say!(words, "title-drawn"),
            None => say!(words, "title-turn", turn = game.turns.len() + 1),
        };
        let number = (self.state.terms.points > 1).then(|| say!(words, "title-number", number = game.number));
        let parts = [Some(self.pairing()), Some(words.ltr(game.began.date())), number, Some(standing)];
        say!(words, "title", parts = words.list(parts.into_iter().flatten()), tag = self.tag())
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
