//! Replies that rest on the review of a game, which takes a second or more and so is made after the input's commit.

use crate::chat::screens::{self, Progress, ReviewPlace, Style, Viewing};
use crate::chat::{NameOf, Screen};
use crate::coach::{Day, GameId};
use crate::games::exercises::{self, Solver};
use crate::games::{ActError, Games, JobSize, Jobs, reviews};
use crate::session::PlayerId;
use crate::store;

/// How many of a player's last games their progress shows.
pub(super) const GAMES_SHOWN: i64 = 10;

pub(super) struct FollowUp {
    /// Posted at once.
    pub first: Option<Screen>,
    /// Reviewed before the rest is done.
    pub unreviewed: Vec<GameId>,
    pub then: Then,
}

pub(super) enum Then {
    Review(Box<Viewing>, ReviewPlace),
    /// Added to `stats`, or without them in a message of its own.
    Progress {
        style: Style,
        player: PlayerId,
        stats: Option<Screen>,
    },
    Puzzle(Solver),
}

impl FollowUp {
    /// What can be said if there is no room for the reviews.
    pub fn fallback(&self) -> Option<Screen> {
        if let Then::Progress { stats, .. } = &self.then { stats.clone() } else { None }
    }

    /// Gives the reply, if there is one.
    pub async fn run(self, games: &Games, jobs: &Jobs) -> Result<Option<Screen>, ActError> {
        reviews::review_all(games, jobs, self.unreviewed).await;
        match self.then {
            Then::Review(viewing, place) => {
                let review = reviews::review(games, jobs, place.game).await?;
                Ok(jobs.compute(JobSize::Quick, move || screens::review_page(&viewing, &review, place)).await)
            }
            Then::Progress { style, player, stats } => Ok(progress(games, jobs, style, player, stats).await?),
            Then::Puzzle(solver) => Ok(exercises::commit_puzzle(games, solver).await.map(|_| None)?),
        }
    }
}

/// `stats` alone for a player who has no progress to show.
pub(super) async fn progress(
    games: &Games,
    jobs: &Jobs,
    style: Style,
    player: PlayerId,
    stats: Option<Screen>,
) -> store::Result<Option<Screen>> {
    let Some(known) = games.store.players().get(player).await? else { return Ok(stats) };
    let recent = games.store.reviews().recent_games(player, GAMES_SHOWN).await?;
    let progress = Progress {
        drawn_name: NameOf::from(&known).to_draw(),
        name: known.name,
        accuracies: recent.iter().rev().filter_map(|game| game.accuracy).collect(),
        learner: games.store.learners().get(player).await?.learner,
        today: Day::of(games.clock.now()),
    };
    if progress.is_empty() {
        return Ok(stats);
    }
    Ok(jobs.compute(JobSize::Quick, move || screens::with_progress(style, stats, &progress)).await)
}
