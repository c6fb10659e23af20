//! Which of a player's boards they are looking at, and keeping a board where they look.

use super::reply::Handled;
use super::request::Request;
use crate::chat::Event;
use crate::platform::{MessageId, Platform};
use crate::session::{MINUTE, Time};
use crate::store::{Mark, Stored, ViewKey};

/// With this many messages under it, a board's picture has left a phone's screen.
const OUT_OF_SIGHT: MessageId = 3;

/// Of these sessions, the one whose board is lowest in the chat.
pub(super) async fn lowest(request: &mut Request<'_>, sessions: &[Stored]) -> Handled<Option<Stored>> {
    let mut lowest: Option<(Option<MessageId>, &Stored)> = None;
    for session in sessions {
        let message = board_message(request, session).await?;
        if lowest.is_none_or(|(known, _)| message > known) {
            lowest = Some((message, session));
        }
    }
    Ok(lowest.map(|(_, session)| session.clone()))
}

/// Whether the sender has just been playing `other`, so that the board of `lowest` may have come in as they typed.
pub(super) fn was_just_playing(request: &Request<'_>, other: &Stored, lowest: &Stored) -> bool {
    let acted = |session: &Stored| {
        let seat = session.as_match().zip(request.seat_in(session));
        seat.map_or(Time(0), |(the_match, color)| the_match.seats[color].acted)
    };
    acted(other) > acted(lowest) && request.tx.now.since(acted(other)) < 2 * MINUTE
}

/// Posts the board anew, silently, if a typed command finds it far up the chat.
pub(super) async fn follow_typing(request: &mut Request<'_>, session: &Stored) -> Handled<()> {
    let Event::Message(message) = &request.input.event else { return Ok(()) };
    let Some(board) = board_message(request, session).await? else { return Ok(()) };
    // Discord's ids do not count messages, and the bot sees none there but its own.
    let typed = message.id.filter(|_| request.chat().address.platform != Platform::Discord);
    if typed.is_some_and(|typed| typed - board >= OUT_OF_SIGHT)
        || request.tx.store.views().newest_message(request.chat().id).await? > board
    {
        bring_down(request, session);
    }
    Ok(())
}

pub(super) fn bring_down(request: &mut Request<'_>, session: &Stored) {
    request.tx.mark(ViewKey::main(session, request.chat().id), Mark::REPOST);
}

async fn board_message(request: &mut Request<'_>, session: &Stored) -> Handled<Option<MessageId>> {
    Ok(request.tx.store.views().message(ViewKey::main(session, request.chat().id)).await?)
}
