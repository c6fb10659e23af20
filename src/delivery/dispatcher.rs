//! Starts an attempt for each chat whose turn has come.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::attempt::Attempt;
use super::caller::Caller;
use super::queue::ChatQueue;
use super::scheduler::{Scheduler, Wake};
use super::{Presenter, QueuedReply};
use crate::games::Games;
use crate::metrics::Metrics;
use crate::platform::Address;
use crate::session::{MINUTE, Time};
use crate::store::{Priority, Result};
use crate::sync::locked;

/// How many chats one sweep takes from the store for each platform.
const SWEEP: i64 = 1_000;
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

pub struct Delivery {
    games: Arc<Games>,
    presenter: Arc<Presenter>,
    metrics: Arc<Metrics>,
    scheduler: Mutex<Scheduler>,
    /// Whether the bot limits its own sends.
    pacing: bool,
    /// This process's name on the leases that it holds.
    holder: i64,
    /// False while attempts are made by hand.
    is_running: AtomicBool,
}

impl Delivery {
    pub fn new(presenter: Arc<Presenter>, metrics: Arc<Metrics>, pacing: bool) -> Delivery {
        let games = presenter.games.clone();
        let holder = games.downtime.process;
        Delivery {
            games,
            presenter,
            metrics,
            scheduler: Mutex::new(Scheduler::new(pacing)),
            pacing,
            holder,
            is_running: AtomicBool::new(false),
        }
    }

    pub fn reply(&self, chat: Address, reply: QueuedReply) {
        self.scheduler().add_reply(chat, reply);
        self.games.store.signals.delivery.notify_one();
    }

    /// Makes a task of each attempt by the real clock, for ever.
    pub async fn run(self: &Arc<Self>, tasks: &TaskTracker) {
        self.is_running.store(true, Ordering::Relaxed);
        loop {
            while let Some(attempt) = self.next() {
                tasks.spawn(attempt);
            }
            let wait =
                self.deadline().map_or(LONGEST_SLEEP, |next| next.since(self.games.clock.now()).min(LONGEST_SLEEP));
            let _ = timeout(wait, self.games.store.signals.delivery.notified()).await;
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_running.load(Ordering::Relaxed)
    }

    /// Finds what a restart or another process has left undelivered, and what was put off until now.
    pub async fn sweep(&self) -> Result<()> {
        let (platforms, now) = (self.presenter.connections.platforms(), self.games.clock.now());
        self.scheduler().trim(&platforms, now);
        for platform in platforms {
            for (chat, priority) in self.games.store.leases().owed(platform, now, SWEEP).await? {
                self.scheduler().wake_if_idle(chat, priority, now);
                self.games.store.signals.delivery.notify_one();
            }
        }
        Ok(())
    }

    /// The next attempt that is due. Its chat has no other until it has been run.
    pub fn next(self: &Arc<Self>) -> Option<BoxFuture<'static, ()>> {
        let platforms = self.presenter.connections.platforms();
        let (chat, queue) = self.scheduler().next(&platforms, self.games.clock.now())?;
        Some(Box::pin(self.clone().attempt(chat, queue)))
    }

    /// When [`Delivery::next`] will have an attempt.
    pub fn deadline(&self) -> Option<Time> {
        let platforms = self.presenter.connections.platforms();
        self.scheduler().deadline(&platforms)
    }

    /// The scheduler, told of every commit so far.
    fn scheduler(&self) -> MutexGuard<'_, Scheduler> {
        let mut scheduler = locked(&self.scheduler);
        for (chat, priority) in self.games.store.signals.take_owed() {
            scheduler.wake(chat, priority, self.games.clock.now());
        }
        scheduler
    }

    async fn attempt(self: Arc<Self>, address: Address, mut queue: ChatQueue) {
        let Some(messenger) = self.presenter.connections.messenger(address.platform) else {
            return self.scheduler().finish(address, queue, None, false);
        };
        let caller = Caller {
            games: &self.games,
            metrics: &self.metrics,
            messenger: &*messenger,
            holder: self.holder,
            address,
            chat: None,
            rate: None,
            queue: &mut queue,
            succeeded: None,
        };
        let mut attempt = Attempt { caller, presenter: &self.presenter, pacing: self.pacing };
        let made = AssertUnwindSafe(attempt.run()).catch_unwind().await;
        let called = attempt.caller.succeeded.is_some();
        let next = made.unwrap_or_else(|_| {
            tracing::error!(platform = address.platform.name(), "a delivery panicked, and is tried again in a minute");
            queue.opens = self.games.clock.now() + MINUTE;
            Some(Wake { at: queue.opens, priority: Priority::Reminder })
        });
        self.scheduler().finish(address, queue, next, called);
        self.games.store.signals.delivery.notify_one();
    }
}
