//! Hints and reviews, which are computed as jobs so that the socket goes on meanwhile.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc::UnboundedSender;

use super::moves::listed;
use super::protocol::{Hinted, Key, Mistake, Refusal, Reply};
use super::state::Snapshot;
use super::words::in_each_language;
use crate::bot::Service;
use crate::chat::screens::{Compared, reason_line};
use crate::coach::{self, GameId, GameReview, reason_between};
use crate::computer::{self, Stakes};
use crate::games::{JobOwner, JobSize, Jobs, reviews};
use crate::platform::Address;
use crate::rules::Turn;

const PLAYS_HINTED: usize = 2;

pub struct Job {
    /// The chat that it counts against.
    owner: Address,
    /// It gives `None` if it fails.
    work: BoxFuture<'static, Option<Reply>>,
}

impl Job {
    pub fn new(owner: Address, work: impl Future<Output = Option<Reply>> + Send + 'static) -> Job {
        Job { owner, work: Box::pin(work) }
    }

    /// False if too many are waiting.
    pub fn start(self, jobs: &Jobs, page: UnboundedSender<Reply>) -> bool {
        jobs.start(JobOwner::Chat(self.owner), async move {
            // The page may have gone by now.
            let _ = page.send(self.work.await.unwrap_or(Reply::refusing(Refusal::Busy)));
        })
    }
}

/// For the turn in hand, from its start. `None` unless the visitor may have one.
pub fn hint(service: Arc<Service>, snapshot: &Snapshot) -> Option<Job> {
    let the_match = snapshot.board.as_match().filter(|_| snapshot.board.may_ask_for_hint)?;
    let game = &the_match.game;
    let (turn, key) = (game.turn()?, Key(game.key()));
    let stakes = the_match.stakes(&snapshot.board.terms, game.number, game.mover());
    let work = async move { service.jobs.compute(JobSize::Quick, move || hint_reply(turn, key, stakes)).await };
    Some(Job::new(owner(snapshot)?, work))
}

/// `None` unless that game is over.
pub fn review(service: Arc<Service>, snapshot: &Snapshot, number: u32) -> Option<Job> {
    snapshot.board.as_match()?.games().find(|game| game.number == number)?.outcome()?;
    let game = GameId { session: snapshot.board.id, number };
    let work = async move {
        let review = reviews::review(&service.games, &service.jobs, game).await;
        let review = review.inspect_err(|error| tracing::warn!(%error, "a game could not be reviewed")).ok()?;
        service.jobs.compute(JobSize::Quick, move || review_reply(number, review)).await
    };
    Some(Job::new(owner(snapshot)?, work))
}

/// A player's job counts against their private chat, and a spectator's against the game's.
fn owner(snapshot: &Snapshot) -> Option<Address> {
    let player = snapshot.seat.and_then(|seat| snapshot.board.players[seat].as_ref());
    player.map(|player| player.address).or(snapshot.chat)
}

fn hint_reply(turn: Turn, key: Key, stakes: Stakes) -> Reply {
    let best = computer::best_plays(turn.start(), turn.roll(), stakes, PLAYS_HINTED);
    let reason = best.get(1).and_then(|next| reason_between(turn, best[0].play.steps, next.play.steps, stakes.rules));
    let plays = best.iter().map(|rated| Hinted { steps: listed(rated.play.steps), chance: rated.win });
    let reason = in_each_language(|words| reason_line(words, reason, Compared::Next));
    Reply::Hint { key, plays: plays.collect(), reason }
}

fn review_reply(number: u32, review: GameReview) -> Reply {
    let mistake = |coach::Mistake { turn, cost, problem }: &coach::Mistake| {
        let reason = problem.reason_against(problem.worse);
        let reason = in_each_language(|words| reason_line(words, reason, Compared::Played));
        let playable = review.mistake_at(*turn).is_some();
        Mistake { turn: *turn as usize - 1, better: listed(problem.best), cost: *cost, reason, playable }
    };
    let mistakes = review.mistakes.iter().flatten().chain(&review.lesser).map(mistake).collect();
    Reply::Review { number, accuracy: review.accuracy, mistakes, chances: review.chances }
}
