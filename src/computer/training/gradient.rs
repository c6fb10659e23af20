//! The gradient of the cross-entropy of a batch of samples, by backpropagation.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::selfplay::Sample;
use crate::computer::network::{Activations, Matrix, Network, Term};
use crate::computer::odds::RESULTS;

/// How many samples are propagated at a time, so that their errors stay in the cache.
const GROUP: usize = 256;
/// A small cost on the first layer's values. It leaves most of them at zero, which evaluation skips.
const L1_PENALTY: f32 = 3e-6;

/// A layer's part in one group of samples. A row's gradient is a sum over the samples in which its unit was active,
/// so it is the same sparse sum as a forward pass.
struct Layer {
    /// For each row, the samples that used it and its unit's value in each.
    uses: Vec<Vec<Term>>,
    /// For each sample, the gradient of the loss by the layer's sums.
    errors: Matrix,
}

struct Backpropagation<'a> {
    network: &'a Network,
    /// The layers after the first, with a row for each of their own units.
    transposed: Vec<Matrix>,
    activations: Activations,
    layers: Vec<Layer>,
    /// The errors that are on their way to the layer below.
    pending: Vec<Term>,
}

/// The gradient by each weight, summed over the batch.
pub(super) fn gradient(network: &Network, batch: &[Sample]) -> Network {
    let layer = |weights: &Matrix| Layer {
        uses: vec![Vec::new(); weights.rows()],
        errors: Matrix::zero(GROUP, weights.columns()),
    };
    let mut work = Backpropagation {
        network,
        transposed: network.layers[1..].iter().map(Matrix::transposed).collect(),
        activations: Activations::new(network),
        layers: network.layers.iter().map(layer).collect(),
        pending: Vec::new(),
    };
    let mut gradient = Network::zero(&network.shape());
    dispatch!(fearless_simd::Level::new(), simd => {
        for group in batch.chunks(GROUP) {
            for (number, sample) in group.iter().enumerate() {
                work.propagate(simd, number, sample);
            }
            for (layer, sums) in work.layers.iter_mut().zip(&mut gradient.layers) {
                for (row, uses) in layer.uses.iter_mut().enumerate().filter(|(_, uses)| !uses.is_empty()) {
                    layer.errors.add_rows(simd, uses, sums.row_mut(row));
                    uses.clear();
                }
            }
        }
    });
    gradient
}

impl Backpropagation<'_> {
    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S, number: usize, sample: &Sample) {
        self.activations.clear();
        let odds = self.activations.evaluate(simd, self.network, &sample.position, sample.rules);
        let (last, errors) = (self.layers.len() - 1, odds.plus(-1.0, sample.target).0);
        self.layers[last].errors.row_mut(number)[..RESULTS].copy_from_slice(&errors);
        self.pending.clear();
        self.pending.extend((0..).zip(errors));

        for hidden in (0..last).rev() {
            let sums = self.activations.sums(hidden);
            let errors = self.layers[hidden].errors.row_mut(number);
            errors.fill(if hidden == 0 { L1_PENALTY } else { 0.0 });
            self.transposed[hidden].add_rows(simd, &self.pending, errors);
            for (error, &sum) in errors.iter_mut().zip(sums) {
                *error = if sum > 0.0 { *error } else { 0.0 };
            }
            if hidden > 0 {
                self.pending.clear();
                self.pending.extend((0..).zip(errors.iter().copied()).filter(|&(_, error)| error != 0.0));
            }
            self.layers[hidden + 1].uses[sums.len()].push((number as u32, 1.0));
            for &(unit, value) in self.activations.terms(hidden) {
                self.layers[hidden].uses[unit as usize].push((number as u32, value));
            }
        }
        for (uses, &sum) in self.layers[last].uses.iter_mut().zip(self.activations.sums(last - 1)) {
            uses.push((number as u32, sum.max(0.0)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::dice::{self, Purpose};
    use crate::computer::network::Shape;
    use crate::computer::odds::Odds;
    use crate::computer::training::growth::random_network;
    use crate::rules::RuleSet;

    /// The cross-entropy in bits, since the softmax is of powers of two.
    fn loss(network: &Network, Sample { position, rules, target }: &Sample) -> f32 {
        let mut activations = Activations::new(network);
        let odds =
            dispatch!(fearless_simd::Level::new(), simd => activations.evaluate(simd, network, position, *rules));
        -(0..RESULTS)
            .filter(|&result| target.0[result] > 0.0)
            .map(|result| target.0[result] * odds.0[result].log2())
            .sum::<f32>()
    }

    #[test]
    fn the_gradient_of_each_layer_is_the_slope_of_the_loss() {
        let shape = Shape::with_layers(&[64, 32, 32]).unwrap();
        let network = random_network(&shape, &mut dice::stream(Purpose::FirstWeights, 1, 0));
        let position = "24:11 20:1 19:1p 14:1 2:1 / 24:8 23:1p 21:1 20:2 19:1 18:1 6:1".parse().unwrap();
        let sample = Sample { position, rules: RuleSet::Mahbousa, target: Odds([0.7, 0.2, 0.0, 0.1, 0.0]) };
        for (layer, slopes) in gradient(&network, &[sample]).layers.iter().enumerate() {
            let length = slopes.values().iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let moved = |distance: f32| {
                let mut network = network.clone();
                for (weight, slope) in network.layers[layer].values_mut().iter_mut().zip(slopes.values()) {
                    *weight += distance * slope / length;
                }
                loss(&network, &sample)
            };
            let measured = (moved(0.002) - moved(-0.002)) / 0.004;
            assert!((measured / length - 1.0).abs() < 0.03, "layer {layer}: {measured} against {length}");
        }
    }
}
