//! Whatever happens later is a deadline in the store: nudges, reminders, clocks, expiry and the computer's turn.
//!
//! Firing one is a write that checks the session's revision, so it happens once however many processes try.

use std::panic::AssertUnwindSafe;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use tokio::sync::Notify;

use super::work::Work;
use super::{Service, locked};
use crate::computer;
use crate::session::{HOUR, Moment, SessionId, Time};
use crate::store::{Error, Result, Write};

/// The longest that a deadline set by another process waits to be seen.
pub(super) const POLL: Duration = Duration::from_secs(1);
const BEAT: Duration = Duration::from_secs(10);
const BATCH: i64 = 64;
/// One in tests, so that a seed always gives the same run.
const AT_ONCE: usize = if cfg!(test) { 1 } else { 4 };

#[derive(Default)]
pub(super) struct Timers {
    pub alarm: Notify,
    heart: Mutex<Heart>,
}

#[derive(Clone, Copy, Default)]
struct Heart {
    last_beat: Option<Time>,
    failing: bool,
    tidied: Time,
    downtime: Duration,
}

impl Timers {
    pub fn expect(&self, deadline: Time, now: Time) {
        if deadline < now + POLL {
            self.alarm.notify_one();
        }
    }

    pub fn is_beating(&self) -> bool {
        !locked(&self.heart).failing
    }
}

impl Service {
    pub(super) fn moment(&self) -> Moment {
        Moment { at: self.clock.now(), downtime: locked(&self.timers.heart).downtime }
    }

    /// Notes that the bot is up. A gap since the last beat that is longer than `tolerated` stops the turn clocks.
    pub async fn beat(&self, tolerated: Duration) -> Result<()> {
        let now = self.clock.now();
        let downtime = self.store.beat(now, tolerated).await;
        let mut heart = locked(&self.timers.heart);
        heart.failing = downtime.is_err();
        (heart.downtime, heart.last_beat) = (downtime?, Some(now));
        Ok(())
    }

    /// Does a batch of what has fallen due, and says when there is more.
    pub async fn fire_timers(&self) -> Result<Option<Time>> {
        let (now, heart) = (self.clock.now(), *locked(&self.timers.heart));
        if heart.last_beat.is_none_or(|last| now.since(last) >= BEAT || last > now) {
            // Players cannot move while their platform is out of reach, so that is downtime too.
            let was_up = heart.last_beat.is_some() && self.unready_platforms().is_empty();
            self.beat(if was_up { 2 * BEAT } else { Duration::ZERO }).await?;
        }
        if now.since(heart.tidied) >= 6 * BEAT {
            locked(&self.timers.heart).tidied = now;
            self.store.tidy(now).await?;
        }
        let first = self.store.deadlines(1).await?.first().map(|&(.., deadline)| deadline);
        if first.is_none_or(|first| first > now) {
            return Ok(first);
        }
        let due = self.store.deadlines(BATCH).await?.into_iter().filter(|&(.., deadline)| deadline <= now);
        let fired: Vec<_> = stream::iter(due)
            .map(|(id, revision, _)| self.fire_apart(id, revision))
            .buffer_unordered(AT_ONCE)
            .collect()
            .await;
        fired.into_iter().collect::<Result<()>>().map(|()| Some(now))
    }

    /// A session that cannot be read, or that panics, is put off so that it holds up no other.
    async fn fire_apart(&self, id: SessionId, revision: i64) -> Result<()> {
        match AssertUnwindSafe(self.fire(id)).catch_unwind().await {
            Ok(Ok(()) | Err(Error::Conflict)) => Ok(()),
            Ok(Err(Error::Unreadable(_))) | Err(_) => {
                tracing::error!(session = id.0, "a session's deadline cannot be handled, and is put off for an hour");
                let now = self.clock.now();
                self.store.commit(&[Write::Postpone(id, revision, now + HOUR)], None, now).await
            }
            Ok(Err(error)) => Err(error),
        }
    }

    async fn fire(&self, id: SessionId) -> Result<()> {
        let Some(stored) = self.store.session(id, None).await? else { return Ok(()) };
        let mut play = None;
        if let Some(task) = stored.computer_task(self.clock.now()) {
            let noise = id.0 as u64 ^ (stored.revision as u64).rotate_left(32);
            let think = move || computer::choose(task.position, task.roll, task.level, task.stakes, noise);
            play = Some(tokio::task::spawn_blocking(think).await.map_err(|_| Error::Unreadable(id))?.play);
        }
        let mut work = Work::new(self);
        let changed = work.change(&stored, None, |session, cx| {
            match play {
                Some(play) => session.play_for_computer(play.steps, cx)?,
                None => session.tick(cx),
            }
            Ok(())
        });
        changed.await?.map_err(|_| Error::Unreadable(id))?;
        work.commit(None).await
    }
}
