//! How a commit wakes whoever must follow it up in this process: delivery, the timers and watchers.

use std::sync::Mutex;

use dashmap::DashMap;
use prometheus_client::metrics::counter::Counter;
use tokio::sync::{Notify, broadcast};

use crate::platform::Address;
use crate::store::{Priority, Revision, Subject};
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
    /// A subject has a new watcher.
    pub(in crate::store) watching: Notify,
    owed: Mutex<Vec<(Address, Priority)>>,
    /// By id, which is all that another process announces.
    watchers: DashMap<i64, (Subject, broadcast::Sender<Revision>)>,
}

impl Signals {
    /// The chats that commits have left owed something since the last call.
    pub fn take_owed(&self) -> Vec<(Address, Priority)> {
        std::mem::take(&mut locked(&self.owed))
    }

    /// The subject's revisions from now on. One may come twice.
    pub fn watch(&self, subject: Subject) -> broadcast::Receiver<Revision> {
        self.watching.notify_one();
        let entry = self.watchers.entry(subject.id());
        entry.or_insert_with(|| (subject, broadcast::Sender::new(REVISIONS_KEPT))).1.subscribe()
    }

    /// Forgets the subjects that no one watches any more.
    pub fn trim(&self) {
        self.watchers.retain(|_, (_, watchers)| watchers.receiver_count() > 0);
    }

    pub(in crate::store) fn watched(&self) -> Vec<Subject> {
        self.watchers.iter().map(|entry| entry.0).collect()
    }

    pub(in crate::store) fn chat_owed(&self, chat: Address, priority: Priority) {
        locked(&self.owed).push((chat, priority));
        self.delivery.notify_one();
    }

    pub(in crate::store) fn revised(&self, subject: i64, revision: Revision) {
        if let Some((_, watchers)) = self.watchers.get(&subject).as_deref() {
            // It fails only once the last watcher has left.
            let _ = watchers.send(revision);
        }
    }
}
