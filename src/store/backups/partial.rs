//! A database file that is still being written. It has a folder to itself, and gets its real name only once it is whole
//! and on the disk, so a crash or a full disk leaves nothing that looks like a database and is not.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::store::database::inspect::stored_version;
use crate::store::database::pool::Database;
use crate::store::database::{lock, restore};
use crate::store::{Error, Location, Result};

/// Of SQLite's program. They copy about a thousand rows.
const STEPS_A_PIECE: i32 = 5_000;
/// SQLite's code for a statement that was told to stop.
const INTERRUPTED: &str = "9";

/// Dropping it removes whatever has not been moved.
pub struct Partial {
    folder: PathBuf,
}

impl Partial {
    /// It takes the place of one that a crash has left there, and belongs to the user of the `database`.
    pub fn new(folder: PathBuf, database: &Path) -> io::Result<Partial> {
        let _ = fs::remove_dir_all(&folder);
        let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        create_private_folder(&folder)?;
        missing.into_iter().for_each(|folder| lock::hand_over(folder, database));
        let partial = Partial { folder };
        lock::create(&partial.path())?;
        lock::hand_over(&partial.path(), database);
        Ok(partial)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join("partial.db")
    }

    pub fn location(&self) -> Location {
        Location::Sqlite(self.path())
    }

    /// Copies one moment of the source, which others may go on writing to. After each piece it asks if there is room for more.
    pub async fn fill_from(&self, source: &Path, has_room: impl Fn() -> bool + Send + 'static) -> Result<()> {
        let copy = lock::create(&self.path()).map_err(sqlx::Error::Io)?;
        let mut connection = SqliteConnectOptions::new().filename(source).read_only(true).connect().await?;
        // One sync of the whole copy would hold up every commit on that disk until it ended.
        connection
            .lock_handle()
            .await?
            .set_progress_handler(STEPS_A_PIECE, move || copy.sync_data().is_ok() && has_room());
        let copied = sqlx::query("VACUUM INTO $1").bind(self.path().to_string_lossy()).execute(&mut connection).await;
        connection.close().await?;
        match copied {
            Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(INTERRUPTED) => {
                Err(Error::Refused("the disk filled up, or failed, meanwhile".into()))
            }
            copied => Ok(copied.map(drop)?),
        }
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
