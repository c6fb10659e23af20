//! Hears other processes' commits through PostgreSQL's `LISTEN`.

use std::convert::Infallible;
use std::time::Duration;

use sqlx::Executor;
use sqlx::postgres::PgListener;
use tokio::time::{sleep, timeout};

use super::sessions::{CHANNEL, Sessions};
use super::signals::Signals;
use super::{Error, Result};
use crate::session::SessionId;

/// After this much silence the connection is asked whether it is alive, and has as long again to answer.
const QUIET: Duration = Duration::from_secs(10);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// Connects once there is a first watcher, and again after any failure.
pub(super) async fn run(url: &str, sessions: Sessions<'_>, signals: &Signals) {
    signals.watching.notified().await;
    loop {
        let Err(error) = listen(url, sessions, signals).await;
        tracing::debug!(%error, "cannot listen for other processes' moves");
        sleep(RECONNECT_AFTER).await;
    }
}

async fn listen(url: &str, sessions: Sessions<'_>, signals: &Signals) -> Result<Infallible> {
    let mut listener = in_time(PgListener::connect(url)).await?;
    listener.eager_reconnect(false);
    in_time(listener.listen(CHANNEL)).await?;
    // What changed while no one was listening.
    for session in signals.watched() {
        signals.session_changed(session, sessions.revision(session).await?);
    }
    loop {
        let Ok(heard) = timeout(QUIET, listener.try_recv()).await else {
            in_time(listener.execute("SELECT 1")).await?;
            continue;
        };
        let notification = heard?.ok_or_else(|| Error::Unavailable("the connection was closed".into()))?;
        if let Some((id, revision)) = notification.payload().split_once(' ')
            && let (Ok(id), Ok(revision)) = (id.parse(), revision.parse())
        {
            signals.session_changed(SessionId(id), revision);
        }
    }
}

async fn in_time<T>(call: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    Ok(timeout(QUIET, call).await.map_err(|_| Error::Unavailable("it does not answer".into()))??)
}
