//! Copying a whole database, from a snapshot, to an empty one of either kind.

use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Connection, Executor, Row, ValueRef};

use super::schema::{self, TABLES, VERSION};
use super::{Health, Location, Result, Store, Tx, inspect};

/// Returns the number of rows copied. The source may be in use; the target is written whole or not at all.
pub async fn copy(from: &Location, to: &Location) -> Result<u64> {
    if inspect(from).await? == Health::New {
        return Err(from.refusal("does not exist or is empty"));
    }
    let mut source = from.reader().await?;
    let is_postgres = matches!(from, Location::Postgres(_));
    let mut snapshot =
        source.begin_with(if is_postgres { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" }).await?;
    if schema::check(&mut snapshot, from, false).await? != VERSION {
        return Err(
            from.refusal("has an older schema. Copy it with the version that wrote it, or run this one on it once")
        );
    }
    let (target, _) = Store::open(to).await?;
    let mut tx = target.begin().await?;
    let in_use: i64 = sqlx::query_scalar("SELECT (SELECT COUNT(*) FROM chats) + (SELECT COUNT(*) FROM players)")
        .fetch_one(&mut *tx)
        .await?;
    if in_use > 0 {
        return Err(to.refusal("already has data in it. Copy to a new one"));
    }
    let mut copied = 0;
    for table in TABLES {
        tx.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
        let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *snapshot);
        while let Some(row) = rows.try_next().await? {
            insert(&mut tx, table, &row).await?;
            copied += 1;
        }
    }
    tx.commit().await?;
    target.close().await;
    Ok(copied)
}

/// Leaves NULLs out, since PostgreSQL wants to know their type.
async fn insert(tx: &mut Tx, table: &str, row: &AnyRow) -> Result<()> {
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
    query.execute(&mut **tx).await?;
    Ok(())
}
