//! What an adapter hands to the bot.

use crate::platform::{Abilities, Address, MessageId, Permit};
use crate::session::Lang;

/// Where an input came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub address: Address,
    pub private: bool,
    pub abilities: Abilities,
    /// The group's or channel's name, or empty. Untrusted.
    pub title: String,
    /// The Discord server, which a link to a message needs.
    pub server: Option<i64>,
    /// The Telegram forum topic or, negated, the channel post whose comments these are. A Discord thread is a chat of its own.
    pub topic: Option<i64>,
    /// The name that the forum topic was opened with, if the message says. Untrusted.
    pub topic_name: String,
    /// The channel that a Discord thread is in.
    pub parent: Option<i64>,
    /// Why the bot cannot post here, where the platform says so.
    pub obstacle: Option<Obstacle>,
    /// Set where a group's message may be shown to the sender alone, but without a promise that it is.
    pub receiver: Option<Receiver>,
    /// In an inline chat: for the public message that was tapped, or that answers the command.
    pub permit: Option<Permit>,
}

/// The one member of a group whom a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receiver {
    pub user: i64,
    /// The platform's id of the tap that it answers, if it does.
    pub tap: Option<u64>,
}

impl Origin {
    pub fn new(address: Address, private: bool, abilities: Abilities, title: String) -> Origin {
        let (server, topic, topic_name, parent, obstacle, receiver, permit) = Default::default();
        Origin { address, private, abilities, title, server, topic, topic_name, parent, obstacle, receiver, permit }
    }
}

/// What keeps the bot from posting in a chat. Each has its own remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoPermission,
    /// The server added the commands without the bot, or hides the channel from it.
    NotInChannel,
    NotInThread,
    /// The server shows what a member's own app says to that member alone.
    NoOwnApps,
}

/// A user as the platform describes them. The names and handles are untrusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    pub id: i64,
    pub name: String,
    /// The username, without its `@`.
    pub handle: Option<String>,
    /// Their further Telegram usernames. They cost a call, so they are there only where a challenge may name one.
    pub other_handles: Vec<String>,
    /// What this Discord server calls them.
    pub nickname: Option<String>,
    /// The language of their app, if it is one of ours and they could have chosen the other.
    pub lang: Option<Lang>,
    pub is_bot: bool,
}

/// Who a command names.
#[derive(Clone, Debug)]
pub enum Named {
    Person(Person),
    /// A username without its `@`, where the platform gives no id.
    Handle(String),
}

/// The message that a message replies to.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub message: MessageId,
    /// `None` for an anonymous admin or a channel.
    pub author: Option<Person>,
}

/// A command, a reply to one of the bot's messages, or any text in a private chat.
#[derive(Clone, Debug)]
pub struct Message {
    /// `None` for an anonymous admin or a channel.
    pub from: Option<Person>,
    /// It counts the chat's messages. `None` for a slash command, which is no message.
    pub id: Option<MessageId>,
    /// As typed, such as `/move@OurBot 13 8`, but without the mention that `named` stands for.
    pub text: String,
    pub named: Option<Named>,
    pub quoted: Option<Quoted>,
}

/// A pressed button.
#[derive(Clone, Debug)]
pub struct Tap {
    pub from: Person,
    pub message: MessageId,
    /// Untrusted.
    pub data: String,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "an input is handled and dropped, never kept in bulk")]
pub enum Event {
    Message(Message),
    Tap(Tap),
    /// The chat at the origin's address now has this id.
    Migrated(i64),
    /// The bot was kicked or blocked.
    Removed,
    /// The bot was unblocked or given new rights.
    Added,
    /// The bot was brought into a group. One arrival may be reported twice.
    Joined,
    /// A user left the group or, with `removed`, was made to.
    MemberLeft {
        user: i64,
        removed: bool,
    },
    /// These users came into the group.
    MembersJoined(Vec<i64>),
}

#[derive(Clone, Debug)]
pub struct Input {
    /// The platform's id of this tap, command or update: the same when it is redelivered, and digits only.
    pub id: String,
    pub origin: Origin,
    pub event: Event,
    /// Whether the sender administers the chat. It need only be right where the input's checks depend on it.
    pub from_admin: bool,
    /// The platform could not be asked about the sender, so `from_admin` and `other_handles` may say too little.
    pub lookup_failed: bool,
}

impl Input {
    pub fn sender(&self) -> Option<&Person> {
        match &self.event {
            Event::Message(message) => message.from.as_ref(),
            Event::Tap(tap) => Some(&tap.from),
            _ => None,
        }
    }

    pub fn tap(&self) -> Option<&Tap> {
        if let Event::Tap(tap) = &self.event { Some(tap) } else { None }
    }

    pub fn message(&self) -> Option<&Message> {
        if let Event::Message(message) = &self.event { Some(message) } else { None }
    }

    pub fn quoted(&self) -> Option<&Quoted> {
        self.message()?.quoted.as_ref()
    }

    /// The language that a private chat starts in, if its user's is one of ours.
    pub fn private_lang(&self) -> Option<Lang> {
        self.sender()?.lang.filter(|_| self.origin.private)
    }
}
