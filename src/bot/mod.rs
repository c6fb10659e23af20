//! The running bot. The desk turns one input into one commit, the courier makes the chats show what is stored, and the
//! timers do what has fallen due. Each can be turned by hand, so that tests run them in virtual time.

mod clock;
mod courier;
mod desk;
mod errands;
mod limits;
mod metrics;
mod running;
mod timers;
mod viewing;
mod work;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rand::rngs::StdRng;

use crate::delivery::{Destination, Messenger};
pub use clock::Clock;
pub use desk::{Attempt, Postponed};

use crate::chat::{Identity, Lang, Platform};
use crate::store::Store;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// A chat's language until someone there picks one.
    pub lang: Lang,
    /// Whether the bot limits its own sends and each user's inputs.
    pub pacing: bool,
    pub nudge_after: Duration,
}

type Connection = (Identity, Arc<dyn Messenger>);

pub struct Service {
    store: Store,
    settings: Settings,
    clock: Clock,
    random: Mutex<StdRng>,
    connected: Mutex<BTreeMap<Platform, Connection>>,
    /// Whether inputs are arriving from each platform that is switched on.
    ready: Mutex<BTreeMap<Platform, bool>>,
    courier: courier::Courier,
    timers: timers::Timers,
    errands: errands::Errands,
    senders: limits::Senders,
    metrics: metrics::Metrics,
}

impl Service {
    /// `random` gives the dice secrets, so outside tests it is seeded by the operating system.
    pub fn new(store: Store, settings: Settings, clock: Clock, mut random: StdRng) -> Arc<Service> {
        Arc::new(Service {
            courier: courier::Courier::new(&mut random, settings.pacing),
            store,
            settings,
            clock,
            random: Mutex::new(random),
            connected: Mutex::default(),
            ready: Mutex::default(),
            timers: timers::Timers::default(),
            errands: errands::Errands::default(),
            senders: limits::Senders::default(),
            metrics: metrics::Metrics::default(),
        })
    }

    /// Starts delivering to a platform whose token has been accepted.
    pub fn connect(&self, identity: Identity, messenger: Arc<dyn Messenger>) {
        locked(&self.connected).insert(identity.platform, (identity, messenger));
    }

    /// Gives up on a platform. What its chats are owed stays in the store.
    pub fn disconnect(&self, platform: Platform) {
        locked(&self.connected).remove(&platform);
        locked(&self.ready).remove(&platform);
    }

    pub fn set_ready(&self, platform: Platform, ready: bool) {
        locked(&self.ready).insert(platform, ready);
    }

    pub fn default_lang(&self) -> Lang {
        self.settings.lang
    }

    #[cfg(test)]
    pub fn store(&self) -> &Store {
        &self.store
    }

    fn bots(&self) -> Vec<Identity> {
        locked(&self.connected).values().map(|(identity, _)| identity.clone()).collect()
    }

    fn unready_platforms(&self) -> Vec<&'static str> {
        locked(&self.ready).iter().filter(|(_, ready)| !**ready).map(|(platform, _)| platform.name()).collect()
    }

    fn draw<T>(&self, draw: impl FnOnce(&mut StdRng) -> T) -> T {
        draw(&mut locked(&self.random))
    }
}

/// A panic elsewhere must not take every chat with it, and nothing behind these locks is left half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
