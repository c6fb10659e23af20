//! A challenge, an invitation, a rematch or a solo game, until someone accepts it.

use serde::{Deserialize, Serialize};

use super::{
    Context, DAY, Effect, Match, Place, PlayerId, Refusal, Seat, Session, SessionId, Stage, Time, Who, stored,
};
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
    Computer(#[serde(with = "stored::text")] Level),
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
        // An invitation is forwarded to someone who may not be looking for it, so it lasts longer.
        let life = if matches!(to, Invitee::Code(_)) { 7 * DAY } else { DAY };
        Offer { host, to, places: [place; 2], made: now, expires: now + life, rematch_of: None, closed: None }
    }

    /// Whether this offer names the person.
    pub fn names(&self, player: PlayerId, handle: Option<&str>) -> bool {
        match &self.to {
            Invitee::Player(invited) => *invited == player,
            Invitee::Handle(invited) => handle.is_some_and(|handle| handle.eq_ignore_ascii_case(invited)),
            Invitee::Anyone | Invitee::Code(_) | Invitee::Computer(_) => false,
        }
    }

    /// Whether the person may accept it without a code.
    pub fn admits(&self, player: PlayerId, handle: Option<&str>) -> Result<(), Refusal> {
        match self.to {
            Invitee::Computer(_) if player == self.host => Ok(()),
            _ if player == self.host => Err(Refusal::OwnOffer),
            Invitee::Anyone => Ok(()),
            _ if self.names(player, handle) => Ok(()),
            _ => Err(Refusal::NotInvited),
        }
    }
}

impl Session {
    /// Seats the guest as Black and starts play. The caller has checked that the offer is theirs to take.
    pub fn accept(&mut self, guest: Who, mut place: Place, salt: String, cx: &mut Context) -> Result<(), Refusal> {
        let offer = self.open_offer().filter(|offer| offer.expires > cx.now.at).ok_or(Refusal::OfferClosed)?;
        if guest == Who::Player(offer.host) {
            return Err(Refusal::OwnOffer);
        }
        // One chat shows one board, in the topic and language of the challenge.
        place = self.place_in(place.chat).unwrap_or(place);
        let host_acted = if guest.player().is_some() { offer.made } else { cx.now.at };
        let seats = [
            Seat { who: Who::Player(offer.host), place: offer.places[0], acted: host_acted, autopilot: false },
            Seat { who: guest, place, acted: cx.now.at, autopilot: false },
        ];
        cx.effects.push(Effect::OfferChanged);
        self.stage = Stage::Match(Box::new(Match::start(seats, salt, &self.terms, &self.secret, cx)));
        self.touched = cx.now.at;
        Ok(())
    }

    pub fn close(&mut self, why: Closed, cx: &mut Context) -> Result<(), Refusal> {
        let Stage::Offer(offer @ Offer { closed: None, .. }) = &mut self.stage else {
            return Err(Refusal::OfferClosed);
        };
        offer.closed = Some(why);
        // Neither a username nor a code is kept longer than it is of use.
        if matches!(offer.to, Invitee::Handle(_) | Invitee::Code(_)) {
            offer.to = Invitee::Anyone;
        }
        cx.effects.push(Effect::OfferChanged);
        Ok(())
    }
}
