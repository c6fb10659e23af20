//! Wiping what `/forget` erased from a SQLite file's bytes.
//!
//! `secure_delete` is not enough: moving rows between pages leaves old copies in their unused parts, and the log keeps
//! whole pages. So the file is written anew and the log emptied.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pool::{Connection, Database};
use super::schema::WHOLE_TABLE_LIMIT;
use crate::store::Result;
use crate::sync::locked;

/// Nothing can be saved during a wipe. One that takes longer than this makes the next wait.
const UNNOTICED: Duration = Duration::from_millis(500);
/// By this many times as long, so that no one can stall a large bot by being forgotten again and again.
const REST: u32 = 1_000;
const AFTER_FAILURE: Duration = Duration::from_mins(1);

pub struct Wiping {
    state: Mutex<State>,
    /// Held by a wipe, and by whatever keeps one from starting.
    turn: tokio::sync::Mutex<()>,
}

struct State {
    may_be_due: bool,
    not_before: Instant,
}

impl Wiping {
    /// One that was due at the last stop is found by the first look.
    pub fn new(database: &Database) -> Wiping {
        let state = State { may_be_due: !database.shared, not_before: Instant::now() };
        Wiping { state: Mutex::new(state), turn: Default::default() }
    }

    /// A wipe would wait for a long read to end, and all of play with it.
    pub async fn hold_off(&self) -> impl Sized {
        self.turn.lock().await
    }

    /// Joins the transaction that forgets someone, so that no crash can leave their name behind.
    pub async fn request(&self, connection: &mut Connection) -> Result<()> {
        locked(&self.state).may_be_due = true;
        connection.run("INSERT INTO meta (name, value) VALUES ('wipe', 1) ON CONFLICT DO NOTHING").await
    }

    pub async fn run_if_due(&self, database: &Database) {
        let turn = self.turn.try_lock();
        if turn.is_err() || !locked(&self.state).is_due() {
            return;
        }
        // SQLite has one writer, so holding it keeps every request either before this or after.
        let Ok(mut connection) = database.writer().await else { return };
        let began = Instant::now();
        let wiped = wipe(&mut connection).await;
        let wiped =
            wiped.inspect_err(|error| tracing::warn!(%error, "a forgotten name is still in the database's file"));
        let is_done = wiped.unwrap_or(false);
        let rest = began.elapsed().saturating_sub(UNNOTICED) * REST;
        let not_before = Instant::now() + if is_done { rest } else { rest.max(AFTER_FAILURE) };
        *locked(&self.state) = State { may_be_due: !is_done, not_before };
    }
}

impl State {
    fn is_due(&self) -> bool {
        self.may_be_due && self.not_before <= Instant::now()
    }
}

/// False if a reader, such as `copy-db`, is still using the log.
async fn wipe(connection: &mut Connection) -> Result<bool> {
    if connection.rows::<(i64,)>(sqlx::query("SELECT value FROM meta WHERE name = 'wipe'")).await?.is_empty() {
        return Ok(true);
    }
    connection.allow(WHOLE_TABLE_LIMIT);
    connection.run("VACUUM").await?;
    let checkpoint = connection.rows::<(i64, i64, i64)>(sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)")).await?;
    if !matches!(checkpoint[..], [(0, ..)]) {
        return Ok(false);
    }
    connection.run("DELETE FROM meta WHERE name = 'wipe'").await.map(|()| true)
}
