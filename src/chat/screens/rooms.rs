//! The topics or channels that the bot keeps to.

use super::table::club_button;
use crate::chat::{Address, ClubButton, Platform, RoomsAction, Screen, Span, Text, Words, message_link, say};
use crate::store::Room;

/// The id that a link gives Telegram's General topic.
const GENERAL: i64 = 1;

/// The admins' page. `here` is the topic or channel that it is shown in.
pub fn rooms(words: Words, chat: Address, rooms: &[Room], here: i64) -> Screen {
    let button = |key: &str, action| club_button(words, key, ClubButton::Rooms(action));
    if rooms.is_empty() {
        let text = say!(words, "rooms-all", kind = kind(chat));
        return Screen::from(text).with_row([button("button-rooms-only", RoomsAction::AddThis)]);
    }
    let toggle = match rooms.iter().any(|room| room.id == here) {
        true => (rooms.len() > 1).then(|| button("button-rooms-remove", RoomsAction::RemoveThis)),
        false => Some(button("button-rooms-add", RoomsAction::AddThis)),
    };
    Screen::from(say!(words, "rooms-chosen", rooms = links(words, chat, rooms), kind = kind(chat)))
        .with_row([button("button-rooms-clear", RoomsAction::Clear)])
        .with_row(toggle)
}

/// What is said anywhere else.
pub fn way_to_rooms(words: Words, chat: Address, rooms: &[Room]) -> Text {
    say!(words, "rooms-elsewhere", rooms = links(words, chat, rooms))
}

fn kind(chat: Address) -> &'static str {
    if chat.platform == Platform::Discord { "channel" } else { "topic" }
}

fn links(words: Words, chat: Address, rooms: &[Room]) -> Text {
    words.list(rooms.iter().map(|room| match chat.platform {
        Platform::Discord => Span::Channel(room.id).into(),
        _ => topic_link(words, chat, room),
    }))
}

fn topic_link(words: Words, chat: Address, topic: &Room) -> Text {
    let name = match (topic.id, topic.name.as_str()) {
        (0, _) => words.label("rooms-general"),
        (id, "") => say!(words, "rooms-unnamed", id = words.ltr(id)).plain(),
        (_, name) => name.to_owned(),
    };
    let name = words.quote(&name);
    match message_link(chat, None, topic.id.max(GENERAL)) {
        Some(url) => Span::Link { label: name.plain(), url }.into(),
        None => name,
    }
}
