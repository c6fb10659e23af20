//! The ways to play a friend, from a private chat with the bot.

use super::ChatContext;
use crate::chat::{Button, ButtonData, NameOf, Screen, Target, Tone, distinct_names, options, say};
use crate::session::Terms;
use crate::store::Player;

/// Three such names fit across a phone.
const LONGEST_NAME: usize = 12;

/// The way into the chat that they already have, where the platform has one, and then their last opponents.
pub fn with_friends(cx: &ChatContext, screen: Screen, friends: &[Player], terms: Terms, defaults: Terms) -> Screen {
    let names = distinct_names(&friends.iter().map(NameOf::from).collect::<Vec<_>>());
    let challenge = |(friend, name): (&Player, String)| {
        let name: String = name.chars().take(LONGEST_NAME).collect();
        Button::new(
            say!(cx.words, "button-friend", name = cx.words.quote(&name)).plain(),
            ButtonData::Friend(friend.id, terms),
        )
    };
    let mut ways = Screen::default()
        .with_row(own_chat_button(cx, options::written(terms, defaults)))
        .with_row(friends.iter().zip(names).map(challenge));
    ways.rows.extend(screen.rows);
    Screen { rows: ways.rows, ..screen }
}

fn own_chat_button(cx: &ChatContext, options: String) -> Option<Button> {
    if cx.can_pick_a_chat() {
        return Some(cx.words.button("button-play-a-friend", Target::PickChat(options)).toned(Tone::Primary));
    }
    Some(cx.words.button("button-user-install", Target::Url(cx.bot()?.links.user_install()?)))
}
