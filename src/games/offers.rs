//! Making and answering an offer, with every check that goes with it, whether it is asked for in a chat or on a page.

use super::offer_pings::may_ping;
use super::private_boards::expect_in_private;
use super::welcome::{is_member, is_welcome};
use super::{Acted, Refused, Transaction, calls, limits, notifications, private_place};
use crate::computer::Level;
use crate::rules::Color;
use crate::session::{
    Closed, Context, Invitee, Offer, Place, PlayerId, Refusal, Secret, Session, SessionId, Status, Terms, Who,
};
use crate::store::{self, Player, StoredSession};

/// Who is asking, and from where.
pub struct Requester {
    pub player: PlayerId,
    /// Their usernames, any of which an offer may name.
    pub handles: Vec<String>,
    /// The chat and topic that the request came from, which have let it through. A page has none.
    pub from: Option<Place>,
}

impl Requester {
    pub fn is_named_in(&self, offer: &Offer) -> bool {
        offer.names(self.player, None) || self.handles.iter().any(|handle| offer.names(self.player, Some(handle)))
    }

    /// In the offer's own chat, where an invitation needs no code.
    pub fn may_accept(&self, offer: &Offer) -> Result<(), Refusal> {
        let handle = self.handles.iter().find(|handle| offer.names(self.player, Some(handle)));
        offer.admits(self.player, handle.map(String::as_str))
    }
}

/// Draws the dice secret, and has the offer posted with its commitment.
pub async fn offer(tx: &mut Transaction<'_>, by: &Requester, terms: Terms, offer: Offer) -> Acted<StoredSession> {
    limits::check_room_for_an_offer(tx, offer.host, offer.places[Color::White].chat).await?;
    let drawn = tx.random.draw(|random| (SessionId::random(random), Secret::random(random)));
    store_offer(tx, by, terms, offer, drawn).await
}

pub(super) async fn store_offer(
    tx: &mut Transaction<'_>,
    by: &Requester,
    terms: Terms,
    mut offer: Offer,
    (id, secret): (SessionId, Secret),
) -> Acted<StoredSession> {
    let [home, away] = offer.places;
    let guest = offer.to.player();
    if tx.players([Some(offer.host), guest]).await?.iter().flatten().any(|player| player.banned) {
        return Err(Refused::Banned.into());
    }
    for (player, place) in
        [(Some(offer.host), home)].into_iter().chain((away.chat != home.chat).then_some((guest, away)))
    {
        let is_here = by.from.is_some_and(|here| (here.chat, here.topic) == (place.chat, place.topic));
        if !is_here && !is_welcome(tx, player, place).await? {
            return Err(Refused::Unwelcome.into());
        }
    }
    let (pings, expires) = (may_ping(tx, &mut offer).await?, offer.expires);
    let stored = tx.save_session(None, Session::new(id, terms, secret, offer, tx.now), Some(expires));
    notifications::offer_made(tx, &stored, pings);
    // The nights are fixed when the match starts.
    for color in Color::BOTH.into_iter().filter(|_| terms.is_slow()) {
        calls::ask_for_zone(tx, &stored, color).await?;
    }
    Ok(stored)
}

/// A game against the computer takes only the rules and the length from `terms`.
pub async fn solo(
    tx: &mut Transaction<'_>,
    by: &Requester,
    place: Place,
    Terms { rules, points, .. }: Terms,
    level: Option<Level>,
) -> Acted<StoredSession> {
    let plain = Offer::new(by.player, Invitee::Computer(level.unwrap_or(Level::Medium)), place, tx.now);
    let terms = Terms { rules, points, ..Terms::default() };
    offer(tx, by, terms, Offer { level_chosen: level.is_some(), ..plain }).await
}

pub async fn rematch(tx: &mut Transaction<'_>, by: &Requester, ended: &StoredSession) -> Acted<SessionId> {
    let color = ended.color_of(by.player).ok_or(Refusal::NotSeated)?;
    let the_match = ended.as_match().filter(|it| it.allows_rematch()).ok_or(Refused::NoSuchSubject)?;
    // One that was declined, withdrawn or left to expire may be offered again.
    if let Some(earlier) = rematch_of(tx, ended).await?.filter(|earlier| earlier.status() != Status::Closed) {
        return Err(Refused::Rematched(earlier.id, earlier.status()).into());
    }
    let to = match the_match.seats[!color].who {
        Who::Computer(level) => Invitee::Computer(level),
        Who::Player(other) => Invitee::Player(tx.player(other).await?.ok_or(Refused::OpponentGone)?.id),
    };
    let (places, level_chosen) = ([color, !color].map(|color| the_match.seats[color].place), the_match.is_solo());
    let called_in = calls::place_for_inline_offer(tx, &the_match.seats[!color], by.from).await?;
    let plain = Offer::new(by.player, to, places[0], tx.now);
    let again = Offer { places, rematch_of: Some(ended.id), level_chosen, called_in, ..plain };
    let offered = offer(tx, by, ended.terms, again).await?.id;
    let noting = tx.change(ended, |session, _| {
        session.stage.as_match_mut().ok_or(Refusal::Over)?.rematch = Some(offered);
        Ok(())
    });
    noting.await.map(|_| offered)
}

/// `level` is the host's last word on how well the computer is to play.
pub async fn accept(
    tx: &mut Transaction<'_>,
    by: &Requester,
    stored: &StoredSession,
    level: Option<Level>,
    salt: &str,
) -> Acted {
    let offer = stored.open_offer().ok_or(Refusal::OfferClosed)?;
    by.may_accept(offer)?;
    let place = offer.places[Color::Black];
    if !by.from.map_or(stored.color_of(by.player).is_some(), |from| stored.is_played_in(Color::Black, from.chat)) {
        return Err(Refusal::NotInvited.into());
    }
    if by.from.is_none() && !is_member(tx, Some(by.player), place).await? {
        return Err(Refused::Unwelcome.into());
    }
    let computer = stored.level(Color::Black).map(|proposed| Who::Computer(level.unwrap_or(proposed)));
    start(tx, stored, computer.unwrap_or(Who::Player(by.player)), by.from.unwrap_or(place), salt).await
}

/// Accepts an invitation from any chat, by its code.
pub async fn join(tx: &mut Transaction<'_>, player: PlayerId, place: Place, code: &str, salt: &str) -> Acted {
    let id = tx.store.sessions().invitation(code).await?.ok_or(Refused::NoSuchInvitation)?;
    let stored = tx.session(id).await?.ok_or(Refused::NoSuchInvitation)?;
    start(tx, &stored, Who::Player(player), place, salt).await
}

/// Its host withdraws it, and whoever it names declines it.
pub async fn decline(tx: &mut Transaction<'_>, by: &Requester, stored: &StoredSession) -> Acted {
    let why = match stored.open_offer().ok_or(Refusal::OfferClosed)? {
        offer if offer.host == by.player => Closed::Withdrawn,
        offer if by.is_named_in(offer) => Closed::Declined,
        _ => return Err(Refused::NotYours.into()),
    };
    tx.change(stored, |session, cx| session.close(why, cx)).await.map(drop)
}

/// Seats the guest, who has accepted in this place.
async fn start(tx: &mut Transaction<'_>, stored: &StoredSession, guest: Who, from: Place, salt: &str) -> Acted {
    let place =
        if stored.is_inline() { stored.places()[Color::Black] } else { stored.place_in(from.chat).unwrap_or(from) };
    let seated = [stored.player(Color::White), guest.player()];
    if let Some(player) = seated[Color::Black].or(seated[Color::White]) {
        limits::check_room_for_a_game(tx, player, place.chat).await?;
    }
    if let [Some(host), Some(_)] = seated {
        limits::check_host_has_room(tx, host).await?;
    }
    let (homes, mut boards) = ([stored.places()[Color::White], place], [None; 2]);
    for (color, player) in Color::BOTH.into_iter().zip(tx.players(seated).await?) {
        if let Some(player) = player {
            boards[color] = first_private_board(tx, &player, homes[color], stored.terms).await?;
        }
    }
    if from.chat != place.chat {
        boards[Color::Black] = stored.called_in();
    }
    let mut seating = |session: &mut Session, cx: &mut Context| {
        session.accept(guest, place, salt.into(), cx)?;
        let seats = &mut session.stage.as_match_mut().ok_or(Refusal::OfferClosed)?.seats;
        for (seat, board) in seats.iter_mut().zip(boards) {
            (seat.private_board, seat.also_in_group) = (board, board.is_some() && place.inline);
        }
        Ok(())
    };
    tx.change_seated(stored, seated, homes.map(|home| home.chat), &mut seating).await.map(drop)
}

/// A live game needs private boards, so whoever has asked to be called in private gets theirs at once. An inline game
/// with any clock learns from them whether its players can be reached.
async fn first_private_board(
    tx: &mut Transaction<'_>,
    player: &Player,
    home: Place,
    terms: Terms,
) -> store::Result<Option<Place>> {
    if home.inline {
        expect_in_private(tx, player, home.lang).await?;
        let board = private_place(tx, player, home.lang).await?;
        return Ok(board.filter(|_| terms.clock().is_some() && player.is_called_in_private_from(home)));
    }
    if !terms.is_live() || player.preferences.private_calls != Some(true) {
        return Ok(None);
    }
    Ok(private_place(tx, player, home.lang).await?.filter(|board| board.chat != home.chat))
}

/// The latest offer to play this match again, whatever has become of it.
pub async fn rematch_of(tx: &mut Transaction<'_>, session: &Session) -> store::Result<Option<StoredSession>> {
    match session.as_match().and_then(|the_match| the_match.rematch) {
        Some(rematch) => tx.session(rematch).await,
        None => Ok(None),
    }
}
