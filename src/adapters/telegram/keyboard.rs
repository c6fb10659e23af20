//! A screen's buttons as an inline keyboard. It is JSON of our own, since teloxide's buttons have no colours.

use serde_json::{Value, json};

use crate::chat::{Button, Screen, Target, Tone};

/// More would cut the labels short on a phone.
const MOVES_IN_A_ROW: usize = 4;

pub fn layout(screen: &Screen, private: bool) -> Option<Value> {
    let rows = screen.move_rows(MOVES_IN_A_ROW).chain(screen.rows.iter().map(Vec::as_slice));
    let rows: Vec<Value> =
        rows.filter(|row| !row.is_empty()).map(|row| row.iter().map(|button| key(button, private)).collect()).collect();
    (!rows.is_empty()).then(|| json!({ "inline_keyboard": rows }))
}

fn key(button: &Button, private: bool) -> Value {
    let mut key = match &button.target {
        Target::Data(data) => json!({ "callback_data": data }),
        // In a group, or without HTTPS, such a button would fail its whole message.
        Target::WebApp(url) if private && url.starts_with("https://") => json!({ "web_app": { "url": url } }),
        Target::Url(url) | Target::WebApp(url) => json!({ "url": url }),
        Target::TypeHere(words) => json!({ "switch_inline_query_current_chat": words }),
        Target::PickChat(words) => {
            json!({ "switch_inline_query_chosen_chat": { "query": words, "allow_user_chats": true, "allow_group_chats": true } })
        }
    };
    key["text"] = json!(button.label);
    if button.tone != Tone::Plain {
        key["style"] = json!(button.tone);
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_die_has_even_rows_and_a_colour_of_its_own_above_the_rest() {
        let button = |n: usize| Button::new(n.to_string(), Target::Data(n.to_string()));
        let moves = (0..8).map(|n| button(n).toned(if n < 5 { Tone::Primary } else { Tone::Success })).collect();
        let keyboard = layout(&Screen { moves, ..Screen::default() }.with_row([button(8)]), false).unwrap();
        let rows = keyboard["inline_keyboard"].as_array().unwrap();
        let shape: Vec<_> = rows.iter().map(|row| (row.as_array().unwrap().len(), row[0]["style"].as_str())).collect();
        assert_eq!(shape, [(3, Some("primary")), (2, Some("primary")), (3, Some("success")), (1, None)]);
    }

    #[test]
    fn a_mini_app_button_is_a_plain_link_where_telegram_would_refuse_it() {
        let is_app =
            |url: &str, private| key(&Button::new("Open", Target::WebApp(url.into())), private)["web_app"].is_object();
        assert!(is_app("https://bot.test/play", true));
        assert!(!is_app("https://bot.test/play", false) && !is_app("http://127.0.0.1/play", true));
    }

    #[test]
    fn no_buttons_make_no_keyboard() {
        assert_eq!(layout(&Screen::default(), false), None);
    }
}
