//! A session's line in a numbered list, and its button.

use super::keyboard::play_button;
use super::offer::terms_words;
use super::players::{named, pairing, tag};
use crate::chat::{Button, ButtonData, Intent, Span, Text, Words, say};
use crate::games::BoardState;
use crate::rules::Color;
use crate::session::{MINUTE, State, Time};

/// Who plays whom, from the side of `reader` if they are one of them.
pub fn list_title(words: Words, board: &BoardState, reader: Option<Color>) -> Text {
    match (board, reader) {
        (BoardState::Offer(offer), _) => say!(words, "list-offer", host = named(words, &offer.info, Color::White)),
        (BoardState::Match(board), None) => pairing(words, &board.info),
        (BoardState::Match(board), Some(reader)) => {
            say!(words, "list-against", other = named(words, &board.info, !reader))
        }
    }
}

/// What tells the session from another between the same players.
pub fn list_details(words: Words, board: &BoardState, reader: Option<Color>, now: Time) -> Text {
    let age = match now.since(board.info().began) {
        age if age < MINUTE => say!(words, "list-new"),
        age => say!(words, "list-age", age = words.duration(age)),
    };
    // The line itself has the turn's number, unless it says "your turn".
    let waiting = board.as_match().map(|board| &board.game).filter(|game| Some(game.mover()) == reader);
    let mut details = vec![age, terms_words(words, board.info().terms)];
    details.extend(waiting.map(|game| say!(words, "title-turn", turn = game.turns.len() + 1)));
    details.retain(|detail| !detail.is_empty());
    say!(words, "title", parts = words.list(details), tag = tag(words, board.info()))
}

/// `chat` and `link` say where its board is.
pub fn list_line(
    words: Words,
    board: &BoardState,
    number: usize,
    reader: Option<Color>,
    chat: &str,
    link: Option<String>,
) -> Text {
    let state = match board {
        BoardState::Offer(state) if state.offer.closed.is_none() => "offered",
        BoardState::Offer(_) => "over",
        BoardState::Match(board) => match board.state {
            State::Running(_) if Some(board.game.mover()) == reader => "yours",
            State::Running(_) => "playing",
            State::Shelved => "shelved",
            State::Ended { .. } => "over",
        },
    };
    let (title, turn) =
        (list_title(words, board, reader), board.as_match().map_or(0, |board| board.game.turns.len() + 1));
    let mut line = say!(words, "list-line", number = number, title = title, state = state, turn = turn);
    line.line(whereabouts(words, chat, link));
    line
}

/// It is labelled by number, since a name could look like another button.
pub fn list_button(board: &BoardState, number: usize, reader: Option<Color>, intent: Intent) -> Option<Button> {
    Some(match intent {
        Intent::Action(action) => play_button(board.as_match()?, number.to_string(), action, reader),
        Intent::Command(ask) => Button::new(number.to_string(), ButtonData::Session(board.info().id, ask)),
    })
}

fn whereabouts(words: Words, title: &str, link: Option<String>) -> Text {
    let title = (!title.is_empty()).then(|| words.quote(title));
    let link = link.map(|url| Span::Link { label: words.label("link-board"), url }.into());
    let place = words.list(title.into_iter().chain(link));
    if place.is_empty() { place } else { say!(words, "whereabouts", place = place) }
}
