//! How a commit wakes whoever must follow it up in this process: delivery, the timers and watchers.

use std::sync::Mutex;

use dashmap::DashMap;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::{Notify, broadcast};

use super::{Priority, Revision};
use crate::platform::Address;
use crate::session::SessionId;
use crate::sync::locked;

/// A watcher that falls further behind skips to the newer revisions.
const REVISIONS_KEPT: usize = 16;

#[derive(Default)]
pub struct Signals {
    /// A chat is newly owed something.
    pub delivery: Notify,
    /// A deadline is near.
    pub timers: Notify,
    pub games_finished: Counter,
    /// A session has a new watcher.
    pub(super) watching: Notify,
    owed: Mutex<Vec<(Address, Priority)>>,
    watchers: DashMap<SessionId, broadcast::Sender<Revision>>,
}

impl Signals {
    /// The chats that commits have left owed something since the last call.
    pub fn take_owed(&self) -> Vec<(Address, Priority)> {
        std::mem::take(&mut locked(&self.owed))
    }

    /// The session's revisions from now on. One may come twice.
    pub fn watch(&self, session: SessionId) -> broadcast::Receiver<Revision> {
        self.watching.notify_one();
        self.watchers.entry(session).or_insert_with(|| broadcast::Sender::new(REVISIONS_KEPT)).subscribe()
    }

    /// Forgets the sessions that no one watches any more.
    pub fn trim(&self) {
        self.watchers.retain(|_, watchers| watchers.receiver_count() > 0);
    }

    pub(super) fn watched(&self) -> Vec<SessionId> {
        self.watchers.iter().map(|entry| *entry.key()).collect()
    }

    pub(super) fn chat_owed(&self, chat: Address, priority: Priority) {
        locked(&self.owed).push((chat, priority));
        self.delivery.notify_one();
    }

    pub(super) fn session_changed(&self, session: SessionId, revision: Revision) {
        if let Some(watchers) = self.watchers.get(&session) {
            // It fails only once the last watcher has left.
            let _ = watchers.send(revision);
        }
    }
}
