//! What can be asked about one session apart from playing it.

use futures_util::future::BoxFuture;

use super::{actions, hints, inline, offers, private_boards, routing, touch_board};
use crate::bot::club::preferences;
use crate::bot::coach::exercises;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{ButtonData, Intent, SessionCommand, say, screens};
use crate::games::play;
use crate::session::{Action, Permissions, Refusal, Status};
use crate::store::{Scope, StoredSession};

/// A command that is for whichever board the sender means.
pub async fn typed(request: &mut Request<'_>, intent: Intent, words: &str) -> Handled {
    if let Some(reply) = exercises::typed_command(request, intent, words).await? {
        return Ok(reply);
    }
    let session = match intent {
        Intent::Action(Action::Move(_)) => return actions::move_command(request, words).await,
        Intent::Command(SessionCommand::Open) => return touch_board::open_typed(request).await,
        _ => routing::route(request, intent).await?,
    };
    match routing::adapted(request, &session, intent) {
        Intent::Action(action) => actions::act(request, &session, action, None).await,
        Intent::Command(command) => run(request, &session, command).await,
    }
}

/// A menu that has served goes, or makes way for the question that it leads to.
pub async fn tapped(request: &mut Request<'_>, session: &StoredSession, command: SessionCommand) -> Handled {
    if inline::has_menus_on_the_board(request) {
        return inline::menu_tapped(request, session, command).await;
    }
    let reply = run(request, session, command).await?;
    Ok(match command {
        SessionCommand::Resign if request.tapped_view().await?.is_none() => Reply::replace(reply.screen),
        SessionCommand::Hint | SessionCommand::PrivateBoard(_) if request.tapped_view().await?.is_none() => {
            reply.closing_menu()
        }
        _ => reply,
    })
}

pub fn run<'a>(
    request: &'a mut Request<'_>,
    session: &'a StoredSession,
    command: SessionCommand,
) -> BoxFuture<'a, Handled> {
    Box::pin(async move {
        // A private list of games leads to boards in other chats.
        if !matches!(command, SessionCommand::Board | SessionCommand::Open) {
            request.enter(session)?;
        }
        match command {
            SessionCommand::Board => repost(request, session).await,
            SessionCommand::Accept(level) => offers::accept(request, session, level, "").await,
            SessionCommand::Open => touch_board::open_session(request, session),
            SessionCommand::Decline => offers::decline(request, session).await,
            SessionCommand::PrivateBoard(private) => private_boards::switch(request, session, private).await,
            SessionCommand::Rematch => offers::rematch(request, session).await,
            SessionCommand::Lang(lang) => preferences::set_offer_lang(request, session, lang).await,
            SessionCommand::End => end(request, session).await,
            SessionCommand::More => more(request, session).await,
            SessionCommand::Hint => hints::hint(request, session).await,
            SessionCommand::Resign => resign_question(request, session).await,
            SessionCommand::Position => Ok(Reply::own(screens::position(&*request.match_board(session).await?))),
            SessionCommand::Export(number) => export(request, session, number).await,
        }
    })
}

/// A game that has only just begun is seldom the one that is wanted, so it comes with a way to the one before.
async fn export(request: &mut Request<'_>, session: &StoredSession, number: Option<u32>) -> Handled {
    let (board, words) = (request.match_board(session).await?, request.words());
    let game = number.and_then(|number| board.game_numbered(number)).unwrap_or(&board.game);
    let record = screens::record_file(words, &board, game, session.revealed_secret());
    let (Some(player), Status::Playing, true) = (request.sender_id(), session.status(), board.can_cancel()) else {
        return Ok(Reply::own(record));
    };
    let last = request.tx.sessions(Scope::PlayerIn(player, request.chat().id), &[Status::Over], 1).await?.pop();
    let data = last.map(|last| ButtonData::Session(last.id, SessionCommand::Export(None)));
    Ok(Reply::own(record.with_row(data.map(|data| words.button("button-export-last", data)))))
}

async fn more(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let (board, cx) = (request.match_board(session).await?, request.context());
    board.wait().ok_or(Refusal::Over)?;
    // A place that answers each sender alone has its own way to dismiss a message.
    let closer = request.input.sender().filter(|_| !request.abilities().can_show_to_one);
    let close = closer.map(|sender| cx.words.button("button-close", ButtonData::Close(sender.id)));
    Ok(Reply::own(screens::more(&cx, &board, request.seat_in(session), close).ok_or(Refusal::NotSeated)?))
}

async fn resign_question(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let (board, color) = (request.match_board(session).await?, request.seat_here(session)?);
    Permissions { the_match: &board, terms: &session.terms, color }.check(Action::Resign { whole_match: false })?;
    let no = screens::no_button(request.words(), request.sender()?.address.id);
    Ok(Reply::own(screens::resign_question(request.words(), &board, color, Some(no))))
}

/// From a private list of games, the board is posted in the chat where its player has it.
async fn repost(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let here = request.place();
    let own = request.seat_in(session).and_then(|color| session.place_in(session.board_chats()[color]));
    let elsewhere = own.filter(|own| request.chat().private && own.chat != here.chat);
    // An inline message cannot be posted again, so the player gets a board here as well.
    if elsewhere.is_some_and(|place| place.inline) {
        return private_boards::show_inline_game(request, session).await;
    }
    play::repost(&mut request.tx, session, elsewhere.unwrap_or(here)).await?;
    Ok(if elsewhere.is_some() { Reply::note(say!(request.words(), "reposted-there")) } else { Reply::silent() })
}

async fn end(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let admin = request.sender_id();
    play::end(&mut request.tx, admin, session).await?;
    Ok(Reply::replace(say!(request.words(), "done")))
}
