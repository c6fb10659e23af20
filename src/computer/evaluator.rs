//! What search and rollouts are built on: a judgement of a position as it stands.

use fearless_simd::dispatch;

use super::bearoff;
use super::guide::Guide;
use super::network::Activations;
use super::odds::Odds;
use super::weights::Weights;
use crate::rules::{Position, RuleSet};

/// Judges positions without looking ahead.
pub(super) trait Evaluator: Clone {
    /// The odds of the side that is about to roll, in a game that is not over.
    fn odds(&mut self, position: &Position, rules: RuleSet) -> Odds;

    /// What picks the replies that this evaluator need judge, if it is not to judge them all.
    fn guide(&self) -> Option<&Guide> {
        None
    }
}

/// Judges by the table in a bear-off, and otherwise by a network. It is fastest when each position is like the last.
#[derive(Clone)]
pub(super) struct Neural<'a> {
    weights: &'a Weights,
    vectors: fearless_simd::Level,
    activations: Box<[Activations; 2]>,
}

impl<'a> Neural<'a> {
    pub(super) fn new(weights: &'a Weights) -> Neural<'a> {
        let activations = Box::new(weights.networks.each_ref().map(Activations::new));
        Neural { weights, vectors: fearless_simd::Level::new(), activations }
    }

    fn by_network(&mut self, position: &Position, rules: RuleSet) -> Odds {
        let phase = Weights::phase(position);
        let (network, activations) = (&self.weights.networks[phase], &mut self.activations[phase]);
        dispatch!(self.vectors, simd => activations.evaluate(simd, network, position, rules))
    }

    /// The mover's odds by the network alone, with no help from the last position.
    pub(super) fn afresh(&mut self, position: &Position, rules: RuleSet) -> Odds {
        self.activations[Weights::phase(position)].clear();
        self.by_network(position, rules)
    }
}

impl Evaluator for Neural<'_> {
    fn odds(&mut self, position: &Position, rules: RuleSet) -> Odds {
        bearoff::odds(position).unwrap_or_else(|| self.by_network(position, rules))
    }

    fn guide(&self) -> Option<&Guide> {
        self.weights.guide.as_ref()
    }
}
