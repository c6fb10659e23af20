//! The courier closes the difference between what a chat shows and what is stored, one call at a time in each chat.
//!
//! Merging fast taps, retrying, waiting out a 429 and catching up after a crash are all this one mechanism.

mod calls;
mod lanes;
mod pacing;
mod parcels;
mod trip;

use std::panic::AssertUnwindSafe;
use std::sync::Mutex;

use futures_util::FutureExt;
use rand::{Rng, RngExt};
use tokio::sync::Notify;

use super::{Destination, Service, locked};
use crate::chat::{Address, Lang, MessageId, Platform, Screen};
use crate::session::{MINUTE, Time};
use crate::store::{Pace, Result};
use lanes::Lanes;
use trip::Trip;

/// How many chats one sweep takes from the store for each platform.
const SWEEP: i64 = 1_000;

pub(super) struct Courier {
    pub alarm: Notify,
    lanes: Mutex<Lanes>,
    /// This process's name on the leases that it holds.
    holder: i64,
}

/// An answer to a command. It is kept in memory only: whoever misses one in a crash can ask again.
#[derive(Clone, Debug)]
pub(super) struct Reply {
    pub screen: Screen,
    pub to: Destination,
    pub lang: Lang,
    pub quoting: Option<MessageId>,
    /// A menu that it takes the place of.
    pub replacing: Option<MessageId>,
    pub nonce: u64,
    /// A refusal or a short note, which a busy chat can do without.
    pub minor: bool,
}

impl Courier {
    pub fn new(random: &mut impl Rng, pacing: bool) -> Courier {
        Courier {
            alarm: Notify::new(),
            lanes: Mutex::new(Lanes::new(pacing)),
            holder: random.random_range(1..i64::MAX),
        }
    }

    /// The chat may be owed something.
    pub fn wake(&self, chat: Address, now: Time) {
        locked(&self.lanes).wake(chat, now);
        self.alarm.notify_one();
    }

    pub fn reply(&self, chat: Address, reply: Reply, now: Time) {
        locked(&self.lanes).queue_reply(chat, reply, now);
        self.wake(chat, now);
    }
}

impl Service {
    /// Finds what a restart or another process has left undelivered, and lets go of what has gone idle.
    pub async fn sweep(&self) -> Result<()> {
        let now = self.clock.now();
        self.store.trim_cache(now);
        self.senders.trim(now);
        let platforms = self.platforms();
        locked(&self.courier.lanes).trim(&platforms, now);
        for platform in platforms {
            for chat in self.store.chats_owed(platform, now, SWEEP).await? {
                locked(&self.courier.lanes).wake_if_idle(chat, now);
                self.courier.alarm.notify_one();
            }
        }
        Ok(())
    }

    /// A chat whose turn has come. It has no other trip until [`Service::make_trip`] is done with it.
    pub fn next_trip(&self) -> Option<Address> {
        let platforms = self.platforms();
        locked(&self.courier.lanes).take(&platforms, self.clock.now())
    }

    /// When [`Service::next_trip`] will next have a chat.
    pub fn courier_deadline(&self) -> Option<Time> {
        let platforms = self.platforms();
        locked(&self.courier.lanes).deadline(&platforms)
    }

    fn platforms(&self) -> Vec<Platform> {
        locked(&self.connected).keys().copied().collect()
    }

    /// Delivers the one thing that the chat most needs.
    pub async fn make_trip(&self, address: Address) {
        let messenger = locked(&self.connected).get(&address.platform).map(|(_, messenger)| messenger.clone());
        let mut memory = locked(&self.courier.lanes).memory(address);
        let (mut next, mut called) = (None, false);
        if let Some(messenger) = messenger {
            let mut trip = Trip::new(self, &*messenger, address, &mut memory);
            let made = AssertUnwindSafe(trip.run()).catch_unwind().await;
            called = trip.called;
            next = made.unwrap_or_else(|_| {
                tracing::error!(
                    platform = address.platform.name(),
                    "a delivery panicked, and is tried again in a minute"
                );
                memory.pace = Pace { not_before: self.clock.now() + MINUTE, ..memory.pace };
                Some(memory.pace.not_before)
            });
        }
        locked(&self.courier.lanes).finish(address, memory, next, called);
        self.courier.alarm.notify_one();
    }
}
