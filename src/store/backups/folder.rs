//! The folder that a database's backups go to, and how long each stays there.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::partial::Partial;
use super::{Backup, Occasion};
use crate::session::{DAY, Time};
use crate::store::database::inspect::last_beat;
use crate::store::database::lock;
use crate::store::{Error, Location, Result};

const DAILIES_KEPT: usize = 7;
const LONGEST_KEPT: Duration = DAY.saturating_mul(30);
/// Whatever their age, so that one wrong clock or one start on an empty database cannot take them all.
const ALWAYS_KEPT: usize = 2;
/// About twice as long as copying a piece takes.
const PAUSE_FOR_PLAY: Duration = Duration::from_millis(3);
const MEGABYTE: u64 = 1_000_000;
/// What a backup leaves free, for the play that goes on meanwhile. It is given up if half of that goes.
const RESERVE: u64 = 32 * MEGABYTE;

#[derive(Clone, Debug)]
pub struct Backups {
    pub database: PathBuf,
    pub folder: PathBuf,
    /// The bytes that are free on a path's disk.
    pub free_space: fn(&Path) -> io::Result<u64>,
}

impl Backups {
    /// Without a folder they are in `backups`, beside the database.
    pub fn new(database: &Path, folder: Option<PathBuf>) -> Backups {
        let folder = folder.unwrap_or_else(|| database.with_file_name("backups"));
        Backups { database: database.into(), folder, free_space: |path| fs4::available_space(path) }
    }

    /// The newest first.
    pub fn list(&self) -> io::Result<Vec<Backup>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut backups: Vec<_> = entries.filter_map(|entry| Backup::at(entry.ok()?.path(), &self.stem())).collect();
        backups.sort_by_key(|backup| Reverse(backup.taken));
        Ok(backups)
    }

    /// A time that lies well ahead was taken by a wrong clock, and stands for no day.
    pub fn is_daily_due(&self, now: Time) -> bool {
        let is_todays = |backup: &Backup| (now - DAY + Duration::from_millis(1)..now + DAY).contains(&backup.taken);
        !self.list().unwrap_or_default().iter().any(|backup| backup.occasion == Occasion::Daily && is_todays(backup))
    }

    /// Whether the folder could be made and written to. It leaves nothing behind.
    pub fn check_writable(&self) -> Result<()> {
        let nearest = self.folder.ancestors().find(|folder| folder.exists()).unwrap_or(&self.folder);
        lock::probe(&nearest.join("mahbousa")).map_err(|error| self.failure(error))
    }

    /// When the last daily one was taken.
    pub fn last_daily(&self) -> Option<Time> {
        self.list().ok()?.iter().find(|backup| backup.occasion == Occasion::Daily).map(|backup| backup.taken)
    }

    /// The database's size, with its log.
    pub fn size(&self) -> u64 {
        let files = ["", "-wal"].map(|suffix| lock::beside(&self.database, suffix));
        files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// On the fuller of the database's disk and the folder's.
    pub fn least_free_space(&self) -> Option<u64> {
        [&self.database, &self.folder].into_iter().filter_map(|path| (self.free_space)(path).ok()).min()
    }

    /// Older ones go only once it is whole.
    pub(in crate::store) async fn take_daily(&self, now: Time) -> Result<Backup> {
        let backup = self.take(Occasion::Daily, now).await?;
        if let Err(error) = self.remove_old(now) {
            tracing::warn!(%error, "an old backup cannot be removed");
        }
        Ok(backup)
    }

    /// A migration that fails at every start does not fill the disk with copies of one database.
    pub(in crate::store) async fn take_before_upgrade(&self, now: Time) -> Result<Backup> {
        let newest = self.list().unwrap_or_default().into_iter().next();
        if let Some(earlier) = newest.filter(|backup| backup.occasion == Occasion::Upgrade)
            && let Ok(then) = last_beat(&Location::Sqlite(earlier.path.clone())).await
            && then == last_beat(&self.location()).await?
        {
            return Ok(earlier);
        }
        self.take(Occasion::Upgrade, now).await
    }

    async fn take(&self, occasion: Occasion, now: Time) -> Result<Backup> {
        let partial = self.make_room()?;
        let pause = if occasion == Occasion::Daily { PAUSE_FOR_PLAY } else { Duration::ZERO };
        let (free_space, folder) = (self.free_space, self.folder.clone());
        let has_room = move || {
            std::thread::sleep(pause);
            !free_space(&folder).is_ok_and(|free| free < RESERVE / 2)
        };
        partial.fill_from(&self.database, has_room).await.map_err(|error| self.failure(error))?;
        partial.seal().await.map_err(|error| self.failure(error))?;
        self.add(partial, occasion, now)
    }

    /// An empty file in the folder, if that has room for the whole database.
    pub(super) fn make_room(&self) -> Result<Partial> {
        let partial = Partial::new(self.folder.join(self.stem() + ".partial"), &self.database)
            .map_err(|error| self.failure(error))?;
        let needed = self.size() + RESERVE;
        match (self.free_space)(&self.folder) {
            Ok(free) if free < needed => {
                let (needed, free) = (needed.div_ceil(MEGABYTE), free / MEGABYTE);
                Err(self.failure(format_args!("it needs {needed} MB, and the disk has {free} MB free")))
            }
            _ => Ok(partial),
        }
    }

    /// No two share a second, so that none takes another's name or place in the order.
    pub(super) fn add(&self, partial: Partial, occasion: Occasion, now: Time) -> Result<Backup> {
        let (others, mut taken) = (self.list().map_err(|error| self.failure(error))?, Time(now.0 - now.0 % 1000));
        while others.iter().any(|other| other.taken == taken) {
            taken = taken + Duration::from_secs(1);
        }
        let backup = Backup::new(&self.folder, &self.stem(), taken, occasion);
        partial.move_to(&backup.path).map_err(|error| self.failure(error))?;
        Ok(backup)
    }

    fn remove_old(&self, now: Time) -> io::Result<()> {
        let mut dailies = 0;
        for (index, backup) in self.list()?.into_iter().filter(|backup| backup.taken < now + DAY).enumerate() {
            let is_daily = backup.occasion == Occasion::Daily;
            dailies += usize::from(is_daily);
            if index >= ALWAYS_KEPT && (is_daily && dailies > DAILIES_KEPT || now.since(backup.taken) >= LONGEST_KEPT) {
                remove_logs(&backup.path)?;
                fs::remove_file(&backup.path)?;
            }
        }
        Ok(())
    }

    pub(super) fn location(&self) -> Location {
        Location::Sqlite(self.database.clone())
    }

    fn stem(&self) -> String {
        self.database.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::Refused(format!("no backup can be written to {}: {cause}", self.folder.display()))
    }
}

/// The files that SQLite keeps beside a database, and would take for those of the next file with its name.
pub(super) fn remove_logs(database: &Path) -> io::Result<()> {
    let logs = ["-wal", "-shm", "-journal"].map(|suffix| lock::beside(database, suffix));
    logs.iter().filter(|log| log.exists()).try_for_each(fs::remove_file)
}
