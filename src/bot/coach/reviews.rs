//! Looking back at a game: its review and its replay.

use super::exercises;
use crate::bot::play::routing;
use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::{self, ReviewPlace};
use crate::chat::{Screen, say};
use crate::coach::{GameId, Source, TurnId};
use crate::games::exercises::mistake_to_try;
use crate::games::{JobSize, MatchState, reviews};

pub async fn review_typed(request: &mut Request<'_>, _: &str) -> Handled {
    let game = meant_game(request).await?;
    open(request, game).await
}

pub async fn replay_typed(request: &mut Request<'_>, _: &str) -> Handled {
    let game = meant_game(request).await?;
    replay(request, game).await
}

/// The last one that ended, or else the one in hand.
async fn meant_game(request: &mut Request<'_>) -> Handled<GameId> {
    let session = routing::last_finished(request).await?;
    let last = session.as_match().and_then(|the_match| the_match.games().rfind(|game| game.outcome().is_some()));
    Ok(GameId { session: session.id, number: last.map_or(1, |game| game.number) })
}

pub async fn replay(request: &mut Request<'_>, id: GameId) -> Handled {
    let (board, cx) = (entered(request, id).await?, request.context());
    let work = move || screens::replay(&cx, &board, board.game_numbered(id.number).unwrap_or(&board.game));
    Ok(request.computed_later(JobSize::Slow, work))
}

/// The first page of a finished game's review, in the sender's order.
pub async fn open(request: &mut Request<'_>, game: GameId) -> Handled {
    let session = request.session(game.session).await?;
    page(request, ReviewPlace { game, reader: request.seat_in(&session), page: 0 }, Reply::public).await
}

pub async fn turn_page(request: &mut Request<'_>, place: ReviewPlace) -> Handled {
    page(request, place, Reply::replace).await
}

/// A review that has yet to be made takes a second or more, so it follows the input's commit.
async fn page(request: &mut Request<'_>, place: ReviewPlace, reply: fn(Screen) -> Reply) -> Handled {
    let (board, cx) = (entered(request, place.game).await?, request.context());
    board.finished_game(place.game.number).ok_or_else(|| say!(cx.words, "review-unfinished"))?;
    let draw = move |review| screens::review_page(&cx, &board, &review, place);
    if let Some(review) = request.tx.store.reviews().get(place.game).await? {
        return request.compute(move || draw(review)).await.map(reply);
    }
    let games = request.service.games.clone();
    Ok(Reply::job(async move {
        let review = reviews::review(&games, place.game).await?;
        Ok(games.jobs().compute(JobSize::Quick, move || draw(review)).await)
    }))
}

async fn entered(request: &mut Request<'_>, game: GameId) -> Handled<Box<MatchState>> {
    let session = request.session(game.session).await?;
    request.enter(&session)?;
    request.match_board(&session).await
}

/// Anyone who can see the review may try one of its plays, on a board of their own.
pub async fn try_again(request: &mut Request<'_>, id: TurnId) -> Handled {
    entered(request, id.game).await?;
    let problem = mistake_to_try(&request.tx, id).await?;
    exercises::pose(request, Source::Review(id), problem).await
}
