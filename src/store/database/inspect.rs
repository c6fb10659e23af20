//! Looking at a database without changing it, so also beside a running bot.

use std::path::Path;

use super::lock;
use super::pool::Database;
use super::schema::{self, VERSION};
use crate::session::Time;
use crate::store::pending::uptime::PROCESS_LASTS;
use crate::store::{Location, Result};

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

/// Checks a whole database, and that the bot could write to it.
pub async fn inspect(location: &Location) -> Result<Health> {
    if let Location::Sqlite(path) = location {
        if !path.parent().is_some_and(Path::is_dir) {
            return Err(location.refusal("is in a folder that does not exist"));
        }
        lock::check_writable(path, location)?;
    }
    let version = stored_version(location, true).await?;
    let database = Database::new(location, false)?;
    let health = health(&database, version).await;
    database.close().await;
    health.map_err(|error| location.unusable(error))
}

/// The schema's version, or 0 if there is nothing yet. `every_page` has a SQLite file read whole.
pub async fn stored_version(location: &Location, every_page: bool) -> Result<usize> {
    if !location.is_shared() && location.file_size().is_none() {
        return Ok(0);
    }
    let database = Database::new(location, false)?;
    let checking = async {
        let mut connection = database.reader().await.map_err(|error| location.unusable(error))?;
        let version = schema::check(&mut connection, location).await?;
        if every_page && !database.shared {
            schema::check_every_page(&mut connection, location).await?;
        }
        Ok(version)
    };
    let version = checking.await;
    database.close().await;
    version
}

/// Whether a bot is running on the database.
pub async fn is_served(location: &Location, now: Time) -> bool {
    match location {
        Location::Sqlite(path) => lock::is_held(path),
        Location::Postgres(_) => last_beat(location).await.is_ok_and(|(_, alive)| now.since(alive) < PROCESS_LASTS),
    }
}

/// The schema's version, and when the database was last served.
pub async fn last_beat(location: &Location) -> Result<(i64, Time)> {
    let values = numbers(location, "SELECT value FROM meta WHERE name IN ('alive', 'version') ORDER BY name").await?;
    let [alive, version] = values[..] else { return Err(location.refusal("has no schema version")) };
    Ok((version, Time(alive)))
}

/// Our ids of the players and private chats that have been forgotten. It reads any version.
pub async fn forgotten_ids(location: &Location) -> Result<Vec<i64>> {
    numbers(location, "SELECT id FROM players WHERE external IS NULL UNION SELECT id FROM chats WHERE external IS NULL")
        .await
}

async fn numbers(location: &Location, query: &'static str) -> Result<Vec<i64>> {
    let database = Database::new(location, false)?;
    let rows = database.rows::<(i64,)>(sqlx::query(query)).await;
    database.close().await;
    Ok(rows?.into_iter().map(|(number,)| number).collect())
}

async fn health(database: &Database, version: usize) -> Result<Health> {
    if database.shared {
        try_writing(database, version).await?;
    }
    if version == 0 {
        return Ok(Health::New);
    }
    let sessions = database.number(sqlx::query("SELECT COUNT(*) FROM sessions")).await?;
    Ok(Health::Sound { version: version as i64, sessions })
}

/// Does what start-up needs the right to do, and rolls it back.
async fn try_writing(database: &Database, version: usize) -> Result<()> {
    let mut connection = database.begin().await?;
    if version < VERSION {
        connection.execute(sqlx::query("CREATE TABLE mahbousa_probe (id BIGINT)")).await?;
    }
    if version > 0 {
        connection.execute(sqlx::query("UPDATE meta SET value = value WHERE name = 'version'")).await?;
    }
    connection.run("ROLLBACK").await
}
