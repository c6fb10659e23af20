//! An update as an input, if it is meant for us.

#[cfg(test)]
mod tests;

use teloxide::types::{
    self, AllowedUpdate, CallbackQuery, Chat, ChatMemberUpdated, MessageEntityKind, Update, UpdateKind, User,
};
use tracing::warn;

use crate::adapters::length::clip;
use crate::chat::{Address, Event, Identity, Input, Message, Named, Origin, Person, Platform, Quoted, Tap};
use crate::session::{is_invisible, trimmed};

/// The kinds of update that Telegram is asked for.
pub const KINDS: [AllowedUpdate; 3] =
    [AllowedUpdate::Message, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];

/// The users that stand in for every anonymous admin, every channel, and a linked channel's posts.
const STAND_INS: [u64; 3] = [1_087_968_824, 136_817_688, 777_000];

pub fn input(update: Update, me: &Identity) -> Option<Input> {
    let id = update.id.0;
    match update.kind {
        UpdateKind::CallbackQuery(query) => tap(query),
        UpdateKind::Message(message) => posted(id, &message, me),
        UpdateKind::MyChatMember(change) => membership(id, &change),
        UpdateKind::Error(_) => {
            warn!(update = id, "skipped a Telegram update that cannot be read");
            None
        }
        _ => None,
    }
}

fn tap(query: CallbackQuery) -> Option<Input> {
    let message = query.message?;
    let origin = origin(message.chat(), message.regular_message().and_then(topic));
    let tap = Tap { from: person(&query.from), message: message.id().0.into(), data: query.data.unwrap_or_default() };
    Some(Input { id: query.id.0, origin, event: Event::Tap(tap), from_admin: false, lookup_failed: false })
}

fn posted(id: u32, message: &types::Message, me: &Identity) -> Option<Input> {
    let mut origin = origin(&message.chat, topic(message));
    let event = if let Some(new) = message.migrate_to_chat_id() {
        Event::Migrated(new.0)
    } else if let Some(old) = message.migrate_from_chat_id() {
        origin.address.id = old.0;
        Event::Migrated(message.chat.id.0)
    } else {
        Event::Message(said(message, me)?)
    };
    let from_admin = message.sender_chat.as_ref().is_some_and(|sender| sender.id == message.chat.id);
    Some(Input { id: id.to_string(), origin, event, from_admin, lookup_failed: false })
}

fn membership(id: u32, change: &ChatMemberUpdated) -> Option<Input> {
    if change.chat.is_channel() {
        return None;
    }
    let member = &change.new_chat_member;
    let origin = origin(&change.chat, None);
    let event = if member.is_present() { Event::Added } else { Event::Removed };
    Some(Input { id: id.to_string(), origin, event, from_admin: false, lookup_failed: false })
}

fn said(message: &types::Message, me: &Identity) -> Option<Message> {
    let private = message.chat.is_private();
    let forwarded = message.forward_origin().is_some();
    // A forwarded invitation may be a picture with a caption.
    let text = message.text().or(message.caption().filter(|_| forwarded))?;
    let quoted = quoted(message);
    let answers_us = quoted.as_ref().and_then(|quoted| quoted.author.as_ref()).is_some_and(|author| author.id == me.id);
    let (text, named) = match command_suffix(text) {
        Some(bot) if !forwarded && (bot.is_empty() || bot.eq_ignore_ascii_case(&me.handle)) => {
            take_mention(text, message)
        }
        None if private || answers_us && !forwarded => (text.to_owned(), None),
        _ => return None,
    };
    Some(Message { from: author(message), id: Some(message.id.0.into()), text, named, quoted })
}

/// For a command, the bot that it names, or nothing if it names none.
fn command_suffix(text: &str) -> Option<&str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    // Arabic keyboards put direction marks before and inside a command, and the parser reads through them.
    let name = trimmed(text).strip_prefix('/')?;
    let suffix = name.trim_start_matches(|c| in_word(c) || is_invisible(c)).strip_prefix('@').unwrap_or_default();
    suffix.trim_start_matches(is_invisible).split(|c| !in_word(c)).next()
}

/// The text without its first mention, and whom that names.
fn take_mention(text: &str, message: &types::Message) -> (String, Option<Named>) {
    let taken = message.entities().unwrap_or_default().iter().find_map(|entity| {
        let (before, rest) = text.split_at(clip(text, entity.offset).len());
        let (mention, after) = rest.split_at(clip(rest, entity.length).len());
        let named = match &entity.kind {
            MessageEntityKind::Mention => Named::Handle(mention.strip_prefix('@')?.to_owned()),
            MessageEntityKind::TextMention { user } => Named::Person(person(user)),
            _ => return None,
        };
        Some((format!("{} {}", before.trim_end(), after.trim_start()).trim_end().to_owned(), Some(named)))
    });
    taken.unwrap_or_else(|| (text.to_owned(), None))
}

fn quoted(message: &types::Message) -> Option<Quoted> {
    let original = message.reply_to_message()?;
    // Every message in a topic looks like a reply to the one that opened the topic.
    let opens_topic = topic(message) == Some(original.id.0.into()) || original.forum_topic_created().is_some();
    (!opens_topic).then(|| Quoted { message: original.id.0.into(), author: author(original) })
}

fn author(message: &types::Message) -> Option<Person> {
    message.from.as_ref().filter(|user| message.sender_chat.is_none() && !STAND_INS.contains(&user.id.0)).map(person)
}

fn person(user: &User) -> Person {
    Person {
        id: user.id.0.cast_signed(),
        name: user.full_name(),
        handle: user.username.clone(),
        is_bot: user.is_bot,
        ..Person::default()
    }
}

/// Replies outside forums have a thread id too, which nothing may be sent to.
fn topic(message: &types::Message) -> Option<i64> {
    message.thread_id.filter(|_| message.is_topic_message).map(|thread| thread.0.0.into())
}

fn origin(chat: &Chat, topic: Option<i64>) -> Origin {
    Origin {
        address: Address { platform: Platform::Telegram, id: chat.id.0 },
        private: chat.is_private(),
        title: chat.title().unwrap_or_default().to_owned(),
        server: None,
        topic,
        obstacle: None,
    }
}
