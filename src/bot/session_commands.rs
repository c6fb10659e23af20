//! What can be asked about one session apart from playing it, once it is known which.

use super::reply::{Handled, Reply};
use super::request::Request;
use super::{hints, offers, preferences, private_boards, reviews, touch_board};
use crate::chat::{Button, ButtonData, SessionCommand, say};
use crate::games::ActError;
use crate::session::{Action, Game, Match, Permissions, Refusal, Session, Status};
use crate::store::{Mark, Scope, Stored, ViewKey};

pub(super) async fn run(request: &mut Request<'_>, session: &Stored, command: SessionCommand) -> Handled {
    // A private list of games leads to boards in other chats.
    if !matches!(command, SessionCommand::Board | SessionCommand::Open) {
        request.enter(session)?;
    }
    match command {
        SessionCommand::Board => repost(request, session).await,
        SessionCommand::Accept(level) => offers::accept(request, session, level, "").await,
        SessionCommand::Open => touch_board::open_session(request, session),
        SessionCommand::Decline => offers::decline(request, session).await,
        SessionCommand::PrivateBoard(None) => private_boards::toggle(request, session).await,
        SessionCommand::PrivateBoard(Some(true)) => private_boards::to_private(request, session).await,
        SessionCommand::PrivateBoard(Some(false)) => private_boards::to_group(request, session).await,
        SessionCommand::Rematch => offers::rematch(request, session).await,
        SessionCommand::Lang(lang) => preferences::set_offer_lang(request, session, lang).await,
        SessionCommand::End => end(request, session).await,
        SessionCommand::Hint => hints::hint(request, session).await,
        SessionCommand::Resign => resign_question(request, session).await,
        SessionCommand::Position => {
            let the_match = started(request, session)?;
            Ok(Reply::Own(request.viewing(session).await?.position(the_match)))
        }
        SessionCommand::Export(number) => export(request, session, number).await,
        SessionCommand::Replay(number) => {
            let the_match = started(request, session)?;
            let game = finished(the_match, number).unwrap_or(&the_match.game);
            Ok(Reply::Job(request.viewing(session).await?.replay(the_match, game)))
        }
        SessionCommand::Review(number) => {
            let the_match = started(request, session)?;
            let game = finished(the_match, number).ok_or_else(|| say!(request.words(), "review-unfinished"))?;
            reviews::open(request, session, game.number).await
        }
    }
}

fn started<'s>(request: &Request<'_>, session: &'s Session) -> Handled<&'s Match> {
    session.as_match().ok_or_else(|| say!(request.words(), "not-started").into())
}

/// The finished game with this number, or else the last one finished.
fn finished(the_match: &Match, number: Option<u32>) -> Option<&Game> {
    the_match.games().rfind(|game| game.outcome().is_some() && number.is_none_or(|number| number == game.number))
}

/// A game that has only just begun is seldom the one that is wanted, so it comes with a way to the one before.
async fn export(request: &mut Request<'_>, session: &Stored, number: Option<u32>) -> Handled {
    let the_match = started(request, session)?;
    let game = the_match.games().find(|game| Some(game.number) == number).unwrap_or(&the_match.game);
    let record = request.viewing(session).await?.record_file(the_match, game);
    let (Some(player), Status::Playing, true) = (request.sender_id(), session.status(), the_match.can_cancel()) else {
        return Ok(Reply::Own(record));
    };
    let last = request.tx.sessions(Scope::PlayerIn(player, request.chat().id), &[Status::Over], 1).await?.pop();
    let label = request.words().label("button-export-last");
    let button = last.map(|last| Button::new(label, ButtonData::Session(last.id, SessionCommand::Export(None))));
    Ok(Reply::Own(record.with_row(button)))
}

async fn resign_question(request: &mut Request<'_>, session: &Stored) -> Handled {
    let (the_match, color) = (started(request, session)?, request.seat_here(session)?);
    Permissions { the_match, terms: &session.terms, color }.check(Action::Resign { whole_match: false })?;
    Ok(Reply::Own(request.viewing(session).await?.resign_question(the_match, color)))
}

/// From a private list of games, the board is posted in the chat where its player has it.
async fn repost(request: &mut Request<'_>, session: &Stored) -> Handled {
    let here = request.place();
    let own = request.seat_in(session).and_then(|color| session.place_in(session.board_chats()[color]));
    let place =
        own.filter(|_| request.chat().private).or(session.place_in(here.chat)).ok_or(ActError::NoSuchSession)?;
    if session.status() == Status::Closed {
        return Err(Refusal::OfferClosed.into());
    }
    let view = ViewKey::main(session, place.chat);
    request.tx.mark(view, Mark::REPOST);
    if place.chat != here.chat {
        return Ok(Reply::Note(say!(request.words(), "reposted-there")));
    }
    if here.topic.is_some() && ![place.topic, place.spare_topic].contains(&here.topic) {
        let moving = request.games.change(&mut request.tx, session, |session, _| {
            session.stage.change_places(here.chat, |place| place.spare_topic = here.topic);
            Ok(())
        });
        moving.await?;
    }
    Ok(Reply::Silent)
}

/// The caller has checked that the sender is an admin.
async fn end(request: &mut Request<'_>, session: &Stored) -> Handled {
    // Anyone can run a chat of their own, which must not let them void a game that they are losing.
    let is_at_stake = session.as_match().is_some_and(|the_match| !the_match.is_solo() && !the_match.can_cancel());
    if is_at_stake && request.seat_in(session).is_some() {
        return Err(say!(request.words(), "end-own-game").into());
    }
    request.games.change(&mut request.tx, session, |session, cx| session.end_by_admin(cx)).await?;
    Ok(Reply::Replace(say!(request.words(), "done").into()))
}
