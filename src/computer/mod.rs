//! The computer player: it chooses plays, rates them for hints, and reviews games.
//!
//! A neural network trained by self-play judges positions, an exact table takes over in the bear-off, and a search
//! looks ahead over the dice. It is given a position and a roll and nothing else, so it cannot know the coming dice.
//!
//! ```
//! use mahbousa::computer::{self, Level, Stakes};
//!
//! // The other side has left its mother alone on its start point, six away.
//! let position = "13:14 7:1 / 24:1 10:14".parse()?;
//! let choice = computer::choose(position, "4-2".parse()?, Level::Expert, Stakes::default(), 0);
//! assert_eq!(choice.play.position.to_string(), "13:14 1:1 / 24:1p 10:14");
//! assert_eq!((choice.win, choice.points), (1.0, 2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bearoff;
mod dice;
mod duel;
mod estimate;
mod evaluator;
mod file;
mod guide;
mod heuristic;
mod inputs;
mod level;
mod network;
mod odds;
mod parallel;
mod puzzles;
mod review;
mod rollout;
mod scorer;
mod search;
mod shots;
mod stakes;
mod ties;
mod training;
mod weights;

pub(crate) use duel::{Duel, Player};
pub use level::{Level, UnknownLevel};
pub(crate) use network::Shape;
pub(crate) use puzzles::{Puzzle, generate as generate_puzzles, puzzles};
pub use review::{Mistake, Review, review};
pub(crate) use review::{good_plays, review_players};
pub(crate) use rollout::{RolledOut, Rollout};
pub use stakes::Stakes;
pub(crate) use training::{Schedule, Training};
pub(crate) use weights::Weights;

use self::evaluator::Neural;
use self::search::Search;
use crate::rules::{Play, Position, Roll, RuleSet};

/// A play, with what the computer expects after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated {
    /// The play.
    pub play: Play,
    /// The mover's chance of winning the game, from 0 to 1.
    pub win: f32,
    /// The mover's expected points, from -2 to 2.
    pub points: f32,
}

/// The play that a level makes. `noise` seeds its mistakes, so equal arguments give an equal play.
pub fn choose(position: Position, roll: Roll, level: Level, stakes: Stakes, noise: u64) -> Rated {
    level.choose(position, roll, stakes, noise).rated()
}

/// The expert's best `count` plays, best first. A pass is one play.
///
/// In a match the order follows the chance of winning the match, which need not be the order of the points.
pub fn best_plays(position: Position, roll: Roll, stakes: Stakes, count: usize) -> Vec<Rated> {
    let ranked = Search::new(Neural::new(Weights::expert()), stakes).rank(position, roll, search::DEEPEST, count);
    ranked.into_iter().take(count).map(search::Candidate::rated).collect()
}

/// The chances of the player who is about to roll to win and to lose, by the network alone.
pub(crate) fn chances(position: &Position, rules: RuleSet) -> [f32; 2] {
    let odds = Neural::new(Weights::expert()).afresh(position, rules);
    [odds.win(), odds.flipped().win()]
}

/// For the benchmarks: the sum of the network's winning chances, by the vector code or by its scalar form. Both work
/// out each position from nothing.
#[doc(hidden)]
pub fn bench_inference(positions: &[Position], vectorised: bool) -> f32 {
    let (weights, rules) = (Weights::expert(), RuleSet::default());
    let (mut evaluator, mut inputs) = (Neural::new(weights), inputs::Inputs::NONE);
    let vectors = fearless_simd::Level::new();
    let mut evaluate = |position: &Position| {
        if vectorised {
            return evaluator.afresh(position, rules);
        }
        // The inputs are made by the fast code here too, so that only the network's arithmetic differs.
        fearless_simd::dispatch!(vectors, simd => inputs.describe(simd, position, rules, inputs::INPUTS));
        weights.networks[Weights::phase(position)].evaluate_scalar(&inputs, &odds::possible(position, rules))
    };
    positions.iter().map(|position| evaluate(position).win()).sum()
}
