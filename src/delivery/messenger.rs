//! What delivery asks of a platform.

use std::time::Duration;

use async_trait::async_trait;

use super::Rates;
use crate::chat::{Draft, MessageId, Outgoing, Receiver};
use crate::store::Chat;

/// A chat on the messenger's platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Destination {
    /// For a private chat, its user's id.
    pub chat: i64,
    pub private: bool,
    pub topic: Option<i64>,
    /// Set if one member of a group is to see the message alone.
    pub only_for: Option<Receiver>,
}

impl Destination {
    pub fn of(chat: &Chat, topic: Option<i64>) -> Destination {
        Destination { chat: chat.address.id, private: chat.private, topic, only_for: None }
    }

    pub fn private(user: i64) -> Destination {
        Destination { chat: user, private: true, topic: None, only_for: None }
    }
}

/// How a new message is sent.
#[derive(Clone, Copy, Debug)]
pub struct Posting {
    pub alert: Alert,
    /// A message to quote. If that is gone, the new one is sent without it.
    pub reply_to: Option<MessageId>,
    /// The same when the very same message is tried again, for a platform that can drop the repeat.
    pub nonce: u64,
}

/// How a new message makes itself known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    None,
    /// It is marked for whoever it mentions, without a sound.
    Badge,
    Ring,
}

/// Where an inline message's picture comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture<'a> {
    /// The screen's own file, or none if it has none.
    Attached,
    /// An address, or the platform's id of a file.
    At(&'a str),
    /// The screen has none, and the message has one from before.
    Leftover,
}

/// A picture that was sent only for its file's id.
pub struct Upload {
    pub message: MessageId,
    pub file: String,
}

/// Why a call failed. A cause is for the log, and holds no token, URL or message text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A 429, with its wait if the platform gave one. The call had no effect.
    Throttled(Option<Duration>),
    /// No connection could be made. The call had no effect.
    Unreachable(String),
    /// A 5xx or a broken connection. The call may have had its effect.
    Unsure(String),
    /// No reply in time. The call may yet have its effect.
    TimedOut,
    /// The message is deleted, too old for this call, or in an archived thread. Posting anew would work.
    MessageGone,
    /// The topic, which may be General, is deleted or closed. The chat's other topics may be open.
    TopicGone,
    /// The chat forbids this kind of attachment.
    NoAttachments,
    /// The chat now has this id.
    Migrated(i64),
    /// The bot is kicked, blocked or not allowed to write, or the chat is gone.
    Shut(String),
    /// The platform refuses this very message, and would again. Anything that may pass by itself is one of the first four.
    Rejected(String),
}

impl Failure {
    /// Whether it may heal with no one doing anything.
    pub fn is_passing(&self) -> bool {
        matches!(self, Failure::Throttled(_) | Failure::Unreachable(_) | Failure::Unsure(_) | Failure::TimedOut)
    }

    /// Whether the same call may work later.
    pub(super) fn may_pass(&self) -> bool {
        self.is_passing() || matches!(self, Failure::Migrated(_))
    }
}

/// One call is one request: delivery does all pacing and retrying. Each ends within about 30 seconds.
#[async_trait]
pub trait Messenger: Send + Sync {
    /// `None` for a platform without limits.
    fn rates(&self) -> Option<Rates> {
        None
    }

    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure>;

    /// Replaces a message's text, buttons and picture. The screen has a picture exactly when the message has one.
    /// An edit that changes nothing is a success.
    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure>;

    /// A message that is already deleted is a success; one that cannot be is [`Failure::MessageGone`].
    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure>;

    /// Takes a message's buttons away and leaves the rest.
    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure>;

    /// Takes the bot out of a group, or out of the server that it is a channel of.
    async fn leave(&self, _group: &Chat) -> Result<(), Failure> {
        Ok(())
    }

    /// Replaces a message in an inline chat. A permit's token that no longer serves gives [`Failure::MessageGone`].
    async fn edit_inline(&self, token: &str, screen: &Outgoing, picture: Picture<'_>) -> Result<(), Failure>;

    /// Where that takes no file, a picture needs an address or an [`upload`](Messenger::upload).
    fn takes_inline_files(&self) -> bool {
        true
    }

    /// Sends only the screen's picture, without a sound.
    async fn upload(&self, _: Destination, _: &Outgoing) -> Result<Upload, Failure> {
        Err(Failure::NoAttachments)
    }

    /// Gives the id by which this user's page can have them pick a chat to send the draft to.
    async fn prepare(&self, _user: i64, _: &Draft) -> Result<String, Failure> {
        Err(Failure::Rejected("the platform has no chat picker".into()))
    }

    fn can_prepare(&self) -> bool {
        false
    }
}
