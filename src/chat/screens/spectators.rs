//! A chat's games as someone who is not playing them sees them.

use super::ChatContext;
use super::board::{illustrated, numbering};
use super::keyboard::{command_button, looks_back};
use super::lists::list_line;
use super::narration::{outcome_words, score_line};
use super::players::{game_title, named, pairing};
use super::recap::recap;
use super::table::page_buttons;
use super::touch_board::watch_link;
use crate::chat::{Button, ButtonData, GamesPage, Screen, SessionCommand, Text, Words, say};
use crate::coach::GameId;
use crate::games::{BoardState, MatchState, SessionInfo};
use crate::rules::Outcome;
use crate::session::Game;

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
        let to = |page| ButtonData::Games(self.owner, page);
        let other_list = self.other_list.map(|page| {
            let key = if page == GamesPage::First { "button-games-running" } else { "button-games-finished" };
            words.button(key, to(page))
        });
        screen.with_row(page_buttons(words, self.previous.map(to), self.next.map(to))).with_row(other_list)
    }
}

/// With a touch board the button opens the game there. `link` leads to the game's board in this chat.
pub fn listed_running(cx: &ChatContext, board: &BoardState, number: usize, link: Option<String>) -> Listed {
    let target = watch_link(cx, board.info()).unwrap_or(ButtonData::Watch(board.info().id).into());
    (list_line(cx.words, board, number, None, "", link), Button::new(format!("👁 {number}"), target))
}

pub fn listed_finished(words: Words, info: &SessionInfo, number: usize, game: &Game) -> Listed {
    let button =
        Button::new(number.to_string(), ButtonData::Finished(GameId { session: info.id, number: game.number }));
    let result = match game.outcome().and_then(Outcome::winner) {
        Some(winner) => {
            say!(words, "games-won", winner = named(words, info, winner), loser = named(words, info, !winner))
        }
        None => say!(words, "games-drawn", pairing = pairing(words, info)),
    };
    let in_match = (info.terms.points > 1).then(|| say!(words, "title-number", number = game.number));
    let parts = [Some(result), in_match, Some(words.date(game.began))];
    (say!(words, "games-finished-line", number = number, title = words.list(parts.into_iter().flatten())), button)
}

/// How a finished game ended, and what can be done with it. One in which someone never moved has only its record.
pub fn finished_game(cx: &ChatContext, board: &MatchState, game: &Game) -> Screen {
    let mut buttons = looks_back(cx, &board.info, game);
    if buttons.is_empty() {
        buttons.push(command_button(cx.words, &board.info, "button-export", SessionCommand::Export(Some(game.number))));
    }
    for_spectators(cx, board, game).with_row(buttons)
}

/// The game as it stands, for a chat that has no board of it.
pub fn snapshot(cx: &ChatContext, board: &MatchState) -> Screen {
    let game = &board.game;
    if game.outcome().is_some() {
        return finished_game(cx, board, game);
    }
    let refresh = cx.words.button("button-refresh", ButtonData::Refresh(board.info.id));
    for_spectators(cx, board, game).with_row([refresh])
}

/// It mentions no one, and has no button that plays.
fn for_spectators(cx: &ChatContext, board: &MatchState, game: &Game) -> Screen {
    let mut text = say!(cx.words, "games-watching", title = game_title(cx.words, &board.info, game));
    text.line(match game.outcome() {
        Some(outcome) => outcome_words(cx.words, outcome, |color| named(cx.words, &board.info, color)),
        None => recap(cx.words, board, game, numbering(cx, board, game)),
    });
    text.line(score_line(cx.words, &board.info, board.score_after(game.number)));
    illustrated(cx, board, text.into(), game)
}
