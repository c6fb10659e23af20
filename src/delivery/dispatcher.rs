//! Starts an attempt for each chat whose turn has come.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::attempt::Attempt;
use super::client::ChatClient;
use super::queue::ChatQueue;
use super::scheduler::{Scheduler, Wake};
use super::{Messenger, QueuedReply};
use crate::chat::{Draft, Draw, Outgoing, Screen};
use crate::games::Games;
use crate::metrics::Metrics;
use crate::platform::{Address, Platform};
use crate::session::{MINUTE, Time};
use crate::store::{Priority, Result};
use crate::subjects::Presenter;
use crate::sync::locked;

/// How many chats one sweep takes from the store for each platform.
const SWEEP: i64 = 1_000;
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

pub struct Delivery {
    games: Arc<Games>,
    presenter: Arc<Presenter>,
    metrics: Arc<Metrics>,
    scheduler: Mutex<Scheduler>,
    /// Those of the platforms whose tokens have been accepted.
    messengers: Mutex<BTreeMap<Platform, Arc<dyn Messenger>>>,
    /// Whether the bot limits its own sends.
    pacing: bool,
    draw: Draw,
}

impl Delivery {
    pub fn new(presenter: Arc<Presenter>, metrics: Arc<Metrics>, pacing: bool, draw: Draw) -> Delivery {
        let (games, scheduler, messengers) = (presenter.games.clone(), Mutex::default(), Mutex::default());
        Delivery { games, presenter, metrics, scheduler, messengers, pacing, draw }
    }

    pub fn connect(&self, platform: Platform, messenger: Arc<dyn Messenger>) {
        self.scheduler().set_rate(platform, messenger.rates().filter(|_| self.pacing).map(|rates| rates.overall));
        locked(&self.messengers).insert(platform, messenger);
    }

    pub fn disconnect(&self, platform: Platform) {
        locked(&self.messengers).remove(&platform);
    }

    pub fn render(&self, screen: Screen) -> Outgoing {
        Outgoing::new(screen, self.draw)
    }

    pub fn reply(&self, chat: Address, reply: QueuedReply) {
        self.scheduler().add_reply(chat, reply);
        self.games.store().signals.delivery.notify_one();
    }

    /// See [`Messenger::prepare`]. It sends nothing, so it waits in no queue.
    pub async fn prepare(&self, user: Address, draft: &Draft) -> Option<String> {
        let messenger = locked(&self.messengers).get(&user.platform).cloned().filter(|it| it.can_prepare())?;
        let prepared = messenger.prepare(user.id, draft).await;
        if let Err(failure) = &prepared
            && messenger.can_prepare()
        {
            tracing::warn!(?failure, "a challenge could not be prepared");
        }
        prepared.ok()
    }

    pub fn can_prepare(&self, platform: Platform) -> bool {
        locked(&self.messengers).get(&platform).is_some_and(|messenger| messenger.can_prepare())
    }

    /// Makes a task of each attempt by the real clock, for ever.
    pub async fn run(self: &Arc<Self>, tasks: &TaskTracker) {
        loop {
            while let Some(attempt) = self.next() {
                tasks.spawn(attempt);
            }
            let wait = self.deadline().map_or(LONGEST_SLEEP, |next| next.since(self.games.now()).min(LONGEST_SLEEP));
            let _ = timeout(wait, self.games.store().signals.delivery.notified()).await;
        }
    }

    /// Finds what a restart or another process has left undelivered, and what was put off until now.
    pub async fn sweep(&self) -> Result<()> {
        let (platforms, now) = (self.platforms(), self.games.now());
        self.scheduler().trim(&platforms, now);
        for platform in platforms {
            for (chat, priority) in self.games.store().leases().owed(platform, now, SWEEP).await? {
                self.scheduler().wake_if_idle(chat, priority, now);
                self.games.store().signals.delivery.notify_one();
            }
        }
        Ok(())
    }

    /// The next attempt that is due. Its chat has no other until it has been run.
    pub fn next(self: &Arc<Self>) -> Option<BoxFuture<'static, ()>> {
        let platforms = self.platforms();
        let (chat, queue) = self.scheduler().next(&platforms, self.games.now())?;
        Some(Box::pin(self.clone().attempt(chat, queue)))
    }

    /// When [`Delivery::next`] will have an attempt.
    pub fn deadline(&self) -> Option<Time> {
        let platforms = self.platforms();
        self.scheduler().deadline(&platforms)
    }

    fn platforms(&self) -> Vec<Platform> {
        locked(&self.messengers).keys().copied().collect()
    }

    /// The scheduler, told of every commit so far.
    fn scheduler(&self) -> MutexGuard<'_, Scheduler> {
        let mut scheduler = locked(&self.scheduler);
        for (chat, priority) in self.games.store().signals.take_owed() {
            scheduler.wake(chat, priority, self.games.now());
        }
        scheduler
    }

    async fn attempt(self: Arc<Self>, address: Address, mut queue: ChatQueue) {
        let Some(messenger) = locked(&self.messengers).get(&address.platform).cloned() else {
            return self.scheduler().finish(address, queue, None, false);
        };
        let client = ChatClient {
            games: &self.games,
            metrics: &self.metrics,
            messenger: &*messenger,
            draw: self.draw,
            address,
            chat: None,
            rate: None,
            queue: &mut queue,
            succeeded: None,
        };
        let mut attempt = Attempt { client, presenter: &self.presenter, pacing: self.pacing };
        let made = AssertUnwindSafe(attempt.run()).catch_unwind().await;
        let called = attempt.client.succeeded.is_some();
        let next = made.unwrap_or_else(|_| {
            tracing::error!(platform = address.platform.name(), "a delivery panicked, and is tried again in a minute");
            queue.opens = self.games.now() + MINUTE;
            Some(Wake { at: queue.opens, priority: Priority::Reminder })
        });
        self.scheduler().finish(address, queue, next, called);
        self.games.store().signals.delivery.notify_one();
    }
}
