//! SQL on the bot's database, for the states that no player can bring about in a test's time.

use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use super::RUNTIME;

fn connected<T>(url: &str, work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>) -> T {
    sqlx::any::install_default_drivers();
    let url = if url.starts_with("sqlite:") { format!("{url}?mode=rwc") } else { url.to_owned() };
    RUNTIME.block_on(async {
        let mut connection = AnyConnection::connect(&url).await.unwrap();
        let result = work(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        result
    })
}

pub fn execute(url: &str, sql: &str) {
    connected(url, async |connection| connection.execute(AssertSqlSafe(sql)).await);
}

pub fn number(url: &str, sql: &str) -> i64 {
    connected(url, async |connection| sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(connection).await)
}

pub fn texts(url: &str, sql: &str) -> Vec<String> {
    connected(url, async |connection| sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(connection).await)
}

/// Whether the bot has nothing left to deliver.
pub fn is_delivered(url: &str) -> bool {
    number(url, "SELECT (SELECT COUNT(*) FROM outbox) + (SELECT COUNT(*) FROM views WHERE due IS NOT NULL)") == 0
}

/// Changes every running match in one commit, and has the bot look at its deadlines at once.
pub fn rewrite_matches(url: &str, rewrite: impl Fn(&mut Value)) {
    connected(url, async |connection| {
        let mut tx = connection.begin().await?;
        let running = sqlx::query_as("SELECT id, state FROM sessions WHERE status = 'playing'");
        let running: Vec<(i64, String)> = running.fetch_all(&mut *tx).await?;
        for (id, state) in running {
            let mut session: Value = serde_json::from_str(&state).unwrap();
            rewrite(&mut session["stage"]["match"]);
            let update = "UPDATE sessions SET state = $1, revision = revision + 1, deadline = 1 WHERE id = $2";
            sqlx::query(update).bind(session.to_string()).bind(id).execute(&mut *tx).await?;
        }
        tx.commit().await
    });
}
