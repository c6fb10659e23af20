//! How far a session has got, and who is in it. Nothing here is secret.

use serde::{Deserialize, Serialize};

use super::{ChatId, Game, Match, Offer, Place, PlayerId, Seat, State, Time, TournamentId};
use crate::computer::Level;
use crate::rules::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SessionStage {
    Offer(Box<Offer>),
    Match(Box<Match>),
}

/// Its names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Offered,
    Playing,
    Shelved,
    /// An offer that never became a game.
    Closed,
    Over,
}

impl SessionStage {
    pub fn status(&self) -> Status {
        match self {
            SessionStage::Offer(offer) if offer.closed.is_some() => Status::Closed,
            SessionStage::Offer(_) => Status::Offered,
            SessionStage::Match(the_match) => match the_match.state {
                State::Running(_) => Status::Playing,
                State::Shelved => Status::Shelved,
                State::Ended { .. } => Status::Over,
            },
        }
    }

    /// The offer, while it can be accepted.
    pub fn open_offer(&self) -> Option<&Offer> {
        match self {
            SessionStage::Offer(offer) if offer.closed.is_none() => Some(offer),
            _ => None,
        }
    }

    pub fn tournament(&self) -> Option<TournamentId> {
        self.as_match()?.tournament
    }

    pub fn as_match(&self) -> Option<&Match> {
        match self {
            SessionStage::Match(the_match) => Some(the_match),
            SessionStage::Offer(_) => None,
        }
    }

    pub fn as_match_mut(&mut self) -> Option<&mut Match> {
        match self {
            SessionStage::Match(the_match) => Some(the_match),
            SessionStage::Offer(_) => None,
        }
    }

    pub fn earlier_games(&self) -> &[Game] {
        self.as_match().map_or(&[], |the_match| &the_match.earlier)
    }

    /// When play began, or else when the offer was made.
    pub fn began(&self) -> Time {
        match self {
            SessionStage::Offer(offer) => offer.made,
            SessionStage::Match(the_match) => the_match.games().next().unwrap_or(&the_match.game).began,
        }
    }

    /// Who has this seat, or is asked to take it.
    pub fn player(&self, color: Color) -> Option<PlayerId> {
        match (self, color) {
            (SessionStage::Match(the_match), _) => the_match.seats[color].who.player(),
            (SessionStage::Offer(offer), Color::White) => Some(offer.host),
            (SessionStage::Offer(offer), Color::Black) => offer.to.player(),
        }
    }

    /// The computer's, if it has this seat or is asked to take it.
    pub fn level(&self, color: Color) -> Option<Level> {
        match (self, color) {
            (SessionStage::Match(the_match), _) => the_match.seats[color].who.level(),
            (SessionStage::Offer(offer), Color::Black) => offer.to.level(),
            (SessionStage::Offer(_), Color::White) => None,
        }
    }

    pub fn color_of(&self, player: PlayerId) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.player(color) == Some(player))
    }

    /// Where each player joined the session. Both places are the same in a shared chat.
    pub fn places(&self) -> [Place; 2] {
        match self {
            SessionStage::Offer(offer) => offer.places,
            SessionStage::Match(the_match) => the_match.seats.map(|seat| seat.place),
        }
    }

    /// The chat in which each player is called: their place's, unless they have a private board.
    pub fn board_chats(&self) -> [ChatId; 2] {
        match self {
            SessionStage::Offer(offer) => offer.places.map(|place| place.chat),
            SessionStage::Match(the_match) => the_match.seats.each_ref().map(Seat::board_chat),
        }
    }

    /// Whether this player's buttons are on the board in this chat.
    pub fn is_played_in(&self, color: Color, chat: ChatId) -> bool {
        match self {
            SessionStage::Match(the_match) => the_match.seats[color].plays_in(chat),
            SessionStage::Offer(offer) => {
                offer.places[color].chat == chat
                    || color == Color::Black && offer.called_in.is_some_and(|place| place.chat == chat)
            }
        }
    }

    pub fn has_private_board(&self, color: Color) -> bool {
        self.board_chats()[color] != self.places()[color].chat
    }

    /// How this chat shows the session, if it does.
    pub fn place_in(&self, chat: ChatId) -> Option<Place> {
        let private_boards =
            self.as_match().into_iter().flat_map(|the_match| &the_match.seats).filter_map(|seat| seat.private_board);
        self.places().into_iter().chain(private_boards).chain(self.called_in()).find(|place| place.chat == chat)
    }

    /// See [`Offer::called_in`].
    pub fn called_in(&self) -> Option<Place> {
        if let SessionStage::Offer(offer) = self { offer.called_in } else { None }
    }

    pub fn is_inline(&self) -> bool {
        self.places()[Color::White].inline
    }

    /// Changes every place that is in this chat.
    pub fn change_places(&mut self, chat: ChatId, change: impl Fn(&mut Place)) {
        let places: Vec<&mut Place> = match self {
            SessionStage::Offer(offer) => offer.places.iter_mut().chain(&mut offer.called_in).collect(),
            SessionStage::Match(the_match) => the_match
                .seats
                .iter_mut()
                .flat_map(|seat| seat.private_board.iter_mut().chain([&mut seat.place]))
                .collect(),
        };
        places.into_iter().filter(|place| place.chat == chat).for_each(change);
    }
}
