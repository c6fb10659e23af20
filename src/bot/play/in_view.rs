//! Which of a player's boards they are looking at, and keeping a board where they look.

use crate::bot::{Handled, Request};
use crate::games;
use crate::platform::MessageId;
use crate::rules::Color;
use crate::session::{Event, MINUTE, Time};
use crate::store::{Mark, Role, StoredExercise, StoredSession, Subject, ViewKey};

/// With this many messages under it, a board's picture has left a phone's screen.
const OUT_OF_SIGHT: MessageId = 3;

/// Of these sessions, the one whose board is lowest in the chat.
pub async fn lowest(request: &mut Request<'_>, sessions: &[StoredSession]) -> Handled<Option<StoredSession>> {
    let mut lowest: Option<(Option<MessageId>, &StoredSession)> = None;
    for session in sessions {
        let message = board_message(request, session).await?;
        if lowest.is_none_or(|(known, _)| message > known) {
            lowest = Some((message, session));
        }
    }
    Ok(lowest.map(|(_, session)| session.clone()))
}

/// The lowest of the sender's lessons and puzzles in this topic, unless one of these sessions is lower still.
pub async fn lowest_exercise(request: &mut Request<'_>, sessions: &[StoredSession]) -> Handled<Option<StoredExercise>> {
    let (Some(player), here) = (request.sender_id(), request.place()) else { return Ok(None) };
    let mut exercises = request.tx.store.exercises().in_chat(player, here.chat).await?;
    exercises.retain(|stored| stored.exercise.place.topic == here.topic);
    // An ephemeral board has no id to compare. It is in view until its player turns to something else.
    if let Some(latest) = exercises.first().filter(|latest| latest.exercise.ephemeral)
        && sessions.iter().all(|session| acted(request, session).max(session.began()) < latest.touched)
    {
        return Ok(Some(latest.clone()));
    }
    let (mut lowest, mut found) = (None, None);
    for session in sessions {
        if is_in_this_topic(request, session) {
            lowest = lowest.max(board_message(request, session).await?);
        }
    }
    for stored in exercises {
        let board = ViewKey { subject: Subject::Exercise(stored.exercise.id), chat: here.chat, role: Role::Board };
        let message = request.tx.store.views().message(board).await?;
        if message > lowest || lowest.is_none() && found.is_none() {
            (lowest, found) = (message, Some(stored));
        }
    }
    Ok(found)
}

pub fn is_in_this_topic(request: &Request<'_>, session: &StoredSession) -> bool {
    let here = request.place();
    session.place_in(here.chat).is_some_and(|place| place.topic == here.topic)
}

/// Whether the sender has just been playing `other`, so that the board of `lowest` may have come in as they typed.
pub fn was_just_playing(request: &Request<'_>, other: &StoredSession, lowest: &StoredSession) -> bool {
    let (other, lowest) = (acted(request, other), acted(request, lowest));
    other > lowest && request.tx.now.since(other) < 2 * MINUTE
}

/// When the sender last did something in the session.
fn acted(request: &Request<'_>, session: &StoredSession) -> Time {
    let seat = session.as_match().zip(request.seat_in(session));
    seat.map_or(Time(0), |(the_match, color)| the_match.seats[color].acted)
}

/// Posts the board anew, silently, if a typed command finds it far up the chat.
pub async fn follow_typing(request: &mut Request<'_>, session: &StoredSession) -> Handled<()> {
    let Some(message) = request.input.message() else { return Ok(()) };
    let Some(board) = board_message(request, session).await? else { return Ok(()) };
    if message.id.is_some_and(|typed| typed - board >= OUT_OF_SIGHT)
        || request.tx.store.views().newest_message(request.chat().id).await? > board
    {
        request.bring_down(session);
    }
    Ok(())
}

/// Hurries the group's board if a player who also has a private one is playing on it. One who has finished a turn in
/// private is led to the next that waits.
pub async fn follow_turn(
    request: &mut Request<'_>,
    session: &StoredSession,
    color: Color,
    events: &[Event],
) -> Handled<()> {
    let (after, here) = (request.session(session.id).await?, request.chat().id);
    let Some(the_match) = after.as_match().filter(|the_match| !the_match.is_solo()) else { return Ok(()) };
    if !request.chat().private && the_match.seats[color].also_in_group {
        request.tx.mark(ViewKey::main(session, here), Mark::EDIT);
    }
    let has_handed_over =
        events.contains(&Event::TurnEnded(color)) && the_match.game.mover() != color && the_match.wait().is_some();
    if has_handed_over && request.chat().private && !session.terms.is_live() {
        let player = request.sender()?;
        games::lead_to_waiting_game(&mut request.tx, &player, here).await?;
    }
    Ok(())
}

async fn board_message(request: &mut Request<'_>, session: &StoredSession) -> Handled<Option<MessageId>> {
    Ok(request.tx.store.views().message(ViewKey::main(session, request.chat().id)).await?)
}
