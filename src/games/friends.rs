//! Challenging someone whom one has played before, from one private chat to the other.

use super::offers::{self, Requester};
use super::{Acted, GAMES_A_PERSON, Refused, Transaction, private_place};
use crate::session::{Invitee, Offer, Place, PlayerId, Status, Terms};
use crate::store::{Player, Result, Scope, StoredSession};

/// As many names as fit across a phone.
const LISTED: usize = 3;
const CONSIDERED: i64 = 10;

/// The player's last opponents, of those who can be sent a challenge.
pub async fn recent(tx: &mut Transaction<'_>, player: PlayerId) -> Result<Vec<Player>> {
    let mut friends = Vec::new();
    for id in tx.store.results().last_opponents(player, CONSIDERED).await? {
        if friends.len() < LISTED
            && let Some(friend) = tx.player(id).await?
            && may_write_to(tx, &friend).await?
        {
            friends.push(friend);
        }
    }
    Ok(friends)
}

/// Whether the player can send this person a challenge. No one gets one from a stranger.
pub async fn is_friend(tx: &mut Transaction<'_>, player: PlayerId, other: &Player) -> Result<bool> {
    Ok(tx.store.results().totals(player, Some(other.id)).await?.games > 0 && may_write_to(tx, other).await?)
}

async fn may_write_to(tx: &mut Transaction<'_>, player: &Player) -> Result<bool> {
    let is_shut = tx.chat_at(player.address).await?.is_some_and(|chat| chat.parked);
    Ok(!is_shut && !player.banned && player.preferences.private_calls != Some(false))
}

/// `home` is the requester's private chat. Asking twice leads to the same offer.
pub async fn challenge(
    tx: &mut Transaction<'_>,
    by: &Requester,
    home: Place,
    friend: PlayerId,
    terms: Terms,
) -> Acted<StoredSession> {
    let friend = tx.player(friend).await?.ok_or(Refused::OpponentGone)?;
    if !is_friend(tx, by.player, &friend).await? {
        return Err(Refused::OutOfReach.into());
    }
    let offered = tx.sessions(Scope::PlayerIn(by.player, home.chat), &[Status::Offered], GAMES_A_PERSON).await?;
    let is_the_same = |offer: &Offer| offer.host == by.player && offer.to == Invitee::Player(friend.id);
    if let Some(waiting) = offered.into_iter().find(|it| it.terms == terms && it.open_offer().is_some_and(is_the_same))
    {
        return Ok(waiting);
    }
    let away = private_place(tx, &friend, home.lang).await?.ok_or(Refused::OutOfReach)?;
    let offer = Offer { places: [home, away], ..Offer::new(by.player, Invitee::Player(friend.id), home, tx.now) };
    offers::offer(tx, by, terms, offer).await
}
