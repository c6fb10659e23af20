//! The topics or channels that the bot keeps to.

use super::ChatContext;
use crate::chat::{ButtonData, RoomsAction, Screen, Span, Text, say};
use crate::store::{Chat, Room};

/// The id that a link gives Telegram's General topic.
const GENERAL: i64 = 1;

/// The admins' page. `here` is the topic or channel that it is shown in.
pub fn rooms(cx: &ChatContext, chat: &Chat, rooms: &[Room], here: i64) -> Screen {
    let button = |key: &str, action| cx.words.button(key, ButtonData::Rooms(action));
    if rooms.is_empty() {
        let text = say!(cx.words, "rooms-all", kind = kind(chat));
        return Screen::from(text).with_row([button("button-rooms-only", RoomsAction::AddThis)]);
    }
    let toggle = match rooms.iter().any(|room| room.id == here) {
        true => (rooms.len() > 1).then(|| button("button-rooms-remove", RoomsAction::RemoveThis)),
        false => Some(button("button-rooms-add", RoomsAction::AddThis)),
    };
    Screen::from(say!(cx.words, "rooms-chosen", rooms = links(cx, chat, rooms), kind = kind(chat)))
        .with_row([button("button-rooms-clear", RoomsAction::Clear)])
        .with_row(toggle)
}

/// What is said anywhere else.
pub fn way_to_rooms(cx: &ChatContext, chat: &Chat, rooms: &[Room]) -> Text {
    say!(cx.words, "rooms-elsewhere", rooms = links(cx, chat, rooms))
}

fn kind(chat: &Chat) -> &'static str {
    if chat.server.is_some() { "channel" } else { "topic" }
}

fn links(cx: &ChatContext, chat: &Chat, rooms: &[Room]) -> Text {
    cx.words.list(rooms.iter().map(|room| match chat.server {
        Some(_) => Span::Channel(room.id).into(),
        None => topic_link(cx, chat, room),
    }))
}

fn topic_link(cx: &ChatContext, chat: &Chat, topic: &Room) -> Text {
    let name = match (topic.id, topic.name.as_str()) {
        (0, _) => cx.words.label("rooms-general"),
        (id, "") => say!(cx.words, "rooms-unnamed", id = cx.words.ltr(id)).plain(),
        (_, name) => name.to_owned(),
    };
    let name = cx.words.quote(&name);
    match cx.bot().and_then(|bot| bot.links.message(chat.address.id, None, topic.id.max(GENERAL))) {
        Some(url) => Span::Link { label: name.plain(), url }.into(),
        None => name,
    }
}
