//! The computer player: it chooses plays, rates and explains them, and reviews games.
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
mod reasons;
mod review;
mod rollout;
mod scorer;
mod search;
mod shots;
mod stakes;
mod ties;
mod training;
mod weights;

pub(crate) use duel::{Ask, Duel, Player};
pub use level::{Level, UnknownLevel};
pub(crate) use network::Shape;
pub(crate) use puzzles::{Puzzle, generate as generate_puzzles, puzzles};
pub use reasons::{Reason, ReasonKind};
pub(crate) use reasons::{Survey, reason_for, survey};
pub use review::{Mistake, Review, review};
pub(crate) use review::{close_plays, good_plays, review_players};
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
    /// The mover's chances of winning two points, winning one, a draw, losing one and losing two.
    pub chances: [f32; 5],
    /// What plays are ranked by. It is `points`, except in a match, where a second point counts for what it is worth at
    /// that score.
    pub worth: f32,
}

/// The least difference in [`Rated::worth`] that is explained. Plays that are nearer than this are close.
pub const CLEAR_LEAD: f32 = 0.04;

impl Rated {
    fn clearly_beats(&self, other: &Rated) -> bool {
        self.worth - other.worth >= CLEAR_LEAD
    }
}

/// The play that a level makes. `noise` seeds its mistakes, so equal arguments give an equal play.
pub fn choose(position: Position, roll: Roll, level: Level, stakes: Stakes, noise: u64) -> Rated {
    level.choose(position, roll, stakes, noise).rated()
}

/// The expert's best `count` plays, best first. A pass is one play.
///
/// The order is that of [`Rated::worth`].
pub fn best_plays(position: Position, roll: Roll, stakes: Stakes, count: usize) -> Vec<Rated> {
    let ranked = Search::new(Neural::new(Weights::expert()), stakes).rank(position, roll, search::DEEPEST, count);
    let mut plays: Vec<Rated> = ranked.into_iter().take(count).map(search::Candidate::rated).collect();
    // Equal plays are ordered by which ends the game sooner, so rounding must not put a later one ahead.
    for index in 1..plays.len() {
        plays[index].worth = plays[index].worth.min(plays[index - 1].worth);
    }
    plays
}

/// Any play, searched as deeply as the expert ever does.
pub fn rate(play: Play, stakes: Stakes) -> Rated {
    Search::new(Neural::new(Weights::expert()), stakes).search(play, search::DEEPEST).rated()
}

/// Why one play from this position is better than another. There is none for plays that are close, and now and then
/// none for others.
///
/// ```
/// use mahbousa::computer::{ReasonKind, Stakes, best_plays, reason};
///
/// let (position, stakes) = ("24:13 9:2 / 24:14 20:1".parse()?, Stakes::default());
/// let plays = best_plays(position, "4-1".parse()?, stakes, 10);
/// let why = reason(position, &plays[0], plays.last().unwrap(), stakes).unwrap();
/// assert_eq!((why.kind, why.point.unwrap().number()), (ReasonKind::Pins, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reason(position: Position, better: &Rated, worse: &Rated, stakes: Stakes) -> Option<Reason> {
    better.clearly_beats(worse).then(|| reason_for(position, better.play.position, worse.play.position, stakes))?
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
