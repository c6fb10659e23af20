//! Hands what is typed and tapped on the page to the service.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::Demo;
use super::cast::{BOT_HANDLE, Cast, FRIENDS};
use super::entry::Entry;
use crate::bot::Query;
use crate::chat::{
    Answer, ButtonData, Event, Input, Message, MessageId, Named, Origin, Person, Platform, Quoted, SessionCommand, Tap,
    Target, tidy,
};
use crate::platform::Permit;

/// In characters.
pub const LONGEST_MESSAGE: usize = 1_000;
const STRANGER: Refusal = (StatusCode::FORBIDDEN, "that player is not in that chat\n");

type Refusal = (StatusCode, &'static str);

/// What the sender alone gets.
#[derive(Default, Serialize)]
pub struct Note {
    /// To be shown for a moment, unless it is empty.
    toast: String,
    /// A personal link, to be opened.
    link: Option<String>,
    /// Another chat, to be opened since the answer comes there.
    chat: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Typed {
    player: i64,
    chat: i64,
    text: String,
    reply_to: Option<MessageId>,
}

#[derive(Deserialize)]
pub struct Tapped {
    player: i64,
    chat: i64,
    message: MessageId,
    data: String,
}

pub async fn send(State(demo): State<Arc<Demo>>, Json(typed): Json<Typed>) -> Result<Json<Note>, Refusal> {
    let cast = demo.cast().await;
    let (from, origin) = cast.sender(typed.player, typed.chat).ok_or(STRANGER)?;
    if !(1..=LONGEST_MESSAGE).contains(&typed.text.chars().count()) {
        return Err((StatusCode::UNPROCESSABLE_ENTITY, "a message has 1 to 1,000 characters\n"));
    }
    let original = typed.reply_to.and_then(|id| demo.history.entry(id)).filter(|entry| entry.chat == typed.chat);
    let quoted = original.as_ref().map(|entry| Quoted {
        message: entry.id,
        author: cast.everyone().find(|person| person.id == entry.author).cloned(),
    });
    if typed.chat == FRIENDS {
        return Ok(Json(among_friends(&demo, &from, typed.text, original.map(|entry| entry.id)).await));
    }
    let for_us = read(&typed.text, &cast);
    let id = demo.history.add(Entry::typed(typed.chat, from.id, typed.text, original.map(|entry| entry.id)));
    let Some((text, named)) = for_us else { return Ok(Json(Note::default())) };
    Ok(hand_in(&demo, origin, Event::Message(Message { from: Some(from), id: Some(id), text, named, quoted })).await)
}

pub async fn tap(State(demo): State<Arc<Demo>>, Json(tapped): Json<Tapped>) -> Result<Json<Note>, Refusal> {
    // Telegram's links to the private chat stand where these buttons are.
    let asks_for_a_file = matches!(
        ButtonData::decode(&tapped.data),
        Some(ButtonData::Review(_) | ButtonData::Replay(_) | ButtonData::Session(_, SessionCommand::Export(_)))
    );
    let moves_to = (tapped.chat == FRIENDS && asks_for_a_file).then_some(tapped.player);
    let (from, mut origin) =
        demo.cast().await.sender(tapped.player, moves_to.unwrap_or(tapped.chat)).ok_or(STRANGER)?;
    origin.permit = origin.address.is_inline().then(|| Permit { token: tapped.message.to_string(), lasts: None });
    let Json(note) = hand_in(&demo, origin, Event::Tap(Tap { from, message: tapped.message, data: tapped.data })).await;
    Ok(Json(Note { chat: moves_to, ..note }))
}

/// The bot hears nothing there but its name, which sends a challenge in place of the text.
async fn among_friends(demo: &Demo, from: &Person, text: String, reply_to: Option<MessageId>) -> Note {
    let tidied = tidy(&text);
    let (first, words) = tidied.split_once(' ').unwrap_or((&tidied, ""));
    if !first.eq_ignore_ascii_case(&format!("@{BOT_HANDLE}")) {
        demo.history.add(Entry::typed(FRIENDS, from.id, text, reply_to));
        return Note::default();
    }
    match demo.service.draft(Query { platform: Platform::Demo, from, words, is_pair: true }).await {
        Ok(draft) => {
            demo.history.add(Entry::from_bot(FRIENDS, None, Some(from.id)).showing(&draft.screen.into()));
            Note::default()
        }
        Err(why) => Note { toast: why.plain(), ..Note::default() },
    }
}

async fn hand_in(demo: &Demo, origin: Origin, event: Event) -> Json<Note> {
    let input = Input { id: demo.history.new_id().to_string(), origin, event, from_admin: true, lookup_failed: false };
    let service = demo.service.clone();
    // In a task of its own, so that closing the page cuts no input short.
    let answer = tokio::spawn(async move { service.handle(input).await }).await;
    Json(match answer.unwrap_or(Answer::Silent) {
        Answer::Silent | Answer::Link(_) => Note::default(),
        Answer::Played(step) => Note { toast: step, ..Note::default() },
        Answer::Note(screen) | Answer::Replace(screen) => {
            match screen.rows.iter().flatten().next().map(|key| &key.target) {
                Some(Target::Url(url)) => Note { link: Some(url.clone()), ..Note::default() },
                _ => Note { toast: screen.text.plain(), ..Note::default() },
            }
        }
    })
}

/// The text without a command's first mention, and whom that names. `None` for a command to another bot.
fn read(text: &str, cast: &Cast) -> Option<(String, Option<Named>)> {
    let text = tidy(text);
    let Some(command) = text.split(' ').next().filter(|word| word.starts_with('/')) else { return Some((text, None)) };
    if command.split_once('@').is_some_and(|(_, bot)| !bot.eq_ignore_ascii_case(BOT_HANDLE)) {
        return None;
    }
    let Some((before, rest)) = text.split_once(" @") else { return Some((text, None)) };
    let (handle, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()));
    if handle.is_empty() {
        return Some((text, None));
    }
    let known =
        cast.everyone().find(|person| person.handle.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(handle)));
    let named = known.map_or_else(|| Named::Handle(handle.into()), |person| Named::Person(person.clone()));
    Some((format!("{before}{after}"), Some(named)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Lang, Words};

    #[test]
    fn a_command_gives_up_its_mention() {
        let read = |text| read(text, &Cast::new(Words::new(Lang::En)));
        let Some((text, Some(Named::Person(omar)))) = read("/newgame @Omar 5") else { panic!("Omar is not named") };
        assert_eq!((&*text, &*omar.name), ("/newgame 5", "Omar"));
        assert!(matches!(read("/newgame @layla"), Some((_, Some(Named::Handle(handle)))) if handle == "layla"));
        assert!(matches!(read("/help@mahbousa_bot"), Some((_, None))));
        assert!(matches!(read("well played @omar"), Some((_, None))));
        assert!(read("/help@another_bot").is_none());
    }
}
