//! Looking back at a game: its review and its replay.

use super::exercises;
use crate::bot::play::routing;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{ReviewPage, ReviewPlace, Screen, number_in, say, screens};
use crate::coach::{GameId, Problem, Source, TurnId};
use crate::games::exercises::turn_to_try;
use crate::games::{JobSize, MatchState, reviews};

pub async fn review_typed(request: &mut Request<'_>, words: &str) -> Handled {
    let game = meant_game(request).await?;
    let turn = number_in(words).map(|turn| ReviewPage::Turn(turn.try_into().unwrap_or(u32::MAX)));
    open_at(request, game, turn.unwrap_or(ReviewPage::Summary(0))).await
}

pub async fn replay_typed(request: &mut Request<'_>, _: &str) -> Handled {
    let game = meant_game(request).await?;
    replay(request, game).await
}

/// The last one that ended, or else the one in hand. In private it may have been played in any chat.
async fn meant_game(request: &mut Request<'_>) -> Handled<GameId> {
    if request.chat().private
        && routing::quoted_session(request).await?.is_none()
        && let Some(latest) = request.tx.store.reviews().recent_games(request.sender()?.id, 1).await?.pop()
    {
        return Ok(latest.id);
    }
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
    open_at(request, game, ReviewPage::Summary(0)).await
}

async fn open_at(request: &mut Request<'_>, game: GameId, first: ReviewPage) -> Handled {
    let session = request.session(game.session).await?;
    let (reader, owner) = (request.seat_in(&session), request.input.sender().map(|sender| sender.id));
    page(request, ReviewPlace { game, reader, owner, page: first }, Reply::public).await
}

pub async fn turn_page(request: &mut Request<'_>, place: ReviewPlace) -> Handled {
    page(request, place, Reply::replace).await
}

/// A review that has yet to be made takes a second or more, so it follows the input's commit.
async fn page(request: &mut Request<'_>, place: ReviewPlace, reply: fn(Screen) -> Reply) -> Handled {
    let (board, cx) = (entered(request, place.game).await?, request.context());
    let game = board.finished_game(place.game.number).ok_or_else(|| say!(cx.words, "review-unfinished"))?;
    if let ReviewPage::Turn(turn) = place.page {
        let problem = Problem::at_turn(turn, game, &board, &board.info.terms);
        let problem = problem.ok_or_else(|| say!(cx.words, "review-no-such-turn", count = game.turns.len()))?;
        return request.compute(move || screens::turn_page(&cx, &board, turn, problem, place)).await.map(reply);
    }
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

/// A player may look back on any game of theirs in private.
async fn entered(request: &mut Request<'_>, game: GameId) -> Handled<Box<MatchState>> {
    let session = request.session(game.session).await?;
    if !request.chat().private || request.seat_in(&session).is_none() {
        request.enter(&session)?;
    }
    request.match_board(&session).await
}

/// Anyone who can see the review may try any of its turns, on a board of their own.
pub async fn try_again(request: &mut Request<'_>, id: TurnId) -> Handled {
    entered(request, id.game).await?;
    let problem = turn_to_try(&mut request.tx, id).await?;
    exercises::pose(request, Source::Review(id), problem).await
}
