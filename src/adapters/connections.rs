//! Which HTTP connections may stay open. When there is no room for a new one, the longest idle is closed.
//!
//! A connection is idle until a whole request has arrived on it, and again once that is answered. A page's socket is
//! idle until its proof has arrived. So one that is silent, slow or merely kept alive can never take a place from one
//! that has something to say.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::sync::locked;

const MOST_OPEN: u64 = 16_384;
/// Each may hold a request's headers in memory.
const MOST_IDLE: usize = 1_024;
/// For the database, the calls to the platforms and the metrics.
const OTHER_FILES: u64 = 2_048;
/// However many are waiting, a connection gets this long to speak, which is a slow phone's round trip.
const LEAST_IDLE_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub open: usize,
    pub idle: usize,
}

impl Limits {
    /// Raises the process's limit on open files, often a mere 1,024, and fits the limits to what it gets.
    pub fn raise() -> Limits {
        let files = rlimit::increase_nofile_limit(MOST_OPEN + OTHER_FILES).unwrap_or(1_024);
        let open = (files - OTHER_FILES.min(files / 2)).min(MOST_OPEN) as usize;
        let limits = Limits { open, idle: MOST_IDLE };
        if open < MOST_OPEN as usize {
            tracing::info!(files, pages = limits.pages(), "the limit on open files allows only {open} connections");
        }
        limits
    }

    pub const fn at_most(open: usize) -> Limits {
        Limits { open, idle: open }
    }

    /// Pages have no end in sight, so they leave room for other requests.
    pub fn pages(self) -> usize {
        self.open - self.open / 4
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

impl Table {
    fn is_full(&self, limits: Limits) -> bool {
        self.idle.len() >= limits.idle || self.idle.len() + self.busy >= limits.open
    }
}

pub struct Connections {
    limits: Limits,
    table: Mutex<Table>,
    /// Admits in order of arrival.
    queue: tokio::sync::Mutex<()>,
}

impl Connections {
    pub fn new(limits: Limits) -> Arc<Connections> {
        Arc::new(Connections { limits, table: Mutex::default(), queue: tokio::sync::Mutex::default() })
    }

    /// Waits only while every connection is busy or has just arrived.
    pub async fn admit(self: &Arc<Self>) -> Arc<Connection> {
        let _first = self.queue.lock().await;
        // Lets the tasks of evicted connections close their sockets before more are opened.
        tokio::task::yield_now().await;
        while !self.make_room() {
            sleep(Duration::from_millis(10)).await;
        }
        let mut table = locked(&self.table);
        table.admitted += 1;
        let (opened, eviction) = (Instant::now(), CancellationToken::new());
        let key = (opened, table.admitted);
        table.idle.insert(key, eviction.clone());
        let bytes_left = Mutex::new(usize::MAX);
        Arc::new(Connection { all: self.clone(), opened, key: Mutex::new(key), bytes_left, eviction })
    }

    fn make_room(&self) -> bool {
        let mut table = locked(&self.table);
        while table.is_full(self.limits) {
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
    opened: Instant,
    key: Mutex<IdleKey>,
    bytes_left: Mutex<usize>,
    eviction: CancellationToken,
}

impl Connection {
    pub fn limits(&self) -> Limits {
        self.all.limits
    }

    /// Ends when the connection must be closed, to make room or for sending more than it was allowed.
    pub async fn evicted(&self) {
        self.eviction.cancelled().await;
    }

    /// Ends once the connection has been idle for this long at a stretch.
    pub async fn idle_for(&self, limit: Duration) {
        while let Some(left) = limit.checked_sub(self.idle_time()) {
            sleep(left).await;
        }
    }

    /// Whether it has had its time and there is no room for another. One that keeps asking is never idle for long
    /// enough to be evicted, so it is closed after an answer.
    pub fn must_give_way(&self) -> bool {
        self.opened.elapsed() >= LEAST_IDLE_TIME && locked(&self.all.table).is_full(self.all.limits)
    }

    /// It is evicted if it sends more than this before it is next given an allowance.
    pub fn allow_bytes(&self, count: usize) {
        *locked(&self.bytes_left) = count;
    }

    pub fn note_read(&self, count: usize) {
        let mut bytes_left = locked(&self.bytes_left);
        match bytes_left.checked_sub(count) {
            Some(left) => *bytes_left = left,
            None => self.eviction.cancel(),
        }
    }

    /// `None` if it has just been evicted.
    pub fn begin_request(&self) -> Option<Busy<'_>> {
        let mut table = locked(&self.all.table);
        table.idle.remove(&locked(&self.key))?;
        table.busy += 1;
        Some(Busy(self))
    }

    fn end_request(&self) {
        let (mut table, mut key) = (locked(&self.all.table), locked(&self.key));
        key.0 = Instant::now();
        table.busy -= 1;
        table.idle.insert(*key, self.eviction.clone());
    }

    fn idle_time(&self) -> Duration {
        let (table, key) = (locked(&self.all.table), locked(&self.key));
        if table.idle.contains_key(&key) { key.0.elapsed() } else { Duration::ZERO }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.table).idle.remove(&locked(&self.key));
    }
}

/// Keeps its connection from being closed to make room.
pub struct Busy<'a>(&'a Connection);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.end_request();
    }
}
