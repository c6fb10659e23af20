//! Which session a typed command is for: the one that it replies to, else the board in view, else the bot asks.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use futures_util::future::BoxFuture;

use super::in_view;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{Intent, Screen, SessionCommand, Text, say, screens};
use crate::rules::Color;
use crate::session::Status::{self, Offered, Over, Playing, Shelved};
use crate::session::{Action, Permissions, Session, Time};
use crate::store::{Scope, StoredSession, Subject};

/// With their links, ten lines are about as much as one Discord message holds.
const LISTED: usize = 10;

pub async fn quoted_session(request: &mut Request<'_>) -> Handled<Option<StoredSession>> {
    let Some(Subject::Session(id)) = request.quoted_subject().await? else { return Ok(None) };
    request.session(id).await.map(Some)
}

/// The session in which one of the sender's games here ended last. With none, their latest.
pub async fn last_finished(request: &mut Request<'_>) -> Handled<StoredSession> {
    if let Some(session) = quoted_session(request).await? {
        return Ok(session);
    }
    let own = Scope::PlayerIn(request.sender()?.id, request.chat().id);
    let mut sessions = request.sessions(own, &[Playing, Shelved]).await?;
    sessions.extend(request.tx.sessions(own, &[Over], 20).await?);
    sessions.sort_by_key(|session| Reverse(session.touched));
    let finished = sessions.iter().filter(|session| session.as_match().is_some_and(|it| it.finished_game(1).is_some()));
    let last = finished.max_by_key(|session| (last_game_end(session), session.status() == Over));
    last.or(sessions.first()).cloned().ok_or_else(|| say!(request.words(), "no-game").into())
}

pub fn route<'a>(request: &'a mut Request<'_>, intent: Intent) -> BoxFuture<'a, Handled<StoredSession>> {
    Box::pin(async move {
        if let Some(session) = quoted_session(request).await? {
            return Ok(session);
        }
        let is_for_anyone = matches!(intent, Intent::Command(SessionCommand::Board | SessionCommand::Position));
        let mut sessions = Vec::new();
        if !is_for_anyone || request.sender_id().is_some() {
            sessions = own_candidates(request, intent).await?;
        }
        if sessions.is_empty() && is_for_anyone {
            sessions = request.sessions(Scope::Chat(request.chat().id), &[Playing]).await?;
        }
        let fitting: Vec<StoredSession> =
            sessions.iter().filter(|session| fits(request, session, intent)).cloned().collect();
        if !fitting.is_empty() && may_be_for_an_exercise(request, &sessions, intent).await? {
            let heading = say!(request.words(), "which-other-game");
            return Err(Reply::own(numbered_list(request, heading, &fitting, intent).await?).into());
        }
        let chosen = if is_for_board_in_view(intent) && sessions.len() > 1 {
            board_in_view(request, &sessions, fitting, intent).await?
        } else {
            one_of(request, fitting, intent).await?
        };
        // With none that fits, the latest gives the refusal that says why.
        chosen.or(sessions.into_iter().next()).ok_or_else(|| say!(request.words(), "no-game").into())
    })
}

/// Whether a command that changes a game without asking was typed under a lesson or a puzzle, or in reply to one.
async fn may_be_for_an_exercise(
    request: &mut Request<'_>,
    sessions: &[StoredSession],
    intent: Intent,
) -> Handled<bool> {
    if !matches!(intent, Intent::Action(Action::Move(_) | Action::Undo | Action::PlayOut | Action::Cancel)) {
        return Ok(false);
    }
    let is_reply = matches!(request.quoted_subject().await?, Some(Subject::Exercise(_) | Subject::Daily(_)));
    Ok(is_reply || in_view::lowest_exercise(request, sessions).await?.is_some())
}

/// The running game whose board is lowest. A game out of sight is never chosen unasked.
async fn board_in_view(
    request: &mut Request<'_>,
    sessions: &[StoredSession],
    fitting: Vec<StoredSession>,
    intent: Intent,
) -> Handled<Option<StoredSession>> {
    let running = sessions.iter().filter(|session| session.status() == Playing).cloned().collect();
    let running = in_this_topic(request, running);
    let Some(lowest) = in_view::lowest(request, &running).await? else { return one_of(request, fitting, intent).await };
    let fitting = in_this_topic(request, fitting);
    let lowest_fits = fitting.iter().any(|session| session.id == lowest.id);
    let is_in_doubt = fitting.iter().any(|other| !lowest_fits || in_view::was_just_playing(request, other, &lowest));
    if !is_in_doubt {
        return Ok(Some(lowest));
    }
    let heading = say!(request.words(), if lowest_fits { "which-game" } else { "which-other-game" });
    Err(Reply::own(numbered_list(request, heading, &fitting, intent).await?).into())
}

/// The only one, or the only one in this topic. With several left, the request stops and asks.
pub async fn one_of(
    request: &mut Request<'_>,
    sessions: Vec<StoredSession>,
    intent: Intent,
) -> Handled<Option<StoredSession>> {
    let mut sessions = in_this_topic(request, sessions);
    if sessions.len() > 1 {
        sessions.sort_by_key(|session| (session.began(), session.id));
        let question = numbered_list(request, say!(request.words(), "which-game"), &sessions, intent).await?;
        return Err(Reply::own(question).into());
    }
    Ok(sessions.pop())
}

/// All of them, if none is in this topic.
fn in_this_topic(request: &Request<'_>, mut sessions: Vec<StoredSession>) -> Vec<StoredSession> {
    let in_topic = |session: &StoredSession| in_view::is_in_this_topic(request, session);
    if sessions.iter().any(in_topic) {
        sessions.retain(in_topic);
    }
    sessions
}

/// Even one game is listed with a button, which serves as the confirmation.
pub async fn end_menu(request: &mut Request<'_>, _: &str) -> Handled {
    let mut sessions = match quoted_session(request).await? {
        Some(session) => vec![session],
        None => request.sessions(Scope::Chat(request.chat().id), &[Playing, Offered, Shelved]).await?,
    };
    if sessions.is_empty() {
        return Err(say!(request.words(), "end-nothing").into());
    }
    sessions.sort_by_key(|session| session.touched);
    let heading = say!(request.words(), "end-which");
    Ok(Reply::own(numbered_list(request, heading, &sessions, Intent::Command(SessionCommand::End)).await?))
}

/// A line and a button for each session. The button does `intent` to it.
pub async fn numbered_list(
    request: &mut Request<'_>,
    heading: Text,
    sessions: &[StoredSession],
    intent: Intent,
) -> Handled<Screen> {
    let (mut text, mut buttons, here, words) = (heading, Vec::new(), request.chat().id, request.words());
    let mut listed = Vec::new();
    for (session, number) in sessions.iter().zip(numbers(request, sessions).await?).take(LISTED) {
        listed.push((session, number, request.board(session).await?, request.seat_in(session)));
    }
    let titles: Vec<Text> =
        listed.iter().map(|(_, _, board, reader)| screens::list_title(words, board, *reader)).collect();
    for (session, number, board, reader) in listed {
        let shown_in =
            if request.chat().private { session.board_chats()[reader.unwrap_or(Color::White)] } else { here };
        let (title, link) = request.service.presenter.whereabouts(&mut request.tx, session, shown_in).await?;
        text.line(screens::list_line(words, &board, number, reader, if shown_in == here { "" } else { &title }, link));
        if titles.iter().filter(|title| **title == screens::list_title(words, &board, reader)).count() > 1 {
            text.line(screens::list_details(words, &board, reader, request.tx.now));
        }
        buttons.extend(screens::list_button(&board, number, reader, adapted(request, session, intent)));
    }
    if sessions.len() > LISTED {
        text.line(say!(request.words(), "list-more", n = sessions.len() - LISTED));
    }
    Ok(buttons.chunks(5).fold(text.into(), |screen: Screen, row| screen.with_row(row.to_vec())))
}

/// Each session's place by age among the sender's, so that it has one number in every list whoever has moved since.
async fn numbers(request: &mut Request<'_>, sessions: &[StoredSession]) -> Handled<Vec<usize>> {
    let mut all = sessions.to_vec();
    if let Some(player) = request.sender_id().filter(|_| sessions.iter().all(|one| request.seat_in(one).is_some())) {
        let chat = request.chat();
        let scope = if chat.private { Scope::Player(player) } else { Scope::PlayerIn(player, chat.id) };
        all.extend(request.sessions(scope, &[Playing, Offered, Shelved]).await?);
    }
    let ages: BTreeSet<_> = all.iter().map(|session| (session.began(), session.id)).collect();
    Ok(sessions.iter().map(|session| ages.range(..=(session.began(), session.id)).count()).collect())
}

/// `/cancel` withdraws a challenge. In a race `/finish` hands the sender's turns over or takes them back, unless it
/// answers a proposal to play the game out.
pub fn adapted(request: &Request<'_>, session: &Session, intent: Intent) -> Intent {
    match (intent, session.as_match(), request.seat_in(session)) {
        (Intent::Action(Action::Cancel), None, _) => Intent::Command(SessionCommand::Decline),
        (Intent::Action(Action::PlayOut), Some(the_match), Some(color))
            if the_match.game.position().is_race() && the_match.play_out.proposed_by() != Some(!color) =>
        {
            Intent::Action(Action::Autopilot(!the_match.seats[color].autopilot))
        }
        _ => intent,
    }
}

/// `/board` is for finding another game, and the rest could end one, so those ask.
fn is_for_board_in_view(intent: Intent) -> bool {
    matches!(
        intent,
        Intent::Action(Action::Roll | Action::Move(_) | Action::Undo | Action::PlayOut)
            | Intent::Command(SessionCommand::Hint | SessionCommand::Position | SessionCommand::Export(_))
    )
}

/// A game of a match ends as the next begins.
fn last_game_end(session: &Session) -> Time {
    let unfinished = session.as_match().map(|the_match| &the_match.game).filter(|game| game.outcome().is_none());
    unfinished.map_or(session.touched, |game| game.began)
}

/// The sender's sessions in this chat that the command could be about, the latest first.
async fn own_candidates(request: &mut Request<'_>, intent: Intent) -> Handled<Vec<StoredSession>> {
    let own = Scope::PlayerIn(request.sender()?.id, request.chat().id);
    let live: &[Status] =
        if intent == Intent::Action(Action::Cancel) { &[Offered, Playing, Shelved] } else { &[Playing, Shelved] };
    let mut sessions = request.sessions(own, live).await?;
    let none_running = !sessions.iter().any(|session| session.status() == Playing);
    if intent == Intent::Command(SessionCommand::Export(None)) && none_running {
        sessions.extend(request.tx.sessions(own, &[Over], 1).await?);
        sessions.sort_by_key(|session| Reverse(session.touched));
    }
    Ok(sessions)
}

pub fn fits(request: &Request<'_>, session: &Session, intent: Intent) -> bool {
    let Some(the_match) = session.as_match() else { return true };
    let seat = request.seat_in(session).map(|color| Permissions { the_match, terms: &session.terms, color });
    match adapted(request, session, intent) {
        Intent::Action(action) => seat.is_some_and(|seat| seat.check(action).is_ok()),
        Intent::Command(SessionCommand::Hint) => seat.is_some_and(|seat| seat.check_hint().is_ok()),

        Intent::Command(_) => session.status() == Playing,
    }
}
