//! Answering a request for a hint.

use crate::bot::{Handled, Reply, Request};
use crate::chat::screens;
use crate::computer;
use crate::games::{JobSize, play};
use crate::session::{Permissions, RatedPlay, Refusal};
use crate::store::{StoredSession, ViewKey};

const PLAYS_SHOWN: usize = 3;

pub async fn hint(request: &mut Request<'_>, session: &StoredSession) -> Handled {
    let (board, color, cx) = (request.match_board(session).await?, request.seat_here(session)?, request.context());
    Permissions { the_match: &board, terms: &session.terms, color }.check_hint()?;
    let (turn, stakes) =
        (board.game.turn().ok_or(Refusal::RollFirst)?, board.stakes(&session.terms, board.game.number, color));
    let search = move || -> Vec<RatedPlay> {
        computer::best_plays(turn.start(), turn.roll(), stakes, PLAYS_SHOWN).into_iter().map(Into::into).collect()
    };
    if !screens::has_room_for_hint(&cx, &board) {
        return Ok(request.computed_later(JobSize::Quick, move || screens::hint_message(&cx, &board, turn, &search())));
    }
    let view = ViewKey::main(session, request.chat().id);
    if board.hinted_plays().is_none() {
        let plays = request.compute(search).await?;
        play::keep_hint(&mut request.tx, session, view.chat, &plays).await?;
    }
    match request.input.tap() {
        Some(tap) if request.tx.is_message_of(view, tap.message).await? => {}
        _ => request.bring_down(session),
    }
    Ok(Reply::silent())
}
