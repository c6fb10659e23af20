//! Versioned migrations. A released one is never edited: a change is a new file at the end of the list.

use sqlx::{AnyConnection, Executor};

use super::{Location, Result, Store};

const MIGRATIONS: [&str; 1] = [include_str!("migrations/0001_start.sql")];
pub(super) const VERSION: i64 = MIGRATIONS.len() as i64;
pub(super) const TABLES: [&str; 9] =
    ["meta", "chats", "players", "sessions", "views", "outbox", "inputs", "results", "ratings"];

/// The schema's version, 0 for an empty database, or why it must be left alone.
pub(super) async fn check(connection: &mut AnyConnection, location: &Location, every_page: bool) -> Result<i64> {
    let sqlite = matches!(location, Location::Sqlite(_));
    let damaged = |cause: &dyn std::fmt::Display| {
        location.refusal(format_args!("is damaged or is not a database ({cause}). It is untouched; restore a backup"))
    };
    let listing = if sqlite {
        "SELECT name FROM sqlite_master WHERE type = 'table'"
    } else {
        "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
    };
    let tables: Vec<String> = sqlx::query_scalar(listing).fetch_all(&mut *connection).await.map_err(|e| damaged(&e))?;
    if !tables.iter().any(|table| table == "meta") {
        // A PostgreSQL database may be shared with other programs, as long as no name collides.
        let foreign = tables.iter().any(|table| sqlite || TABLES.contains(&table.as_str()));
        return if foreign { Err(location.refusal("belongs to another program. It is untouched")) } else { Ok(0) };
    }
    let version = sqlx::query_scalar("SELECT value FROM meta WHERE name = 'version'").fetch_one(&mut *connection).await;
    let version: i64 = version.map_err(|error| damaged(&error))?;
    if version > VERSION {
        return Err(location.refusal(format_args!(
            "was written by a newer version of mahbousa (schema {version}; this one knows up to {VERSION}). \
             It is untouched; upgrade the program"
        )));
    }
    if version < 1 {
        return Err(damaged(&"it has no schema version"));
    }
    if let Some(lost) = TABLES.iter().find(|&&ours| version == VERSION && !tables.iter().any(|table| table == ours)) {
        return Err(damaged(&format_args!("the table {lost} is missing")));
    }
    if sqlite && every_page {
        let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(connection).await;
        match verdict.map_err(|error| damaged(&error))?.as_str() {
            "ok" => {}
            fault => return Err(damaged(&fault.replace('\n', " "))),
        }
    }
    Ok(version)
}

impl Store {
    /// Applies the missing migrations in one transaction, and says whether the database was empty.
    pub(super) async fn migrate(&self, location: &Location) -> Result<bool> {
        let mut tx = self.begin().await?;
        if self.shared {
            // Processes that start together take turns. The number is "mahbousa" in ASCII.
            tx.execute("DO $$ BEGIN PERFORM pg_advisory_xact_lock(7881695594861130593); END $$").await?;
        }
        let version = check(&mut tx, location, false).await?;
        for migration in MIGRATIONS.into_iter().skip(version as usize) {
            tx.execute(migration).await?;
        }
        sqlx::query("UPDATE meta SET value = $1 WHERE name = 'version'").bind(VERSION).execute(&mut *tx).await?;
        tx.commit().await?;
        Ok(version == 0)
    }
}
