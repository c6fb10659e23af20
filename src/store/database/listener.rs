//! Hears other processes' commits through PostgreSQL's `LISTEN`.

use std::convert::Infallible;
use std::time::Duration;

use sqlx::postgres::PgListener;
use sqlx::{AssertSqlSafe, Executor};
use tokio::time::{sleep, timeout};

use super::pool::{Connection, Database};
use crate::store::transactions::signals::Signals;
use crate::store::{Error, Result, Revision, Subject};

/// Each change of a subject is announced on this channel, as its id and its revision.
pub const CHANNEL: &str = "mahbousa_sessions";
/// After this much silence the connection is asked whether it is alive, and has as long again to answer.
const QUIET: Duration = Duration::from_secs(10);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

/// Connects once there is a first watcher, and again after any failure.
pub async fn run(url: &str, database: &Database, signals: &Signals) {
    signals.watching.notified().await;
    loop {
        let Err(error) = listen(url, database, signals).await;
        tracing::debug!(%error, "cannot listen for other processes' moves");
        sleep(RECONNECT_AFTER).await;
    }
}

async fn listen(url: &str, database: &Database, signals: &Signals) -> Result<Infallible> {
    let mut listener = in_time(PgListener::connect(url)).await?;
    listener.eager_reconnect(false);
    in_time(listener.listen(CHANNEL)).await?;
    // What changed while no one was listening.
    for subject in signals.watched() {
        let Some(table) = subject.kind().table else { continue };
        let query = sqlx::query(AssertSqlSafe(format!("SELECT revision FROM {table} WHERE id = $1")));
        signals.revised(subject.id(), database.number(query.bind(subject.id())).await?);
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
            signals.revised(id, revision);
        }
    }
}

async fn in_time<T>(call: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    Ok(timeout(QUIET, call).await.map_err(|_| Error::Unavailable("it does not answer".into()))??)
}

pub async fn announce(connection: &mut Connection, subject: Subject, revision: Revision) -> Result<()> {
    let query = sqlx::query("SELECT CAST(pg_notify($1, $2) AS TEXT)");
    connection.execute(query.bind(CHANNEL).bind(format!("{} {revision}", subject.id()))).await.map(drop)
}
