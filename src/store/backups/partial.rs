//! A database file that is still being written. It has a folder to itself, and gets its real name only once it is whole
//! and on the disk, so a crash or a full disk leaves nothing that looks like a database and is not.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::store::database::inspect::stored_version;
use crate::store::database::pool::Database;
use crate::store::database::schema::WHOLE_TABLE_LIMIT;
use crate::store::database::{lock, restore};
use crate::store::{Error, Location, Result};

/// Dropping it removes whatever has not been moved.
pub struct Partial {
    folder: PathBuf,
}

impl Partial {
    /// It takes the place of one that a crash has left there.
    pub fn new(folder: PathBuf) -> io::Result<Partial> {
        let _ = fs::remove_dir_all(&folder);
        create_private_folder(&folder)?;
        let partial = Partial { folder };
        lock::create(&partial.path())?;
        Ok(partial)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join("partial.db")
    }

    pub fn location(&self) -> Location {
        Location::Sqlite(self.path())
    }

    /// Copies one moment of the source. Others may go on writing to that.
    pub async fn fill_from(&self, source: &Location) -> Result<()> {
        let database = Database::new(source, false)?;
        let copying = async {
            let mut connection = database.reader().await?;
            connection.allow(WHOLE_TABLE_LIMIT);
            // It would forbid writing the copy too. The source stays opened read-only.
            connection.run("PRAGMA query_only = OFF").await?;
            connection.execute(sqlx::query("VACUUM INTO $1").bind(self.path().display().to_string())).await
        };
        let copied = copying.await;
        database.close().await;
        copied.map(drop)
    }

    /// Makes it a single file that is known as a backup, and reads every page of that.
    pub async fn seal(&self) -> Result<()> {
        let database = Database::new(&self.location(), true)?;
        let marked = async { restore::mark_as_backup(&mut database.writer().await?).await }.await;
        database.close().await;
        marked?;
        fold_log(&self.location()).await?;
        stored_version(&self.location(), true).await.map(drop)
    }

    pub fn move_to(self, target: &Path) -> io::Result<()> {
        File::options().write(true).open(self.path())?.sync_all()?;
        fs::rename(self.path(), target)?;
        // Only on Unix can a folder be opened, and does it need to be.
        target.parent().filter(|_| cfg!(unix)).map_or(Ok(()), |folder| File::open(folder)?.sync_all())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Moves all of SQLite's log into the file itself, and removes it. It fails while any other program has the file open.
pub async fn fold_log(location: &Location) -> Result<()> {
    let database = Database::new(location, true)?;
    let folding = async { database.writer().await?.rows(sqlx::query("PRAGMA journal_mode = DELETE")).await };
    let mode: Result<Vec<(String,)>> = folding.await;
    database.close().await;
    match &mode?[..] {
        [(mode,)] if mode == "delete" => Ok(()),
        _ => Err(Error::Unwritable("its log cannot be folded into it".into())),
    }
}

fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
