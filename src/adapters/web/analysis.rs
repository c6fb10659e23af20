//! Hints and reviews, which are computed as jobs so that the socket goes on meanwhile.

use std::sync::Arc;

use tokio::sync::mpsc::UnboundedSender;

use super::moves::numbers;
use super::protocol::{Hinted, Key, Mistake, Refusal, Reply};
use super::state::Snapshot;
use crate::computer;
use crate::games::{JobOwner, JobSize, Jobs};
use crate::rules::{Color, Steps};

const PLAYS_HINTED: usize = 2;

pub struct Job {
    owner: JobOwner,
    size: JobSize,
    work: Box<dyn FnOnce() -> Reply + Send>,
}

impl Job {
    /// A player's job counts against their private chat, and a spectator's against the game's.
    fn new(snapshot: &Snapshot, size: JobSize, work: impl FnOnce() -> Reply + Send + 'static) -> Option<Job> {
        let player = snapshot.seat.and_then(|seat| snapshot.board.players[seat].as_ref());
        let owner = JobOwner::Chat(player.map(|player| player.address).or(snapshot.chat)?);
        Some(Job { owner, size, work: Box::new(work) })
    }

    /// False if too many are waiting.
    pub fn start(self, jobs: &Arc<Jobs>, page: UnboundedSender<Reply>) -> bool {
        let pool = jobs.clone();
        jobs.start(self.owner, async move {
            let reply = pool.compute(self.size, self.work).await.unwrap_or(Reply::refusing(Refusal::Busy));
            // The page may have gone by now.
            let _ = page.send(reply);
        })
    }
}

/// For the turn in hand, from its start. `None` unless the visitor may have one.
pub fn hint(snapshot: &Snapshot) -> Option<Job> {
    let the_match = snapshot.board.as_match().filter(|_| snapshot.board.may_ask_for_hint)?;
    let game = &the_match.game;
    let (turn, key) = (game.turn()?, Key(game.key()));
    let stakes = the_match.stakes(&snapshot.board.terms, game.number, game.mover());
    Job::new(snapshot, JobSize::Quick, move || {
        let best = computer::best_plays(turn.start(), turn.roll(), stakes, PLAYS_HINTED);
        let plays = best.iter().map(|rated| Hinted { steps: listed(rated.play.steps), chance: rated.win });
        Reply::Hint { key, plays: plays.collect() }
    })
}

/// `None` unless that game is over.
pub fn review(snapshot: &Snapshot, number: u32) -> Option<Job> {
    let the_match = snapshot.board.as_match()?;
    let game = the_match.games().find(|game| game.number == number && game.outcome().is_some())?;
    let turns: Vec<_> = game.turns.iter().map(|played| (played.roll, played.steps)).collect();
    let (starter, stakes) = (game.starter, the_match.stakes(&snapshot.board.terms, number, Color::White));
    Job::new(snapshot, JobSize::Slow, move || {
        let review = computer::review_players(starter, &turns, stakes);
        let mistakes = review.players.iter().flat_map(|player| &player.mistakes);
        let mistakes = mistakes.map(|one| Mistake { turn: one.turn - 1, better: listed(one.better), cost: one.cost });
        let accuracy = review.players.each_ref().map(|player| player.accuracy);
        Reply::Review { number, accuracy, mistakes: mistakes.collect(), chances: review.chances }
    })
}

fn listed(steps: Steps) -> Vec<(u8, u8)> {
    steps.iter().copied().map(numbers).collect()
}
