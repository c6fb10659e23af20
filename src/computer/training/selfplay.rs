//! One game of the networks against themselves, turned into lessons by TD(λ).

use rand::RngExt;

use crate::computer::dice::{self, Purpose};
use crate::computer::judge::Judge;
use crate::computer::odds::{Odds, Payoff};
use crate::computer::{Weights, bearoff};
use crate::rules::{Position, RuleSet};

/// The share of a target that comes from the rest of the game, and not from the next position alone.
const LAMBDA: f32 = 0.6;

/// A position whose mover is about to roll, and the odds that it should be given.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub(super) position: Position,
    pub(super) rules: RuleSet,
    pub(super) target: Odds,
}

/// Plays game number `game`, as far as the bear-off table if it gets there.
pub(super) fn play(weights: &Weights, seed: u64, game: u64) -> Vec<Lesson> {
    let mut random = dice::stream(Purpose::SelfPlay, seed, game);
    let rules = if game.is_multiple_of(2) { RuleSet::Mahbousa } else { RuleSet::Plakoto };
    // Some sides misjudge plays by up to this many points, so that the networks also meet other styles and blunders.
    let mut sides = [(); 2].map(|()| {
        let sloppiness = match random.random_range(0..100) {
            0..50 => 0.0,
            50..85 => 0.05,
            85..98 => 0.25,
            _ => 2.0,
        };
        (Judge::new(weights, rules, Payoff::POINTS), sloppiness)
    });

    let (mut position, mut turns) = (Position::START, Vec::with_capacity(128));
    loop {
        let (judge, sloppiness) = &mut sides[turns.len() % 2];
        let (mut best, mut most, mut target) = (position, f32::NEG_INFINITY, Odds::default());
        let (mut chosen, mut most_seeming) = (position, f32::NEG_INFINITY);
        position.for_each_play(dice::roll(&mut random), |play| {
            let odds = judge.after(&play.position);
            let points = odds.points();
            let seeming = points + *sloppiness * random.random::<f32>();
            if points > most {
                (best, most, target) = (play.position, points, odds);
            }
            if seeming > most_seeming {
                (chosen, most_seeming) = (play.position, seeming);
            }
        });
        turns.push((Lesson { position, rules, target }, chosen == best));
        if chosen.ending(rules).is_some() || bearoff::covers(&chosen) {
            break;
        }
        position = chosen.flipped();
    }

    for turn in (1..turns.len()).rev() {
        let later = turns[turn].0.target.flipped();
        // What followed a play that was not the best says nothing about best play.
        if let (lesson, true) = &mut turns[turn - 1] {
            lesson.target = lesson.target.plus(-LAMBDA, lesson.target).plus(LAMBDA, later);
        }
    }
    turns.into_iter().map(|(lesson, _)| lesson).collect()
}
