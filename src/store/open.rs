//! The store as a whole: opening it, its parts, and closing it.

use std::fs::File;
use std::path::Path;

use futures_util::future::BoxFuture;

use super::database::inspect::stored_version;
use super::database::pool::Database;
use super::database::schema::{self, VERSION};
use super::database::wiping::Wiping;
use super::database::{listener, lock, restore};
use super::pending::uptime::{Findings, Report, Uptime};
use super::play::tournaments::TournamentLocks;
use super::transactions::cache::Cache;
use super::transactions::signals::Signals;
use super::{Backup, Backups, Error, Location, Result};
use crate::session::Time;

/// A file up to this size is checked page by page at start-up. `doctor` checks any size.
const CHECKED_AT_START: u64 = 64 << 20;

/// Its tables' own methods always ask the database. A [`super::Transaction`] reads through the cache.
pub struct Store {
    location: Location,
    pub database: Database,
    pub cache: Cache,
    pub signals: Signals,
    /// `None` for PostgreSQL, and where they are turned off.
    pub backups: Option<Backups>,
    pub(super) tournament_locks: TournamentLocks,
    pub(super) wiping: Wiping,
    /// Whether it was opened as a backup, which has yet to be marked as served.
    pub is_restored: bool,
    /// Keeps a second process off a SQLite file.
    lock: Option<File>,
    /// Decides whether a commit fails.
    #[cfg(test)]
    pub fault_injector: Option<FaultInjector>,
}

impl Store {
    /// Opens the database, creating or upgrading it as needed. The flag says whether it is new.
    pub fn open(location: &Location, backups: Option<Backups>, now: Time) -> BoxFuture<'_, Result<(Store, bool)>> {
        Box::pin(async move {
            let lock = match location {
                Location::Sqlite(path) => {
                    let lock = lock::acquire(path, location)?;
                    // A restore that was killed has left players' names there.
                    let _ = std::fs::remove_dir_all(lock::restoring(path));
                    Some(lock)
                }
                Location::Postgres(_) => None,
            };
            // Look before anything is written, even the switch to WAL, so that a refused file stays as it was.
            let version =
                stored_version(location, location.file_size().is_some_and(|size| size <= CHECKED_AT_START)).await?;
            if (1..VERSION).contains(&version) {
                back_up_before_upgrade(location, backups.as_ref(), now).await?;
            }
            let database = Database::new(location, true)?;
            let preparing = prepare(&database, location, lock.as_ref().and_then(lock::last_served));
            let (found, is_restored) = preparing.await.map_err(|error| location.unusable(error))?;
            let store = Store {
                location: location.clone(),
                wiping: Wiping::new(&database),
                is_restored,
                database,
                backups,
                cache: Cache::default(),
                signals: Signals::default(),
                tournament_locks: TournamentLocks::default(),
                lock,
                #[cfg(test)]
                fault_injector: None,
            };
            Ok((store, found == 0))
        })
    }

    /// `None` for PostgreSQL.
    pub fn file(&self) -> Option<&Path> {
        if let Location::Sqlite(path) = &self.location { Some(path) } else { None }
    }

    pub async fn close(&self) {
        self.database.close().await;
        // The system releases it at exit in any case.
        let _ = self.lock.as_ref().map(File::unlock);
    }

    /// Passes other processes' commits on to this one's watchers, for as long as it is polled.
    pub async fn listen(&self) {
        if let Location::Postgres(url) = &self.location {
            listener::run(url.as_str(), &self.database, &self.signals).await;
        }
    }

    /// Stores what this process knows of its health, and gives what all of them do.
    pub fn beat<'a>(&'a self, report: &'a Report, now: Time) -> BoxFuture<'a, Result<Findings>> {
        Box::pin(async move {
            let findings = Uptime(&self.database).exchange(report, now).await?;
            self.lock.iter().for_each(|lock| lock::note_served(lock, now));
            Ok(findings)
        })
    }

    pub async fn mark_as_served(&self) -> Result<()> {
        restore::mark_as_served(&mut self.database.writer().await?, self.database.shared).await
    }

    /// Takes the day's backup, if one is due.
    pub async fn back_up_if_due(&self, now: Time) -> Result<Option<Backup>> {
        let Some(backups) = self.backups.as_ref().filter(|backups| backups.is_daily_due(now)) else { return Ok(None) };
        let _no_wipe = self.wiping.hold_off().await;
        backups.take_daily(now).await.map(Some)
    }

    /// Takes what `/forget` has erased out of the file's bytes.
    pub async fn wipe_if_due(&self) {
        self.wiping.run_if_due(&self.database).await;
    }
}

/// Gives the store a method for each of its tables.
macro_rules! tables {
    ($($folder:ident::$name:ident::$table:ident,)*) => {
        impl Store {
            $(pub fn $name(&self) -> super::$folder::$name::$table<'_> {
                super::$folder::$name::$table(&self.database)
            })*
        }
    };
}

tables! {
    coach::dailies::Dailies, coach::exercises::Exercises, coach::learners::Learners, coach::reviews::Reviews,
    database::upkeep::Upkeep,
    pending::deadlines::Deadlines, pending::leases::Leases, pending::outbox::Outbox, pending::permits::Permits,
    pending::views::Views,
    people::chats::Chats, people::departures::Departures, people::links::Links, people::players::Players,
    people::directory::Directory, people::owners::Owners, people::waits::Waits,
    play::dice_keys::DiceKeys,
    play::history::History, play::ratings::Ratings, play::results::Results, play::seasons::Seasons,
    play::sessions::Sessions, play::tournaments::Tournaments,
}

async fn back_up_before_upgrade(location: &Location, backups: Option<&Backups>, now: Time) -> Result<()> {
    let Some(backups) = backups else {
        let why = if location.is_shared() { "on PostgreSQL that is for pg_dump" } else { "backups are off" };
        tracing::warn!("upgrading the database, and taking no backup first: {why}");
        return Ok(());
    };
    let backup = backups.take_before_upgrade(now).await.map_err(|error| {
        Error::Refused(format!(
            "the database needs an upgrade, which does not start without a backup, and {error}. It is untouched: make \
             room, or set MAHBOUSA_BACKUPS to another folder"
        ))
    })?;
    tracing::info!(backup = %backup.path.display(), "upgrading the database, which has been backed up");
    Ok(())
}

/// Applies the missing migrations in one transaction. Says which version it found, and whether it is a restored backup.
async fn prepare(database: &Database, location: &Location, last_served: Option<Time>) -> Result<(usize, bool)> {
    let (mut connection, version) = schema::begin_upgrade(database, location).await?;
    let preparing = async {
        schema::upgrade(&mut connection, version, VERSION).await?;
        let is_restored = version > 0 && restore::is_restored(&mut connection, database.shared, last_served).await?;
        if is_restored {
            // The first beat takes the lock file's evidence away.
            restore::mark_as_backup(&mut connection).await?;
        }
        Ok((version, is_restored))
    };
    let prepared = preparing.await;
    connection.finish(prepared).await
}

/// How a test makes a commit fail.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitFault {
    RollBack,
    /// The commit is made, but reported as failed.
    LoseReply,
}

#[cfg(test)]
type FaultInjector = Box<dyn Fn(&super::Changes) -> Option<CommitFault> + Send + Sync>;
