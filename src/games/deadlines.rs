//! What a session does at its deadline, and what becomes of any deadline that cannot be handled.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::{ActError, Acted, Games, JobOwner, JobSize, Refused};
use crate::computer;
use crate::session::{ComputerTurn, HOUR, SessionId};
use crate::store::{Deadline, Error, Result, StoredSession, Write, retry_conflicts};

/// A clock that stands still, or has yet to be vouched for, is looked at no more often than this.
const SHORTEST_RECHECK: Duration = Duration::from_secs(1);
/// How far a job moves its deadline. If the job is lost with its process, the deadline then starts it again.
const JOB_LEASE: Duration = Duration::from_secs(3);

/// A nudge, a reminder, a clock, an expiry or the computer's turn.
pub async fn fire_session(games: &Arc<Games>, id: SessionId, deadline: Deadline) -> Acted {
    let mut tx = games.begin();
    let stored = tx.session(id).await?.ok_or(Refused::NoSuchSubject)?;
    if !stored.is_computer_due(tx.now) {
        if tx.change(&stored, |session, cx| session.tick(cx)).await?.is_empty() {
            tx.put_off_deadline(id, tx.now + SHORTEST_RECHECK);
        }
        return Ok(tx.commit().await?);
    }
    let leased = Deadline { at: tx.now + JOB_LEASE, ..deadline };
    tx.write(Write::Postpone { deadline, until: leased.at });
    tx.commit().await?;
    let own = games.clone();
    // A job that finds no room, or that fails, is started again when its lease ends.
    games.jobs().start(JobOwner::Subject(deadline.subject), async move {
        let _ = set_aside_if_broken(&own, leased, play_for_computer(&own, &stored)).await;
    });
    Ok(())
}

async fn play_for_computer(games: &Games, stored: &StoredSession) -> Acted {
    let noise = stored.id.0 as u64 ^ (stored.revision as u64).rotate_left(32);
    let choose =
        move |turn: ComputerTurn| computer::choose(turn.position, turn.roll, turn.level, turn.stakes, noise).play.steps;
    let is_play_out = stored.as_match().is_some_and(|the_match| the_match.played_out_by().is_some());
    let (size, session) = (if is_play_out { JobSize::Slow } else { JobSize::Quick }, stored.clone());
    let plays = games.jobs().compute(size, move || session.computer_plays(choose)).await;
    let plays = plays.flatten().ok_or(Error::Unreadable(stored.id))?;
    let attempt = || async {
        let mut tx = games.begin();
        // Whatever changed the session meanwhile has set its deadline afresh.
        if tx.session(stored.id).await?.is_none_or(|latest| latest.revision != stored.revision) {
            return Ok(());
        }
        tx.change(stored, |session, cx| session.play_for_computer(&plays, cx)).await?;
        Ok(tx.commit().await?)
    };
    retry_conflicts(attempt).await
}

/// A deadline whose work can never succeed, or panics, is put off so that it holds up no other.
pub async fn set_aside_if_broken(games: &Games, deadline: Deadline, work: impl Future<Output = Acted>) -> Result<()> {
    match AssertUnwindSafe(work).catch_unwind().await {
        Ok(Ok(()) | Err(ActError::Store(Error::Conflict))) => return Ok(()),
        Ok(Err(ActError::Store(error @ (Error::Unavailable(_) | Error::Unwritable(_))))) => return Err(error),
        Ok(Err(_)) | Err(_) => {}
    }
    let (kind, id) = (deadline.subject.kind().name, deadline.subject.id());
    tracing::error!(kind, id, "a deadline cannot be handled, and is put off for an hour");
    let mut tx = games.begin();
    tx.write(Write::Postpone { deadline, until: tx.now + HOUR });
    match tx.commit().await {
        Err(Error::Conflict) => Ok(()),
        committed => committed,
    }
}
