//! Scores one side's plays with an evaluator, under the rule set and the match score.

use super::evaluator::Evaluator;
use super::guide::Breadth;
use super::odds::{Odds, Payoff, RESULTS};
use super::shots::throws_to;
use super::stakes::Stakes;
use crate::rules::{Point, Position, Roll, RuleSet};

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
        match position.ending(self.rules) {
            Some(ending) => Odds::of(ending),
            None => self.evaluator.odds(&position.flipped(), self.rules).flipped(),
        }
    }

    /// The play that looks best with no search, and its odds.
    pub(super) fn best(&mut self, position: &Position, roll: Roll, breadth: Breadth) -> (Position, Odds) {
        // The guide sees few races, and a reply that can pin the mother must never be missed.
        let is_guided = !position.is_race() && !threatens_mother(position);
        if let Some(guide) = self.evaluator.guide().filter(|_| is_guided) {
            let shortlist = guide.at(*position).shortlist(roll, breadth);
            return self.best_of(shortlist);
        }
        self.best_of_all(position, roll)
    }

    /// The same without the guide, which now and then misses the best play.
    pub(super) fn best_of_all(&mut self, position: &Position, roll: Roll) -> (Position, Odds) {
        let mut best = Best::NONE;
        position.for_each_play(roll, |play| self.consider(play.position, &mut best));
        (best.position, best.odds)
    }

    /// The best of some plays' results, and its odds.
    fn best_of(&mut self, results: impl Iterator<Item = Position>) -> (Position, Odds) {
        let mut best = Best::NONE;
        results.for_each(|position| self.consider(position, &mut best));
        (best.position, best.odds)
    }

    #[inline]
    fn consider(&mut self, position: Position, best: &mut Best) {
        let odds = self.after(&position);
        let worth = self.payoff.of(odds);
        if worth > best.worth {
            *best = Best { position, odds, worth };
        }
    }
}

/// Whether the other side's mother is alone, and within the reach of some roll.
fn threatens_mother(position: &Position) -> bool {
    position.would_pin(Point::START.mirrored()) && throws_to(position, 1) > 0
}

/// The best result so far.
struct Best {
    position: Position,
    odds: Odds,
    worth: f32,
}

impl Best {
    const NONE: Best = Best { position: Position::START, odds: Odds([0.0; RESULTS]), worth: f32::NEG_INFINITY };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::Weights;
    use crate::computer::evaluator::Neural;
    use crate::computer::guide::Guide;
    use crate::rules::Situation;

    fn points(weights: &Weights, text: &str) -> f32 {
        let Situation { position, roll } = text.parse().unwrap();
        let [mut scorer, _] = Scorer::pair(Neural::new(weights), Stakes::default());
        scorer.best(&position, roll.unwrap(), Breadth::NARROW).1.points()
    }

    #[test]
    fn the_experts_guide_loses_little_against_judging_every_play() {
        let unguided = Weights { guide: None, ..Weights::expert().clone() };
        let lines = include_str!("../../tests/data/bench-positions.txt").lines().take(200);
        let loss = lines.map(|line| points(&unguided, line) - points(Weights::expert(), line)).sum::<f32>() / 200.0;
        assert!(loss > 0.0 && loss < 0.01, "{loss}");
    }

    #[test]
    fn even_a_guide_that_knows_nothing_takes_the_mother() {
        let weights = Weights { guide: Some(Guide::zero()), ..Weights::small().clone() };
        assert_eq!(points(&weights, "24:5 20:3 16:3 13:3 7:1 / 24:1 10:14 ; 4-2"), 2.0);
    }
}
