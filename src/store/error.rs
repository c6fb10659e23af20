use crate::session::SessionId;

pub type Result<T> = std::result::Result<T, Error>;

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
    #[error("the database failed: {0}")]
    Database(sqlx::Error),
    /// The database cannot be used at all. The text says why and what to do.
    #[error("{0}")]
    Refused(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        // PostgreSQL's serialisation failure and deadlock.
        if matches!(code(&error).as_deref(), Some("40001" | "40P01")) {
            Error::Conflict
        } else {
            Error::Database(error)
        }
    }
}

impl Error {
    /// Whether the server is restarting or out of reach, so that a short wait may be all it takes.
    pub fn is_passing(&self) -> bool {
        match self {
            Error::Database(sqlx::Error::Io(_) | sqlx::Error::Protocol(_) | sqlx::Error::PoolTimedOut) => true,
            Error::Database(error) => code(error).is_some_and(|code| code.starts_with("57P") || code.starts_with("08")),
            _ => false,
        }
    }
}

fn code(error: &sqlx::Error) -> Option<String> {
    Some(error.as_database_error()?.code()?.into_owned())
}
