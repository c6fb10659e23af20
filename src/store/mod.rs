//! The game-session store: a DashMap by chat ID over SQLite or PostgreSQL, with one set of queries for both.
//!
//! Every change is one [`Transaction`]. No query reads the clock.

mod cache;
mod changes;
mod chats;
mod copy;
mod dailies;
mod database;
mod deadlines;
mod departures;
mod error;
mod exercises;
mod inspect;
mod learners;
mod leases;
mod links;
mod listener;
mod location;
mod lock;
mod open;
mod outbox;
mod players;
mod priority;
mod ratings;
mod results;
mod reviews;
mod revisions;
mod schema;
mod sessions;
mod signals;
mod subject;
mod tournaments;
mod transaction;
mod upkeep;
mod uptime;
mod views;
mod write;

pub use changes::Changes;
pub use chats::{Chat, ChatSettings};
pub use copy::copy;
pub use dailies::{DailyAnswer, Entry, StoredDaily};
pub use deadlines::Deadline;
pub use error::{Error, MaybeConflict, Result, retry_conflicts};
pub use exercises::StoredExercise;
pub use inspect::{Health, inspect};
pub use learners::StoredLearner;
pub use leases::{Claim, Pace};
pub use links::{LINK_LIFE, Link};
pub use location::Location;
#[cfg(test)]
pub use open::CommitFault;
pub use open::Store;
pub use outbox::{Item, Notice, OutboxEntry};
pub use players::Player;
pub use priority::Priority;
pub use ratings::{Rank, Rating};
pub use results::{GameResult, Totals};
pub use reviews::NewReview;
pub use sessions::{Revision, Scope, Stored};
pub use subject::Subject;
pub use tournaments::{StoredTournament, TournamentNotice};
pub use transaction::Transaction;
pub use uptime::Heartbeat;
pub use views::{Mark, Role, View, ViewKey};
pub use write::Write;
