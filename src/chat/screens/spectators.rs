//! A chat's games as someone who is not playing them sees them.

use super::Viewing;
use super::table::{club_button, page_buttons};
use crate::chat::{Button, ButtonData, ClubButton, GamesPage, Screen, SessionCommand, Target, Text, Words, say};
use crate::rules::Outcome;
use crate::session::{Game, Match};

/// One row of buttons.
pub const GAMES_A_PAGE: usize = 5;

/// A line of a list, and its button.
pub type Listed = (Text, Button);

/// The pages of `/games` that one of them leads to.
#[derive(Default)]
pub struct GamesLinks {
    pub owner: Option<i64>,
    pub previous: Option<GamesPage>,
    pub next: Option<GamesPage>,
    /// The running games from the finished ones, or the other way.
    pub other_list: Option<GamesPage>,
}

/// Adds a list under what the screen already has.
pub fn with_list(mut screen: Screen, heading: Text, games: Vec<Listed>) -> Screen {
    let (lines, buttons): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    if !lines.is_empty() {
        screen.text.paragraph(heading);
    }
    lines.into_iter().for_each(|line| screen.text.line(line));
    screen.with_row(buttons)
}

impl GamesLinks {
    pub fn added_to(self, screen: Screen, words: Words) -> Screen {
        let to = |page| ClubButton::Games(self.owner, page);
        let other_list = self.other_list.map(|page| {
            let key = if page == GamesPage::First { "button-games-running" } else { "button-games-finished" };
            club_button(words, key, to(page))
        });
        screen.with_row(page_buttons(words, self.previous.map(to), self.next.map(to))).with_row(other_list)
    }
}

impl Viewing {
    /// With a touch board the button opens the game there. `link` leads to the game's board in this chat.
    pub fn listed_running(&self, number: usize, link: Option<String>) -> Listed {
        let in_chat = || Target::Data(ButtonData::Club(ClubButton::Watch(self.state.id)).encode());
        let button = Button { label: format!("👁 {number}"), target: self.watch_link().unwrap_or_else(in_chat) };
        (self.list_line(number, None, "", link), button)
    }

    pub fn listed_finished(&self, number: usize, game: &Game) -> Listed {
        let button =
            Button::new(number.to_string(), ButtonData::Club(ClubButton::Finished(self.state.id, game.number)));
        let words = self.words;
        let result = match game.outcome().and_then(Outcome::winner) {
            Some(winner) => say!(words, "games-won", winner = self.named(winner), loser = self.named(!winner)),
            None => say!(words, "games-drawn", pairing = self.pairing()),
        };
        let in_match = (self.state.terms.points > 1).then(|| say!(words, "title-number", number = game.number));
        let parts = [Some(result), in_match, Some(words.ltr(game.began.date()))];
        (say!(words, "games-finished-line", number = number, title = words.list(parts.into_iter().flatten())), button)
    }

    /// How a finished game ended, and what can be done with it. One in which someone never moved has only its record.
    pub fn finished_game(&self, the_match: &Match, game: &Game) -> Screen {
        let mut buttons = self.looks_back(game);
        if buttons.is_empty() {
            buttons.push(self.command("button-export", SessionCommand::Export(Some(game.number))));
        }
        self.for_spectators(the_match, game).with_row(buttons)
    }

    /// The game as it stands, for a chat that has no board of it.
    pub fn snapshot(&self, the_match: &Match) -> Screen {
        let game = &the_match.game;
        if game.outcome().is_some() {
            return self.finished_game(the_match, game);
        }
        let refresh = club_button(self.words, "button-refresh", ClubButton::Refresh(self.state.id));
        self.for_spectators(the_match, game).with_row([refresh])
    }

    /// It mentions no one, and has no button that plays.
    fn for_spectators(&self, the_match: &Match, game: &Game) -> Screen {
        let mut text = say!(self.words, "games-watching", title = self.game_title(game));
        text.line(match game.outcome() {
            Some(outcome) => self.outcome(outcome, |color| self.named(color)),
            None => self.recap(the_match, game, self.numbering(the_match, game)),
        });
        text.line(self.score_line(the_match.score_after(game.number)));
        self.illustrated(text.into(), the_match, game)
    }

    fn watch_link(&self) -> Option<Target> {
        Some(Target::Url(self.public_url.as_ref()?.watch(self.state.id, self.watch_key.as_ref()?)))
    }
}
