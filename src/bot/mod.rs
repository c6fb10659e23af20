//! A chat's input becomes calls on `games`, one commit, and only then a reply. It never calls a platform.

mod buttons;
mod checks;
mod club;
mod coach;
mod commands;
mod drafts;
mod general;
mod handler;
mod input_limit;
mod order;
mod owner;
mod play;
mod reply;
mod request;
mod responder;
mod service;

pub use checks::Checks;
pub use commands::{Command, MenuEntry, menu, status_entry};
pub use drafts::Query;
pub use handler::{Postponed, Submission};
pub use order::Slot;
#[cfg(test)]
pub use owner::alerts::Alerts;
use reply::{Handled, Reply};
use request::Request;
pub use service::{Environment, Service, Settings};
