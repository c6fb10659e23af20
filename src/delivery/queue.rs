//! What is remembered of one chat between attempts.

use std::collections::VecDeque;

use tokio::sync::mpsc;

use super::{Alert, Destination};
use crate::chat::{Lang, Screen};
use crate::games::Showing;
use crate::platform::MessageId;
use crate::session::Time;
use crate::store::{Changes, Pace, Subject};

const MOST_REPLIES: usize = 8;

/// An answer to a command, or a word to an owner. It is kept in memory only: it must go out while the database is down.
#[derive(Clone, Debug)]
pub struct QueuedReply {
    pub screen: Screen,
    pub to: Destination,
    pub lang: Lang,
    pub quoting: Option<MessageId>,
    /// A menu that it takes the place of. With an empty screen, the menu just goes.
    pub replacing: Option<MessageId>,
    pub nonce: u64,
    /// A refusal or a short note, which a busy chat can do without.
    pub minor: bool,
    pub alert: Alert,
    /// Told if the platform takes it. It closes without a word if the reply is given up.
    pub receipt: Option<mpsc::Sender<()>>,
    pub queued: Time,
}

#[derive(Default)]
pub(super) struct ChatQueue {
    /// Also in the store, but a chat must be paced while that is down too.
    pub pace: Pace,
    /// When the allowance next lets a call go.
    pub opens: Time,
    /// Calls in a row that have failed in a way that may pass.
    pub failures: u32,
    /// Since when clocks have been waiting for its queue, or were last told so.
    pub held_up_since: Option<Time>,
    /// Until this is committed, nothing stored is sent again.
    pub unsaved: Unsaved,
    /// The minor ones last.
    pub replies: VecDeque<QueuedReply>,
    pub last_reply: Time,
}

/// What came of a call, for the store.
#[derive(Default)]
pub(super) struct Unsaved {
    pub changes: Changes,
    pub showings: Vec<(Subject, Showing)>,
    pub chat_is_shut: bool,
    pub new_chat_id: Option<i64>,
}

impl ChatQueue {
    /// When the queue is full, its last is dropped.
    pub fn add_reply(&mut self, reply: QueuedReply) {
        let place = self.replies.iter().position(|other| other.minor && !reply.minor);
        self.replies.insert(place.unwrap_or(self.replies.len()), reply);
        self.replies.truncate(MOST_REPLIES);
    }
}
