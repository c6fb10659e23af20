//! The one door to a game. A chat, a deadline, a page and a tournament all come in by it.
//!
//! Each thing that can happen has a named operation, which makes every check that goes with it. One that takes a
//! transaction adds to it, so that the caller can commit more with it. One that takes none commits by itself.

pub mod admission;
mod board_state;
mod calls;
pub mod challenges;
mod chat_changes;
mod clock;
mod consequences;
pub mod dailies;
mod deadlines;
mod departures;
mod door;
mod downtime;
pub mod exercises;
pub mod friends;
mod jobs;
mod limits;
mod notifications;
mod offer_pings;
pub mod offers;
pub mod play;
mod presence;
mod private_boards;
mod ratings;
mod refusal;
mod restore;
pub mod reviews;
mod servers;
mod standings;
pub mod tournaments;
mod welcome;
mod zones;

pub use board_state::{BoardState, MatchState, OfferState, SessionInfo, Standstill, Viewer};
pub use calls::{lead_to_waiting_game, redirect_calls};
pub use chat_changes::{change_chat_id, park_chat};
pub use clock::Clock;
pub use deadlines::{fire_session, set_aside_if_broken};
pub use departures::{forget, player_left, player_returned, set_banned};
pub use door::{Games, Transaction};
pub use downtime::{PROBE_EVERY, PULSE_EVERY};
pub use jobs::{JobOwner, JobSize};
pub use limits::GAMES_A_PERSON;
pub use presence::{PAGE_RENEWAL, Showing, note_showing, set_page_open};
pub use private_boards::{
    move_to_group, move_to_private, private_place, reopened_private_place, suggest_private_boards,
};
pub use refusal::{ActError, Acted, Limit, Refused, split_refusal};
pub use restore::{forget_again, renew_dice_if_restored};
pub use servers::join_server;
pub use standings::{end_season, table};
pub use welcome::Roster;
pub use zones::nights_of;
