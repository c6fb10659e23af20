//! Keeps each chat's inputs in the order of their arrival, while every chat has tasks of its own.

use std::sync::Arc;

use dashmap::DashMap;
use tokio_util::sync::CancellationToken;

const MOST_IN_A_CHAT: usize = 200;

#[derive(Default)]
pub struct ChatQueues {
    /// Only chats that have inputs under way.
    queues: DashMap<i64, Queue>,
}

#[derive(Default)]
struct Queue {
    length: usize,
    /// Cancelled when the newest slot is dropped.
    last: Option<CancellationToken>,
}

/// One input's position in its chat's queue. Dropping it lets the next input go.
pub struct Slot {
    queues: Arc<ChatQueues>,
    chat: i64,
    previous: Option<CancellationToken>,
    released: CancellationToken,
}

impl ChatQueues {
    /// `None` if the chat's queue is full.
    pub fn join(self: &Arc<Self>, chat: i64) -> Option<Slot> {
        let is_full = self.queues.get(&chat).is_some_and(|queue| queue.length >= MOST_IN_A_CHAT);
        (!is_full).then(|| self.join_even_if_full(chat))
    }

    pub fn join_even_if_full(self: &Arc<Self>, chat: i64) -> Slot {
        let released = CancellationToken::new();
        let mut queue = self.queues.entry(chat).or_default();
        queue.length += 1;
        Slot { queues: self.clone(), chat, previous: queue.last.replace(released.clone()), released }
    }
}

impl Slot {
    /// Ends once the input before this one is done.
    pub async fn wait(&self) {
        if let Some(previous) = &self.previous {
            previous.cancelled().await;
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.queues.queues.remove_if_mut(&self.chat, |_, queue| {
            queue.length -= 1;
            queue.length == 0
        });
        self.released.cancel();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn may_go(slot: &Slot) -> bool {
        slot.wait().now_or_never().is_some()
    }

    #[test]
    fn an_input_waits_for_its_own_chat_alone() {
        let queues = Arc::new(ChatQueues::default());
        let [first, second, third, elsewhere] = [1, 1, 1, 2].map(|chat| queues.join(chat).unwrap());
        assert_eq!([&first, &second, &third, &elsewhere].map(may_go), [true, false, false, true]);
        drop(first);
        assert_eq!([&second, &third].map(may_go), [true, false]);
    }

    #[test]
    fn a_queue_is_bounded_and_leaves_nothing_behind() {
        let queues = Arc::new(ChatQueues::default());
        let slots: Vec<Slot> = (0..1000).filter_map(|_| queues.join(1)).collect();
        assert_eq!(slots.len(), MOST_IN_A_CHAT);
        assert!(queues.join(2).is_some());
        drop(slots);
        assert!(queues.queues.is_empty());
    }
}
