//! Where a database is.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use url::Url;

use crate::store::{Error, Result};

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
    /// `mode` is SQLite's: `ro` or `rw`.
    pub(in crate::store) fn url(&self, mode: &str) -> Result<String> {
        match self {
            Location::Postgres(url) => Ok(url.to_string()),
            Location::Sqlite(path) => Url::from_file_path(path)
                .map(|url| format!("sqlite://{}?mode={mode}", url.path()))
                .map_err(|()| self.refusal("does not have a full path")),
        }
    }

    /// Whether other processes may be using the same database.
    pub(in crate::store) fn is_shared(&self) -> bool {
        matches!(self, Location::Postgres(_))
    }

    pub(in crate::store) fn refusal(&self, why: impl fmt::Display) -> Error {
        Error::Refused(format!("the database {self} {why}"))
    }

    /// The refusal for a database that cannot be reached or written. Any other error is passed on.
    pub(in crate::store) fn unusable(&self, error: Error) -> Error {
        match error {
            Error::Unavailable(cause) => self.refusal(format_args!("cannot be opened: {cause}; check DATABASE_URL")),
            Error::Unwritable(cause) => self.refusal(format_args!("cannot be opened for writing: {cause}")),
            Error::Database(cause) => self.refusal(format_args!("cannot be opened for writing: {cause}")),
            other => other,
        }
    }

    /// The size of a SQLite file that has anything in it.
    pub(in crate::store) fn file_size(&self) -> Option<u64> {
        let Location::Sqlite(path) = self else { return None };
        path.metadata().ok().map(|file| file.len()).filter(|&size| size > 0)
    }
}
