//! The commands and buttons of a game.

pub mod actions;
pub mod friends;
pub mod hints;
pub mod in_view;
pub mod inline;
pub mod listings;
pub mod offers;
pub mod private_boards;
pub mod routing;
pub mod session_commands;
pub mod touch_board;
