//! The clearing of old rows, and the counts for metrics.

use std::time::Duration;

use super::pool::Database;
use crate::session::{DAY, Time};
use crate::store::{Result, Subject};

/// Each statement clears what is older than its number of days.
const CLEARINGS: &[(u32, &str)] = &[
    (0, "DELETE FROM links WHERE expires < $1"),
    (0, "DELETE FROM waits WHERE expires < $1"),
    (1, "DELETE FROM processes WHERE alive < $1"),
    (2, "DELETE FROM inputs WHERE seen < $1"),
    (1, "UPDATE views SET due = NULL WHERE due < $1 AND 1 = (SELECT parked FROM chats WHERE id = views.chat)"),
    (8, "DELETE FROM dice_keys WHERE day < $1 / 86400000"),
    (30, "DELETE FROM views WHERE subject IN (SELECT id FROM exercises WHERE touched < $1)"),
    (30, "DELETE FROM exercises WHERE touched < $1"),
    (30, "DELETE FROM daily_entries WHERE day < $1 / 86400000"),
    (30, "DELETE FROM outbox WHERE made < $1"),
    (30, "DELETE FROM views WHERE subject IN (SELECT id FROM sessions WHERE status = 'closed' AND touched < $1)"),
    (30, "DELETE FROM sessions WHERE status = 'closed' AND touched < $1"),
];

pub struct Gauges {
    /// Those that are waiting for someone.
    pub sessions: i64,
    /// The messages that are waiting to be sent.
    pub backlog: i64,
    pub players: i64,
    pub chats: i64,
    /// Those that have ever been started.
    pub tournaments: i64,
}

pub struct Upkeep<'a>(pub(in crate::store) &'a Database);

impl Upkeep<'_> {
    /// Deletes what has served its purpose.
    pub async fn tidy(self, now: Time) -> Result<()> {
        let mut connection = self.0.begin().await?;
        connection.allow(Duration::from_mins(1));
        let clearing = async {
            for &(days, statement) in CLEARINGS {
                connection.execute(sqlx::query(statement).bind((now - days * DAY).0)).await?;
            }
            Ok(())
        };
        let cleared = clearing.await;
        connection.finish(cleared).await
    }

    /// The sessions and tournaments that may yet be played.
    pub async fn unfinished(self) -> Result<Vec<Subject>> {
        let query = sqlx::query(
            "SELECT 'session', id FROM sessions WHERE status IN ('offered', 'playing', 'shelved') \
             UNION ALL SELECT 'tournament', id FROM tournaments WHERE deadline IS NOT NULL",
        );
        let rows: Vec<(String, i64)> = self.0.rows(query).await?;
        Ok(rows.into_iter().filter_map(|(kind, id)| Subject::new(&kind, id)).collect())
    }

    pub async fn gauges(self) -> Result<Gauges> {
        let query = sqlx::query(
            "SELECT (SELECT COUNT(*) FROM sessions WHERE deadline IS NOT NULL) AS sessions, \
             (SELECT COUNT(*) FROM views WHERE due IS NOT NULL) \
             + (SELECT COUNT(*) FROM outbox CROSS JOIN chats WHERE chats.id = outbox.chat AND parked = 0) AS backlog, \
             (SELECT COUNT(external) FROM players) AS players, (SELECT COUNT(external) FROM chats) AS chats, \
             (SELECT COUNT(*) FROM tournaments WHERE started = 1) AS tournaments",
        );
        let (sessions, backlog, players, chats, tournaments) = self.0.row(query).await?.unwrap_or_default();
        Ok(Gauges { sessions, backlog, players, chats, tournaments })
    }
}
