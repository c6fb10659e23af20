//! Making an offer, with every check that goes with it, whether it is asked for in a chat or on a page.

use async_trait::async_trait;
use sha2::{Digest, Sha256};

use super::{ActError, Games, limits, notifications};
use crate::rules::Color;
use crate::session::{
    DAY, Invitee, Offer, Place, PlayerId, Refusal, Secret, Session, SessionId, Status, Terms, Time, Who,
};
use crate::store::{self, Chat, Stored, Transaction, Wait, Write};

/// Asks a platform what an input from the group itself would have shown. Discord reports no ban, and Telegram not every one.
#[async_trait]
pub trait Roster: Send + Sync {
    /// `None` if the platform does not say.
    async fn may_write(&self, group: &Chat, user: i64) -> Option<bool>;

    /// The channel that this chat is a thread of, if it is one.
    async fn channel_of_thread(&self, _: &Chat) -> Option<i64> {
        None
    }
}

/// What came of asking for a rematch.
pub enum Rematch {
    Offered(SessionId),
    /// There is one already.
    Earlier(SessionId, Status),
    /// The opponent has asked to be forgotten.
    OpponentGone,
    /// A player is no longer in their group, or the bot is now kept to other topics there.
    Unwelcome,
}

/// Draws the dice secret, and has the offer posted with its commitment.
pub async fn create(
    games: &Games,
    tx: &mut Transaction<'_>,
    terms: Terms,
    mut offer: Offer,
) -> Result<Stored, ActError> {
    limits::check_room_for_an_offer(tx, offer.host, offer.places[Color::White].chat).await?;
    let (id, secret) = games.random.draw(|random| (SessionId::random(random), Secret::random(random)));
    let pings = may_ping(tx, &mut offer).await?;
    notifications::offer_made(tx, id, &offer, pings);
    let expires = offer.expires;
    Ok(tx.save_session(None, Session::new(id, terms, secret, offer, tx.now), Some(expires)))
}

/// `asked_in` is the chat and topic that the request came from, which has let it through. A page has none.
pub async fn rematch(
    games: &Games,
    tx: &mut Transaction<'_>,
    player: PlayerId,
    ended: &Stored,
    asked_in: Option<Place>,
) -> Result<Rematch, ActError> {
    let color = ended.color_of(player).ok_or(Refusal::NotSeated)?;
    let the_match = ended.as_match().filter(|it| it.allows_rematch()).ok_or(ActError::NoSuchSession)?;
    // One that was declined, withdrawn or left to expire may be offered again.
    if let Some(earlier) = rematch_of(tx, ended).await?.filter(|earlier| earlier.status() != Status::Closed) {
        return Ok(Rematch::Earlier(earlier.id, earlier.status()));
    }
    let to = match the_match.seats[!color].who {
        Who::Computer(level) => Invitee::Computer(level),
        Who::Player(other) if tx.player(other).await?.is_some() => Invitee::Player(other),
        Who::Player(_) => return Ok(Rematch::OpponentGone),
    };
    let seats = [color, !color].map(|color| the_match.seats[color]);
    for seat in &seats[..if the_match.shares_chat() { 1 } else { 2 }] {
        let is_here = asked_in.is_some_and(|here| (here.chat, here.topic) == (seat.place.chat, seat.place.topic));
        if !is_here && !is_welcome(games, tx, seat.who, seat.place).await? {
            return Ok(Rematch::Unwelcome);
        }
    }
    let (places, level_chosen) = (seats.map(|seat| seat.place), the_match.is_solo());
    let offer = Offer { places, rematch_of: Some(ended.id), level_chosen, ..Offer::new(player, to, places[0], tx.now) };
    let offered = create(games, tx, ended.terms, offer).await?.id;
    let noting = games.change(tx, ended, |session, _| {
        session.stage.as_match_mut().ok_or(Refusal::Over)?.rematch = Some(offered);
        Ok(())
    });
    noting.await?;
    Ok(Rematch::Offered(offered))
}

/// The latest offer to play this match again, whatever has become of it.
pub async fn rematch_of(tx: &mut Transaction<'_>, session: &Session) -> store::Result<Option<Stored>> {
    match session.as_match().and_then(|the_match| the_match.rematch) {
        Some(rematch) => tx.session(rematch).await,
        None => Ok(None),
    }
}

/// Whether someone who is asking from elsewhere could have asked in this chat.
pub async fn is_member(games: &Games, tx: &mut Transaction<'_>, who: Who, place: Place) -> store::Result<bool> {
    let Some(chat) = tx.chat(place.chat).await? else { return Ok(false) };
    let Some(id) = who.player().filter(|_| !chat.private) else { return Ok(true) };
    let Some(player) = tx.player(id).await? else { return Ok(false) };
    if let Some(roster) = games.roster(chat.address.platform)
        && let Some(may_write) = roster.may_write(&chat, player.address.id).await
    {
        return Ok(may_write);
    }
    Ok(!tx.store.departures().has_left(chat.id, id).await?)
}

async fn is_welcome(games: &Games, tx: &mut Transaction<'_>, who: Who, place: Place) -> store::Result<bool> {
    let Some(chat) = tx.chat(place.chat).await? else { return Ok(false) };
    Ok(is_in_a_chosen_room(games, &chat, place).await && is_member(games, tx, who, place).await?)
}

async fn is_in_a_chosen_room(games: &Games, chat: &Chat, place: Place) -> bool {
    let room = if chat.server.is_some() { chat.address.id } else { place.topic.unwrap_or(0).max(0) };
    if chat.settings.allows_room(room) {
        return true;
    }
    let Some(roster) = games.roster(chat.address.platform) else { return false };
    roster.channel_of_thread(chat).await.is_some_and(|channel| chat.settings.allows_room(channel))
}

/// The host's next challenge to the same guest pings again a day after this one came to nothing, or once it is accepted.
pub(super) async fn answered(tx: &mut Transaction<'_>, offer: &Offer, is_accepted: bool) -> store::Result<()> {
    keep_quiet(tx, offer, if is_accepted { tx.now } else { tx.now + DAY }).await?;
    // A new revision, by which the pages that show the last match learn that its rematch is no longer on offer.
    if let Some(id) = offer.rematch_of
        && let Some(ended) = tx.session(id).await?
    {
        tx.save_session(Some(&ended), Session::clone(&ended), None);
    }
    Ok(())
}

/// Notes in the offer whom it pings.
async fn may_ping(tx: &mut Transaction<'_>, offer: &mut Offer) -> store::Result<bool> {
    let (guest, handle) = match &offer.to {
        Invitee::Player(id) => (Some(*id), tx.player(*id).await?.and_then(|guest| guest.handle)),
        Invitee::Handle(handle) => (None, Some(handle.to_lowercase())),
        Invitee::Anyone => return Ok(true),
        Invitee::Code(_) | Invitee::Computer(_) => return Ok(false),
    };
    let marks: Vec<u16> = guest.map(|id| id.0.to_string()).into_iter().chain(handle).map(mark).collect();
    let Some(host) = tx.player(offer.host).await? else { return Ok(true) };
    for &mark in &marks {
        if tx.store.waits().until(host.address, Wait::Ping(mark), tx.now).await?.is_some() {
            return Ok(false);
        }
    }
    offer.pinged = marks;
    keep_quiet(tx, offer, offer.expires + DAY).await.map(|()| true)
}

async fn keep_quiet(tx: &mut Transaction<'_>, offer: &Offer, until: Time) -> store::Result<()> {
    if let Some(host) = tx.player(offer.host).await? {
        offer
            .pinged
            .iter()
            .for_each(|&mark| tx.write(Write::Wait { user: host.address, wait: Wait::Ping(mark), until }));
    }
    Ok(())
}

/// Enough of a guest's id or username to know them again, and far too little to give either back.
fn mark(name: String) -> u16 {
    let hash = Sha256::digest(name);
    u16::from_be_bytes([hash[0], hash[1]])
}
