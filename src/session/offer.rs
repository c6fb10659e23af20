//! A challenge, an invitation, a rematch or a solo game, until someone accepts it.

use serde::{Deserialize, Serialize};

use super::{DAY, Place, PlayerId, Refusal, SessionId, Time, text_form};
use crate::computer::Level;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub host: PlayerId,
    pub to: Invitee,
    /// Where the host and the guest see it. They differ only in a rematch across two chats.
    pub places: [Place; 2],
    pub made: Time,
    pub expires: Time,
    pub rematch_of: Option<SessionId>,
    pub closed: Option<Closed>,
    /// Whether the host has already named the computer's level, and is only to start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub level_chosen: bool,
    /// Marks of the guest whom it pinged, by which the host's next challenge to them is kept quiet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pinged: Vec<u16>,
    /// The guest's private chat, if it has a copy to call them because the offer's own message is inline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called_in: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Invitee {
    /// Anyone in the chat.
    Anyone,
    Player(PlayerId),
    /// Whoever has this username when they accept.
    Handle(String),
    /// Whoever brings this code, from any chat.
    Code(String),
    /// The host accepts it themselves, once they have seen the commitment, and may pick another level.
    Computer(#[serde(with = "text_form::text")] Level),
}

impl Invitee {
    pub fn player(&self) -> Option<PlayerId> {
        if let Invitee::Player(player) = *self { Some(player) } else { None }
    }

    pub fn level(&self) -> Option<Level> {
        if let Invitee::Computer(level) = *self { Some(level) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closed {
    Declined,
    Withdrawn,
    Expired,
}

impl Offer {
    pub fn new(host: PlayerId, to: Invitee, place: Place, now: Time) -> Offer {
        // An invitation or an inline offer goes to someone who may not be looking for it, so it lasts longer.
        let life = if matches!(to, Invitee::Code(_)) || place.inline { 7 * DAY } else { DAY };
        Offer {
            host,
            to,
            places: [place; 2],
            made: now,
            expires: now + life,
            rematch_of: None,
            closed: None,
            level_chosen: false,
            pinged: Vec::new(),
            called_in: None,
        }
    }

    /// Whether this offer names the person.
    pub fn names(&self, player: PlayerId, handle: Option<&str>) -> bool {
        match &self.to {
            Invitee::Player(invited) => *invited == player,
            Invitee::Handle(invited) => handle.is_some_and(|handle| handle.eq_ignore_ascii_case(invited)),
            Invitee::Anyone | Invitee::Code(_) | Invitee::Computer(_) => false,
        }
    }

    /// Whether the person may accept it in its own chat, where an invitation needs no code.
    pub fn admits(&self, player: PlayerId, handle: Option<&str>) -> Result<(), Refusal> {
        match self.to {
            Invitee::Computer(_) if player == self.host => Ok(()),
            _ if player == self.host => Err(Refusal::OwnOffer),
            Invitee::Anyone | Invitee::Code(_) => Ok(()),
            _ if self.names(player, handle) => Ok(()),
            _ => Err(Refusal::NotInvited),
        }
    }
}
