//! The menu behind a board's More button.

use super::ChatContext;
use super::inline::game_before;
use super::keyboard::{command_button, looks_back, play_button};
use super::players::pairing;
use super::private_boards::board_switch;
use super::touch_board::{open_game_button, watch_link};
use crate::chat::{Button, Screen, SessionCommand, Tone, say};
use crate::games::MatchState;
use crate::rules::Color;
use crate::session::{Action, Permissions};

/// The ways to end a game sooner, with the names of their messages.
const SHORTCUTS: [(Action, &str); 3] =
    [(Action::PlayOut, "play-out"), (Action::Autopilot(true), "finish"), (Action::OfferPoint, "offer-point")];

/// `None` for a bystander, if there is nothing for them. `close` goes where a second tap on More lands.
pub fn more(cx: &ChatContext, board: &MatchState, seat: Option<Color>, close: Option<Button>) -> Option<Screen> {
    let (words, info) = (cx.words, &board.info);
    // An inline board has the menu under its own text.
    let mut screen =
        if cx.inline && board.inline.menu.is_some() { Screen::default() } else { pairing(words, info).into() };
    let watch = watch_link(cx, info).map(|link| words.button("button-watch", link));
    let Some(color) = seat else { return Some(screen.with_row([watch?]).with_row(close)) };
    let permissions = Permissions { the_match: board, terms: &info.terms, color };
    let command = |key, command| command_button(words, info, key, command);
    let action = |key: &str, action| {
        permissions.check(action).ok().map(|()| play_button(board, words.label(key), action, Some(color)))
    };
    if let Some(game) = game_before(board).filter(|game| cx.inline && game.have_both_moved()) {
        screen.text.line(say!(words, "inline-game-before", n = game.number));
        screen = screen.with_row(looks_back(cx, info, game));
    }
    let mut shortcuts = Vec::new();
    for (shortcut, name) in SHORTCUTS {
        if let Some(button) = action(&format!("button-{name}"), shortcut) {
            screen.text.line(say!(
                words,
                &format!("about-{name}"),
                against = if board.is_solo() { "computer" } else { "person" }
            ));
            shortcuts.push(button);
        }
    }
    let hint =
        permissions.check_hint().ok().map(|()| command("button-hint", SessionCommand::Hint).toned(Tone::Primary));
    let open = open_game_button(cx, info);
    let leave = command("button-ask-to-resign", SessionCommand::Resign);
    screen =
        screen.with_row(open.into_iter().chain(watch)).with_row(hint.into_iter().chain(board_switch(cx, board, color)));
    screen = shortcuts.chunks(2).fold(screen, |screen, row| screen.with_row(row.to_vec()));
    Some(screen.with_row([leave].into_iter().chain(close)))
}
