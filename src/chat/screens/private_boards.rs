//! The ways to a private board and back.

use super::ChatContext;
use super::inline::tells_of_calls;
use super::keyboard::command_button;
use crate::chat::{Button, ButtonData, Screen, SessionCommand, Shortcut, Words, say};
use crate::games::MatchState;
use crate::rules::Color;

/// Said once in a group whose boards queue.
pub(super) fn suggestion(words: Words) -> Screen {
    let button = words.button("button-private-board", ButtonData::Shortcut(Shortcut::PrivateBoard));
    Screen::from(say!(words, "private-board-suggestion")).with_row([button])
}

/// For a group's game.
pub(super) fn board_switch(cx: &ChatContext, board: &MatchState, color: Color) -> Option<Button> {
    let seat = &board.seats[color];
    let key = if seat.has_moved() { "button-group-board" } else { "button-private-board" };
    let command = SessionCommand::PrivateBoard(Some(!seat.has_moved()));
    (seat.has_moved() || !cx.private).then(|| command_button(cx.words, &board.info, key, command))
}

/// Under a ping in the group, or once under an inline board, for someone whom the bot could not reach. Telegram lets
/// it write only to those who have opened its chat, so there it is a link.
pub(super) fn call_in_private_button(cx: &ChatContext, board: &MatchState) -> Option<Button> {
    if cx.inline {
        let ask = ButtonData::Session(board.info.id, SessionCommand::PrivateBoard(Some(true)));
        let target = cx.start_link("alerts").unwrap_or(ask.into());
        return tells_of_calls(board).then(|| cx.words.button("button-call-me", target));
    }
    let mover = board.game.mover();
    let is_pinged_here = !cx.private && board.is_called(mover) && board.on_turn().private_board.is_none();
    let player = board.info.players[mover].as_ref()?;
    if !(is_pinged_here && board.info.own_seats[mover] && player.is_called_in_private()) {
        return None;
    }
    let target = cx.start_link("alerts").unwrap_or(ButtonData::Shortcut(Shortcut::PrivateCalls).into());
    Some(cx.words.button("button-call-in-private", target))
}
