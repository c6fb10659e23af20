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
/// By the weight of those that wait for a request.
const MOST_IDLE: usize = 1_024;
/// For the database, the calls to the platforms and the metrics.
const OTHER_FILES: u64 = 2_048;

/// What an idle connection is waiting for.
#[derive(Clone, Copy)]
enum Awaited {
    Request,
    Proof,
}

impl Awaited {
    /// How long it may stay, however many want its place. A request comes with its connection, and a proof only after
    /// a phone's round trip.
    fn least_time(self) -> Duration {
        match self {
            Awaited::Request => Duration::from_millis(250),
            Awaited::Proof => Duration::from_millis(1_500),
        }
    }

    /// By the memory that it may hold.
    fn weight(self) -> usize {
        match self {
            Awaited::Request => 4,
            Awaited::Proof => 1,
        }
    }
}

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

/// From when an idle connection may be evicted, and its number, which tells it from another of that instant.
type IdleKey = (Instant, u64);

#[derive(Default)]
struct Table {
    idle: BTreeMap<IdleKey, (Awaited, CancellationToken)>,
    idle_weight: usize,
    busy: usize,
    admitted: u64,
}

impl Table {
    fn is_full(&self, limits: Limits) -> bool {
        self.idle_weight >= limits.idle * Awaited::Request.weight() || self.idle.len() + self.busy >= limits.open
    }

    fn add_idle(&mut self, number: u64, awaited: Awaited, eviction: CancellationToken) -> IdleKey {
        let key = (Instant::now() + awaited.least_time(), number);
        self.idle.insert(key, (awaited, eviction));
        self.idle_weight += awaited.weight();
        key
    }

    fn remove_idle(&mut self, key: IdleKey) -> Option<CancellationToken> {
        let (awaited, eviction) = self.idle.remove(&key)?;
        self.idle_weight -= awaited.weight();
        Some(eviction)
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
        let (number, eviction) = (table.admitted, CancellationToken::new());
        let key = Mutex::new(table.add_idle(number, Awaited::Request, eviction.clone()));
        let (opened, bytes_left) = (Instant::now(), Mutex::new(usize::MAX));
        Arc::new(Connection { all: self.clone(), opened, key, bytes_left, eviction })
    }

    fn make_room(&self) -> bool {
        let mut table = locked(&self.table);
        while table.is_full(self.limits) {
            let first = table.idle.keys().next().copied().filter(|&(from, _)| from <= Instant::now());
            let Some(eviction) = first.and_then(|key| table.remove_idle(key)) else { return false };
            eviction.cancel();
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
        self.opened.elapsed() >= Awaited::Request.least_time() && locked(&self.all.table).is_full(self.all.limits)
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
        table.remove_idle(*locked(&self.key))?;
        table.busy += 1;
        Some(Busy { connection: self, next: Awaited::Request })
    }

    fn end_request(&self, next: Awaited) {
        let (mut table, mut key) = (locked(&self.all.table), locked(&self.key));
        table.busy -= 1;
        *key = table.add_idle(key.1, next, self.eviction.clone());
    }

    fn idle_time(&self) -> Duration {
        let (table, key) = (locked(&self.all.table), locked(&self.key));
        table.idle.get(&key).map_or(Duration::ZERO, |(awaited, _)| (key.0 - awaited.least_time()).elapsed())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.table).remove_idle(*locked(&self.key));
    }
}

/// Keeps its connection from being closed to make room.
pub struct Busy<'a> {
    connection: &'a Connection,
    next: Awaited,
}

impl Busy<'_> {
    /// Ends a request that has made the connection a page's socket.
    pub fn end_as_socket(mut self) {
        self.next = Awaited::Proof;
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.connection.end_request(self.next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_socket_that_waits_for_its_proof_outlasts_newer_connections_and_takes_less_room() {
        let connections = Connections::new(Limits { open: 10, idle: 1 });
        let mut sockets = Vec::new();
        for _ in 0..3 {
            let socket = connections.admit().await;
            socket.begin_request().unwrap().end_as_socket();
            sockets.push(socket);
        }
        let (silent, _next) = (connections.admit().await, connections.admit().await);
        assert!(silent.begin_request().is_none());
        assert!(sockets.iter().all(|socket| socket.begin_request().is_some()));
    }
}
