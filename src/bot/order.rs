//! One chat's inputs run in the order of their arrival, and no chat waits for another.

use std::collections::VecDeque;
use std::sync::Arc;

use dashmap::DashMap;
use tokio_util::sync::CancellationToken;

use crate::platform::Address;

const MOST_IN_A_CHAT: usize = 200;

/// Only chats that have inputs under way. An input's token is cancelled once it is first.
#[derive(Clone, Default)]
pub struct ChatQueues(Arc<DashMap<Address, VecDeque<CancellationToken>>>);

/// One input's position in its chat's queue. Dropping it gives that up.
pub struct Slot {
    queues: ChatQueues,
    chat: Address,
    is_first: CancellationToken,
}

impl ChatQueues {
    /// `None` if the chat's queue is full.
    pub fn join(&self, chat: Address) -> Option<Slot> {
        let is_full = self.0.get(&chat).is_some_and(|queue| queue.len() >= MOST_IN_A_CHAT);
        (!is_full).then(|| self.join_even_if_full(chat))
    }

    pub fn join_even_if_full(&self, chat: Address) -> Slot {
        let (mut queue, is_first) = (self.0.entry(chat).or_default(), CancellationToken::new());
        queue.push_back(is_first.clone());
        queue[0].cancel();
        Slot { queues: self.clone(), chat, is_first }
    }
}

impl Slot {
    /// Ends once the inputs before this one are done.
    pub async fn wait(&self) {
        self.is_first.cancelled().await;
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.queues.0.remove_if_mut(&self.chat, |_, queue| {
            queue.retain(|token| *token != self.is_first);
            queue.front().inspect(|first| first.cancel()).is_none()
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn chat(id: i64) -> Address {
        Address { platform: crate::platform::Platform::Demo, id }
    }

    fn may_go(slot: &Slot) -> bool {
        slot.wait().now_or_never().is_some()
    }

    #[test]
    fn an_input_waits_for_its_own_chat_alone_even_if_one_before_it_gives_up() {
        let queues = ChatQueues::default();
        let [first, second, third, elsewhere] = [1, 1, 1, 2].map(|id| queues.join(chat(id)).unwrap());
        assert_eq!([&first, &second, &third, &elsewhere].map(may_go), [true, false, false, true]);
        drop(second);
        assert!(!may_go(&third));
        drop(first);
        assert!(may_go(&third));
    }

    #[test]
    fn a_queue_is_bounded_and_leaves_nothing_behind() {
        let queues = ChatQueues::default();
        let slots: Vec<Slot> = (0..1000).filter_map(|_| queues.join(chat(1))).collect();
        assert_eq!(slots.len(), MOST_IN_A_CHAT);
        assert!(queues.join(chat(2)).is_some());
        drop(slots);
        assert!(queues.0.is_empty());
    }
}
