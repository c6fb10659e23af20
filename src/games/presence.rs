//! Whether a player could have seen their turn. Pings, clocks and the start of a live game depend on it.
//!
//! A clock starts once the platform has taken the player's board, or their page has answered after being sent it. It
//! waits for nothing that is the player's own doing: the queue in their own chat, or their shutting the bot out of it.

use std::time::Duration;

use super::{ActError, Games, private_place};
use crate::rules::Color;
use crate::session::{ChatId, Context, Match, OpenPage, Place, PlayerId, Refusal, Session, SessionId, TurnKey};
use crate::store::{Chat, Transaction, retry_conflicts};

/// A page that stays open says so again at least this often, in case the word that it has closed is lost.
pub const PAGE_RENEWAL: Duration = Duration::from_mins(4);
const PAGE_COUNTS_FOR: Duration = Duration::from_mins(5);

/// A player has their touch board open on this session, or has left it.
pub async fn set_page_open(games: &Games, player: PlayerId, session: SessionId, open: bool) -> Result<(), ActError> {
    let is_running = |session: &Session| session.as_match().is_some_and(|the_match| the_match.wait().is_some());
    let changing = games.change_if(session, is_running, |session, cx| {
        let color = session.color_of(player).ok_or(Refusal::NotSeated)?;
        let page = OpenPage { process: games.downtime.process, until: cx.now + PAGE_COUNTS_FOR };
        session.set_page(color, open.then_some(page), cx)
    });
    changing.await
}

/// The player on turn has been shown the board with this key.
pub async fn turn_shown(games: &Games, session: SessionId, key: TurnKey) -> Result<(), ActError> {
    start_clock_if(games, session, |the_match| the_match.game.key() == key).await
}

/// This private chat is taking messages, and only its other boards are holding the session's up.
pub async fn turn_held_up(games: &Games, session: SessionId, chat: ChatId) -> Result<(), ActError> {
    start_clock_if(games, session, |the_match| the_match.on_turn().board_chat() == chat).await
}

/// This chat has no topic open for the session's board.
pub async fn board_shut_out(games: &Games, session: SessionId, chat: ChatId) -> Result<(), ActError> {
    let attempt = || async {
        let mut tx = games.begin();
        let (stored, chat) = tx.session(session).await?.zip(tx.chat(chat).await?).ok_or(ActError::NoSuchSession)?;
        let detour = Detour::round(&mut tx, &stored, &chat).await?;
        games.change(&mut tx, &stored, |session, cx| detour.take(session, cx)).await?;
        Ok(tx.commit().await?)
    };
    retry_conflicts(attempt).await
}

/// A player's private board is up, so a live game need not wait for them.
pub async fn private_board_shown(games: &Games, session: SessionId, color: Color) -> Result<(), ActError> {
    let is_awaited =
        |session: &Session| session.as_match().is_some_and(|the_match| the_match.waits_to_start_for(color));
    games.change_if(session, is_awaited, |session, cx| session.mark_ready(color, cx)).await
}

/// Before any change: a page counts only while its process runs, and has lately vouched for it.
pub(super) fn close_dead_pages(games: &Games, session: &mut Session, cx: &mut Context) -> Result<(), Refusal> {
    for color in Color::BOTH {
        let running = session.as_match().filter(|the_match| the_match.wait().is_some());
        let page = running.and_then(|the_match| the_match.seats[color].page());
        if page.is_some_and(|page| page.until <= cx.now || !games.downtime.is_running(page.process)) {
            session.set_page(color, None, cx)?;
        }
    }
    Ok(())
}

/// After any change: a clock must not wait for a board in a chat that is known to be shut.
pub(super) async fn avoid_shut_chat(
    tx: &mut Transaction<'_>,
    session: &mut Session,
    cx: &mut Context,
) -> Result<(), ActError> {
    let Some(the_match) = session.as_match().filter(|the_match| the_match.awaits_showing()) else { return Ok(()) };
    match tx.chat(the_match.on_turn().board_chat()).await? {
        Some(chat) if chat.parked => Detour::round(tx, session, &chat).await?.take(session, cx)?,
        Some(_) => {}
        None => session.start_clock(cx),
    }
    Ok(())
}

/// What becomes of a game with a clock whose board cannot be shown in a chat.
struct Detour {
    chat: ChatId,
    /// Where White and Black can play instead.
    private_boards: [Option<Place>; 2],
    /// A chat that the opponent is not in is the player's own to keep open. One that they share, either may have shut.
    is_players_own: bool,
}

impl Detour {
    async fn round(tx: &mut Transaction<'_>, session: &Session, chat: &Chat) -> Result<Detour, ActError> {
        let mut private_boards = [None, None];
        for color in Color::BOTH.into_iter().filter(|&color| !chat.private && session.board_chats()[color] == chat.id) {
            if let Some(id) = session.player(color)
                && let Some(player) = tx.player(id).await?
            {
                private_boards[color] = private_place(tx, &player, session.places()[color].lang).await?;
            }
        }
        let is_players_own = chat.private || !session.as_match().is_some_and(Match::shares_chat);
        Ok(Detour { chat: chat.id, private_boards, is_players_own })
    }

    fn take(self, session: &mut Session, cx: &mut Context) -> Result<(), Refusal> {
        for color in Color::BOTH.into_iter().filter(|&color| self.private_boards[color].is_some()) {
            session.move_board(color, self.private_boards[color], false, cx)?;
        }
        if self.is_players_own && session.as_match().is_some_and(|it| it.on_turn().board_chat() == self.chat) {
            session.start_clock(cx);
        }
        Ok(())
    }
}

async fn start_clock_if(games: &Games, session: SessionId, fits: impl Fn(&Match) -> bool) -> Result<(), ActError> {
    let is_awaited = |session: &Session| session.as_match().is_some_and(|it| it.awaits_showing() && fits(it));
    let starting = games.change_if(session, is_awaited, |session, cx| {
        session.start_clock(cx);
        Ok(())
    });
    starting.await
}
