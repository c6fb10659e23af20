//! A game's review, and the progress that `/stats` shows.

use super::exercises;
use super::follow_up::{self, FollowUp, GAMES_SHOWN, Then};
use super::reply::{Handled, Reply};
use super::request::Request;
use crate::chat::screens::{self, ReviewPlace};
use crate::chat::{Screen, say};
use crate::coach::{GameId, Source, TurnId};
use crate::delivery::style;
use crate::games::JobSize;
use crate::session::Refusal;
use crate::store::Stored;

/// The statistics wait for so many reviews. With more to make, they go first and the progress follows.
const REVIEWS_AWAITED: usize = 2;

/// The first page of a finished game's review, in the sender's order.
pub(super) async fn open(request: &mut Request<'_>, session: &Stored, number: u32) -> Handled {
    let place = ReviewPlace { game: GameId { session: session.id, number }, reader: request.seat_in(session), page: 0 };
    page(request, session, place, Reply::Public).await
}

pub(super) async fn turn_page(request: &mut Request<'_>, place: ReviewPlace) -> Handled {
    let session = request.session(place.game.session).await?;
    request.enter(&session)?;
    page(request, &session, place, Reply::Replace).await
}

/// Anyone who can see the review may try one of its plays, on a board of their own.
pub(super) async fn try_again(request: &mut Request<'_>, id: TurnId) -> Handled {
    let session = request.session(id.game.session).await?;
    request.enter(&session)?;
    let review = request.tx.store.reviews().get(id.game).await?.ok_or(Refusal::Stale)?;
    let problem = review.mistake_at(id.turn).ok_or(Refusal::Stale)?.problem.clone();
    exercises::pose(request, Source::Review(id), problem).await
}

/// Adds the sender's progress to the reply that gives their statistics.
pub(super) async fn with_progress(request: &mut Request<'_>, reply: Reply) -> Handled {
    let Reply::Public(stats) = reply else { return Ok(reply) };
    let (player, style) = (request.sender()?.id, style(request.presenter, request.chat(), request.tx.now));
    let unreviewed = request.tx.store.reviews().unreviewed(player, GAMES_SHOWN).await?;
    let is_one_message = unreviewed.len() <= REVIEWS_AWAITED && screens::has_room_for_progress(&stats);
    if is_one_message && unreviewed.is_empty() {
        let screen = follow_up::progress(request.games, request.jobs, style, player, Some(stats)).await?;
        return Ok(Reply::Public(screen.ok_or_else(|| say!(request.words(), "failed-unexpectedly"))?));
    }
    let (first, stats) = if is_one_message { (None, Some(stats)) } else { (Some(stats), None) };
    Ok(Reply::FollowUp(Box::new(FollowUp { first, unreviewed, then: Then::Progress { style, player, stats } })))
}

async fn page(request: &mut Request<'_>, session: &Stored, place: ReviewPlace, reply: fn(Screen) -> Reply) -> Handled {
    let viewing = request.viewing(session).await?;
    let Some(review) = request.tx.store.reviews().get(place.game).await? else {
        let then = Then::Review(Box::new(viewing), place);
        return Ok(Reply::FollowUp(Box::new(FollowUp { first: None, unreviewed: Vec::new(), then })));
    };
    let screen = request.jobs.compute(JobSize::Quick, move || screens::review_page(&viewing, &review, place)).await;
    Ok(reply(screen.ok_or_else(|| say!(request.words(), "failed-unexpectedly"))?))
}
