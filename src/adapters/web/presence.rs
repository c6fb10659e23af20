//! Telling a game that its player has a page open on it, and that they have left.
//!
//! Pages are not counted. Whichever closes says that its player has left, and any other that they have, in whichever
//! process, sees that and puts it right before a ping is due.

use crate::games::{ActError, Games, PAGE_RENEWAL, set_page_open};
use crate::session::{PlayerId, SessionId, Time};

pub struct Presence {
    player: PlayerId,
    session: SessionId,
    /// When the game is next to be told. `None` while it has no use for the news.
    due: Option<Time>,
}

impl Presence {
    pub fn new(player: PlayerId, session: SessionId) -> Presence {
        Presence { player, session, due: None }
    }

    /// `is_known` is whether the game counts the page as open, or `None` if it is not being played.
    pub fn compare(&mut self, is_known: Option<bool>, now: Time) {
        self.due = is_known.map(|is_known| self.due.filter(|_| is_known).unwrap_or(now));
    }

    pub async fn renew_if_due(&mut self, games: &Games) -> Result<(), ActError> {
        let now = games.clock.now();
        if self.due.is_none_or(|due| due > now) {
            return Ok(());
        }
        self.due = Some(now + PAGE_RENEWAL);
        set_page_open(games, self.player, self.session, true).await
    }

    pub async fn end(self, games: &Games) -> Result<(), ActError> {
        if self.due.is_none() {
            return Ok(());
        }
        set_page_open(games, self.player, self.session, false).await
    }
}
