//! A screen's buttons as an inline keyboard.

use teloxide::types::{InlineKeyboardButton, InlineKeyboardMarkup};

use crate::chat::{Button, Screen, Target};

/// More would cut the labels short on a phone.
const MOVES_IN_A_ROW: usize = 4;

pub fn layout(screen: &Screen) -> Option<InlineKeyboardMarkup> {
    let rows = screen.moves.chunks(MOVES_IN_A_ROW).chain(screen.rows.iter().map(Vec::as_slice));
    let inline_keyboard: Vec<Vec<_>> =
        rows.map(|row| row.iter().filter_map(key).collect::<Vec<_>>()).filter(|row| !row.is_empty()).collect();
    (!inline_keyboard.is_empty()).then_some(InlineKeyboardMarkup { inline_keyboard })
}

fn key(button: &Button) -> Option<InlineKeyboardButton> {
    Some(match &button.target {
        Target::Data(data) => InlineKeyboardButton::callback(&button.label, data),
        Target::Url(url) => InlineKeyboardButton::url(&button.label, url.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fullest_keyboard_has_its_moves_four_to_a_row_above_the_rest() {
        let button = |n: usize| Button { label: n.to_string(), target: Target::Data(n.to_string()) };
        let screen = Screen { moves: (0..30).map(button).collect(), ..Screen::default() }.with_row([button(30)]);
        let rows = layout(&screen).unwrap().inline_keyboard;
        assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [4, 4, 4, 4, 4, 4, 4, 2, 1]);
        assert!(rows.iter().flatten().enumerate().all(|(n, key)| key.text == n.to_string()));
    }

    #[test]
    fn no_buttons_make_no_keyboard() {
        assert_eq!(layout(&Screen::default()), None);
    }
}
