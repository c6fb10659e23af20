use std::time::Duration;

use backon::{ConstantBuilder, Retryable};

use crate::session::SessionId;

pub type Result<T> = std::result::Result<T, Error>;

const MOST_CONFLICTS: usize = 20;
const BEHIND_A_POOLER: &str = "it is behind a connection pooler that does not keep a client's prepared statements. Set the \
    pooler's pool_mode to session, or point DATABASE_URL at the server itself";

/// Sorted by what heals them.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Someone else wrote first. Reading again and redoing the work will help.
    #[error("a row was changed by another writer")]
    Conflict,
    #[error("this input has already been handled")]
    Duplicate,
    /// The parser's own message is left out, since it can quote the session's secret.
    #[error("session {} cannot be read", .0.0)]
    Unreadable(SessionId),
    /// The server is restarting, silent or out of reach. The same work may succeed later.
    #[error("the database is out of reach: {0}")]
    Unavailable(String),
    /// The disk is full or read-only. Reading still works.
    #[error("the database cannot be written: {0}")]
    Unwritable(String),
    /// This very statement fails, and would again.
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
    /// The database cannot be used at all. The text says why and what to do.
    #[error("{0}")]
    Refused(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        let Some(reply) = error.as_database_error() else {
            return match error {
                sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_) | sqlx::Error::WorkerCrashed => {
                    Error::Unavailable(error.to_string())
                }
                _ => Error::Database(error),
            };
        };
        let code = reply.code().unwrap_or_default().into_owned();
        if reply.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
            from_sqlite(&code, error)
        } else {
            from_postgres(&code, error)
        }
    }
}

fn from_sqlite(code: &str, error: sqlx::Error) -> Error {
    // The low byte of an extended result code is its primary one.
    match code.parse::<u32>().map(|code| code & 0xff) {
        // BUSY, NOMEM and CANTOPEN.
        Ok(5 | 7 | 14) => Error::Unavailable(error.to_string()),
        // READONLY, IOERR and FULL.
        Ok(8 | 10 | 13) => Error::Unwritable(error.to_string()),
        _ => Error::Database(error),
    }
}

fn from_postgres(code: &str, error: sqlx::Error) -> Error {
    match (code, code.get(..2)) {
        // A serialisation failure and a deadlock.
        ("40001" | "40P01", _) => Error::Conflict,
        // A prepared statement that another client made, or that went with another connection.
        ("42P05" | "26000", _) => Error::Unavailable(BEHIND_A_POOLER.into()),
        // A lost connection, a server that has become a standby, and a shutdown or time-out.
        (_, Some("08" | "25" | "57")) => Error::Unavailable(error.to_string()),
        // No room, and an I/O error.
        (_, Some("53" | "58")) => Error::Unwritable(error.to_string()),
        _ => Error::Database(error),
    }
}

pub trait MaybeConflict {
    fn is_conflict(&self) -> bool;
}

impl MaybeConflict for Error {
    fn is_conflict(&self) -> bool {
        matches!(self, Error::Conflict)
    }
}

/// Starts the work afresh each time that it loses a race, or finds that the cache was behind.
pub async fn retry_conflicts<T, E, Work>(work: impl FnMut() -> Work) -> std::result::Result<T, E>
where
    E: MaybeConflict,
    Work: Future<Output = std::result::Result<T, E>>,
{
    let at_once = ConstantBuilder::new().with_delay(Duration::ZERO).with_max_times(MOST_CONFLICTS);
    work.retry(at_once).when(E::is_conflict).await
}
