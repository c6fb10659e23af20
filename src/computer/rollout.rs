//! Measures plays by playing the game on from each, many times.

use super::dice::{self, Purpose};
use super::estimate::Estimate;
use super::evaluator::{Evaluator, Neural};
use super::guide::Breadth;
use super::odds::Odds;
use super::scorer::Scorer;
use super::search::Search;
use super::{Stakes, Weights, bearoff, parallel};
use crate::rules::{Play, Position, Roll, RuleSet};

/// How to roll out. Both sides play at one ply, for points.
#[derive(Clone, Copy)]
pub(crate) struct Rollout {
    pub(crate) rules: RuleSet,
    /// The games for each play, at least two. Every play gets the same dice.
    pub(crate) trials: u64,
    /// After so many turns a game is stopped, and the evaluator judges it.
    pub(crate) turns: usize,
    pub(crate) seed: u64,
}

/// What a rollout found for one play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RolledOut {
    pub(crate) play: Play,
    pub(crate) win: Estimate,
    pub(crate) points: Estimate,
    /// The points by which the best play leads it, trial by trial.
    pub(crate) behind: Estimate,
}

impl Rollout {
    /// Rolls out the `count` plays that look best at two plies, calling `progress` after each trial. The best is first.
    pub(crate) fn best_plays(
        &self,
        weights: &Weights,
        (position, roll): (Position, Roll),
        count: usize,
        progress: impl Fn() + Sync,
    ) -> Vec<RolledOut> {
        let evaluator = Neural::new(weights);
        let ranked = Search::new(evaluator.clone(), Stakes::new(self.rules, None)).rank(position, roll, 2, count);
        let plays: Vec<Play> = ranked.iter().take(count).map(|candidate| candidate.play).collect();
        self.compare(&evaluator, &plays, progress)
    }

    /// Rolls out some plays of one roll. The best is first.
    pub(super) fn compare<E: Evaluator + Sync>(
        &self,
        evaluator: &E,
        plays: &[Play],
        progress: impl Fn() + Sync,
    ) -> Vec<RolledOut> {
        let trials = parallel::map(0..self.trials, |trial| {
            let odds: Vec<Odds> =
                plays.iter().map(|play| self.trial(evaluator.clone(), play.position, trial)).collect();
            progress();
            odds
        });
        let estimate = |measure: &dyn Fn(&[Odds]) -> f32| Estimate::of(trials.iter().map(|odds| measure(odds).into()));
        let points: Vec<Estimate> = (0..plays.len()).map(|play| estimate(&|odds| odds[play].points())).collect();
        let mut order: Vec<usize> = (0..plays.len()).collect();
        order.sort_by(|&one, &two| points[two].mean.total_cmp(&points[one].mean));
        let result = |&play: &usize| RolledOut {
            play: plays[play],
            // One trial's chance may pass 1 once its luck is taken out, and cutting it off would bias the mean.
            win: estimate(&|odds| odds[play].0[0] + odds[play].0[1]),
            points: points[play],
            behind: estimate(&|odds| odds[order[0]].points() - odds[play].points()),
        };
        order.iter().map(result).collect()
    }

    /// One game's result for the side that has just played to `position`, less the luck of each roll. Luck is nothing
    /// on average however it is judged, so this narrows the interval without moving the mean.
    fn trial<E: Evaluator>(&self, evaluator: E, mut position: Position, trial: u64) -> Odds {
        let mut scorers = Scorer::pair(evaluator, Stakes::new(self.rules, None));
        let mut random = dice::stream(Purpose::Rollout, self.seed, trial);
        // Each turn moves the last judgement to the next, which is luck but for the step to the mean of all rolls.
        let mut judged = scorers[0].after(&position);
        let mut result = judged;
        for turn in 1..=self.turns {
            if position.ending(self.rules).is_some() || bearoff::covers(&position) {
                break;
            }
            let (before, rolled, expected) = (position.flipped(), Roll::random(&mut random), judged.flipped());
            let mean = dice::average(|roll| {
                let best = scorers[turn % 2].best(&before, roll, Breadth::WIDE);
                if roll == rolled {
                    (position, judged) = best;
                }
                best.1
            });
            let correction = mean.plus(-1.0, expected);
            result = result.plus(1.0, if turn % 2 == 0 { correction } else { correction.flipped() });
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Knows nothing until the bear-off.
    #[derive(Clone)]
    struct Ignorant;

    impl Evaluator for Ignorant {
        fn odds(&mut self, position: &Position, _: RuleSet) -> Odds {
            bearoff::odds(position).unwrap_or(Odds([0.0, 0.5, 0.0, 0.5, 0.0]))
        }
    }

    fn rollout(trials: u64, turns: usize) -> Rollout {
        Rollout { rules: RuleSet::Mahbousa, trials, turns, seed: 1 }
    }

    #[test]
    fn a_rollout_finds_the_true_chance_whatever_the_evaluator_thinks() {
        // The other side is off in two rolls, or in one with a double. So the mover, left on 8, has one roll to get
        // off, with 17 throws in 36, if no double comes.
        let position: Position = "11:1 / 1:3".parse().unwrap();
        let plays = position.plays("2-1".parse().unwrap());
        let [result] = rollout(400, usize::MAX).compare(&Ignorant, &plays, || ())[..] else { panic!("{plays:?}") };
        let chance = 30.0 / 36.0 * 17.0 / 36.0;
        assert!((result.win.mean - chance).abs() < result.win.margin && result.win.margin < 0.03, "{result:?}");
    }

    #[test]
    fn a_rollout_of_one_turn_is_a_search_of_two_plies() {
        let situation = (Position::START, "6-5".parse().unwrap());
        let results = rollout(2, 1).best_plays(Weights::small(), situation, 2, || ());
        let searched =
            Search::new(Neural::new(Weights::small()), Stakes::default()).rank(situation.0, situation.1, 2, 2);
        for (result, candidate) in results.iter().zip(&searched) {
            assert_eq!((result.play, result.points.margin), (candidate.play, 0.0));
            assert!((result.points.mean - f64::from(candidate.worth)).abs() < 1e-4);
        }
        assert!((results[1].behind.mean - f64::from(searched[0].worth - searched[1].worth)).abs() < 1e-4);
    }
}
