//! Whatever happens later is a deadline in the store, on its subject's row.
//!
//! Firing one is a write that checks a revision, so it happens once however many processes try.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use tokio::time::{sleep, timeout};

use super::behaviour;
use crate::games::{Games, set_aside_if_broken};
use crate::session::{MINUTE, Time};
use crate::store::{Deadline, Result};
use crate::sync::locked;

/// The longest that a deadline set by another process waits to be seen.
const POLL: Duration = Duration::from_secs(1);
const BATCH: i64 = 64;

pub struct Timers {
    games: Arc<Games>,
    at_once: usize,
    last_tidied: Mutex<Time>,
}

impl Timers {
    pub fn new(games: Arc<Games>, at_once: usize) -> Timers {
        Timers { games, at_once, last_tidied: Mutex::default() }
    }

    /// Fires by the real clock, for ever.
    pub async fn run(&self) {
        loop {
            match self.fire().await {
                Ok(next) => {
                    let wait = next.map_or(POLL, |next| next.since(self.games.now()).min(POLL));
                    let _ = timeout(wait, self.games.store().signals.timers.notified()).await;
                }
                Err(error) => {
                    self.games.downtime().interrupt();
                    tracing::warn!(%error, "the timers are waiting for the database");
                    sleep(2 * POLL).await;
                }
            }
        }
    }

    /// Does a batch of what has fallen due, and says when there is more.
    pub fn fire(&self) -> BoxFuture<'_, Result<Option<Time>>> {
        Box::pin(async move {
            let (store, now) = (self.games.store(), self.games.now());
            store.wipe_if_due().await;
            if now.since(*locked(&self.last_tidied)) >= MINUTE {
                *locked(&self.last_tidied) = now;
                store.upkeep().tidy(now).await?;
            }
            let first = store.deadlines().earliest(1).await?.first().map(|deadline| deadline.at);
            if first.is_none_or(|first| first > now) {
                return Ok(first);
            }
            let due = store.deadlines().earliest(BATCH).await?.into_iter().filter(|deadline| deadline.at <= now);
            let fired: Vec<_> = stream::iter(due)
                .map(|deadline| self.fire_one(deadline))
                .buffer_unordered(self.at_once)
                .collect()
                .await;
            fired.into_iter().collect::<Result<()>>().map(|()| Some(now))
        })
    }

    async fn fire_one(&self, deadline: Deadline) -> Result<()> {
        let firing = behaviour(&deadline.subject).fire(&self.games, deadline);
        set_aside_if_broken(&self.games, deadline, firing).await
    }
}
