//! The ways to a private board and back.

use super::ChatContext;
use super::keyboard::command_button;
use crate::chat::{Button, ButtonData, Screen, SessionCommand, Shortcut, Words, say};
use crate::games::{MatchState, SessionInfo};
use crate::rules::Color;
use crate::session::Phase;

/// Said once in a group whose boards queue, or whose game has turned slow.
pub(super) fn suggestion(words: Words) -> Screen {
    let button = |key: &str, shortcut| words.button(key, ButtonData::Shortcut(shortcut));
    Screen::from(say!(words, "private-board-suggestion")).with_row([
        button("button-private-board", Shortcut::PrivateBoard),
        button("button-private-boards-always", Shortcut::PrivateBoardsAlways),
    ])
}

/// In a group, for those who still play there.
pub(super) fn private_board_button(cx: &ChatContext, board: &MatchState) -> Option<Button> {
    let plays_here = |color: Color| board.info.own_seats[color] && board.seats[color].who.player().is_some();
    (!cx.private && Color::BOTH.into_iter().any(plays_here))
        .then(|| switch(cx.words, &board.info, "button-private-board", true))
}

/// It stands beside Roll, on boards that have no Undo there.
pub(super) fn board_switch(cx: &ChatContext, board: &MatchState) -> Option<Button> {
    let (game, mover) = (&board.game, board.game.mover());
    match game.phase {
        Phase::ToRoll if !cx.private && game.turns.is_empty() => private_board_button(cx, board),
        Phase::ToRoll if cx.private && board.info.own_seats[mover] && board.seats[mover].private_board.is_some() => {
            Some(switch(cx.words, &board.info, "button-group-board", false))
        }
        _ => None,
    }
}

fn switch(words: Words, info: &SessionInfo, label: &str, private: bool) -> Button {
    command_button(words, info, label, SessionCommand::PrivateBoard(Some(private)))
}
