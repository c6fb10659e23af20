//! A tournament's messages, in its group and in its players' private chats.

mod menus;
mod notices;
mod pairing;
mod picture;
mod round;
mod signup;
mod view;

pub use menus::{menu, no_tournament};
pub use notices::{awarded, extended, group_reminder, start_missed, start_near, stopped};
pub use pairing::{joined, pairing, ready_note, reminder, rest, verdict_notice, warning};
pub use round::{result, round, status};
pub use signup::sign_up;
pub use view::{Participant, TournamentView};

#[cfg(test)]
mod tests;
