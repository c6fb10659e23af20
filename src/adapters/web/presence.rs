//! Telling a game that its player has a page open on it, that they have seen their turn, and that they have left.
//!
//! Only what a page says shows that it is alive, since sending to a dead connection succeeds too.
//!
//! Pages are not counted. Whichever closes says that its player has left, and any other that they have, in whichever
//! process, sees that and puts it right before a ping is due.

use std::time::Duration;

use super::state::Snapshot;
use crate::games::{Acted, Games, PAGE_RENEWAL, Showing, note_showing, set_page_open};
use crate::session::{PlayerId, SessionId, Time, TurnKey};
use crate::store::Subject;

/// A page speaks every five seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);

pub struct Presence {
    player: PlayerId,
    session: SessionId,
    heard: Time,
    /// When the game is next to be told. `None` while it has no use for the news.
    due: Option<Time>,
    /// Whether it has been told that the page is open, and not yet that it is closed.
    is_told: bool,
    /// The board of a turn that the page has been sent, and whose clock is waiting for it to be seen.
    starts_clock: Option<TurnKey>,
}

impl Presence {
    pub fn new(player: PlayerId, session: SessionId, now: Time) -> Presence {
        Presence { player, session, heard: now, due: None, is_told: false, starts_clock: None }
    }

    /// The page is being sent this.
    pub fn compare(&mut self, snapshot: &Snapshot, now: Time) {
        self.starts_clock = snapshot.turn_awaiting_showing();
        self.due = snapshot.counts_page_as_open(now).map(|is_known| self.due.filter(|_| is_known).unwrap_or(now));
    }

    /// The page has said something, and has been answered.
    pub async fn heard(&mut self, games: &Games) -> Acted {
        self.heard = games.now();
        if let Some(key) = self.starts_clock.take() {
            note_showing(games, Subject::Session(self.session), Showing::Turn(key)).await?;
        }
        if self.due.is_none_or(|due| due > self.heard) {
            return Ok(());
        }
        (self.due, self.is_told) = (Some(self.heard + PAGE_RENEWAL), true);
        set_page_open(games, self.player, self.session, true).await
    }

    /// A clock cannot wait for the socket to be given up.
    pub async fn end_if_silent(&mut self, games: &Games) -> Acted {
        if games.now().since(self.heard) > LONGEST_SILENCE { self.end(games).await } else { Ok(()) }
    }

    pub async fn end(&mut self, games: &Games) -> Acted {
        if !std::mem::take(&mut self.is_told) {
            return Ok(());
        }
        set_page_open(games, self.player, self.session, false).await
    }
}
