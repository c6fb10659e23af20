//! A game on one message in a chat that the bot is not in. That message says all that others would.

use super::ChatContext;
use super::keyboard::command_button;
use super::more::more;
use super::narration::{outcome_words, score_line};
use super::notices::resign_question;
use super::offer::{commitment, commitment_and_salt, dice_check, offer, terms_words};
use super::players::{named, pairing};
use crate::chat::{BadOption, ButtonData, Draft, Screen, SessionCommand, Text, Tone, Words, say};
use crate::games::challenges::Challenge;
use crate::games::{MatchState, OfferState};
use crate::session::{Game, OpenMenu};

pub fn draft(challenge: Challenge, host: &str, dice: [u8; 32]) -> Draft {
    let words = Words::new(challenge.lang);
    let button = |key, command| words.button(key, ButtonData::Challenge(challenge, command));
    let terms = terms_words(words, challenge.terms);
    let description = if terms.is_empty() { words.label("draft-description") } else { terms.plain() };
    let text = Text::lines([say!(words, "offer-open", host = words.quote(host)), terms]);
    let screen = Screen { small_print: dice_check(words, commitment(words, dice)), ..text.into() }
        .with_row([
            button("button-accept", SessionCommand::Accept(None)).toned(Tone::Success),
            button("button-withdraw", SessionCommand::Decline),
        ])
        .with_row([button("button-other-language", SessionCommand::Lang(words.lang.other()))]);
    Draft { title: words.label("draft-title"), description, screen }
}

/// Short, since it may have only one line above a text field.
pub fn bad_draft(words: Words, bad: &BadOption) -> Text {
    match bad {
        BadOption::Name(_) => say!(words, "draft-no-name"),
        BadOption::Unknown(word) => say!(words, "draft-unknown", word = words.quote(word)),
        _ => super::bad_option(words, bad, false),
    }
}

/// In a match that is still being played. Its end can have no message of its own.
pub(super) fn game_before(board: &MatchState) -> Option<&Game> {
    board.wait().and(board.game_numbered(board.game.number - 1))
}

/// What the message of an accepted offer, or of a game's end, would say, until play has begun.
pub(super) fn preamble(words: Words, board: &MatchState) -> Text {
    let mut text = Text::default();
    if board.wait().is_some() && board.game.number == 1 && board.game.turns.is_empty() {
        text.line(terms_words(words, board.info.terms));
    }
    if let Some(outcome) = game_before(board).and_then(Game::outcome).filter(|_| !board.game.have_both_moved()) {
        text.line(outcome_words(words, outcome, |color| named(words, &board.info, color)));
        text.line(score_line(words, &board.info, board.score()));
    }
    if board.inline.clock_dropped && board.wait().is_some() && board.can_cancel() {
        text.line(say!(words, "inline-no-clock"));
    }
    text
}

pub(super) fn commitments(words: Words, board: &MatchState) -> Text {
    let renewed = board.renewals.iter().map(|renewal| commitment(words, renewal.commitment));
    Text::lines([commitment_and_salt(words, board)].into_iter().chain(renewed))
}

/// Whether this is the one turn in which its player is told how to be called.
pub(super) fn tells_of_calls(board: &MatchState) -> bool {
    board.inline.told_in[board.game.mover()] == Some(board.turn_serial()) && board.on_turn().private_board.is_none()
}

pub(super) fn how_to_be_called(words: Words, board: &MatchState) -> Option<Text> {
    tells_of_calls(board).then(|| say!(words, "inline-calls", name = named(words, &board.info, board.game.mover())))
}

/// Either player may close it, since it covers the buttons of both.
pub(super) fn with_menu(cx: &ChatContext, board: &MatchState, mut screen: Screen, menu: OpenMenu) -> Screen {
    let close = |key| Some(command_button(cx.words, &board.info, key, SessionCommand::Board));
    let menu = if menu.asks_to_resign {
        resign_question(cx.words, board, menu.by, close("button-no"))
    } else {
        more(cx, board, Some(menu.by), close("button-close")).unwrap_or_default()
    };
    screen.text.paragraph(menu.text);
    Screen { moves: Vec::new(), rows: menu.rows, ..screen }
}

/// The last match's board with an offer to play again. Accept takes the place of Rematch, where its host's second tap
/// does nothing.
pub fn with_rematch(cx: &ChatContext, mut board: Screen, rematch: &OfferState, secret: Option<[u8; 32]>) -> Screen {
    let Screen { text, mut small_print, .. } = offer(cx, rematch, secret);
    board.text.paragraph(text);
    small_print.line(board.small_print);
    if rematch.offer.closed.is_none() {
        let button = |key, command| command_button(cx.words, &rematch.info, key, command);
        let accept = button("button-accept", SessionCommand::Accept(None)).toned(Tone::Success);
        board.rows.splice(..1, [vec![button("button-decline", SessionCommand::Decline)], vec![accept]]);
    }
    Screen { small_print, ..board }
}

/// In place of a board whose picture can reach the message only through a player's private chat.
pub fn request_to_open(cx: &ChatContext, board: &MatchState) -> Screen {
    let words = cx.words;
    let text = Text::lines([pairing(words, &board.info), say!(words, "inline-open-the-bot")]);
    let open = cx.start_link("inline").map(|link| words.button("button-open-the-bot", link).toned(Tone::Primary));
    Screen { small_print: dice_check(words, commitments(words, board)), ..text.into() }.with_row(open)
}
