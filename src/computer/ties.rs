//! Orders plays that are as good as each other, so that the computer does not dawdle once the result is settled.

use std::cmp::Ordering;

use super::odds::Odds;
use super::{bearoff, heuristic};
use crate::rules::{Point, Position, RuleSet};

/// A result this likely is settled.
const SETTLED: f32 = 0.995;

pub(super) fn is_settled(odds: Odds) -> bool {
    odds.0.iter().any(|&chance| chance > SETTLED)
}

/// How far behind the best play another may be and still be its equal, given the position and the odds after the best.
pub(super) fn tolerance(position: &Position, odds: Odds) -> f32 {
    // A network gives even a certain result a little doubt, which differs from play to play. The table only rounds.
    if is_settled(odds) && !bearoff::covers(position) { 5e-4 } else { 2e-6 }
}

/// Orders the results of two equal plays, with the one that finishes sooner first.
pub(super) fn sooner(one: &Position, two: &Position, rules: RuleSet) -> Ordering {
    let key = |position: &Position| {
        let own = position.mover();
        let has_won = position.ending(rules).is_some_and(|ending| ending.points() > 0);
        // Under the Greek rule a pinned mother wins as soon as these have left.
        let on_start = if position.other().is_pinned(Point::START) { own.count(Point::START) } else { 0 };
        let rolls = bearoff::mean_rolls(own).unwrap_or(0.0);
        (!has_won, on_start, std::cmp::Reverse(own.borne_off()), heuristic::pips_outside(own), rolls)
    };
    key(one).partial_cmp(&key(two)).unwrap_or(Ordering::Equal)
}
