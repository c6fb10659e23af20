//! How the platforms, the database, the disk and the backups are doing. It also sees to the day's backup.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::chat::{Condition, Reach};
use crate::games::Games;
use crate::platform::Platform;
use crate::session::Time;
use crate::store::Backups;
use crate::sync::locked;

const RETRY_BACKUP_AFTER: Duration = Duration::from_mins(15);
/// A disk is nearly full with less than this, beyond room for a backup and for rewriting the database.
const SPARE_BYTES: u64 = 200_000_000;

pub struct Health {
    games: Arc<Games>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each with what has to change.
    stopped: BTreeMap<Platform, String>,
    /// Whether each platform, and under `None` the database, was last seen working, and since when.
    seen: BTreeMap<Option<Platform>, (bool, Time)>,
    /// When the last attempt was made and why it failed, if it did.
    backup_failure: Option<(Time, String)>,
}

impl Health {
    pub fn new(games: Arc<Games>) -> Health {
        Health { games, state: Mutex::default() }
    }

    pub fn note_stopped(&self, platform: Platform, cause: &str) {
        locked(&self.state).stopped.insert(platform, cause.into());
    }

    /// It blocks on the disk, for as long as a backup takes.
    pub async fn back_up_if_due(&self) {
        let (now, began) = (self.games.now(), Instant::now());
        let failed = locked(&self.state).backup_failure.as_ref().map(|&(at, _)| at);
        if failed.is_some_and(|failed| (failed..failed + RETRY_BACKUP_AFTER).contains(&now)) {
            return;
        }
        let taken = self.games.store().back_up_if_due(now).await;
        match &taken {
            Ok(Some(backup)) => {
                tracing::info!(backup = %backup.path.display(), took = ?began.elapsed(), "took a backup")
            }
            Ok(None) => {}
            Err(error) => tracing::error!(%error, "the day's backup failed, and is tried again in 15 minutes"),
        }
        locked(&self.state).backup_failure = taken.err().map(|error| (now, error.to_string()));
    }

    /// How long something has been so is known only as well as this is called often.
    pub async fn conditions(&self) -> Vec<Condition> {
        let mut conditions = self.reaches();
        let (store, failure) = (self.games.store(), locked(&self.state).backup_failure.clone().map(|(_, why)| why));
        let (backups, file) = (store.backups.clone(), store.file().map(|file| Backups::new(file, None)));
        let of_files = move || {
            let backup = match &backups {
                Some(backups) => Condition::Backup { last: backups.last_daily(), failure },
                None => Condition::NoBackups { is_postgres: file.is_none() },
            };
            [Some(backup), backups.or(file).as_ref().and_then(disk)]
        };
        conditions.extend(tokio::task::spawn_blocking(of_files).await.into_iter().flatten().flatten());
        conditions
    }

    fn reaches(&self) -> Vec<Condition> {
        let (downtime, now, mut state) = (self.games.downtime(), self.games.now(), locked(&self.state));
        let (served, unreachable) = (downtime.platforms(), downtime.unreachable(now));
        let mut conditions = Vec::new();
        for platform in [Platform::Telegram, Platform::Discord] {
            let is_served = served.contains(&platform);
            let is_up_elsewhere = self.games.store().database.shared && !downtime.is_out(platform, now);
            let reach =
                state.see(Some(platform), is_served && !unreachable.contains(&platform) || is_up_elsewhere, now);
            match state.stopped.get(&platform) {
                Some(cause) if !reach.is_up => conditions.push(Condition::Stopped(platform, cause.clone())),
                _ if is_served || reach.is_up => conditions.push(Condition::Platform(platform, reach)),
                _ => {}
            }
        }
        conditions.push(Condition::Database(state.see(None, !downtime.last_beat_failed(), now)));
        conditions
    }
}

impl State {
    fn see(&mut self, part: Option<Platform>, is_up: bool, now: Time) -> Reach {
        let since = self.seen.get(&part).filter(|(was_up, _)| *was_up == is_up).map_or(now, |&(_, since)| since);
        self.seen.insert(part, (is_up, since));
        Reach { is_up, lasted: now.since(since) }
    }
}

fn disk(backups: &Backups) -> Option<Condition> {
    Some(Condition::Disk { free: backups.least_free_space()?, needed: 2 * backups.size() + SPARE_BYTES })
}
