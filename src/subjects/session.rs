//! A session's challenge, boards and notices.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Presenter, Reader};
use crate::chat::Screen;
use crate::chat::screens::{self, ChatContext};
use crate::games::{
    Acted, BoardState, Games, MatchState, Showing, Standstill, Transaction, fire_session, friends, nights_of, offers,
};
use crate::platform::Address;
use crate::rules::Color;
use crate::session::{HOUR, Invitee, Nights, Session, SessionId, Status, Time};
use crate::store::{Chat, Deadline, Item, Notice, OutboxEntry, Result, Role, StoredSession, View, ViewKey, Wait};

#[async_trait]
impl Behaviour for SessionId {
    async fn view(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, view: View) -> Drawing {
        let Some(session) = tx.session(*self).await? else { return Ok(None) };
        let (cx, secret) = (context(presenter, chat, &session, tx.now), session.revealed_secret());
        let (screen, awaited) = match presenter.board(tx, &session, chat).await? {
            BoardState::Offer(state) => {
                let mut screen = screens::offer(&cx, &state, secret);
                if cx.private && matches!(state.offer.to, Invitee::Code(_)) {
                    let friends = friends::recent(tx, state.offer.host).await?;
                    screen = screens::with_friends(&cx, screen, &friends, session.terms, chat.settings.terms);
                }
                (screen, None)
            }
            BoardState::Match(board) if view.key.role == Role::Offer => (screens::accepted_offer(&cx, &board), None),
            BoardState::Match(board) if cx.inline => {
                let drawn = inline_board(presenter, tx, chat, &cx, &session, &board).await?;
                return Ok(Some(Drawn { awaited: awaited(&board, chat, view, tx.now), ..drawn }));
            }
            BoardState::Match(board) => (screens::board(&cx, &board, secret), awaited(&board, chat, view, tx.now)),
        };
        let drawn = Drawn { awaited, is_obsolete: session.status() == Status::Closed, ..drawn(&session, chat, screen) };
        Ok(Some(Drawn { is_night: view.mark.ping && is_night(tx, &session, chat, &drawn).await?, ..drawn }))
    }

    async fn notice(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, entry: &OutboxEntry) -> Drawing {
        let notice = match entry.item {
            // Held up this long, it could arrive together with the next.
            Item::Say(Notice::Reminder { .. }) if tx.now.since(entry.made) > HOUR => {
                return Ok(None);
            }
            // The morning brings those of all a player's games at once, and each turn that they play leads to the next.
            Item::Say(Notice::Reminder { .. })
                if chat.private && tx.store.waits().until(chat.address, Wait::Ring, tx.now).await?.is_some() =>
            {
                return Ok(None);
            }
            Item::Say(notice) => notice,
            _ => return Ok(None),
        };
        let Some(session) = tx.session(*self).await? else { return Ok(None) };
        let BoardState::Match(board) = presenter.board(tx, &session, chat).await? else { return Ok(None) };
        let cx = context(presenter, chat, &session, tx.now);
        let Some(screen) = screens::notice(&cx, &board, notice) else { return Ok(None) };
        let is_reminder = notice.turn().is_some();
        let reply_to =
            if is_reminder { tx.store.views().message(ViewKey::main(&session, chat.id)).await? } else { None };
        let drawn = Drawn { is_reminder, reply_to, ..drawn(&session, chat, screen) };
        // A clock that runs through the night must not run out unheard.
        let is_urgent = matches!(notice, Notice::ClockWarning { .. }) && board.standstill != Some(Standstill::Night);
        Ok(Some(Drawn { is_night: !is_urgent && is_night(tx, &session, chat, &drawn).await?, ..drawn }))
    }

    async fn fire(&self, games: &Arc<Games>, deadline: Deadline) -> Acted {
        fire_session(games, *self, deadline).await
    }
}

/// With the offer of a rematch, which can have no message of its own.
async fn inline_board(
    presenter: &Presenter,
    tx: &mut Transaction<'_>,
    chat: &Chat,
    cx: &ChatContext,
    session: &StoredSession,
    board: &MatchState,
) -> Result<Drawn> {
    let mut screen = screens::board(cx, board, session.revealed_secret());
    if let Some(rematch) = offers::rematch_of(tx, session).await?
        && let BoardState::Offer(offer) = presenter.board(tx, &rematch, chat).await?
    {
        screen = screens::with_rematch(cx, screen, &offer, rematch.revealed_secret());
    }
    let players = board.info.players.iter().flatten().map(|player| player.address).collect();
    let request = board.wait().map(|_| screens::request_to_open(cx, board));
    Ok(Drawn { players, request, ..drawn(session, chat, screen) })
}

/// A session has a language of its own in each chat that shows it.
fn context(presenter: &Presenter, chat: &Chat, session: &Session, now: Time) -> ChatContext {
    let lang = session.place_in(chat.id).map(|place| place.lang).or(chat.settings.lang);
    presenter.context(chat, now).in_language(lang.unwrap_or(session.places()[0].lang))
}

/// For the player whom the message calls or, if that is not known, for its chat.
async fn is_night(tx: &mut Transaction<'_>, session: &Session, chat: &Chat, drawn: &Drawn) -> Result<bool> {
    if session.as_match().is_some() && session.terms.is_one_sitting() {
        return Ok(false);
    }
    let players = tx.players(Color::BOTH.map(|color| session.player(color))).await?;
    let nights = nights_of(tx, &players, session.places().map(|place| place.chat)).await?;
    let called = drawn.called(chat).map(|id| Address { id, ..chat.address });
    let is_called = |&color: &Color| players[color].as_ref().is_some_and(|player| Some(player.address) == called);
    let theirs = Color::BOTH.into_iter().find(is_called).map_or(chat.settings.zone.map(Nights), |color| nights[color]);
    Ok(theirs.is_some_and(|nights| nights.contain(tx.now)))
}

fn drawn(session: &StoredSession, chat: &Chat, screen: Screen) -> Drawn {
    let (topic, spare_topic) = session.place_in(chat.id).map_or((None, None), |place| (place.topic, place.spare_topic));
    let can_wait = session.as_match().is_some() && !session.terms.is_live();
    Drawn { spare_topic, can_wait, ..Drawn::new(screen, topic, session.revision) }
}

fn awaited(board: &MatchState, chat: &Chat, view: View, now: Time) -> Option<Showing> {
    // Someone who is on their page sees nothing in the chat, unless it calls them.
    let seat = board.on_turn();
    let is_seen = seat.board_chat() == chat.id && (view.mark.ping || !seat.has_page_open(now));
    if board.awaits_showing() && is_seen {
        return Some(Showing::Turn(board.game.key()));
    }
    let is_awaited = |&color: &Color| chat.private && board.info.own_seats[color] && board.waits_to_start_for(color);
    Color::BOTH.into_iter().find(is_awaited).map(Showing::PrivateBoard)
}
