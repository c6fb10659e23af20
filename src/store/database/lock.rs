//! The file that keeps a second process off a SQLite database, and remembers when that was last served.

use std::fs::{File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::session::Time;
use crate::store::{Error, Location, Result};

/// Creates the database's file if need be, readable by its owner alone since it holds the dice secrets, and locks a
/// file beside it.
pub fn acquire(database: &Path, location: &Location) -> Result<File> {
    let failed = |error| unwritable(location, error);
    // Closing any handle of a file drops the process's SQLite locks on it, so an existing one is not opened here.
    if !database.exists() {
        create(database).map_err(failed)?;
    }
    let file = create(&path(database)).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(location
            .refusal("is in use by another mahbousa process. Stop that one, or move to PostgreSQL to run several")),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

pub fn last_served(mut lock: &File) -> Option<Time> {
    let mut bytes = [0; 8];
    lock.rewind().and_then(|()| lock.read_exact(&mut bytes)).ok()?;
    Some(Time(i64::from_be_bytes(bytes)))
}

/// It is not synced, and may fail: a time that is behind raises no false alarm.
pub fn note_served(mut lock: &File, time: Time) {
    let _ = lock.rewind().and_then(|()| lock.write_all(&time.0.to_be_bytes()));
}

pub fn path(database: &Path) -> PathBuf {
    beside(database, ".lock")
}

/// Whether a process is serving the database, or restoring it.
pub fn is_held(database: &Path) -> bool {
    File::open(path(database)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The folder in which a restore prepares the database's replacement.
pub fn restoring(database: &Path) -> PathBuf {
    beside(database, ".restoring")
}

/// For a restore, which root may be running. The bot's user is whoever has the lock, else the database, else its folder.
pub fn acquire_for_its_user(database: &Path, location: &Location) -> Result<File> {
    let found = [path(database), database.into(), database.with_file_name("")].iter().find_map(|it| it.metadata().ok());
    let lock = acquire(database, location)?;
    if let Some(found) = found {
        [&path(database), database].into_iter().for_each(|file| own_like(file, &found));
    }
    Ok(lock)
}

/// Gives a file to the bot's user. Only root can, or needs to.
pub fn hand_over(file: &Path, database: &Path) {
    if let Ok(lock) = path(database).metadata() {
        own_like(file, &lock);
    }
}

#[cfg(unix)]
fn own_like(file: &Path, other: &Metadata) {
    use std::os::unix::fs::{MetadataExt, lchown};
    let _ = lchown(file, Some(other.uid()), Some(other.gid()));
}

#[cfg(not(unix))]
fn own_like(_: &Path, _: &Metadata) {}

/// Whether the bot could write the database, its log and its lock. It leaves nothing behind.
pub fn check_writable(database: &Path, location: &Location) -> Result<()> {
    let failed = |error| unwritable(location, error);
    for file in ["", "-wal", "-shm", ".lock"].map(|suffix| beside(database, suffix)) {
        if file.exists() {
            OpenOptions::new().write(true).open(file).map_err(failed)?;
        }
    }
    probe(database).map_err(failed)
}

/// Makes a file beside this one, and removes it.
pub fn probe(neighbour: &Path) -> io::Result<()> {
    let probe = beside(neighbour, &format!(".probe-{}", std::process::id()));
    create(&probe).and_then(|_| std::fs::remove_file(probe))
}

/// SQLite follows a symbolic link before it names its own files, and so do we.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
    name.push(suffix);
    name.into()
}

pub fn create(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.create(true).read(true).write(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}

fn unwritable(location: &Location, error: io::Error) -> Error {
    location.unusable(Error::Unwritable(error.to_string()))
}
