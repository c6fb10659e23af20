//! What falls due next. Each subject keeps its deadline in its own row, so that setting one costs no statement.

use sqlx::AssertSqlSafe;

use crate::session::Time;
use crate::store::database::pool::{Connection, Database};
use crate::store::subject::SubjectKind;
use crate::store::{Result, Subject};

#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    pub subject: Subject,
    pub at: Time,
}

pub struct Deadlines<'a>(pub(in crate::store) &'a Database);

impl Deadlines<'_> {
    /// The earliest, whether or not they have come.
    pub async fn earliest(self, limit: i64) -> Result<Vec<Deadline>> {
        let of_kind = |kind: &SubjectKind| {
            let (name, table) = (kind.name, kind.table.filter(|_| kind.has_deadline)?);
            Some(format!(
                "SELECT * FROM (SELECT '{name}' AS kind, id, deadline FROM {table} WHERE deadline IS NOT NULL \
                 ORDER BY deadline LIMIT $1) AS {table}"
            ))
        };
        let tables: Vec<String> = Subject::KINDS.iter().filter_map(of_kind).collect();
        let sql = format!("{} ORDER BY deadline LIMIT $1", tables.join(" UNION ALL "));
        let rows: Vec<(String, i64, i64)> = self.0.rows(sqlx::query(AssertSqlSafe(sql)).bind(limit)).await?;
        let deadline =
            |(kind, id, at): (String, i64, i64)| Some(Deadline { subject: Subject::new(&kind, id)?, at: Time(at) });
        Ok(rows.into_iter().filter_map(deadline).collect())
    }
}

/// Moves a deadline without reading its subject, unless someone else has moved it first.
pub async fn postpone(connection: &mut Connection, deadline: Deadline, until: Time) -> Result<()> {
    let Some(table) = deadline.subject.kind().table else { return Ok(()) };
    let query = sqlx::query(AssertSqlSafe(format!("UPDATE {table} SET deadline = $3 WHERE id = $1 AND deadline = $2")));
    connection.execute_or_conflict(query.bind(deadline.subject.id()).bind(deadline.at.0).bind(until.0)).await
}
