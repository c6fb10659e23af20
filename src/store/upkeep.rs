//! The heartbeat that measures downtime, the clearing of old rows, and the counts for metrics.

use std::time::Duration;

use super::{Result, Store};
use crate::session::{DAY, Time};

impl Store {
    /// Notes that the bot is up, and returns how long it has been down in all. A gap since the last beat of any
    /// process counts as downtime if it is longer than `tolerated`.
    pub async fn beat(&self, now: Time, tolerated: Duration) -> Result<Duration> {
        let mut tx = self.begin().await?;
        // An update rather than a select, so that PostgreSQL holds the row until the commit.
        let query = sqlx::query_scalar("UPDATE meta SET value = value WHERE name = 'alive' RETURNING value");
        let last = Time(query.fetch_one(&mut *tx).await?);
        let gap = Some(now.since(last)).filter(|&gap| last.0 > 0 && gap > tolerated).unwrap_or_default();
        sqlx::query("UPDATE meta SET value = $1 WHERE name = 'alive'").bind(now.max(last).0).execute(&mut *tx).await?;
        let query = sqlx::query_scalar("UPDATE meta SET value = value + $1 WHERE name = 'downtime' RETURNING value");
        let downtime = Time(query.bind(gap.as_millis() as i64).fetch_one(&mut *tx).await?);
        tx.commit().await?;
        Ok(downtime.since(Time(0)))
    }

    /// Deletes what has served its purpose.
    pub async fn tidy(&self, now: Time) -> Result<()> {
        let mut tx = self.begin().await?;
        for (age, statement) in [
            (2 * DAY, "DELETE FROM inputs WHERE seen < $1"),
            (
                DAY,
                "UPDATE views SET due = NULL WHERE due < $1 AND 1 = (SELECT parked FROM chats WHERE id = views.chat)",
            ),
            (30 * DAY, "DELETE FROM outbox WHERE made < $1"),
            (
                30 * DAY,
                "DELETE FROM views WHERE session IN (SELECT id FROM sessions WHERE status = 'closed' AND touched < $1)",
            ),
            (30 * DAY, "DELETE FROM sessions WHERE status = 'closed' AND touched < $1"),
        ] {
            sqlx::query(statement).bind((now - age).0).execute(&mut *tx).await?;
        }
        Ok(tx.commit().await?)
    }

    /// The sessions that are waiting for someone, and the messages that are waiting to be sent.
    pub async fn gauges(&self) -> Result<(i64, i64)> {
        let query = sqlx::query_as(
            "SELECT (SELECT COUNT(*) FROM sessions WHERE deadline IS NOT NULL), \
             (SELECT COUNT(*) FROM views WHERE due IS NOT NULL) \
             + (SELECT COUNT(*) FROM outbox CROSS JOIN chats WHERE chats.id = outbox.chat AND parked = 0)",
        );
        Ok(query.fetch_one(&self.readers).await?)
    }
}
