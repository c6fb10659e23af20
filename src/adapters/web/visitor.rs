//! Who is at a page, as its proof shows.

use subtle::ConstantTimeEq;

use super::init_data::Verifier;
use super::protocol::Proof;
use crate::chat::clean_name;
use crate::games::Games;
use crate::platform::{Address, Platform};
use crate::session::{PlayerId, SessionId, Time};
use crate::store::{Player, Result};

#[derive(Clone)]
pub enum Visitor {
    /// Someone whom only Telegram has vouched for is not stored until they start a game, so their revision is 0.
    Player {
        player: Player,
        until: Time,
    },
    Spectator(SessionId),
}

impl Visitor {
    /// `None` for a proof that is forged, expired or of someone who has been forgotten or banned.
    pub async fn admit(games: &Games, init_data: Option<&Verifier>, proof: &Proof) -> Result<Option<Visitor>> {
        let (store, now) = (games.store(), games.now());
        match proof {
            Proof::Link(secret) => {
                let Some((owner, until)) = store.links().owner(secret, now).await? else { return Ok(None) };
                Ok(store.players().get(owner).await?.map(|player| Visitor::Player { player, until }))
            }
            Proof::Telegram(data) => {
                let Some((user, until)) = init_data.and_then(|key| key.verify(data, now)) else { return Ok(None) };
                let address = Address { platform: Platform::Telegram, id: user.id };
                let name = clean_name(&format!("{} {}", user.first_name, user.last_name));
                let newcomer = || Player { name, ..Player::new(games.begin().random.draw(PlayerId::random), address) };
                let player = store.players().at(address).await?.unwrap_or_else(newcomer);
                Ok((!player.banned).then_some(Visitor::Player { player, until }))
            }
            Proof::Watch(link) => {
                let Some((Ok(id), key)) = link.split_once('.').map(|(id, key)| (id.parse(), key)) else {
                    return Ok(None);
                };
                let session = games.begin().session(SessionId(id)).await?;
                let session = session.filter(|session| session.watch_key().as_bytes().ct_eq(key.as_bytes()).into());
                Ok(session.map(|session| Visitor::Spectator(session.id)))
            }
        }
    }

    pub fn player(&self) -> Option<&Player> {
        if let Visitor::Player { player, .. } = self { Some(player) } else { None }
    }

    pub fn watched(&self) -> Option<SessionId> {
        if let Visitor::Spectator(session) = self { Some(*session) } else { None }
    }

    pub fn has_expired(&self, now: Time) -> bool {
        matches!(self, Visitor::Player { until, .. } if *until <= now)
    }
}
