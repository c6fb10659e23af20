//! An update as an input, if it is meant for us.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::addressing::{Addressee, addressee};
use super::names::Names;
use super::wire::{self, CallbackQuery, Chat, MemberChange, Update, User};
use crate::adapters::length::clip;
use crate::bot::Command;
use crate::chat::{Address, Event, Input, Lang, Message, Named, Origin, Person, Platform, Quoted, Receiver, Tap, tidy};
use crate::platform::{Permit, number_for};

/// The users that stand in for every anonymous admin, every channel, and a linked channel's posts.
const STAND_INS: [i64; 3] = [1_087_968_824, 136_817_688, 777_000];

/// Why an update is no input.
#[derive(Debug, PartialEq, Eq)]
pub enum Skipped {
    Irrelevant,
    /// One of our commands in this chat, for a bot whose name is not known to be ours.
    ForOtherBot {
        chat: i64,
    },
}

pub fn input(update: &Update, names: &Names) -> Result<Input, Skipped> {
    let id = update.update_id;
    match update {
        Update { callback_query: Some(query), .. } => tap(query).ok_or(Skipped::Irrelevant),
        Update { message: Some(message), .. } => posted(id, message, names),
        Update { my_chat_member: Some(change), .. } if change.chat.kind != "channel" => {
            Ok(new_input(id, origin(&change.chat), own_membership(change)))
        }
        Update { chat_member: Some(change), .. } if change.chat.kind != "channel" => {
            let event = membership(change).ok_or(Skipped::Irrelevant)?;
            Ok(new_input(id, origin(&change.chat), event))
        }
        _ => Err(Skipped::Irrelevant),
    }
}

fn new_input(id: impl ToString, origin: Origin, event: Event) -> Input {
    Input { id: id.to_string(), origin, event, from_admin: false, lookup_failed: false }
}

pub fn tap(query: &CallbackQuery) -> Option<Input> {
    let (mut origin, message) = match (&query.message, &query.inline_message_id) {
        (Some(message), _) => (origin_of(message), message.id()),
        (None, inline) => (inline_origin(query.chat_instance.as_ref()?, inline.clone()?), number_for(inline.as_ref()?)),
    };
    let is_in_a_group = !origin.private && origin.abilities.can_post;
    origin.receiver = is_in_a_group.then(|| Receiver { user: query.from.id, tap: query.id.parse().ok() });
    let tap = Tap { from: person(&query.from), message, data: query.data.clone().unwrap_or_default() };
    Some(new_input(&query.id, origin, Event::Tap(tap)))
}

fn inline_origin(chat: &str, token: String) -> Origin {
    let address = Address::inline(Platform::Telegram, chat);
    let origin = Origin::new(address, false, super::place::INLINE_ABILITIES, String::new());
    Origin { permit: Some(Permit { token, lasts: None }), ..origin }
}

/// The sender of a guest message, and its words apart from the bot's name. `true` says that the name came first.
pub fn guest_call(message: &wire::Message, names: &Names) -> Option<(Person, String, bool)> {
    let text = message.text.as_ref().filter(|_| message.forward_origin.is_none())?;
    let is_us = |(_, named): &(_, Named)| matches!(named, Named::Handle(handle) if names.contains(handle));
    let (span, _) = mentions(text, message).find(is_us)?;
    let from = author(message.from.as_ref(), message.sender_chat.is_some()).filter(|from| !from.is_bot)?;
    Some((from, without(text, &span), tidy(&text[..span.start]).is_empty()))
}

fn posted(id: i64, message: &wire::Message, names: &Names) -> Result<Input, Skipped> {
    let mut origin = origin_of(message);
    let event = if let Some(old) = message.migrate_from_chat_id {
        origin.address.id = old;
        Event::Migrated(message.chat.id)
    } else if let Some(event) = service_event(message, names.bot.id) {
        event
    } else {
        let said = said(message, names)?;
        origin.receiver =
            said.from.as_ref().filter(|_| !origin.private).map(|from| Receiver { user: from.id, tap: None });
        Event::Message(said)
    };
    let from_admin = message.sender_chat.as_ref().is_some_and(|sender| sender.id == message.chat.id);
    Ok(Input { from_admin, ..new_input(id, origin, event) })
}

fn service_event(message: &wire::Message, us: i64) -> Option<Event> {
    let joined: Vec<i64> = message.new_chat_members.iter().flatten().map(|user| user.id).collect();
    if let Some(new) = message.migrate_to_chat_id {
        Some(Event::Migrated(new))
    } else if joined.contains(&us) || message.group_chat_created == Some(true) {
        Some(Event::Joined)
    } else if !joined.is_empty() {
        Some(Event::MembersJoined(joined))
    } else {
        let user = message.left_chat_member.as_ref().filter(|user| user.id != us)?.id;
        Some(Event::MemberLeft { user, removed: message.from.as_ref().is_none_or(|by| by.id != user) })
    }
}

fn own_membership(change: &MemberChange) -> Event {
    // A stand-in also brings the bot into the supergroup that its group becomes, which is no arrival.
    let is_arrival = !change.old_chat_member.is_present() && !STAND_INS.contains(&change.from.id);
    match change.new_chat_member.is_present() {
        true if is_arrival && change.chat.kind != "private" => Event::Joined,
        true => Event::Added,
        false => Event::Removed,
    }
}

fn membership(change: &MemberChange) -> Option<Event> {
    let user = change.new_chat_member.user.id;
    match (change.old_chat_member.is_present(), change.new_chat_member.is_present()) {
        (true, false) => Some(Event::MemberLeft { user, removed: change.from.id != user }),
        (false, true) => Some(Event::MembersJoined(vec![user])),
        _ => None,
    }
}

fn said(message: &wire::Message, names: &Names) -> Result<Message, Skipped> {
    if message.via_bot.is_some() {
        return Err(Skipped::Irrelevant);
    }
    let forwarded = message.forward_origin.is_some();
    // A forwarded invitation may be a picture with a caption.
    let text = message.text.as_ref().or(message.caption.as_ref().filter(|_| forwarded)).ok_or(Skipped::Irrelevant)?;
    let quoted = quoted(message);
    let quoted_author = quoted.as_ref().and_then(|quoted| quoted.author.as_ref());
    let answers_us = quoted_author.is_some_and(|author| author.id == names.bot.id) && !forwarded;
    let (spans, mentions): (Vec<_>, Vec<_>) = mentions(text, message).unzip();
    let (text, named) = match addressee(text, &mentions, names) {
        Some(_) if forwarded => return Err(Skipped::Irrelevant),
        Some(Addressee::Us { about }) => {
            let read = spans.iter().take(about.unwrap_or(0) + 1);
            let named = about.map(|index| by_main_name(&mentions[index], names));
            (read.rev().fold(text.clone(), |text, span| without(&text, span)), named)
        }
        Some(Addressee::OtherBot) if Command::parse(text).is_some() => {
            return Err(Skipped::ForOtherBot { chat: message.chat.id });
        }
        None if message.chat.kind == "private" || answers_us => (text.clone(), None),
        _ => return Err(Skipped::Irrelevant),
    };
    let from = author(message.from.as_ref(), message.sender_chat.is_some());
    Ok(Message { from, id: Some(message.id()), text, named, quoted })
}

/// Each mention with the bytes that it takes up, in order and without overlap.
fn mentions(text: &str, message: &wire::Message) -> impl Iterator<Item = (Range<usize>, Named)> {
    let mut read_to = 0;
    message.entities.iter().flatten().filter_map(move |entity| {
        let start = clip(text, entity.offset).len();
        let mention = clip(&text[start..], entity.length);
        let named = match &*entity.kind {
            _ if start < read_to => return None,
            "mention" => Named::Handle(mention.strip_prefix('@')?.to_owned()),
            "text_mention" => Named::Person(person(entity.user.as_ref()?)),
            _ => return None,
        };
        read_to = start + mention.len();
        Some((start..read_to, named))
    })
}

/// Leaves all that comes before `span` where it is.
fn without(text: &str, span: &Range<usize>) -> String {
    format!("{} {}", &text[..span.start], &text[span.end..])
}

/// The bot knows itself by one username.
fn by_main_name(named: &Named, names: &Names) -> Named {
    match named {
        Named::Handle(handle) if names.contains(handle) => Named::Handle(names.bot.handle.clone()),
        other => other.clone(),
    }
}

fn quoted(message: &wire::Message) -> Option<Quoted> {
    let original = message.reply_to_message.as_ref()?;
    // Every message in a topic looks like a reply to the one that opened it, and every comment to the channel's post.
    let opens_thread = topic(message) == Some(original.message_id)
        || original.forum_topic_created.is_some()
        || original.is_automatic_forward == Some(true);
    let author = author(original.from.as_ref(), original.sender_chat.is_some());
    (!opens_thread).then_some(Quoted { message: original.message_id, author })
}

fn author(from: Option<&User>, as_a_chat: bool) -> Option<Person> {
    from.filter(|user| !as_a_chat && !STAND_INS.contains(&user.id)).map(person)
}

pub fn person(user: &User) -> Person {
    let names: Vec<&str> = [&user.first_name, &user.last_name].into_iter().filter_map(Option::as_deref).collect();
    Person {
        id: user.id,
        name: names.join(" "),
        handle: user.username.clone(),
        lang: user.language_code.as_deref().and_then(|tag| Lang::from_code(tag.split('-').next()?)),
        is_bot: user.is_bot == Some(true),
        ..Person::default()
    }
}

/// See [`Origin::topic`]. Other replies outside forums have a thread id too, which nothing may be sent to.
fn topic(message: &wire::Message) -> Option<i64> {
    if message.is_topic_message == Some(true) {
        return message.message_thread_id;
    }
    let post = message.reply_to_message.as_ref().filter(|original| original.is_automatic_forward == Some(true))?;
    post.message_id.checked_neg()
}

/// A message names its topic only if it replies to no other message.
fn origin_of(message: &wire::Message) -> Origin {
    let opening = message.reply_to_message.as_ref().and_then(|original| original.forum_topic_created.as_ref());
    let topic_name = opening.and_then(|opening| opening.name.clone()).unwrap_or_default();
    Origin { topic: topic(message), topic_name, ..origin(&message.chat) }
}

fn origin(chat: &Chat) -> Origin {
    let address = Address { platform: Platform::Telegram, id: chat.id };
    Origin::new(address, chat.kind == "private", super::place::ABILITIES, chat.title.clone().unwrap_or_default())
}
