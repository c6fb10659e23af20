//! What the processes tell each other of their health: who is running, and when each platform was within reach.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::Platform;
use crate::session::Time;
use crate::store::Result;
use crate::store::database::pool::{Connection, Database, json};

/// A process that has not reported for this long counts as dead.
pub const PROCESS_LASTS: Duration = Duration::from_secs(10);

/// A stretch of time through which a platform kept answering.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: Time,
    pub to: Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Heartbeat {
    /// When the platform was last known to be within reach, or 0 if it never was.
    pub alive: Time,
    /// How long it had been out of reach until then, in all.
    pub downtime: Duration,
}

impl Heartbeat {
    /// Whatever lies between the last stretch and this one was downtime.
    pub fn after(self, stretch: Stretch) -> Heartbeat {
        Heartbeat { alive: self.alive.max(stretch.to), downtime: self.downtime + self.gap_until(stretch.from) }
    }

    pub fn gap_until(self, time: Time) -> Duration {
        if self.alive > Time(0) { time.since(self.alive) } else { Duration::ZERO }
    }
}

/// Some of a platform's shards, from `first` to `last` inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

/// What one process knows.
pub struct Report {
    pub process: i64,
    pub stretches: Vec<(Platform, Stretch)>,
    /// The platform of which the process has only some shards. Its stretch is theirs alone.
    pub shards: Option<(Platform, Shards)>,
}

impl Report {
    fn part(&self) -> Option<(Shards, Stretch)> {
        let (sharded, shards) = self.shards?;
        self.stretches.iter().find(|(platform, _)| *platform == sharded).map(|&(_, stretch)| (shards, stretch))
    }
}

/// What all of them know.
#[derive(Default)]
pub struct Findings {
    pub heartbeats: Vec<(Platform, Heartbeat)>,
    /// The others that are running.
    pub processes: Vec<i64>,
}

pub struct Uptime<'a>(pub(in crate::store) &'a Database);

impl Uptime<'_> {
    pub async fn exchange(self, report: &Report, now: Time) -> Result<Findings> {
        let mut connection = self.0.begin().await?;
        let findings = exchange(&mut connection, report, self.0.shared, now).await;
        connection.finish(findings).await
    }
}

async fn exchange(connection: &mut Connection, report: &Report, shared: bool, now: Time) -> Result<Findings> {
    // Also with no platform, so that a database that cannot be written is noticed.
    connection.execute(sqlx::query("UPDATE meta SET value = $1 WHERE name = 'alive'").bind(now.0)).await?;
    let others = if shared { other_processes(connection, report, now).await? } else { Vec::new() };
    let reported = others.iter().filter_map(|(_, shards)| serde_json::from_str(shards.as_ref()?).ok());
    let parts: Vec<(Shards, Stretch)> = reported.chain(report.part()).collect();
    for &(platform, own) in &report.stretches {
        let shards = report.shards.filter(|&(sharded, _)| sharded == platform);
        let whole = shards.map_or(Some(own), |(_, shards)| while_every_shard_answered(&parts, shards.total));
        let Some(stretch) = whole else { continue };
        let query = sqlx::query(
            "UPDATE uptime SET downtime = downtime + CASE WHEN alive > 0 AND $2 > alive THEN $2 - alive ELSE 0 END, \
             alive = $3 WHERE platform = $1 AND alive < $3",
        );
        connection.execute(query.bind(platform.name()).bind(stretch.from.0).bind(stretch.to.0)).await?;
    }
    let rows: Vec<(String, i64, i64)> =
        connection.rows(sqlx::query("SELECT platform, alive, downtime FROM uptime")).await?;
    let heartbeat = |(platform, alive, downtime): (String, i64, i64)| {
        Some((platform.parse().ok()?, Heartbeat { alive: Time(alive), downtime: Time(downtime).since(Time(0)) }))
    };
    let processes = others.into_iter().map(|(id, _)| id).collect();
    Ok(Findings { heartbeats: rows.into_iter().filter_map(heartbeat).collect(), processes })
}

/// Notes that this process is running, and gives the ids and shards of the others that are.
async fn other_processes(connection: &mut Connection, own: &Report, now: Time) -> Result<Vec<(i64, Option<String>)>> {
    let query = sqlx::query(
        "WITH own AS (INSERT INTO processes (id, alive, shards) VALUES ($1, $2, $3) \
         ON CONFLICT (id) DO UPDATE SET alive = $2, shards = $3) \
         SELECT id, shards FROM processes WHERE id <> $1 AND alive > $4",
    );
    let query = query.bind(own.process).bind(now.0).bind(own.part().as_ref().map(json));
    connection.rows(query.bind((now - PROCESS_LASTS).0)).await
}

/// A player's taps may come by any shard, so the platform is within reach only while all are.
fn while_every_shard_answered(reported: &[(Shards, Stretch)], total: u32) -> Option<Stretch> {
    let mut common = Stretch { from: Time(0), to: Time(i64::MAX) };
    for id in 0..total {
        let has_it = |shards: &Shards| shards.total == total && (shards.first..=shards.last).contains(&id);
        let (_, latest) = reported.iter().filter(|(shards, _)| has_it(shards)).max_by_key(|(_, stretch)| stretch.to)?;
        common = Stretch { from: common.from.max(latest.from), to: common.to.min(latest.to) };
    }
    (common.from <= common.to).then_some(common)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_process_vouches_for_anothers_shards() {
        let report =
            |first, last, from, to| (Shards { first, last, total: 3 }, Stretch { from: Time(from), to: Time(to) });
        let common = |reported: &[_]| while_every_shard_answered(reported, 3).map(|it| (it.from.0, it.to.0));
        assert_eq!(common(&[report(2, 2, 10, 90)]), None);
        assert_eq!(common(&[report(2, 2, 10, 90), report(0, 1, 20, 50)]), Some((20, 50)));
        assert_eq!(common(&[report(2, 2, 60, 90), report(0, 1, 20, 50)]), None);
        assert_eq!(common(&[report(2, 2, 10, 90), report(0, 1, 20, 50), report(0, 1, 70, 95)]), Some((70, 90)));
    }
}
