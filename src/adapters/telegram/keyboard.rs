//! A screen's buttons as an inline keyboard.

use teloxide::types::{InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo};

use crate::chat::{Button, Screen, Target};

/// More would cut the labels short on a phone.
const MOVES_IN_A_ROW: usize = 4;

pub fn layout(screen: &Screen, private: bool) -> Option<InlineKeyboardMarkup> {
    let rows = screen.moves.chunks(MOVES_IN_A_ROW).chain(screen.rows.iter().map(Vec::as_slice));
    let inline_keyboard: Vec<Vec<_>> = rows
        .map(|row| row.iter().filter_map(|button| key(button, private)).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    (!inline_keyboard.is_empty()).then_some(InlineKeyboardMarkup { inline_keyboard })
}

fn key(button: &Button, private: bool) -> Option<InlineKeyboardButton> {
    Some(match &button.target {
        Target::Data(data) => InlineKeyboardButton::callback(&button.label, data),
        // In a group, or without HTTPS, such a button would fail its whole message.
        Target::WebApp(url) if private && url.starts_with("https://") => {
            InlineKeyboardButton::web_app(&button.label, WebAppInfo { url: url.parse().ok()? })
        }
        Target::Url(url) | Target::WebApp(url) => InlineKeyboardButton::url(&button.label, url.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fullest_keyboard_has_its_moves_four_to_a_row_above_the_rest() {
        let button = |n: usize| Button { label: n.to_string(), target: Target::Data(n.to_string()) };
        let screen = Screen { moves: (0..30).map(button).collect(), ..Screen::default() }.with_row([button(30)]);
        let rows = layout(&screen, false).unwrap().inline_keyboard;
        assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [4, 4, 4, 4, 4, 4, 4, 2, 1]);
        assert!(rows.iter().flatten().enumerate().all(|(n, key)| key.text == n.to_string()));
    }

    #[test]
    fn a_mini_app_button_is_a_plain_link_where_telegram_would_refuse_it() {
        let is_app = |url: &str, private| {
            let button = Button { label: "Open".into(), target: Target::WebApp(url.into()) };
            matches!(key(&button, private).unwrap().kind, teloxide::types::InlineKeyboardButtonKind::WebApp(_))
        };
        assert!(is_app("https://bot.test/play", true));
        assert!(!is_app("https://bot.test/play", false) && !is_app("http://127.0.0.1/play", true));
    }

    #[test]
    fn no_buttons_make_no_keyboard() {
        assert_eq!(layout(&Screen::default(), false), None);
    }
}
