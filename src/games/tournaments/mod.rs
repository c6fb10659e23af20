//! The one door to a tournament. Each change joins the caller's transaction, with the matches that it starts and ends.

mod door;
mod matches;
mod notifications;

pub use door::{act, fire, open, rename, withdraw};
pub(super) use door::{match_ended, renew_dice};
pub use notifications::{private_chat, repost_sign_up};
