//! Whether the proof that let a page in still holds.

use super::protocol::Proof;
use super::visitor::Visitor;
use crate::games::Games;
use crate::store::Result;

pub struct Credential {
    visitor: Visitor,
    /// The secret, if the proof was a personal link.
    link: Option<String>,
}

impl Credential {
    pub fn new(proof: Proof, visitor: Visitor) -> Credential {
        Credential { visitor, link: if let Proof::Link(secret) = proof { Some(secret) } else { None } }
    }

    /// It asks the database, since another process may have ended it.
    pub async fn holds(&mut self, games: &Games) -> Result<bool> {
        let now = games.now();
        if self.visitor.has_expired(now) {
            return Ok(false);
        }
        if let Some(secret) = &self.link {
            return Ok(games.store().links().owner(secret, now).await?.is_some());
        }
        let Visitor::Player { player, .. } = &mut self.visitor else { return Ok(true) };
        let stored = games.store().players().at(player.address).await?;
        if stored.as_ref().is_some_and(|stored| stored.banned) {
            return Ok(false);
        }
        if player.revision > 0 {
            return Ok(stored.is_some_and(|stored| stored.id == player.id));
        }
        // A newcomer can be forgotten only once they have been stored.
        if let Some(stored) = stored {
            *player = stored;
        }
        Ok(true)
    }
}
