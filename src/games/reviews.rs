//! A finished game is reviewed when someone first needs it, so that players who never ask cost nothing.

use super::{Acted, Games, JobSize, Refused};
use crate::coach::{GameId, GameReview, Habit};
use crate::rules::Color;
use crate::session::{PlayerId, Refusal};
use crate::store::{self, Error, NewReview, Write};

/// The stored review, or else a new one, which leaves its players their accuracies and their puzzles.
pub async fn review(games: &Games, id: GameId) -> Acted<GameReview> {
    if let Some(review) = games.store().reviews().get(id).await? {
        return Ok(review);
    }
    let session = games.store().sessions().get(id.session).await?.ok_or(Refused::NoSuchSubject)?;
    let players = Color::BOTH.map(|color| session.player(color));
    let work = move || {
        let the_match = session.as_match()?;
        let game = the_match.finished_game(id.number)?;
        Some(GameReview::of(game, the_match, &session.terms))
    };
    let review =
        games.jobs().compute(JobSize::Slow, work).await.ok_or(Error::Unreadable(id.session))?.ok_or(Refusal::Stale)?;
    let mut tx = games.begin();
    tx.write(Write::Review(Box::new(NewReview { game: id, review: review.clone(), players })));
    match tx.commit().await {
        // With a full disk it can still be shown.
        Ok(()) | Err(Error::Unwritable(_) | Error::Conflict) => Ok(review),
        Err(error) => Err(error.into()),
    }
}

/// With the points that it costs a game, once the player has enough reviews.
pub async fn costliest_habit(games: &Games, player: PlayerId) -> store::Result<Option<(Habit, f32)>> {
    let reviews = games.store().reviews().latest(player, Habit::GAMES as i64).await?;
    if reviews.len() < Habit::GAMES {
        return Ok(None);
    }
    Ok(games.jobs().compute(JobSize::Quick, move || Habit::costliest(&reviews)).await.flatten())
}

/// One game that cannot be read keeps no one from their puzzle or their statistics.
pub async fn review_all(games: &Games, ids: Vec<GameId>) {
    for id in ids {
        if let Err(error) = review(games, id).await {
            tracing::warn!(%error, "a game could not be reviewed");
        }
    }
}
