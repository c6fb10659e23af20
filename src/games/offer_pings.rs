//! An offer pings its guest, but not again and again.

use sha2::{Digest, Sha256};

use super::Transaction;
use crate::session::{DAY, Invitee, Offer, Session, Time};
use crate::store::{self, Wait, Write};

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
pub(super) async fn may_ping(tx: &mut Transaction<'_>, offer: &mut Offer) -> store::Result<bool> {
    let (guest, handle) = match &offer.to {
        _ if offer.places[1].inline && offer.called_in.is_none() => return Ok(false),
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
