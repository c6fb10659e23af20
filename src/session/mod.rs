//! A session runs from a challenge to the end of its match. Nothing here does I/O: time and randomness are arguments,
//! and what happened comes out as [`Event`]s.

mod action;
mod context;
mod event;
mod game;
mod ids;
mod lifecycle;
mod matches;
mod night;
mod offer;
mod refusal;
mod seat;
mod stage;
mod taps;
mod terms;
pub mod text_form;
mod time;
mod wait;
mod zone;

pub use action::Action;
pub use context::Context;
pub use event::{End, Event, Scored, Unrated};
pub use game::{Game, Phase, Played, TurnKey};
pub use ids::{ChatId, ClubId, PlayerId, SessionId, TournamentId};
pub use lifecycle::{ComputerTurn, Session};
pub use matches::{Cut, Hint, Match, OpenMenu, Permissions, RatedPlay, State, mother_warning};
pub use night::Nights;
pub use offer::{Closed, Invitee, Offer};
pub use refusal::Refusal;
pub use seat::{Absence, Lang, OpenPage, Place, Preferences, Seat, Who};
pub use stage::{SessionStage, Status};
pub use taps::Taps;
pub use terms::{LiveClock, Terms};
pub use time::{DAY, HOUR, MINUTE, Moment, Time, WEEK};
pub use zone::Zone;

pub(crate) use crate::record::dice::{Renewal, Secret, salt};
pub(crate) use crate::record::marks::{is_invisible, trimmed};

#[cfg(test)]
mod tests;
