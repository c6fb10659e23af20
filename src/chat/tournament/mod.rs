//! What people send about a tournament: the words after `/tournament`, and its buttons.

mod button;
mod request;

pub use button::{Menu, TournamentButton};
pub use request::{BadRequest, TournamentRequest};
