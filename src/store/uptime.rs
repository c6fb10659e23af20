//! The heartbeats that measure each platform's downtime.

use std::time::Duration;

use super::Result;
use super::database::{Connection, Database};
use crate::platform::Platform;
use crate::session::Time;

#[derive(Clone, Copy, Debug, Default)]
pub struct Heartbeat {
    /// When any process last had the platform within reach, or 0 if none ever had.
    pub alive: Time,
    /// How long it had been out of reach until then, in all.
    pub downtime: Duration,
}

pub struct Uptime<'a>(pub(super) &'a Database);

impl Uptime<'_> {
    /// Notes that these platforms are within reach, and returns every platform's heartbeat. A gap since the last beat
    /// of any process counts as downtime if it is longer than that platform's tolerance.
    pub async fn beat(self, reachable: &[(Platform, Duration)], now: Time) -> Result<Vec<(Platform, Heartbeat)>> {
        let mut connection = self.0.begin().await?;
        let heartbeats = beat(&mut connection, reachable, now).await;
        connection.finish(heartbeats).await
    }
}

async fn beat(
    connection: &mut Connection,
    reachable: &[(Platform, Duration)],
    now: Time,
) -> Result<Vec<(Platform, Heartbeat)>> {
    // Also with no platform, so that a database that cannot be written is noticed.
    connection.execute(sqlx::query("UPDATE meta SET value = $1 WHERE name = 'alive'").bind(now.0)).await?;
    for (platform, tolerance) in reachable {
        let query = sqlx::query(
            "UPDATE uptime SET downtime = downtime + CASE WHEN alive > 0 AND $2 - alive > $3 THEN $2 - alive ELSE 0 END, \
             alive = $2 WHERE platform = $1 AND alive < $2",
        );
        let tolerance = i64::try_from(tolerance.as_millis()).unwrap_or(i64::MAX);
        connection.execute(query.bind(platform.name()).bind(now.0).bind(tolerance)).await?;
    }
    let rows: Vec<(String, i64, i64)> =
        connection.rows(sqlx::query("SELECT platform, alive, downtime FROM uptime")).await?;
    let heartbeat = |(platform, alive, downtime): (String, i64, i64)| {
        Some((platform.parse().ok()?, Heartbeat { alive: Time(alive), downtime: Time(downtime).since(Time(0)) }))
    };
    Ok(rows.into_iter().filter_map(heartbeat).collect())
}
