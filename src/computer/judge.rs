//! Judges positions: by the rules if the game is over, by the table in a bear-off, and otherwise by a network.

use fearless_simd::dispatch;

use super::bearoff;
use super::network::Accumulator;
use super::odds::{Odds, Payoff};
use super::weights::Weights;
use crate::rules::{Play, Position, Roll, RuleSet};

/// Judges one side's plays. It is fastest when each position is like the last, so each side has its own.
pub(super) struct Judge<'a> {
    weights: &'a Weights,
    pub(super) rules: RuleSet,
    pub(super) payoff: Payoff,
    vectors: fearless_simd::Level,
    accumulators: Box<[Accumulator; 2]>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(weights: &'a Weights, rules: RuleSet, payoff: Payoff) -> Judge<'a> {
        let accumulators = Box::new([Accumulator::new(), Accumulator::new()]);
        Judge { weights, rules, payoff, vectors: fearless_simd::Level::new(), accumulators }
    }

    /// The odds of the side that has just played to this position, and is still its mover.
    pub(super) fn after(&mut self, position: &Position) -> Odds {
        if let Some(ending) = position.ending(self.rules) {
            return Odds::of(ending);
        }
        let next = position.flipped();
        bearoff::odds(&next).unwrap_or_else(|| self.by_network(&next)).flipped()
    }

    /// The play that looks best with no search, and its odds.
    pub(super) fn best(&mut self, position: &Position, roll: Roll) -> (Position, Odds) {
        let (mut best, mut most) = ((*position, Odds::default()), f32::NEG_INFINITY);
        position.for_each_play(roll, |Play { position, .. }| {
            let odds = self.after(&position);
            let worth = self.payoff.of(odds);
            if worth > most {
                (best, most) = ((position, odds), worth);
            }
        });
        best
    }

    fn by_network(&mut self, position: &Position) -> Odds {
        let phase = Weights::phase(position);
        let (network, accumulator) = (&self.weights.networks[phase], &mut self.accumulators[phase]);
        dispatch!(self.vectors, simd => accumulator.evaluate(simd, network, position, self.rules))
    }

    /// The mover's odds by the network alone, with no help from the last position.
    pub(super) fn afresh(&mut self, position: &Position) -> Odds {
        self.accumulators[Weights::phase(position)].clear();
        self.by_network(position)
    }
}
