//! A challenge that is sent inline. The bot does not learn whether or where, so until its first tap it is only what its
//! buttons carry, and its dice secret is made from that and the day's key.

use super::offers::{self, Requester};
use super::{Acted, Transaction, limits};
use crate::coach::Day;
use crate::session::{Invitee, Lang, Offer, Place, PlayerId, Refusal, Secret, SessionId, Terms, Time};
use crate::store::{Result, StoredSession, Write};

/// How often one challenge can be taken up. More would let whoever has seen it fill its host's list of games.
const MOST_COPIES: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub host: PlayerId,
    pub made: Time,
    pub terms: Terms,
    pub lang: Lang,
    /// Whether it was typed in a chat between two people.
    pub is_pair: bool,
    /// The start of its commitment, which no one can work out for a challenge that the bot did not make.
    pub seal: u32,
}

impl Challenge {
    fn secret(&self, key: &Secret) -> Secret {
        let Challenge { host, made, terms, lang, is_pair, .. } = self;
        key.derive(&serde_json::json!([host, made, terms, lang, is_pair]).to_string())
    }

    pub fn is_sealed_with(&self, commitment: [u8; 32]) -> bool {
        self.seal == seal_of(commitment)
    }
}

fn seal_of(commitment: [u8; 32]) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| commitment[index]))
}

/// Gives the challenge and its commitment. Only the day's first has anything to store.
pub async fn make(
    tx: &mut Transaction<'_>,
    host: PlayerId,
    terms: Terms,
    lang: Lang,
    is_pair: bool,
) -> Result<(Challenge, [u8; 32])> {
    let today = Day::of(tx.now);
    let key = tx.store.dice_keys().get(today).await?.unwrap_or_else(|| {
        let key = tx.random.draw(Secret::random);
        tx.write(Write::DiceKey(today, key.clone()));
        key
    });
    let unsealed = Challenge { host, made: tx.now, terms, lang, is_pair, seal: 0 };
    let commitment = unsealed.secret(&key).commitment();
    Ok((Challenge { seal: seal_of(commitment), ..unsealed }, commitment))
}

/// Stores the challenge as an offer in the requester's place. A copy of one that has been taken up gets a new secret.
/// One that `is_answered` by the same tap does not stay open, and so needs no room.
pub async fn take_up(
    tx: &mut Transaction<'_>,
    by: &Requester,
    place: Place,
    challenge: Challenge,
    is_answered: bool,
) -> Acted<StoredSession> {
    let key = tx.store.dice_keys().get(Day::of(challenge.made)).await?.ok_or(Refusal::OfferClosed)?;
    let promised = challenge.secret(&key);
    if !challenge.is_sealed_with(promised.commitment()) {
        return Err(Refusal::OfferClosed.into());
    }
    let offer = Offer::new(challenge.host, Invitee::Anyone, Place { lang: challenge.lang, ..place }, challenge.made);
    if offer.expires <= tx.now || tx.player(challenge.host).await?.is_none() {
        return Err(Refusal::OfferClosed.into());
    }
    for copy in 0..MOST_COPIES {
        let id = session_id(&promised, copy);
        if tx.session(id).await?.is_none() {
            if copy > 0 || !is_answered {
                limits::check_host_may_offer(tx, challenge.host).await?;
            }
            let secret = if copy == 0 { promised } else { tx.random.draw(Secret::random) };
            return offers::store_offer(tx, by, challenge.terms, offer, (id, secret)).await;
        }
    }
    Err(Refusal::OfferClosed.into())
}

/// The id follows from the secret, so no two sessions can begin with the same one.
fn session_id(secret: &Secret, copy: u8) -> SessionId {
    let bytes = secret.derive(&format!("session {copy}")).bytes();
    SessionId((i64::from_be_bytes(std::array::from_fn(|index| bytes[index])) & i64::MAX).max(1))
}
