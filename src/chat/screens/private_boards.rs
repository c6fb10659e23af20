//! The ways to a private board and back.

use super::Viewing;
use crate::chat::{Button, ButtonData, Screen, SessionCommand, Shortcut, Words, say};
use crate::rules::Color;
use crate::session::{Match, Phase};

/// Said once in a group whose boards queue, or whose game has turned slow.
pub(super) fn suggestion(words: Words) -> Screen {
    let button = |key: &str, shortcut| Button::new(words.label(key), ButtonData::Shortcut(shortcut));
    Screen::from(say!(words, "private-board-suggestion")).with_row([
        button("button-private-board", Shortcut::PrivateBoard),
        button("button-private-boards-always", Shortcut::PrivateBoardsAlways),
    ])
}

impl Viewing {
    /// In a group, for those who still play there.
    pub(super) fn private_board_button(&self, the_match: &Match) -> Option<Button> {
        let plays_here = |color: Color| self.is_here(color) && the_match.seats[color].who.player().is_some();
        (!self.private && Color::BOTH.into_iter().any(plays_here)).then(|| self.switch("button-private-board", true))
    }

    /// It stands beside Roll, on boards that have no Undo there.
    pub(super) fn board_switch(&self, the_match: &Match) -> Option<Button> {
        let (game, mover) = (&the_match.game, the_match.game.mover());
        match game.phase {
            Phase::ToRoll if !self.private && game.turns.is_empty() => self.private_board_button(the_match),
            Phase::ToRoll if self.private && self.is_here(mover) && the_match.seats[mover].private_board.is_some() => {
                Some(self.switch("button-group-board", false))
            }
            _ => None,
        }
    }

    fn switch(&self, label: &str, private: bool) -> Button {
        self.command(label, SessionCommand::PrivateBoard(Some(private)))
    }
}
