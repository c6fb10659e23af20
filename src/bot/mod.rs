//! A chat's input becomes calls on `games`, one commit, and only then a reply. It never calls a platform.

mod chat_order;
mod club;
mod coach;
mod commands;
mod exercises;
mod follow_up;
mod handler;
mod hints;
mod in_view;
mod input_limit;
mod listings;
mod membership;
mod offers;
mod play;
mod preferences;
mod private_boards;
mod reply;
mod request;
mod reviews;
mod rooms;
mod routing;
mod service;
mod session_commands;
mod stats;
mod tables;
mod touch_board;
mod tournaments;

pub use handler::{Attempt, Postponed};
pub use service::{Service, Settings};

pub use crate::games::Clock;
