//! `/private`: moving the sender's board to their own chat with the bot, and back.

use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep};

use super::routing;
use crate::bot::reply::Then;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{ButtonData, Intent, Screen, SessionCommand, Span, Target, Text, say};
use crate::games::{self, Refused};
use crate::rules::Color;
use crate::session::{Refusal, SessionId};
use crate::store::{Store, StoredSession, ViewKey};

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// With `None`, to wherever it is not now.
pub async fn switch(request: &mut Request<'_>, session: &StoredSession, private: Option<bool>) -> Handled {
    let (color, words, is_in_private) = (request.seat_here(session)?, request.words(), request.chat().private);
    if private.unwrap_or(session.is_played_in(color, session.places()[color].chat)) {
        let board = move_to_private(request, session).await?;
        return Ok(if is_in_private { Reply::silent() } else { after_delivery(request, board) });
    }
    let player = request.sender()?.id;
    let has_moved = games::move_to_group(&mut request.tx, player, session).await?;
    Ok(if has_moved && is_in_private { Reply::note(say!(words, "private-board-back")) } else { Reply::silent() })
}

/// The button under the suggestion, which is for anyone who is playing in the group.
pub async fn take_suggestion(request: &mut Request<'_>) -> Handled {
    let session = routing::route(request, Intent::Command(SessionCommand::PrivateBoard(Some(true)))).await?;
    switch(request, &session, Some(true)).await
}

/// The player has followed the link, and so opened their private chat.
pub async fn follow_link(request: &mut Request<'_>, id: &str) -> Handled {
    let id = i64::from_str_radix(id, 16).map_err(|_| Refused::NoSuchSubject)?;
    let session = request.session(SessionId(id)).await?;
    if !request.chat().private {
        return Err(Refusal::NotSeated.into());
    }
    move_to_private(request, &session).await.map(|_| Reply::silent())
}

pub async fn show_inline_game(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    if session.as_match().is_none() {
        let (words, is_host) = (request.words(), request.seat_in(session) == Some(Color::White));
        let withdraw = words.button("button-withdraw", ButtonData::Session(session.id, SessionCommand::Decline));
        return Ok(Reply::own(
            Screen::from(say!(words, "inline-offer-is-there")).with_row(is_host.then_some(withdraw)),
        ));
    }
    move_to_private(request, session).await.map(|_| Reply::silent())
}

async fn move_to_private(request: &mut Request<'_>, session: &StoredSession) -> Handled<ViewKey> {
    let player = request.register_sender()?;
    Ok(games::move_to_private(&mut request.tx, &player, session).await?)
}

/// What to tell a player whose board has just been sent to them. No platform says beforehand whether the bot may write
/// to someone, so this waits a moment for the first call. If that is refused, the board is back in the group by itself.
fn after_delivery(request: &Request<'_>, board: ViewKey) -> Reply {
    let (games, wait, words) = (request.service.games.clone(), request.service.delivery_wait, request.words());
    let link = request.bot().and_then(|bot| bot.links.start(&format!("board_{:x}", board.subject.id())));
    let install = request.bot().and_then(|bot| bot.links.user_install()).filter(|_| request.chat().address.is_inline());
    let telling = async move {
        match (is_refused(games.store(), board, wait).await, link) {
            (false, _) => Reply::note(say!(words, "private-board-sent")),
            (true, None) => match install {
                Some(url) => Reply::own(
                    Screen::from(say!(words, "inline-add-the-app"))
                        .with_row([words.button("button-add-to-account", Target::Url(url))]),
                ),
                None => Reply::note(say!(words, "private-board-no-direct-messages")),
            },
            (true, Some(url)) => {
                let link = Text::from(Span::Link { label: words.label("private-board-link"), url: url.clone() });
                Reply::link(say!(words, "private-board-waiting", link = link), url)
            }
        }
    };
    Reply { then: Some(Then::Reply(telling.boxed())), ..Reply::silent() }
}

pub async fn is_refused(store: &Store, board: ViewKey, wait: Duration) -> bool {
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
