//! The game-session store: a DashMap by chat ID over SQLite or PostgreSQL, with one set of queries for both.
//!
//! Every change is a list of [`Write`]s in one transaction. No query reads the clock.

mod cache;
mod chats;
mod copy;
mod error;
mod mail;
mod open;
mod players;
mod schema;
mod sessions;
mod standings;
mod upkeep;
mod write;

use std::fs::File;

use sqlx::{Any, AnyPool, Transaction};

pub use chats::{Chat, ChatSettings, Pace};
pub use copy::copy;
pub use error::{Error, Result};
pub use mail::{Item, Letter, Role, View, ViewKey};
pub use open::{Health, Location, inspect};
pub use players::Player;
pub use sessions::{Scope, Stored};
pub use standings::GameResult;
pub use write::Write;

type Tx = Transaction<'static, Any>;

pub struct Store {
    readers: AnyPool,
    /// On SQLite a single connection, since it takes one writer at a time anyway.
    writer: AnyPool,
    /// Whether other processes may be using the same database.
    shared: bool,
    cache: cache::Cache,
    /// Keeps a second process off a SQLite file.
    lock: Option<File>,
    #[cfg(test)]
    pub saboteur: Option<write::Saboteur>,
}

#[cfg(test)]
pub use write::Sabotage;

impl Store {
    pub fn is_shared(&self) -> bool {
        self.shared
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        // The system releases it at exit in any case.
        let _ = self.lock.as_ref().map(File::unlock);
    }

    async fn begin(&self) -> Result<Tx> {
        Ok(self.writer.begin_with(if self.shared { "BEGIN" } else { "BEGIN IMMEDIATE" }).await?)
    }

    #[cfg(test)]
    pub fn pool(&self) -> &AnyPool {
        &self.writer
    }
}
