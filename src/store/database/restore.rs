//! Telling a restored backup from the database that was last served. A backup cannot know what came after it, so the
//! secrets of its running games may have been shown since.
//!
//! The row `home` in `meta` says where the database is served, and is 0 in a backup. A SQLite file also leaves the time
//! of its last beat in its lock file, so one that is older than that, or has lost that file, is a copy. On PostgreSQL
//! `home` is the id of a table, which a restored dump does not keep.

use super::pool::Connection;
use crate::session::Time;
use crate::store::Result;

const BACKUP: i64 = 0;

/// `last_served` is what the lock file says.
pub async fn is_restored(connection: &mut Connection, shared: bool, last_served: Option<Time>) -> Result<bool> {
    let home = value(connection, "home").await?;
    if home.is_some() && home != Some(own_home(connection, shared).await?) {
        return Ok(true);
    }
    Ok(match last_served {
        Some(served) => Some(served.0) > value(connection, "alive").await?,
        None => home.is_some() && !shared,
    })
}

pub async fn mark_as_backup(connection: &mut Connection) -> Result<()> {
    set_home(connection, BACKUP).await
}

pub async fn mark_as_served(connection: &mut Connection, shared: bool) -> Result<()> {
    let home = own_home(connection, shared).await?;
    set_home(connection, home).await
}

async fn own_home(connection: &mut Connection, shared: bool) -> Result<i64> {
    let statement = if shared { "SELECT CAST(CAST(to_regclass('meta') AS OID) AS BIGINT)" } else { "SELECT 1" };
    Ok(connection.rows::<(i64,)>(sqlx::query(statement)).await?.first().map_or(BACKUP, |&(home,)| home))
}

async fn set_home(connection: &mut Connection, home: i64) -> Result<()> {
    let query =
        sqlx::query("INSERT INTO meta (name, value) VALUES ('home', $1) ON CONFLICT (name) DO UPDATE SET value = $1");
    connection.execute(query.bind(home)).await.map(drop)
}

async fn value(connection: &mut Connection, name: &str) -> Result<Option<i64>> {
    let rows = connection.rows::<(i64,)>(sqlx::query("SELECT value FROM meta WHERE name = $1").bind(name)).await?;
    Ok(rows.first().map(|&(value,)| value))
}
