//! Whether a player could have seen their turn. Pings, clocks and the start of a live game depend on it.
//!
//! A clock starts once the platform has taken the player's board, or their page has answered after being sent it. It
//! waits for nothing that is the player's own doing: the queue in their own chat, or their shutting the bot out of it.

use std::time::Duration;

use super::{Acted, Games, Refused, Transaction, private_place};
use crate::rules::Color;
use crate::session::{ChatId, Context, Match, OpenPage, Place, PlayerId, Refusal, Session, SessionId, Status, TurnKey};
use crate::store::{Subject, retry_conflicts};

/// A page that stays open says so again at least this often, in case the word that it has closed is lost.
pub const PAGE_RENEWAL: Duration = Duration::from_mins(4);
const PAGE_COUNTS_FOR: Duration = Duration::from_mins(5);

/// A player has their touch board open on this session, or has left it.
pub async fn set_page_open(games: &Games, player: PlayerId, session: SessionId, open: bool) -> Acted {
    let attempt = || async {
        let mut tx = games.begin();
        let stored = tx.session(session).await?.ok_or(Refused::NoSuchSubject)?;
        if stored.status() != Status::Playing {
            return Ok(tx.verify().await?);
        }
        let color = stored.color_of(player).ok_or(Refusal::NotSeated)?;
        let page = open.then_some(OpenPage { process: games.downtime().process, until: tx.now + PAGE_COUNTS_FOR });
        tx.change(&stored, |session, cx| session.set_page(color, page, cx)).await?;
        Ok(tx.commit().await?)
    };
    retry_conflicts(attempt).await
}

/// What has become of a board that a clock, or the start of a live game, is waiting for.
#[derive(Clone, Copy, Debug)]
pub enum Showing {
    /// The player on turn has been shown the board with this key.
    Turn(TurnKey),
    /// This player's private board is up.
    PrivateBoard(Color),
    /// This private chat is taking messages, and only its other boards are holding this one up.
    HeldUp(ChatId),
    /// The platform has failed to take it, for now.
    Failed,
    /// This chat has no topic open for it, or its inline message cannot be edited.
    ShutOut(ChatId),
}

/// Only a session has a clock.
pub async fn note_showing(games: &Games, subject: Subject, showing: Showing) -> Acted {
    let Subject::Session(session) = subject else { return Ok(()) };
    let is_awaited = |the_match: &Match| match showing {
        Showing::PrivateBoard(color) => the_match.waits_to_start_for(color),
        _ if !the_match.awaits_showing() => false,
        Showing::Turn(key) => the_match.game.key() == key,
        Showing::HeldUp(chat) | Showing::ShutOut(chat) => the_match.on_turn().board_chat() == chat,
        Showing::Failed => true,
    };
    let attempt = || async {
        let mut tx = games.begin();
        let stored = tx.session(session).await?.ok_or(Refused::NoSuchSubject)?;
        if !stored.as_match().is_some_and(is_awaited) {
            return Ok(tx.verify().await?);
        }
        let detour = match showing {
            Showing::ShutOut(chat) => Detour::round(&mut tx, &stored, chat).await?,
            _ => Detour::default(),
        };
        let noting = tx.change(&stored, |session, cx| {
            match showing {
                Showing::Turn(_) => session.start_clock(cx),
                Showing::HeldUp(_) => session.note_held_up(cx),
                Showing::Failed => session.note_undelivered(cx),
                Showing::PrivateBoard(color) => session.mark_ready(color, cx)?,
                Showing::ShutOut(_) => detour.take(session, cx)?,
            }
            Ok(())
        });
        noting.await?;
        Ok(tx.commit().await?)
    };
    retry_conflicts(attempt).await
}

/// Before any change: a page counts only while its process runs, and has lately vouched for it.
pub(super) fn close_dead_pages(games: &Games, session: &mut Session, cx: &mut Context) -> Result<(), Refusal> {
    for color in Color::BOTH {
        let running = session.as_match().filter(|the_match| the_match.wait().is_some());
        let page = running.and_then(|the_match| the_match.seats[color].page());
        if page.is_some_and(|page| page.until <= cx.now || !games.downtime().is_running(page.process)) {
            session.set_page(color, None, cx)?;
        }
    }
    Ok(())
}

/// After any change: a clock must not wait for a board in a chat that is known to be shut.
pub(super) async fn avoid_shut_chat(tx: &mut Transaction<'_>, session: &mut Session, cx: &mut Context) -> Acted {
    let Some(the_match) = session.as_match().filter(|the_match| the_match.awaits_showing()) else { return Ok(()) };
    let chat = the_match.on_turn().board_chat();
    if tx.chat(chat).await?.is_none_or(|chat| chat.parked) {
        Detour::round(tx, session, chat).await?.take(session, cx)?;
    }
    Ok(())
}

/// What becomes of a game with a clock whose board cannot be shown in the chat of the player on turn.
#[derive(Default)]
struct Detour {
    /// Where White and Black can play instead.
    private_boards: [Option<Place>; 2],
    clock_runs: bool,
}

impl Detour {
    async fn round(tx: &mut Transaction<'_>, session: &Session, shut: ChatId) -> Acted<Detour> {
        let the_match = session.as_match().ok_or(Refusal::NotSeated)?;
        let is_group = tx.chat(shut).await?.is_some_and(|chat| !chat.private);
        let mut private_boards = [None, None];
        for (board, seat) in private_boards.iter_mut().zip(&the_match.seats) {
            if let Some(id) = seat.who.player().filter(|_| is_group && seat.board_chat() == shut)
                && let Some(player) = tx.player(id).await?
            {
                *board = private_place(tx, &player, seat.place.lang).await?;
            }
        }
        // A chat that the opponent is not in is the player's own to keep open. One that they share, either may have shut.
        // An inline game got its clock only because its players' own chats were open.
        let is_players_own = !is_group || !the_match.shares_chat() || the_match.is_inline();
        Ok(Detour { private_boards, clock_runs: is_players_own && private_boards[the_match.game.mover()].is_none() })
    }

    fn take(&self, session: &mut Session, cx: &mut Context) -> Result<(), Refusal> {
        for color in Color::BOTH.into_iter().filter(|&color| self.private_boards[color].is_some()) {
            session.move_board(color, self.private_boards[color], false, cx)?;
        }
        if self.clock_runs {
            session.start_clock(cx);
        }
        Ok(())
    }
}
