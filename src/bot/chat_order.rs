//! One chat's inputs run one after another, and no chat waits for another.

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::platform::Address;

const WAITING_A_CHAT: usize = 200;

/// Tokio's mutex is fair, so it is also the queue. Each input that holds or awaits it has a clone.
#[derive(Default)]
pub(super) struct ChatOrder(DashMap<Address, Arc<Mutex<()>>>);

impl ChatOrder {
    /// Waits for the chat's earlier inputs. `None` if too many are waiting already.
    pub async fn lock(&self, chat: Address) -> Option<OwnedMutexGuard<()>> {
        let order = self.0.entry(chat).or_default().clone();
        if Arc::strong_count(&order) > WAITING_A_CHAT + 1 {
            return None;
        }
        Some(order.lock_owned().await)
    }

    pub fn trim(&self) {
        self.0.retain(|_, order| Arc::strong_count(order) > 1);
    }
}
