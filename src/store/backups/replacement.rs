//! Putting a backup in the database's place. Until one rename does that, the database is as it was.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::Path;

use super::folder::remove_logs;
use super::partial::{Partial, fold_log};
use super::{Backup, Backups, Occasion};
use crate::session::Time;
use crate::store::database::inspect::{forgotten_ids, stored_version};
use crate::store::database::lock;
use crate::store::{Error, Location, Result};

/// A copy of a backup, beside the database that it is to replace.
pub struct Replacement<'a> {
    backups: &'a Backups,
    copy: Partial,
    /// Keeps the bot from starting meanwhile.
    _lock: File,
}

impl Replacement<'_> {
    pub async fn begin<'a>(backups: &'a Backups, backup: &Path) -> Result<Replacement<'a>> {
        let (database, source) = (backups.location(), Location::Sqlite(backup.into()));
        if lock::is_held(&backups.database) {
            return Err(database.refusal("is in use. Stop the bot, and then restore"));
        }
        if stored_version(&source, true).await? == 0 {
            return Err(source.refusal("does not exist or is empty"));
        }
        let _lock = lock::acquire_for_its_user(&backups.database, &database)?;
        let copy = Partial::new(lock::restoring(&backups.database), &backups.database)
            .map_err(|error| not_replaced(backups, error))?;
        copy.fill_from(backup, || true).await.map_err(|error| not_replaced(backups, error))?;
        Ok(Replacement { backups, copy, _lock })
    }

    /// The copy, which may be changed until it is put in place.
    pub fn location(&self) -> Location {
        self.copy.location()
    }

    /// Our ids of the players and private chats that the database or any of its backups knows to be forgotten. The flag
    /// says whether the database itself could tell.
    pub async fn forgotten(&self) -> (BTreeSet<i64>, bool) {
        let known = forgotten_ids(&self.backups.location()).await;
        let (could_tell, mut ids) = (known.is_ok(), BTreeSet::from_iter(known.unwrap_or_default()));
        for backup in self.backups.list().unwrap_or_default() {
            ids.extend(forgotten_ids(&Location::Sqlite(backup.path)).await.unwrap_or_default());
        }
        (ids, could_tell)
    }

    /// Gives the backup that the replaced database has become, unless that was empty.
    pub async fn finish(self, now: Time) -> Result<Option<Backup>> {
        let Replacement { backups, copy, _lock } = self;
        copy.seal().await.map_err(|error| not_replaced(backups, error))?;
        let kept = if backups.size() > 0 { Some(keep(backups, now).await?) } else { None };
        let target = lock::beside(&backups.database, "");
        remove_logs(&target).and_then(|()| copy.move_to(&target)).map_err(|error| not_replaced(backups, error))?;
        Ok(kept)
    }
}

/// It is copied byte for byte, since it may be damaged or from a newer version.
async fn keep(backups: &Backups, now: Time) -> Result<Backup> {
    let (database, partial) = (backups.location(), backups.make_room()?);
    if let Err(error) = fold_log(&database).await
        && stored_version(&database, true).await.is_ok()
    {
        return Err(not_replaced(backups, error));
    }
    copy_bytes(&backups.database, &partial.path()).map_err(|error| backups.failure(error))?;
    let kept = backups.add(partial, Occasion::Replaced, now)?;
    let log = lock::beside(&backups.database, "-wal");
    if log.exists() {
        copy_bytes(&log, &lock::beside(&kept.path, "-wal")).map_err(|error| backups.failure(error))?;
    }
    Ok(kept)
}

/// Unlike `fs::copy`, it leaves the copy private whatever the original's permissions.
fn copy_bytes(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = lock::create(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.sync_all()
}

fn not_replaced(backups: &Backups, cause: impl std::fmt::Display) -> Error {
    backups.location().refusal(format_args!("has not been replaced: {cause}"))
}
