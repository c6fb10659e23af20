//! `/private`: moving the sender's board to their own chat with the bot, and back.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::reply::{Handled, Reply};
use super::request::Request;
use super::routing;
use crate::chat::{Identity, Intent, SessionCommand, Span, Text, Words, say};
use crate::games::{self, ActError};
use crate::rules::Color;
use crate::session::Status::{Playing, Shelved};
use crate::session::{Place, Refusal, Session, SessionId, Status};
use crate::store::{Mark, Scope, Store, Stored, ViewKey};

/// What follows `/start` in the link to a waiting board, before the session's id.
pub(super) const LINK_PREFIX: &str = "board_";
/// How long the answer waits to learn whether the bot may write to the player.
const DELIVERY_WAIT: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(50);

pub(super) async fn toggle(request: &mut Request<'_>, session: &Stored) -> Handled {
    let color = running_seat(request, session)?;
    let is_private = session.as_match().is_some_and(|the_match| the_match.seats[color].private_board.is_some());
    if is_private { to_group(request, session).await } else { to_private(request, session).await }
}

pub(super) async fn to_private(request: &mut Request<'_>, session: &Stored) -> Handled {
    let color = running_seat(request, session)?;
    let board = move_to_private(request, session, color).await?;
    Ok(if request.chat().private { Reply::Silent } else { Reply::BoardMoved(board) })
}

pub(super) async fn to_group(request: &mut Request<'_>, session: &Stored) -> Handled {
    let color = running_seat(request, session)?;
    if session.board_chats()[color] == session.places()[color].chat {
        return Ok(Reply::Silent);
    }
    move_board(request, session, color, None).await?;
    Ok(if request.chat().private { Reply::Note(say!(request.words(), "private-board-back")) } else { Reply::Silent })
}

/// The button under the suggestion, which is for anyone who is playing in the group.
pub(super) async fn take_suggestion(request: &mut Request<'_>) -> Handled {
    let session = routing::route(request, None, Intent::Command(SessionCommand::PrivateBoard(Some(true)))).await?;
    to_private(request, &session).await
}

/// The player has followed the link, and so opened their private chat.
pub(super) async fn follow_link(request: &mut Request<'_>, start_words: &str) -> Handled {
    let id =
        i64::from_str_radix(start_words.trim_start_matches(LINK_PREFIX), 16).map_err(|_| ActError::NoSuchSession)?;
    let session = request.session(SessionId(id)).await?;
    let color = request.seat_in(&session).filter(|_| request.chat().private).ok_or(Refusal::NotSeated)?;
    check_running(&session)?;
    move_to_private(request, &session, color).await.map(|_| Reply::Silent)
}

/// The standing setting also applies to the games that are under way.
pub(super) async fn apply_preference(request: &mut Request<'_>, on: bool) -> Handled<()> {
    let player = request.sender()?.id;
    for session in request.sessions(Scope::Player(player), &[Playing, Shelved]).await? {
        let Some(color) = session.color_of(player) else { continue };
        let is_private = session.board_chats()[color] != session.places()[color].chat;
        if on && !is_private && is_in_a_group(request, &session, color).await? {
            move_to_private(request, &session, color).await?;
        } else if !on && is_private {
            move_board(request, &session, color, None).await?;
        }
    }
    Ok(())
}

/// What to tell a player whose board has just been sent to them. No platform says beforehand whether the bot may write
/// to someone, so this waits a moment for the first call. If that is refused, the board is back in the group by itself.
pub(super) async fn after_delivery(
    store: &Store,
    board: ViewKey,
    bot: Option<Identity>,
    words: Words,
    wait: bool,
) -> Reply {
    if !is_refused(store, board, if wait { DELIVERY_WAIT } else { Duration::ZERO }).await {
        return Reply::Note(say!(words, "private-board-sent"));
    }
    match bot.and_then(|bot| bot.start_link(&format!("{LINK_PREFIX}{:x}", board.subject.id()))) {
        Some(url) => {
            let link = Text::from(Span::Link { label: words.label("private-board-link"), url: url.clone() });
            Reply::Link { url, text: say!(words, "private-board-waiting", link = link) }
        }
        None => Reply::Note(say!(words, "private-board-no-direct-messages")),
    }
}

async fn is_refused(store: &Store, board: ViewKey, wait: Duration) -> bool {
    let deadline = Instant::now() + wait;
    loop {
        if store.chats().get(board.chat).await.is_ok_and(|chat| chat.is_some_and(|chat| chat.parked)) {
            return true;
        }
        let is_up = store.views().get(board).await.is_ok_and(|view| view.is_some_and(|view| view.due.is_none()));
        if is_up || Instant::now() >= deadline {
            return false;
        }
        sleep(LOOK_EVERY).await;
    }
}

fn running_seat(request: &mut Request<'_>, session: &Session) -> Handled<Color> {
    let color = request.seat_here(session)?;
    check_running(session)?;
    Ok(color)
}

fn check_running(session: &Session) -> Result<(), Refusal> {
    match session.status() {
        Playing | Shelved => Ok(()),
        Status::Offered | Status::Closed => Err(Refusal::NotSeated),
        Status::Over => Err(Refusal::Over),
    }
}

async fn is_in_a_group(request: &mut Request<'_>, session: &Session, color: Color) -> Handled<bool> {
    Ok(request.tx.chat(session.places()[color].chat).await?.is_some_and(|chat| !chat.private))
}

async fn move_to_private(request: &mut Request<'_>, session: &Stored, color: Color) -> Handled<ViewKey> {
    if !is_in_a_group(request, session, color).await? {
        return Err(say!(request.words(), "private-board-already").into());
    }
    let player = request.register_sender()?;
    let place = games::reopened_private_place(&mut request.tx, &player, session.places()[color].lang).await?;
    let board = ViewKey::main(session, place.chat);
    if session.board_chats()[color] == place.chat {
        request.tx.mark(board, Mark::REPOST);
    } else {
        move_board(request, session, color, Some(place)).await?;
    }
    Ok(board)
}

async fn move_board(request: &mut Request<'_>, session: &Stored, color: Color, to: Option<Place>) -> Handled<()> {
    request.games.change(&mut request.tx, session, |session, cx| session.move_board(color, to, true, cx)).await?;
    Ok(())
}
