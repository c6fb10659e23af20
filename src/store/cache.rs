//! The active chats: the order of each one's inputs, and its sessions as last read or written.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Store, Stored};
use crate::chat::Address;
use crate::session::{SessionId, Time};

const IDLE: Duration = Duration::from_mins(10);
const MOST_CHATS: usize = 5_000;
const SESSIONS_A_CHAT: usize = 8;
const WAITING_A_CHAT: usize = 200;

#[derive(Default)]
pub(super) struct Cache(DashMap<Address, ActiveChat>);

#[derive(Default)]
struct ActiveChat {
    /// Tokio's mutex is fair, so it is also the queue. Each input that holds or awaits it has a clone.
    order: Arc<Mutex<()>>,
    /// The most recently used last.
    sessions: Vec<Stored>,
    used: Time,
}

impl Cache {
    pub(super) fn get(&self, chat: Address, id: SessionId) -> Option<Stored> {
        self.0.get(&chat)?.sessions.iter().find(|stored| stored.id == id).cloned()
    }

    /// Only a chat that has had an input lately keeps sessions.
    pub(super) fn put(&self, chat: Address, stored: Stored) {
        if let Some(mut chat) = self.0.get_mut(&chat) {
            chat.sessions.retain(|other| other.id != stored.id);
            if chat.sessions.len() == SESSIONS_A_CHAT {
                chat.sessions.remove(0);
            }
            chat.sessions.push(stored);
        }
    }
}

impl Store {
    /// Waits for the chat's earlier inputs. `None` if too many are waiting already.
    pub async fn take_turn(&self, chat: Address, now: Time) -> Option<OwnedMutexGuard<()>> {
        let order = {
            let mut chat = self.cache.0.entry(chat).or_default();
            chat.used = now;
            (Arc::strong_count(&chat.order) <= WAITING_A_CHAT).then(|| chat.order.clone())?
        };
        Some(order.lock_owned().await)
    }

    /// Forgets idle chats, and the longest idle of the rest while there are too many.
    pub fn trim_cache(&self, now: Time) {
        let (chats, mut idle) = (&self.cache.0, IDLE);
        loop {
            chats.retain(|_, chat| now.since(chat.used) < idle || Arc::strong_count(&chat.order) > 1);
            if chats.len() <= MOST_CHATS || idle.is_zero() {
                return;
            }
            idle = Duration::from_secs(idle.as_secs() / 2);
        }
    }

    pub fn active_chats(&self) -> usize {
        self.cache.0.len()
    }
}
