//! The progress that `/stats` shows, which rests on the reviews of a player's last games.

use futures_util::FutureExt;

use crate::bot::reply::Then;
use crate::bot::{Handled, Reply, Request};
use crate::chat::screens::{self, ChatContext, Progress};
use crate::chat::{NameOf, Screen, say};
use crate::games::{Acted, Games, JobSize, reviews};
use crate::session::PlayerId;

const GAMES_SHOWN: i64 = 10;
/// The statistics wait for so many reviews. With more to make, they go first and the progress follows.
const REVIEWS_AWAITED: usize = 2;

/// Adds the sender's progress to their statistics.
pub async fn with_progress(request: &mut Request<'_>, stats: Screen) -> Handled {
    let (player, cx) = (request.sender()?.id, request.context());
    let games = request.service.games.clone();
    let unreviewed = request.tx.store.reviews().unreviewed(player, GAMES_SHOWN).await?;
    let is_one_message = unreviewed.len() <= REVIEWS_AWAITED && screens::has_room_for_progress(&stats);
    if is_one_message && unreviewed.is_empty() {
        let screen = progress(&games, cx, player, Some(stats)).await?;
        return Ok(Reply::public(screen.ok_or_else(|| say!(request.words(), "failed-unexpectedly"))?));
    }
    let (first, stats) = if is_one_message { (Reply::silent(), Some(stats)) } else { (Reply::public(stats), None) };
    let if_busy = stats.clone().map(Box::new);
    let work = async move {
        reviews::review_all(&games, unreviewed).await;
        progress(&games, cx, player, stats).await
    };
    Ok(Reply { then: Some(Then::Job(work.boxed(), if_busy)), ..first })
}

/// `stats` alone for a player who has no progress to show.
async fn progress(games: &Games, cx: ChatContext, player: PlayerId, stats: Option<Screen>) -> Acted<Option<Screen>> {
    let Some(known) = games.store().players().get(player).await? else { return Ok(stats) };
    let recent = games.store().reviews().recent_games(player, GAMES_SHOWN).await?;
    let progress = Progress {
        drawn_name: NameOf::from(&known).to_draw(),
        name: known.name,
        accuracies: recent.iter().rev().filter_map(|game| game.accuracy).collect(),
        learner: games.store().learners().get(player).await?.learner,
        habit: reviews::costliest_habit(games, player).await?,
        now: games.now(),
    };
    if progress.is_empty() {
        return Ok(stats);
    }
    Ok(games.jobs().compute(JobSize::Quick, move || screens::with_progress(&cx, stats, &progress)).await)
}
