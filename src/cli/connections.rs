//! Which HTTP connections may stay open. When there is no room for a new one, the longest idle is closed.
//!
//! A connection is idle until a whole request has arrived on it, and again once that is answered. So one that is
//! silent, slow or merely kept alive can never take a place from one that has something to say.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

const MOST_OPEN: u64 = 16_384;
/// Each may hold most of a body in memory.
const MOST_IDLE: usize = 1_024;
/// For the database and the calls to the platforms.
const OTHER_FILES: u64 = 2_048;
/// In a burst of connections, those already accepted get this long to be read.
const LEAST_IDLE_TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct Limits {
    pub open: usize,
    pub idle: usize,
    /// WebSockets, which have no end in sight. They are fewer than `open`, so that other requests always have room.
    pub sockets: usize,
}

impl Limits {
    /// Raises the process's limit on open files, often a mere 1,024, and fits the limits to what it gets.
    pub fn raise() -> Limits {
        let files = rlimit::increase_nofile_limit(MOST_OPEN + OTHER_FILES).unwrap_or(1_024);
        let open = (files - OTHER_FILES.min(files / 2)).min(MOST_OPEN) as usize;
        let limits = Limits { open, idle: MOST_IDLE, sockets: open - open / 4 };
        if open < MOST_OPEN as usize {
            tracing::info!(files, sockets = limits.sockets, "the limit on open files allows only {open} connections");
        }
        limits
    }
}

/// Since when a connection is idle, and its number, which tells it from another of that instant.
type IdleKey = (Instant, u64);

#[derive(Default)]
struct Table {
    idle: BTreeMap<IdleKey, CancellationToken>,
    busy: usize,
    admitted: u64,
}

pub struct Connections {
    limits: Limits,
    table: Mutex<Table>,
    sockets: Arc<Semaphore>,
}

impl Connections {
    pub fn new(limits: Limits) -> Arc<Connections> {
        Arc::new(Connections { limits, table: Mutex::default(), sockets: Arc::new(Semaphore::new(limits.sockets)) })
    }

    /// Waits only while every connection is busy or has just arrived.
    pub async fn admit(self: &Arc<Self>) -> Arc<Connection> {
        // Lets the tasks of evicted connections close their sockets before more are opened.
        tokio::task::yield_now().await;
        while !self.make_room() {
            sleep(Duration::from_millis(10)).await;
        }
        let mut table = locked(&self.table);
        table.admitted += 1;
        let (key, eviction) = ((Instant::now(), table.admitted), CancellationToken::new());
        table.idle.insert(key, eviction.clone());
        Arc::new(Connection { all: self.clone(), key: Mutex::new(key), eviction })
    }

    fn make_room(&self) -> bool {
        let mut table = locked(&self.table);
        while table.idle.len() >= self.limits.idle || table.idle.len() + table.busy >= self.limits.open {
            match table.idle.first_entry() {
                Some(longest) if longest.key().0.elapsed() >= LEAST_IDLE_TIME => longest.remove().cancel(),
                _ => return false,
            }
        }
        true
    }
}

pub struct Connection {
    all: Arc<Connections>,
    key: Mutex<IdleKey>,
    eviction: CancellationToken,
}

impl Connection {
    /// Ends when the connection must be closed to make room.
    pub async fn evicted(&self) {
        self.eviction.cancelled().await;
    }

    /// `None` if it has just been evicted.
    pub fn begin_request(self: Arc<Self>) -> Option<Busy> {
        let mut table = locked(&self.all.table);
        table.idle.remove(&locked(&self.key))?;
        table.busy += 1;
        Some(Busy { connection: self.clone(), _socket: None })
    }

    fn end_request(&self) {
        let (mut table, mut key) = (locked(&self.all.table), locked(&self.key));
        key.0 = Instant::now();
        table.busy -= 1;
        table.idle.insert(*key, self.eviction.clone());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.table).idle.remove(&locked(&self.key));
    }
}

/// Keeps its connection from being evicted.
pub struct Busy {
    connection: Arc<Connection>,
    _socket: Option<OwnedSemaphorePermit>,
}

impl Busy {
    /// Takes one of the places for sockets, if any is free, and says how many there are in all.
    pub fn take_socket_place(&mut self) -> Option<usize> {
        self._socket = Some(self.connection.all.sockets.clone().try_acquire_owned().ok()?);
        Some(self.connection.all.limits.sockets)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.connection.end_request();
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
