//! Scores one side's plays with an evaluator, under the rule set and the match score.

use super::evaluator::Evaluator;
use super::odds::{Odds, Payoff};
use super::stakes::Stakes;
use crate::rules::{Position, Roll, RuleSet};

/// How many plays a pruner passes on, and how far behind its best they may be.
const SHORTLIST: usize = 3;
const SHORTLIST_MARGIN: f32 = 0.08;

/// Each side has its own, so that its evaluator sees like positions in a row.
pub(super) struct Scorer<E> {
    evaluator: E,
    pub(super) rules: RuleSet,
    pub(super) payoff: Payoff,
}

impl<E: Evaluator> Scorer<E> {
    /// The mover's scorer, then the other side's.
    pub(super) fn pair(evaluator: E, stakes: Stakes) -> [Scorer<E>; 2] {
        let (rules, payoff) = (stakes.rules, stakes.payoff());
        [Scorer { evaluator: evaluator.clone(), rules, payoff }, Scorer { evaluator, rules, payoff: payoff.flipped() }]
    }

    /// The odds of the side that has just played to this position, and is still its mover.
    pub(super) fn after(&mut self, position: &Position) -> Odds {
        odds_after(&mut self.evaluator, position, self.rules)
    }

    /// The play that looks best with no search, and its odds.
    pub(super) fn best(&mut self, position: &Position, roll: Roll) -> (Position, Odds) {
        let (rules, payoff) = (self.rules, self.payoff);
        let shortlist = self.evaluator.pruner().map(|pruner| shortlist(pruner, position, roll, rules, payoff));
        let (mut best, mut most) = ((*position, Odds::default()), f32::NEG_INFINITY);
        let mut consider = |position: Position| {
            let odds = self.after(&position);
            let worth = payoff.of(odds);
            if worth > most {
                (best, most) = ((position, odds), worth);
            }
        };
        match shortlist {
            Some(shortlist) => shortlist.for_each(consider),
            None => position.for_each_play(roll, |play| consider(play.position)),
        }
        best
    }
}

fn odds_after(evaluator: &mut impl Evaluator, position: &Position, rules: RuleSet) -> Odds {
    match position.ending(rules) {
        Some(ending) => Odds::of(ending),
        None => evaluator.odds(&position.flipped(), rules).flipped(),
    }
}

/// The results of the few plays that look best to a pruner.
fn shortlist<E: Evaluator>(
    pruner: &mut E,
    position: &Position,
    roll: Roll,
    rules: RuleSet,
    payoff: Payoff,
) -> impl Iterator<Item = Position> + use<E> {
    let mut kept = [(f32::NEG_INFINITY, *position); SHORTLIST];
    position.for_each_play(roll, |play| {
        let worth = payoff.of(odds_after(pruner, &play.position, rules));
        if let Some(place) = kept.iter().position(|&(other, _)| worth > other) {
            kept.copy_within(place..SHORTLIST - 1, place + 1);
            kept[place] = (worth, play.position);
        }
    });
    let least = kept[0].0 - SHORTLIST_MARGIN;
    kept.into_iter().filter(move |&(worth, _)| worth >= least).map(|(_, position)| position)
}
