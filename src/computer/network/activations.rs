//! Evaluation by vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x8, u8x32};

use super::{Matrix, Network, OUTPUTS, Term};
use crate::computer::inputs::{Inputs, SCALES};
use crate::computer::odds::{Odds, possible};
use crate::computer::shots::bits;
use crate::rules::{Position, RuleSet};

/// One network's values for the last position seen. The next is usually much like it, so the first layer adds in only
/// the inputs that differ.
#[derive(Clone)]
pub(crate) struct Activations {
    inputs: [Inputs; 2],
    current: usize,
    /// Each hidden layer's sums, as one row.
    sums: Vec<Matrix>,
    /// For each layer but the last, room for a term from each unit that feeds it, and how many are in use.
    terms: Vec<(Vec<Term>, usize)>,
}

impl Activations {
    pub(crate) fn new(network: &Network) -> Activations {
        let hidden = &network.layers[..network.layers.len() - 1];
        Activations {
            inputs: [Inputs::NONE; 2],
            current: 0,
            sums: hidden.iter().map(|layer| Matrix::zero(1, layer.columns())).collect(),
            terms: hidden.iter().map(|layer| (vec![(0, 0.0); layer.rows()], 0)).collect(),
        }
    }

    /// Forgets the last position, so that the next is summed from nothing.
    pub(crate) fn clear(&mut self) {
        self.sums[0].row_mut(0).fill(0.0);
        self.inputs[self.current] = Inputs::NONE;
    }

    /// A hidden layer's sums, before they are rectified.
    #[inline(always)]
    pub(crate) fn sums(&self, layer: usize) -> &[f32] {
        self.sums[layer].row(0)
    }

    /// What was added into a hidden layer: the changes of input, or the active units of the layer before.
    #[inline(always)]
    pub(crate) fn terms(&self, layer: usize) -> &[Term] {
        let (terms, count) = &self.terms[layer];
        &terms[..*count]
    }

    /// The odds of the side that is about to roll.
    #[inline(always)]
    pub(crate) fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        rules: RuleSet,
    ) -> Odds {
        let layers = &network.layers;
        self.current ^= 1;
        self.inputs[self.current].describe(simd, position, rules, layers[0].rows());
        let (terms, count) = &mut self.terms[0];
        *count = changes(simd, &self.inputs[self.current ^ 1], &self.inputs[self.current], terms);
        layers[0].add_rows(simd, &terms[..*count], self.sums[0].row_mut(0));

        let last = layers.len() - 1;
        for (index, layer) in layers[..last].iter().enumerate().skip(1) {
            let (terms, count) = &mut self.terms[index];
            *count = active_units(simd, self.sums[index - 1].row(0), terms);
            let sums = self.sums[index].row_mut(0);
            sums.copy_from_slice(layer.row(layer.rows() - 1));
            layer.add_rows(simd, &terms[..*count], sums);
        }
        softmax(simd, &layers[last], self.sums(last - 1), &possible(position, rules))
    }
}

/// Lists the inputs that differ, among as many as `terms` has room for, and counts them.
#[inline(always)]
fn changes<S: Simd>(simd: S, old: &Inputs, new: &Inputs, terms: &mut [Term]) -> usize {
    let (old, new, mut count) = (&old.0, &new.0, 0);
    for first in (0..terms.len()).step_by(64) {
        let mut same = 0;
        for half in [0, 32] {
            let lanes = first + half..first + half + 32;
            let equal = u8x32::from_slice(simd, &new[lanes.clone()]).simd_eq(u8x32::from_slice(simd, &old[lanes]));
            same |= equal.to_bitmask() << half;
        }
        for lane in bits(!same) {
            let input = first + lane;
            let change = i32::from(new[input]) - i32::from(old[input]);
            terms[count] = (input as u32, change as f32 * SCALES[input]);
            count += 1;
        }
    }
    count
}

/// Lists the units whose sums are above zero, and counts them. Most are not, and cost nothing.
#[inline(always)]
fn active_units<S: Simd>(simd: S, sums: &[f32], terms: &mut [Term]) -> usize {
    let mut count = 0;
    for (block, sums) in sums.chunks(64).enumerate() {
        let mut active = 0;
        for (vector, sums) in sums.as_chunks().0.iter().enumerate() {
            active |= f32x16::load_array_ref(simd, sums).simd_gt(0.0).to_bitmask() << (16 * vector);
        }
        for unit in bits(active) {
            terms[count] = ((64 * block + unit) as u32, sums[unit]);
            count += 1;
        }
    }
    count
}

/// The mover's odds, from the last hidden layer's sums.
#[inline(always)]
fn softmax<S: Simd>(simd: S, layer: &Matrix, hidden: &[f32], possible: &[f32; OUTPUTS]) -> Odds {
    // Four sums, so that each addition need not wait for the last.
    let mut sums = [f32x8::splat(simd, 0.0); 4];
    for (group, values) in hidden.as_chunks::<4>().0.iter().enumerate() {
        for lane in 0..4 {
            let weights = f32x8::from_slice(simd, &layer.row(4 * group + lane)[..OUTPUTS]);
            sums[lane] = weights.mul_add(values[lane].max(0.0), sums[lane]);
        }
    }
    let bias = f32x8::from_slice(simd, &layer.row(hidden.len())[..OUTPUTS]);
    let shares = exp2(simd, (sums[0] + sums[1]) + (sums[2] + sums[3]) + bias) * f32x8::load_array_ref(simd, possible);
    let chances = (shares / shares.reduce_sum()).to_array();
    Odds(std::array::from_fn(|result| chances[result]))
}

/// Two to the power of each lane, to five digits. The limits keep a sum of the results finite and above zero.
#[inline(always)]
fn exp2<S: Simd>(simd: S, powers: f32x8<S>) -> f32x8<S> {
    let powers = powers.max(-60.0).min(60.0);
    let whole = powers.round_ties_even();
    let rest = (powers - whole) * std::f32::consts::LN_2;
    let mut series = f32x8::splat(simd, 1.0 / 120.0);
    for coefficient in [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series.mul_add(rest, coefficient);
    }
    let exponent: i32x8<S> = whole.to_int();
    series * ((exponent + 127) << 23).bitcast::<f32x8<S>>()
}
