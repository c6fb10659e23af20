//! Versioned migrations. A released one is never edited: a change is a new file at the end of the list.

use std::fmt::Display;
use std::time::Duration;

use super::pool::{Connection, Database};
use crate::store::{Error, Location, Result};

/// Each with the tables that it adds.
const MIGRATIONS: &[(&str, &[&str])] = &[
    (
        include_str!("../migrations/0001_start.sql"),
        &["meta", "chats", "players", "sessions", "views", "outbox", "inputs", "results", "ratings"],
    ),
    (include_str!("../migrations/0002_subjects_and_revisions.sql"), &["uptime"]),
    (include_str!("../migrations/0003_links.sql"), &["links"]),
    (include_str!("../migrations/0004_membership.sql"), &["departures"]),
    (include_str!("../migrations/0005_tournaments.sql"), &["tournaments"]),
    (
        include_str!("../migrations/0006_coach.sql"),
        &["exercises", "learners", "reviews", "mistakes", "dailies", "daily_entries"],
    ),
    (include_str!("../migrations/0007_clubs.sql"), &["servers", "seasons", "podiums"]),
    (include_str!("../migrations/0008_fair_results.sql"), &["processes", "waits"]),
    (include_str!("../migrations/0009_earlier_games.sql"), &["earlier_games"]),
    (include_str!("../migrations/0010_private_calls.sql"), &[]),
    (include_str!("../migrations/0011_inline.sql"), &["dice_keys"]),
    (include_str!("../migrations/0012_bans.sql"), &[]),
];
pub const VERSION: usize = MIGRATIONS.len();
/// For work that reads or rewrites a whole table.
pub const WHOLE_TABLE_LIMIT: Duration = Duration::from_hours(1);

pub fn tables(version: usize) -> impl Iterator<Item = &'static str> {
    MIGRATIONS[..version].iter().flat_map(|(_, tables)| tables.iter().copied())
}

/// The schema's version, 0 for an empty database, or why it must be left alone.
pub async fn check(connection: &mut Connection, location: &Location) -> Result<usize> {
    let listing = if location.is_shared() {
        "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
    } else {
        "SELECT name FROM sqlite_master WHERE type = 'table'"
    };
    let found: Vec<(String,)> = connection.rows(sqlx::query(listing)).await.map_err(|e| unreadable(location, e))?;
    let exists = |table: &str| found.iter().any(|(name,)| name == table);
    if !exists("meta") {
        // A PostgreSQL database may be shared with other programs, as long as no name collides.
        let foreign = if location.is_shared() { tables(VERSION).any(exists) } else { !found.is_empty() };
        return if foreign { Err(location.refusal("belongs to another program. It is untouched")) } else { Ok(0) };
    }
    let stored = connection.rows::<(i64,)>(sqlx::query("SELECT value FROM meta WHERE name = 'version'")).await;
    let version = match stored.map_err(|error| unreadable(location, error))?[..] {
        [(version @ 1..,)] => version as usize,
        _ => return Err(damaged(location, "it has no schema version")),
    };
    if version > VERSION {
        return Err(location.refusal(format_args!(
            "was written by a newer version of mahbousa (schema {version}; this one knows up to {VERSION}). \
             It is untouched; upgrade the program"
        )));
    }
    match tables(version).find(|table| !exists(table)) {
        Some(lost) => Err(damaged(location, format_args!("the table {lost} is missing"))),
        None => Ok(version),
    }
}

/// Reads the whole of a SQLite file.
pub async fn check_every_page(connection: &mut Connection, location: &Location) -> Result<()> {
    connection.allow(WHOLE_TABLE_LIMIT);
    let verdict = connection.rows::<(String,)>(sqlx::query("PRAGMA quick_check(1)")).await;
    match verdict.map_err(|error| unreadable(location, error))?.first() {
        Some((fault,)) if fault != "ok" => Err(damaged(location, fault.replace('\n', " "))),
        _ => Ok(()),
    }
}

/// Begins a transaction in which the schema may change, and says which version it has.
pub async fn begin_upgrade(database: &Database, location: &Location) -> Result<(Connection, usize)> {
    let mut connection = database.begin().await?;
    connection.allow(WHOLE_TABLE_LIMIT);
    if database.shared {
        connection.run("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0").await?;
        // Processes that start together take turns. The number is "mahbousa" in ASCII.
        connection.run("DO $$ BEGIN PERFORM pg_advisory_xact_lock(7881695594861130593); END $$").await?;
    }
    let version = check(&mut connection, location).await?;
    Ok((connection, version))
}

pub async fn upgrade(connection: &mut Connection, from: usize, to: usize) -> Result<()> {
    for (migration, _) in &MIGRATIONS[from..to] {
        connection.run(migration).await?;
    }
    connection.execute(sqlx::query("UPDATE meta SET value = $1 WHERE name = 'version'").bind(to as i64)).await.map(drop)
}

/// Only a SQLite file can be damaged in a way that we would see. A server's errors are about reaching it.
fn unreadable(location: &Location, error: Error) -> Error {
    match error {
        Error::Database(cause) if location.is_shared() => location.refusal(format_args!("cannot be read: {cause}")),
        Error::Database(cause) => damaged(location, cause),
        other => location.unusable(other),
    }
}

fn damaged(location: &Location, cause: impl Display) -> Error {
    location.refusal(format_args!("is damaged or is not a database ({cause}). It is untouched; restore a backup"))
}
