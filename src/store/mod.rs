//! The game-session store: a DashMap by chat ID over SQLite or PostgreSQL, with one set of queries for both.
//!
//! Every change is one [`Transaction`]. No query reads the clock.

mod backups;
mod coach;
mod database;
mod error;
mod open;
mod pending;
mod people;
mod play;
mod subject;
mod transactions;

pub use backups::{Backup, Backups, Replacement};
pub use coach::dailies::{DailyAnswer, Entry, StoredDaily};
pub use coach::exercises::StoredExercise;
pub use coach::learners::StoredLearner;
pub use coach::reviews::NewReview;
pub use database::copy::copy;
pub use database::inspect::{Health, inspect, is_served};
pub use database::location::Location;
pub use error::{Error, MaybeConflict, Result, retry_conflicts};
#[cfg(test)]
pub use open::CommitFault;
pub use open::Store;
pub use pending::deadlines::Deadline;
pub use pending::leases::{Claim, Pace};
pub use pending::outbox::{Item, Notice, OutboxEntry};
pub use pending::priority::Priority;
pub use pending::uptime::{Findings, Heartbeat, Report, Shards, Stretch};
pub use pending::views::{Mark, Role, View, ViewKey};
pub use people::chat_settings::{Admission, ChatSettings, Layers, Room};
pub use people::chats::Chat;
pub use people::directory::{Census, Filter};
pub use people::links::{LINK_LIFE, Link};
pub use people::owners::Told;
pub use people::players::Player;
pub use people::waits::Wait;
pub use play::history::Tally;
pub use play::ratings::{Rank, Rating};
pub use play::results::{GameResult, Totals};
pub use play::seasons::{PastSeason, PodiumPlace, Season, Titles};
pub use play::sessions::{Revision, Scope, StoredSession};
pub use play::tournaments::{MOST_CALLED, StoredTournament, TournamentNotice};
pub use subject::Subject;
pub(crate) use subject::each_subject;
pub use transactions::changes::Changes;
pub use transactions::transaction::Transaction;
pub use transactions::write::Write;
