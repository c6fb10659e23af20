//! The channel of each user's direct messages. We know a private chat by its user, and Discord by its channel.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serenity::all::ChannelId;

/// At most twice this many are kept. Forgetting one costs one call.
const GENERATION: usize = 10_000;

#[derive(Default)]
pub struct DirectChannels(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    recent: HashMap<i64, ChannelId>,
    older: HashMap<i64, ChannelId>,
}

impl DirectChannels {
    pub fn get(&self, user: i64) -> Option<ChannelId> {
        let known = self.lock();
        known.recent.get(&user).or(known.older.get(&user)).copied()
    }

    pub fn remember(&self, user: i64, channel: ChannelId) {
        let mut known = self.lock();
        known.recent.insert(user, channel);
        if known.recent.len() >= GENERATION {
            known.older = std::mem::take(&mut known.recent);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_channels_are_forgotten() {
        let channels = DirectChannels::default();
        let last = 2 * GENERATION as i64;
        (1..=last).for_each(|user| channels.remember(user, ChannelId::new(5)));
        assert_eq!((channels.get(1), channels.get(last)), (None, Some(ChannelId::new(5))));
    }
}
