//! Brings the chats up to date with the store.

mod messenger;

pub use messenger::{Destination, Failure, Messenger, Posting};
