//! One game of the networks against themselves, turned into samples by TD(λ) over searched values.
//!
//! Each position is searched over all 21 rolls, so the luck of the roll that came is no part of its target.

use rand::RngExt;

use crate::computer::dice::{self, Purpose, Random};
use crate::computer::evaluator::Neural;
use crate::computer::guide::{Breadth, Judgement};
use crate::computer::odds::Odds;
use crate::computer::scorer::Scorer;
use crate::computer::{Stakes, Weights, bearoff};
use crate::rules::{Position, Roll, RuleSet};

/// The share of the next position's error that is passed back to a target.
const LAMBDA: f32 = 0.5;
/// A game has little left to teach once one result is this likely.
const DECIDED: f32 = 0.98;
/// One game in so many is played on even then, or nothing would correct a false certainty.
const PLAYED_OUT: u64 = 5;

/// A position whose mover is about to roll, and the odds that it should be given.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) rules: RuleSet,
    pub(super) target: Odds,
}

/// What a turn adds to its sample, for the side that played it.
struct Choice {
    /// The network's odds after the play that was made.
    odds: Odds,
    was_best: bool,
}

/// What one game has to teach.
pub(super) struct Game {
    pub(super) samples: Vec<Sample>,
    pub(super) judgements: Vec<Judgement>,
}

/// Plays game number `game`, as far as the bear-off table if it gets there.
pub(super) fn play(weights: &Weights, seed: u64, game: u64) -> Game {
    let mut random = dice::stream(Purpose::SelfPlay, seed, game);
    let rules = if game % 4 == 3 { RuleSet::Plakoto } else { RuleSet::Mahbousa };
    let mut scorers = Scorer::pair(Neural::new(weights), Stakes::new(rules, None));
    // Some sides misjudge plays by up to this many points, so that the networks also meet other styles and blunders.
    let noises = [(); 2].map(|()| match random.random_range(0..100) {
        0..30 => 0.0,
        30..80 => 0.06,
        80..98 => 0.25,
        _ => 2.0,
    });

    let (mut position, mut turns, mut judgements) = (Position::START, Vec::new(), Vec::new());
    loop {
        let (scorer, noise) = (&mut scorers[turns.len() % 2], noises[turns.len() % 2]);
        let target = dice::average(|roll| scorer.best(&position, roll, Breadth::NARROW).1);
        let roll = Roll::random(&mut random);
        let plays = position.plays(roll);
        let odds: Vec<Odds> = plays.iter().map(|play| scorer.after(&play.position)).collect();
        let points: Vec<f32> = odds.iter().map(|odds| odds.points()).collect();
        let (best, seeming) = (choose(&points, 0.0, &mut random), choose(&points, noise, &mut random));
        let chosen = plays[seeming].position;
        turns.push((Sample { position, rules, target }, Choice { odds: odds[seeming], was_best: seeming == best }));
        judgements.push(Judgement { position, roll, points });
        let decided = !game.is_multiple_of(PLAYED_OUT) && target.0.iter().any(|&chance| chance > DECIDED);
        if decided || chosen.ending(rules).is_some() || bearoff::covers(&chosen) {
            break;
        }
        position = chosen.flipped();
    }

    for turn in (1..turns.len()).rev() {
        let later = turns[turn].0.target.flipped();
        // What followed a play that was not the best says nothing about best play.
        if let (sample, Choice { odds, was_best: true }) = &mut turns[turn - 1] {
            sample.target = sample.target.plus(LAMBDA, later).plus(-LAMBDA, *odds);
        }
    }
    Game { samples: turns.into_iter().map(|(sample, _)| sample).collect(), judgements }
}

/// The number of the play that seems best when each is misjudged by up to `noise` points.
fn choose(points: &[f32], noise: f32, random: &mut Random) -> usize {
    let seeming = points.iter().map(|points| points + noise * random.random::<f32>());
    seeming.enumerate().max_by(|one, two| one.1.total_cmp(&two.1)).map_or(0, |(number, _)| number)
}
