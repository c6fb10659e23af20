//! Who is looking at a game, and where. Pings, clocks and the start of a live game depend on it.

use std::time::Duration;

use super::{ActError, Games};
use crate::rules::Color;
use crate::session::{PlayerId, Refusal, Session, SessionId, TurnKey};

/// A page that stays open says so again at least this often. So one whose process has died soon stops counting.
pub const PAGE_RENEWAL: Duration = Duration::from_mins(4);
const PAGE_COUNTS_FOR: Duration = Duration::from_mins(5);

/// A player has their touch board open on this session, or has left it.
pub async fn set_page_open(games: &Games, player: PlayerId, session: SessionId, open: bool) -> Result<(), ActError> {
    let is_running = |session: &Session| session.as_match().is_some_and(|the_match| the_match.wait().is_some());
    let changing = games.change_if(session, is_running, |session, cx| {
        let color = session.color_of(player).ok_or(Refusal::NotSeated)?;
        session.set_page(color, open.then(|| cx.now + PAGE_COUNTS_FOR), cx)
    });
    changing.await
}

/// The player on turn has been shown the board with this key, so their clock runs.
pub async fn turn_shown(games: &Games, session: SessionId, key: TurnKey) -> Result<(), ActError> {
    let is_awaited = |session: &Session| {
        session.as_match().is_some_and(|the_match| the_match.awaits_showing() && the_match.game.key() == key)
    };
    let starting = games.change_if(session, is_awaited, |session, cx| {
        session.start_clock(cx);
        Ok(())
    });
    starting.await
}

/// A player's private board is up, so a live game need not wait for them.
pub async fn private_board_shown(games: &Games, session: SessionId, color: Color) -> Result<(), ActError> {
    let is_awaited =
        |session: &Session| session.as_match().is_some_and(|the_match| the_match.waits_to_start_for(color));
    games.change_if(session, is_awaited, |session, cx| session.mark_ready(color, cx)).await
}
