//! Copying a whole database, from a snapshot, to an empty one of either kind.

use std::fs::File;

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row, ValueRef};

use super::inspect::stored_version;
use super::pool::{Connection, Database};
use super::schema::{self, VERSION};
use super::{lock, restore};
use crate::session::Time;
use crate::store::{Location, Result};

/// Returns the number of rows copied. The source may be in use, and of an older version. The target is written whole
/// or not at all. It counts as a backup, unless a stopped bot's file is being moved to PostgreSQL.
pub async fn copy(from: &Location, to: &Location) -> Result<u64> {
    if stored_version(from, true).await? == 0 {
        return Err(from.refusal("does not exist or is empty"));
    }
    let Location::Sqlite(path) = to else { return copy_locked(from, to, lock_if_stopped(from)).await };
    let had_lock_file = lock::path(path).exists();
    let _lock = lock::acquire(path, to)?;
    let copied = copy_locked(from, to, None).await;
    if !had_lock_file {
        // One that is left behind does no harm.
        let _ = std::fs::remove_file(lock::path(path));
    }
    copied
}

fn lock_if_stopped(source: &Location) -> Option<File> {
    let Location::Sqlite(path) = source else { return None };
    lock::acquire(path, source).ok()
}

/// `moving` is the source's lock, if no bot is using it.
async fn copy_locked(from: &Location, to: &Location, moving: Option<File>) -> Result<u64> {
    stored_version(to, true).await?;
    let (source, target) = (Database::new(from, false)?, Database::new(to, true)?);
    let copying = async {
        let mut snapshot = source.reader().await?;
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0";
        snapshot.begin(if source.shared { begin } else { "BEGIN" }).await?;
        let version = schema::check(&mut snapshot, from).await?;
        let is_move = match &moving {
            Some(lock) => !restore::is_restored(&mut snapshot, false, lock::last_served(lock)).await?,
            None => false,
        };
        let (mut connection, found) = schema::begin_upgrade(&target, to).await.map_err(|error| to.unusable(error))?;
        let filling = async {
            clear(&mut connection, found, to).await?;
            let copied = fill(&mut connection, &mut snapshot, version).await?;
            if is_move {
                restore::mark_as_served(&mut connection, true).await?;
            } else {
                restore::mark_as_backup(&mut connection).await?;
            }
            Ok(copied)
        };
        let filled = filling.await;
        connection.finish(filled).await
    };
    let copied = copying.await;
    target.close().await;
    if let Some(lock) = moving.filter(|_| copied.is_ok()) {
        // Play goes on elsewhere, so the file that is left behind is a backup from now on.
        lock::note_served(&lock, Time(i64::MAX));
    }
    copied
}

/// A target that a bot has opened, but that no one has played in, is as good as new.
async fn clear(target: &mut Connection, version: usize, location: &Location) -> Result<()> {
    if version == 0 {
        return Ok(());
    }
    let in_use = sqlx::query("SELECT (SELECT COUNT(*) FROM chats) + (SELECT COUNT(*) FROM players)");
    if target.rows::<(i64,)>(in_use).await? != [(0,)] {
        return Err(location.refusal("already has data in it. Copy to a new one"));
    }
    for table in schema::tables(version) {
        target.execute(sqlx::query(AssertSqlSafe(format!("DROP TABLE {table}")))).await?;
    }
    Ok(())
}

/// The rows go into the source's own schema, which is then brought up to date.
async fn fill(target: &mut Connection, snapshot: &mut Connection, version: usize) -> Result<u64> {
    schema::upgrade(target, 0, version).await?;
    let mut copied = 0;
    for table in schema::tables(version) {
        target.execute(sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}")))).await?;
        let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(snapshot.start_statement()?);
        while let Some(row) = rows.try_next().await? {
            insert(target, table, &row).await?;
            copied += 1;
        }
    }
    schema::upgrade(target, version, VERSION).await?;
    Ok(copied)
}

/// Leaves NULLs out, since PostgreSQL wants to know their type.
async fn insert(target: &mut Connection, table: &str, row: &AnyRow) -> Result<()> {
    let is_set = |index: usize| row.try_get_raw(index).is_ok_and(|value| !value.is_null());
    let columns: Vec<_> = row.columns().iter().filter(|column| is_set(column.ordinal())).collect();
    let names: Vec<_> = columns.iter().map(|column| format!("\"{}\"", column.name().replace('"', "\"\""))).collect();
    let slots: Vec<_> = (1..=columns.len()).map(|slot| format!("${slot}")).collect();
    let mut query =
        sqlx::query(AssertSqlSafe(format!("INSERT INTO {table} ({}) VALUES ({})", names.join(", "), slots.join(", "))));
    for column in columns {
        query = match row.try_get::<i64, _>(column.ordinal()) {
            Ok(number) => query.bind(number),
            Err(_) => query.bind(row.try_get::<String, _>(column.ordinal())?),
        };
    }
    target.execute(query).await.map(drop)
}
