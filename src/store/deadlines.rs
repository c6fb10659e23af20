//! What falls due next. Each subject keeps its deadline in its own row, so that setting one costs no statement.

use sqlx::AssertSqlSafe;

use super::database::{Connection, Database};
use super::{Result, Subject};
use crate::session::Time;

/// Each kind of subject that has deadlines, and its table, with the columns `id` and `deadline`.
const TABLES: &[(&str, &str)] = &[("session", "sessions"), ("tournament", "tournaments"), ("daily", "dailies")];

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    pub subject: Subject,
    pub at: Time,
}

pub struct Deadlines<'a>(pub(super) &'a Database);

impl Deadlines<'_> {
    /// The earliest, whether or not they have come.
    pub async fn earliest(self, limit: i64) -> Result<Vec<Deadline>> {
        let of_table = |(kind, table): &(&str, &str)| {
            format!(
                "SELECT * FROM (SELECT '{kind}' AS kind, id, deadline FROM {table} WHERE deadline IS NOT NULL \
                 ORDER BY deadline LIMIT $1) AS {table}"
            )
        };
        let tables: Vec<String> = TABLES.iter().map(of_table).collect();
        let sql = format!("{} ORDER BY deadline LIMIT $1", tables.join(" UNION ALL "));
        let rows: Vec<(String, i64, i64)> = self.0.rows(sqlx::query(AssertSqlSafe(sql)).bind(limit)).await?;
        let deadline =
            |(kind, id, at): (String, i64, i64)| Some(Deadline { subject: Subject::new(&kind, id)?, at: Time(at) });
        Ok(rows.into_iter().filter_map(deadline).collect())
    }
}

/// Moves a deadline without reading its subject, unless someone else has moved it first.
pub(super) async fn postpone(connection: &mut Connection, deadline: Deadline, until: Time) -> Result<()> {
    let Some((_, table)) = TABLES.iter().find(|(kind, _)| *kind == deadline.subject.kind()) else { return Ok(()) };
    let query = sqlx::query(AssertSqlSafe(format!("UPDATE {table} SET deadline = $3 WHERE id = $1 AND deadline = $2")));
    connection.execute_or_conflict(query.bind(deadline.subject.id()).bind(deadline.at.0).bind(until.0)).await
}
