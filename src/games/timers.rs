//! Whatever happens later is a deadline in the store: nudges, reminders, clocks, expiry and the computer's turn.
//!
//! Firing one is a write that checks a revision, so it happens once however many processes try.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use tokio::time::{sleep, timeout};

use super::{ActError, Games, JobOwner, JobSize, Jobs, dailies, tournaments};
use crate::computer;
use crate::session::{ComputerTurn, HOUR, MINUTE, SessionId, Time, TournamentId};
use crate::store::{Deadline, Error, Result, Stored, Subject, Write, retry_conflicts};
use crate::sync::locked;

/// The longest that a deadline set by another process waits to be seen.
const POLL: Duration = Duration::from_secs(1);
/// A clock that stands still, or has yet to be vouched for, is looked at no more often than this.
const SHORTEST_RECHECK: Duration = Duration::from_secs(1);
const BATCH: i64 = 64;
/// One in tests, so that a seed always gives the same run.
const AT_ONCE: usize = if cfg!(test) { 1 } else { 4 };
/// How far a job moves its deadline. If the job is lost with its process, the deadline then starts it again.
const JOB_LEASE: Duration = Duration::from_secs(3);

pub struct Timers {
    games: Arc<Games>,
    jobs: Arc<Jobs>,
    last_tidied: Mutex<Time>,
}

impl Timers {
    pub fn new(games: Arc<Games>, jobs: Arc<Jobs>) -> Timers {
        Timers { games, jobs, last_tidied: Mutex::default() }
    }

    /// Fires by the real clock, for ever.
    pub async fn run(&self) {
        loop {
            match self.fire().await {
                Ok(next) => {
                    let wait = next.map_or(POLL, |next| next.since(self.games.clock.now()).min(POLL));
                    let _ = timeout(wait, self.games.store.signals.timers.notified()).await;
                }
                Err(error) => {
                    self.games.downtime.interrupt();
                    tracing::warn!(%error, "the timers are waiting for the database");
                    sleep(2 * POLL).await;
                }
            }
        }
    }

    /// Does a batch of what has fallen due, and says when there is more.
    pub async fn fire(&self) -> Result<Option<Time>> {
        let (store, now) = (&self.games.store, self.games.clock.now());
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
        let fired: Vec<_> =
            stream::iter(due).map(|deadline| self.fire_one(deadline)).buffer_unordered(AT_ONCE).collect().await;
        fired.into_iter().collect::<Result<()>>().map(|()| Some(now))
    }

    async fn fire_one(&self, deadline: Deadline) -> Result<()> {
        let firing = async {
            match deadline.subject {
                Subject::Session(id) => self.fire_session(id, deadline).await,
                Subject::Tournament(id) => self.fire_tournament(id).await,
                Subject::Daily(id) => Ok(dailies::fire(self.games.begin(), id).await?),
                Subject::Exercise(_) | Subject::Club(_) => unreachable!("neither has a deadline"),
            }
        };
        set_aside_if_broken(&self.games, deadline, firing).await
    }

    async fn fire_tournament(&self, id: TournamentId) -> std::result::Result<(), ActError> {
        let mut tx = self.games.begin();
        if !tournaments::tick(&self.games, &mut tx, id).await? {
            return Err(ActError::NoSuchSession);
        }
        Ok(tx.commit().await?)
    }

    async fn fire_session(&self, id: SessionId, deadline: Deadline) -> std::result::Result<(), ActError> {
        let mut tx = self.games.begin();
        let stored = tx.session(id).await?.ok_or(ActError::NoSuchSession)?;
        let Some(turn) = stored.computer_turn(tx.now) else {
            if self.games.change(&mut tx, &stored, |session, cx| session.tick(cx)).await?.events.is_empty() {
                tx.put_off_deadline(id, tx.now + SHORTEST_RECHECK);
            }
            return Ok(tx.commit().await?);
        };
        let leased = Deadline { at: tx.now + JOB_LEASE, ..deadline };
        tx.write(Write::Postpone { deadline, until: leased.at });
        tx.commit().await?;
        let (games, jobs) = (self.games.clone(), self.jobs.clone());
        // A job that finds no room, or that fails, is started again when its lease ends.
        self.jobs.start(JobOwner::Subject(deadline.subject), async move {
            let _ = set_aside_if_broken(&games, leased, play_for_computer(&games, &jobs, &stored, turn)).await;
        });
        Ok(())
    }
}

async fn play_for_computer(
    games: &Games,
    jobs: &Jobs,
    stored: &Stored,
    turn: ComputerTurn,
) -> std::result::Result<(), ActError> {
    let noise = stored.id.0 as u64 ^ (stored.revision as u64).rotate_left(32);
    let think = move || computer::choose(turn.position, turn.roll, turn.level, turn.stakes, noise);
    let steps = jobs.compute(JobSize::Quick, think).await.ok_or(Error::Unreadable(stored.id))?.play.steps;
    let attempt = || async {
        let mut tx = games.begin();
        // Whatever changed the session meanwhile has set its deadline afresh.
        if tx.session(stored.id).await?.is_none_or(|latest| latest.revision != stored.revision) {
            return Ok(());
        }
        games.change(&mut tx, stored, |session, cx| session.play_for_computer(steps, cx)).await?;
        Ok(tx.commit().await?)
    };
    retry_conflicts(attempt).await
}

/// A deadline whose work can never succeed, or panics, is put off so that it holds up no other.
async fn set_aside_if_broken(
    games: &Games,
    deadline: Deadline,
    work: impl Future<Output = std::result::Result<(), ActError>>,
) -> Result<()> {
    match AssertUnwindSafe(work).catch_unwind().await {
        Ok(Ok(()) | Err(ActError::Store(Error::Conflict))) => return Ok(()),
        Ok(Err(ActError::Store(error @ (Error::Unavailable(_) | Error::Unwritable(_))))) => return Err(error),
        Ok(Err(_)) | Err(_) => {}
    }
    let (kind, id) = (deadline.subject.kind(), deadline.subject.id());
    tracing::error!(kind, id, "a deadline cannot be handled, and is put off for an hour");
    let mut tx = games.begin();
    tx.write(Write::Postpone { deadline, until: tx.now + HOUR });
    match tx.commit().await {
        Err(Error::Conflict) => Ok(()),
        committed => committed,
    }
}
