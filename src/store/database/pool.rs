//! Connections, each statement with a time limit.
//!
//! The pool is deadpool's because sqlx's pings at every release, which would double a tap's round trips.

use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, Pool, QueueMode, RecycleError, RecycleResult};
use futures_util::future::BoxFuture;
use serde::Serialize;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{Any, AnyConnection, Connection as _, Executor, FromRow};
use tokio::time::timeout;

use crate::store::{Error, Location, Result};

pub type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

type Read<T> = fn(&AnyRow) -> sqlx::Result<Option<T>>;

const SERVER_CONNECTIONS: usize = 20;
/// A connection that goes silent gives no error, and `statement_timeout` is the server's to enforce.
const SERVER_LIMIT: Duration = Duration::from_secs(10);
const FILE_LIMIT: Duration = Duration::from_secs(30);
/// A firewall may have forgotten a connection that was idle for longer.
const LONGEST_IDLE: Duration = Duration::from_mins(2);

const SERVER_SETUP: &str = "SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s'";
// `secure_delete` overwrites a forgotten name instead of leaving it in a free page.
const FILE_SETUP: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; \
                          PRAGMA journal_size_limit = 16777216";
const FILE_READER_SETUP: &str = "PRAGMA query_only = ON";

struct Connector {
    url: String,
    setup: &'static str,
    remote: bool,
}

impl managed::Manager for Connector {
    type Type = AnyConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<AnyConnection> {
        let mut connection = AnyConnection::connect(&self.url).await?;
        connection.execute(self.setup).await?;
        Ok(connection)
    }

    async fn recycle(&self, _: &mut AnyConnection, metrics: &Metrics) -> RecycleResult<sqlx::Error> {
        if self.remote && metrics.last_used() > LONGEST_IDLE { Err(RecycleError::message("idle")) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub struct Database {
    readers: Pool<Connector>,
    /// On SQLite a single connection, since it takes one writer at a time anyway.
    writers: Pool<Connector>,
    /// Whether other processes may be using the same database.
    pub shared: bool,
    /// While it is set, the database cannot be reached.
    #[cfg(test)]
    pub outage: std::sync::Arc<std::sync::atomic::AtomicBool>,
}

impl Database {
    /// Connects only once it is used.
    pub(in crate::store) fn new(location: &Location, writable: bool) -> Result<Database> {
        sqlx::any::install_default_drivers();
        let (url, shared) = (location.url(if writable { "rw" } else { "ro" })?, location.is_shared());
        let pool = |setup, size| {
            let builder = Pool::builder(Connector { url: url.clone(), setup, remote: shared });
            builder.max_size(size).queue_mode(QueueMode::Lifo).build().map_err(|error| location.refusal(error))
        };
        let readers = if shared { pool(SERVER_SETUP, SERVER_CONNECTIONS)? } else { pool(FILE_READER_SETUP, 3)? };
        let writers = if shared || !writable { readers.clone() } else { pool(FILE_SETUP, 1)? };
        Ok(Database {
            readers,
            writers,
            shared,
            #[cfg(test)]
            outage: Default::default(),
        })
    }

    pub async fn rows<T: for<'r> FromRow<'r, AnyRow>>(&self, query: Query<'_>) -> Result<Vec<T>> {
        self.reader().await?.rows(query).await
    }

    /// Each row as `read` takes it, without those that it passes over.
    pub async fn read<T>(&self, query: Query<'_>, read: Read<T>) -> Result<Vec<T>> {
        self.reader().await?.read(query, read).await
    }

    pub async fn row<T: for<'r> FromRow<'r, AnyRow>>(&self, query: Query<'_>) -> Result<Option<T>> {
        Ok(self.rows(query).await?.into_iter().next())
    }

    /// The one number that the query gives, such as a count.
    pub async fn number(&self, query: Query<'_>) -> Result<i64> {
        Ok(self.row::<(i64,)>(query).await?.map_or(0, |(number,)| number))
    }

    pub async fn reader(&self) -> Result<Connection> {
        self.connection(&self.readers).await
    }

    /// For a single statement, which is its own transaction.
    pub async fn writer(&self) -> Result<Connection> {
        self.connection(&self.writers).await
    }

    /// The caller ends it with [`Connection::finish`].
    pub(in crate::store) async fn begin(&self) -> Result<Connection> {
        let mut connection = self.writer().await?;
        connection.begin(if self.shared { "BEGIN" } else { "BEGIN IMMEDIATE" }).await?;
        Ok(connection)
    }

    pub(in crate::store) async fn close(&self) {
        // The writer goes last, since it is the one that can fold SQLite's log into the file.
        for pool in [&self.readers, &self.writers] {
            let idle = pool.retain(|_, _| false).removed;
            pool.close();
            for connection in idle {
                let _ = timeout(SERVER_LIMIT, connection.close()).await;
            }
        }
    }

    fn connection<'a>(&'a self, pool: &'a Pool<Connector>) -> BoxFuture<'a, Result<Connection>> {
        Box::pin(async move {
            #[cfg(test)]
            if self.outage.load(std::sync::atomic::Ordering::SeqCst) {
                return Err(Error::Unavailable("a test's outage".into()));
            }
            let limit = if self.shared { SERVER_LIMIT } else { FILE_LIMIT };
            let pooled = timeout(limit / 2, pool.get()).await.map_err(|_| no_answer())?;
            let pooled = pooled.map_err(|error| match error {
                managed::PoolError::Backend(cause) => Error::Unavailable(cause.to_string()),
                other => Error::Unavailable(other.to_string()),
            })?;
            Ok(Connection { pooled: Some(pooled), limit, in_statement: false, in_transaction: false })
        })
    }
}

/// It goes back to the pool only between statements and transactions. Otherwise it is closed, which rolls back.
pub struct Connection {
    pooled: Option<Object<Connector>>,
    limit: Duration,
    in_statement: bool,
    in_transaction: bool,
}

impl Connection {
    pub async fn rows<T: for<'r> FromRow<'r, AnyRow>>(&mut self, query: Query<'_>) -> Result<Vec<T>> {
        self.read(query, |row| T::from_row(row).map(Some)).await
    }

    pub async fn read<T>(&mut self, query: Query<'_>, read: Read<T>) -> Result<Vec<T>> {
        let limit = self.limit;
        let reply = timeout(limit, query.fetch_all(self.start_statement()?)).await;
        self.end_statement(reply.ok())?.iter().filter_map(|row| read(row).map_err(Error::from).transpose()).collect()
    }

    /// Returns the number of rows changed.
    pub async fn execute(&mut self, query: Query<'_>) -> Result<u64> {
        let limit = self.limit;
        let reply = timeout(limit, query.execute(self.start_statement()?)).await;
        Ok(self.end_statement(reply.ok())?.rows_affected())
    }

    /// A write that finds its row not as expected has lost a race.
    pub(in crate::store) async fn execute_or_conflict(&mut self, query: Query<'_>) -> Result<()> {
        if self.execute(query).await? == 0 { Err(Error::Conflict) } else { Ok(()) }
    }

    /// One or more statements without arguments.
    pub async fn run(&mut self, statements: &'static str) -> Result<()> {
        let limit = self.limit;
        let reply = timeout(limit, self.start_statement()?.execute(statements)).await;
        self.end_statement(reply.ok()).map(drop)
    }

    pub(in crate::store) async fn begin(&mut self, statement: &'static str) -> Result<()> {
        self.run(statement).await?;
        self.in_transaction = true;
        Ok(())
    }

    /// Commits if the work succeeded, and otherwise rolls back.
    pub(in crate::store) async fn finish<T>(mut self, work: Result<T>) -> Result<T> {
        let outcome = match work {
            Ok(value) => self.run("COMMIT").await.map(|()| value),
            Err(error) => Err(error),
        };
        if outcome.is_err() && !self.in_statement {
            // It fails where the database has already rolled back.
            let _ = self.run("ROLLBACK").await;
        }
        self.in_transaction = false;
        outcome
    }

    /// For work that grows with the database, such as a migration.
    pub(in crate::store) fn allow(&mut self, limit: Duration) {
        self.limit = limit;
    }

    /// For a caller that drives sqlx itself, as to stream rows. The connection is then not used again.
    pub(in crate::store) fn start_statement(&mut self) -> Result<&mut AnyConnection> {
        self.in_statement = true;
        self.pooled.as_deref_mut().ok_or_else(no_answer)
    }

    fn end_statement<T>(&mut self, reply: Option<sqlx::Result<T>>) -> Result<T> {
        let result = reply.map_or_else(|| Err(no_answer()), |reply| Ok(reply?));
        self.in_statement = matches!(result, Err(Error::Unavailable(_)));
        // What broke this connection has most likely broken the idle ones, and each would cost its own wait.
        if let Some(pool) = self.pooled.as_ref().filter(|_| self.in_statement).and_then(Object::pool) {
            pool.retain(|_, _| false);
        }
        result
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(pooled) = self.pooled.take().filter(|_| self.in_statement || self.in_transaction) {
            drop(Object::take(pooled));
        }
    }
}

fn no_answer() -> Error {
    Error::Unavailable("it does not answer".into())
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored has only string keys")
}
