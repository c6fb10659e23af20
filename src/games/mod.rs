//! The one door to a game: create, act, view and watch. A chat, a deadline and a page all come in by it.

mod board_state;
mod chat_changes;
mod clock;
mod consequences;
pub mod dailies;
mod departures;
mod door;
mod downtime;
mod error;
pub mod exercises;
mod jobs;
mod limits;
mod notifications;
mod presence;
mod private_boards;
mod ratings;
pub mod reviews;
mod servers;
mod standings;
mod timers;
pub mod tournaments;

pub use board_state::{BoardState, Viewer};
pub use chat_changes::{change_chat_id, park_chat};
pub use clock::Clock;
pub use departures::{player_left, player_returned};
pub use door::{Games, InputId};
pub use error::{ActError, Limit};
pub use jobs::{JobOwner, JobSize, Jobs};
pub use limits::GAMES_A_PERSON;
pub use presence::{PAGE_RENEWAL, private_board_shown, set_page_open, turn_shown};
pub use private_boards::{private_place, reopened_private_place, suggest_private_boards};
pub use servers::join_server;
pub use standings::{end_season, table};
pub use timers::Timers;
