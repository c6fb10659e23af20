//! A session runs from a challenge to the end of its match. Nothing here does I/O: time and randomness are arguments,
//! and what must be shown or said comes out as [`Effect`]s.

mod dice;
mod event;
mod game;
mod ids;
mod marks;
mod matches;
mod offer;
pub mod record;
mod refusal;
mod seat;
mod stored;
mod terms;
mod time;
mod wait;

use serde::{Deserialize, Serialize};

pub use dice::{Secret, salt};
pub use event::{Context, Effect, Notice, Scored};
pub use game::{Game, Phase, TurnKey};
pub use ids::{ChatId, PlayerId, SessionId};
pub use marks::{is_invisible, trimmed};
pub use matches::{Action, End, Match, State};
pub use offer::{Closed, Invitee, Offer};
pub use refusal::Refusal;
pub use seat::{Lang, Place, Preferences, Seat, Who};
pub use terms::Terms;
pub use time::{DAY, HOUR, MINUTE, Moment, Time};

use crate::rules::Color;

/// Its serialised form is what the store keeps, so a field may be added with a default but never renamed or dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub id: SessionId,
    pub terms: Terms,
    secret: Secret,
    /// When a player last did anything in it.
    pub touched: Time,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Offer(Offer),
    Match(Box<Match>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Offered,
    Playing,
    Shelved,
    /// An offer that never became a game.
    Closed,
    Over,
}

impl Session {
    pub fn new(id: SessionId, terms: Terms, secret: Secret, offer: Offer, now: Time) -> Session {
        Session { id, terms, secret, touched: now, stage: Stage::Offer(offer) }
    }

    pub fn status(&self) -> Status {
        match &self.stage {
            Stage::Offer(offer) if offer.closed.is_some() => Status::Closed,
            Stage::Offer(_) => Status::Offered,
            Stage::Match(the_match) => match the_match.state {
                State::Running(_) => Status::Playing,
                State::Shelved => Status::Shelved,
                State::Ended { .. } => Status::Over,
            },
        }
    }

    /// The offer, while it can be accepted.
    pub fn open_offer(&self) -> Option<&Offer> {
        match &self.stage {
            Stage::Offer(offer) if offer.closed.is_none() => Some(offer),
            _ => None,
        }
    }

    pub fn as_match(&self) -> Option<&Match> {
        match &self.stage {
            Stage::Match(the_match) => Some(the_match),
            Stage::Offer(_) => None,
        }
    }

    /// Who has this seat, or is asked to take it.
    pub fn player(&self, color: Color) -> Option<PlayerId> {
        match (&self.stage, color) {
            (Stage::Match(the_match), _) => the_match.seats[color].who.player(),
            (Stage::Offer(offer), Color::White) => Some(offer.host),
            (Stage::Offer(Offer { to: Invitee::Player(player), .. }), Color::Black) => Some(*player),
            (Stage::Offer(_), Color::Black) => None,
        }
    }

    pub fn color_of(&self, player: PlayerId) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.player(color) == Some(player))
    }

    /// Where each player sees the session. Both places are the same in a shared chat.
    pub fn places(&self) -> [Place; 2] {
        match &self.stage {
            Stage::Offer(offer) => offer.places,
            Stage::Match(the_match) => [the_match.seats[0].place, the_match.seats[1].place],
        }
    }

    pub fn place_in(&self, chat: ChatId) -> Option<Place> {
        self.places().into_iter().find(|place| place.chat == chat)
    }

    /// Changes every place that is in this chat.
    pub fn change_places(&mut self, chat: ChatId, change: impl Fn(&mut Place)) {
        let places = match &mut self.stage {
            Stage::Offer(offer) => offer.places.each_mut(),
            Stage::Match(the_match) => the_match.seats.each_mut().map(|seat| &mut seat.place),
        };
        places.into_iter().filter(|place| place.chat == chat).for_each(change);
    }

    pub fn commitment(&self) -> [u8; 32] {
        self.secret.commitment()
    }

    /// The dice secret, once play can never resume.
    pub fn revealed_secret(&self) -> Option<[u8; 32]> {
        matches!(self.status(), Status::Closed | Status::Over).then(|| self.secret.bytes())
    }

    /// When [`Session::tick`] or the computer next has something to do.
    pub fn deadline(&self, now: Moment) -> Option<Time> {
        match &self.stage {
            Stage::Offer(offer) => offer.closed.is_none().then_some(offer.expires),
            Stage::Match(the_match) => the_match.deadline(&self.terms, now),
        }
    }

    /// Does whatever has fallen due, apart from the computer's turn.
    pub fn tick(&mut self, cx: &mut Context) {
        match &mut self.stage {
            Stage::Offer(offer) if offer.expires <= cx.now.at => {
                // Only an offer that is already closed refuses, and that needs nothing more.
                let _ = self.close(Closed::Expired, cx);
            }
            Stage::Offer(_) => {}
            Stage::Match(the_match) => the_match.tick(&self.terms, cx),
        }
    }
}

#[cfg(test)]
mod tests;
