//! Checking that rows which were read from the cache are still the stored ones.

use crate::store::Result;
use crate::store::database::pool::Connection;

/// How many rows of each table one statement checks. A tap reads no more.
const AT_ONCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Chats,
    Players,
    Sessions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CachedRow {
    pub table: Table,
    pub id: i64,
    pub revision: i64,
}

/// Those of the rows that have changed or gone.
pub async fn stale(connection: &mut Connection, rows: &[CachedRow]) -> Result<Vec<CachedRow>> {
    let ids_in = |table| rows.iter().filter(|row| row.table == table).map(|row| row.id).collect::<Vec<_>>();
    let ids = [Table::Chats, Table::Players, Table::Sessions].map(ids_in);
    let mut stored: Vec<(i64, i64, i64)> = Vec::new();
    for first in (0..ids.iter().map(Vec::len).max().unwrap_or(0)).step_by(AT_ONCE) {
        let mut query = sqlx::query(
            "SELECT CAST(0 AS BIGINT), id, revision FROM chats WHERE id IN ($1, $2, $3) \
             UNION ALL SELECT 1, id, revision FROM players WHERE id IN ($4, $5, $6) \
             UNION ALL SELECT 2, id, revision FROM sessions WHERE id IN ($7, $8, $9)",
        );
        for of_table in &ids {
            for index in first..first + AT_ONCE {
                query = query.bind(of_table.get(index).copied().unwrap_or(0));
            }
        }
        stored.extend(connection.rows::<(i64, i64, i64)>(query).await?);
    }
    Ok(rows.iter().filter(|row| !stored.contains(&(row.table as i64, row.id, row.revision))).copied().collect())
}
