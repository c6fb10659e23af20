//! A session runs from a challenge to the end of its match. Nothing here does I/O: time and randomness are arguments,
//! and what happened comes out as [`Event`]s.

mod action;
mod context;
mod dice;
mod event;
mod game;
mod ids;
mod lifecycle;
mod marks;
mod matches;
mod offer;
pub mod record;
mod refusal;
mod seat;
mod stage;
pub mod stored;
mod terms;
mod time;
mod wait;

pub use action::Action;
pub use context::Context;
pub use dice::{Renewal, Secret, salt};
pub use event::{End, Event, Scored, Unrated};
pub use game::{Game, Phase, TurnKey};
pub use ids::{ChatId, ClubId, PlayerId, SessionId, TournamentId};
pub use lifecycle::{ComputerTurn, Session};
pub use marks::{is_invisible, trimmed};
pub use matches::{Hint, HintedPlay, Match, Permissions, State, mother_warning};
pub use offer::{Closed, Invitee, Offer};
pub use refusal::Refusal;
pub use seat::{Absence, Lang, OpenPage, Place, Preferences, Seat, Who};
pub use stage::{Stage, Status};
pub use terms::{LiveClock, Terms};
pub use time::{DAY, HOUR, MINUTE, Moment, Time};

#[cfg(test)]
mod tests;
