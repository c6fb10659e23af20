//! Answering a request for a hint.

use super::in_view;
use super::reply::{Handled, Reply};
use super::request::Request;
use crate::chat::{Event, say};
use crate::games::JobSize;
use crate::session::{Hint, Permissions, Refusal};
use crate::store::{Mark, Stored, ViewKey};

pub(super) async fn hint(request: &mut Request<'_>, session: &Stored) -> Handled {
    let the_match = session.as_match().ok_or_else(|| say!(request.words(), "not-started"))?;
    Permissions { the_match, terms: &session.terms, color: request.seat_here(session)? }.check_hint()?;
    let (turn, viewing) = (the_match.game.turn().ok_or(Refusal::RollFirst)?, request.viewing(session).await?);
    if !viewing.has_room_for_hint(the_match) {
        return Ok(Reply::Job(viewing.hint_message(the_match, turn)));
    }
    if the_match.hinted_plays().is_none() {
        let plays = request.jobs.compute(JobSize::Quick, viewing.hint_search(the_match, turn)).await;
        let plays = plays.ok_or_else(|| say!(request.words(), "failed-unexpectedly"))?;
        let hint = Hint { turn: the_match.turn_serial(), plays };
        let noting = request.games.change(&mut request.tx, session, |session, _| {
            session.stage.as_match_mut().ok_or(Refusal::Over)?.hint = Some(hint);
            Ok(())
        });
        noting.await?;
        request.tx.mark(ViewKey::main(session, request.chat().id), Mark::EDIT);
    }
    if !is_tap_on_board(request, session).await? {
        in_view::bring_down(request, session);
    }
    Ok(Reply::Silent)
}

async fn is_tap_on_board(request: &Request<'_>, session: &Stored) -> Handled<bool> {
    let Event::Tap(tap) = &request.input.event else { return Ok(false) };
    Ok(request.tx.is_message_of(ViewKey::main(session, request.chat().id), tap.message).await?)
}
