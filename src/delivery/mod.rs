//! Closes the difference between what a chat shows and what is stored, one call at a time in each chat.
//!
//! Merging fast taps, retrying, waiting out a 429 and catching up after a crash are all this one mechanism. The
//! `scheduler` picks a chat and the `plan` picks its next call, both without I/O. An `attempt` makes the call.
//! It carries screens, and knows no subject.

mod attempt;
mod client;
mod dispatcher;
mod inline;
mod messenger;
mod outbox;
mod pacing;
mod plan;
mod queue;
mod replies;
mod rings;
mod scheduler;
mod views;

pub use dispatcher::Delivery;
pub use messenger::{Alert, Destination, Failure, Messenger, Picture, Posting, Upload};
pub use pacing::{Rate, Rates};
pub use queue::QueuedReply;
