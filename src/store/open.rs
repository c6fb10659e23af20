//! Finding a database, refusing one that should not be touched, and connecting.

use std::fmt;
use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};
use url::Url;

use super::{Error, Result, Store, schema};

/// A file up to this size is checked page by page at start-up. `doctor` checks any size.
const CHECKED_AT_START: u64 = 64 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Url),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Location, &'static str> {
        if text.starts_with("postgres://") || text.starts_with("postgresql://") {
            return Url::parse(text).map(Location::Postgres).map_err(|_| "is not a valid postgres:// address");
        }
        let path = text.strip_prefix("sqlite://").or_else(|| text.strip_prefix("sqlite:"));
        match path.map(|path| path.split_once('?').map_or(path, |(path, _)| path)) {
            None => Err("must start with sqlite:// or postgres://"),
            Some("" | ":memory:") => Err("must name a file, such as sqlite://mahbousa.db"),
            Some(path) => {
                std::path::absolute(path).map(Location::Sqlite).map_err(|_| "has a path that cannot be resolved")
            }
        }
    }
}

/// Never shows a password.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Location::Sqlite(path) => path.display().fmt(f),
            Location::Postgres(url) => {
                write!(f, "postgres://{}:{}{}", url.host_str().unwrap_or(""), url.port().unwrap_or(5432), url.path())
            }
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Location {
    fn url(&self, mode: &str) -> Result<String> {
        sqlx::any::install_default_drivers();
        match self {
            Location::Postgres(url) => Ok(url.to_string()),
            Location::Sqlite(path) => Url::from_file_path(path)
                .map(|url| format!("sqlite://{}?mode={mode}", url.path()))
                .map_err(|()| self.refusal("does not have a full path")),
        }
    }

    pub(super) fn refusal(&self, why: impl fmt::Display) -> Error {
        Error::Refused(format!("the database {self} {why}"))
    }

    /// A connection that changes nothing, for use beside a running bot.
    pub(super) async fn reader(&self) -> Result<AnyConnection> {
        let connecting = tokio::time::timeout(PATIENCE, AnyConnection::connect(&self.url("ro")?)).await;
        let connected = connecting.map_err(|_| self.refusal("does not answer; check DATABASE_URL"))?;
        connected.map_err(|error| self.refusal(format_args!("cannot be opened: {error}; check DATABASE_URL")))
    }

    /// The size of a SQLite file that has anything in it.
    fn file_size(&self) -> Option<u64> {
        let Location::Sqlite(path) = self else { return None };
        path.metadata().ok().map(|file| file.len()).filter(|&size| size > 0)
    }
}

/// What a look at a database found.
#[derive(Debug, PartialEq, Eq)]
pub enum Health {
    /// There is nothing in it yet.
    New,
    Sound {
        version: i64,
        sessions: i64,
    },
}

/// Checks a whole database without changing it.
pub async fn inspect(location: &Location) -> Result<Health> {
    if let (Location::Sqlite(path), None) = (location, location.file_size()) {
        let has_folder = path.parent().is_some_and(Path::is_dir);
        return if has_folder { Ok(Health::New) } else { Err(location.refusal("is in a folder that does not exist")) };
    }
    let mut connection = location.reader().await?;
    let health = match schema::check(&mut connection, location, true).await? {
        0 => Health::New,
        version => {
            let sessions = sqlx::query_scalar("SELECT COUNT(*) FROM sessions").fetch_one(&mut connection).await?;
            Health::Sound { version, sessions }
        }
    };
    connection.close().await?;
    Ok(health)
}

impl Store {
    /// Opens the database, creating or upgrading it as needed. The flag says whether it is new.
    pub async fn open(location: &Location) -> Result<(Store, bool)> {
        let lock = match location {
            Location::Sqlite(path) => Some(lock(path, location)?),
            Location::Postgres(_) => None,
        };
        // Look before anything is written, even the switch to WAL, so that a refused file stays as it was.
        let (shared, size) = (lock.is_none(), location.file_size());
        if shared || size.is_some() {
            let mut connection = location.reader().await?;
            schema::check(&mut connection, location, size.is_some_and(|size| size <= CHECKED_AT_START)).await?;
            connection.close().await?;
        }
        let failed = |error| location.refusal(format_args!("cannot be opened for writing: {error}"));
        let url = location.url("rw")?;
        let (writer, readers) = if shared {
            let pool =
                pool(&url, 10, "SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s'", true);
            pool.await.map(|pool| (pool.clone(), pool)).map_err(failed)?
        } else {
            // `secure_delete` overwrites a forgotten name instead of leaving it in a free page.
            let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; \
                         PRAGMA journal_size_limit = 16777216";
            let writer = pool(&url, 1, setup, false).await.map_err(failed)?;
            (writer, pool(&url, 3, "PRAGMA query_only = ON", false).await.map_err(failed)?)
        };
        let store = Store {
            readers,
            writer,
            shared,
            cache: super::cache::Cache::default(),
            lock,
            #[cfg(test)]
            saboteur: None,
        };
        let new = store.migrate(location).await?;
        Ok((store, new))
    }
}

async fn pool(url: &str, size: u32, setup: &'static str, remote: bool) -> sqlx::Result<AnyPool> {
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(if remote { PATIENCE } else { 6 * PATIENCE })
        .test_before_acquire(remote)
        .idle_timeout(None)
        .max_lifetime(None)
        .after_connect(move |connection, _| Box::pin(async move { connection.execute(setup).await.map(drop) }))
        .connect(url)
        .await
}

/// Creates the file if need be, readable by its owner alone since it holds the dice secrets, and locks a file beside it.
fn lock(path: &Path, location: &Location) -> Result<File> {
    let failed = |error: std::io::Error| location.refusal(format_args!("cannot be opened for writing: {error}"));
    let mut options = OpenOptions::new();
    options.create(true).write(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Closing any handle of a file drops the process's SQLite locks on it, so an existing one is not opened here.
    if !path.exists() {
        options.open(path).map_err(failed)?;
    }
    let mut beside = path.canonicalize().map_err(failed)?.into_os_string();
    beside.push(".lock");
    let file = options.open(beside).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(location
            .refusal("is in use by another mahbousa process. Stop that one, or move to PostgreSQL to run several")),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}
