//! The neural network: two rectified layers and a softmax over the five results.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32};

use super::inputs::{INPUTS, Inputs, SCALES};
use super::odds::{Odds, RESULTS};
use super::shots::bits;
use crate::rules::{Point, Position, RuleSet};

/// The sizes of the two hidden layers.
pub(super) const WIDE: usize = 192;
pub(super) const NARROW: usize = 32;

/// The values of a layer, or the weights from one unit to all of the next layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct Row<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Row<N> {
    pub(super) const ZERO: Row<N> = Row([0.0; N]);
}

/// A row's number and what it is multiplied by.
pub(super) type Term = (u32, f32);

/// The weights. The last row of the second and third layers is the bias; the first has an input that is always 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Network {
    pub(super) first: Vec<Row<WIDE>>,
    pub(super) second: Vec<Row<NARROW>>,
    /// The results, padded to a whole vector.
    pub(super) third: Vec<Row<8>>,
}

impl Network {
    pub(super) fn zero() -> Network {
        Network {
            first: vec![Row::ZERO; INPUTS],
            second: vec![Row::ZERO; WIDE + 1],
            third: vec![Row::ZERO; NARROW + 1],
        }
    }

    /// Every row, layer by layer.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        let first = self.first.iter().map(|row| &row.0[..]);
        first.chain(self.second.iter().map(|row| &row.0[..])).chain(self.third.iter().map(|row| &row.0[..]))
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let first = self.first.iter_mut().map(|row| &mut row.0[..]);
        let second = self.second.iter_mut().map(|row| &mut row.0[..]);
        first.chain(second).chain(self.third.iter_mut().map(|row| &mut row.0[..]))
    }

    /// The second layer's values, from the first layer's sums. Most of those are negative and cost nothing.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, wide: &Row<WIDE>) -> Row<NARROW> {
        let rows = &self.second[..=WIDE];
        let mut sums: [f32x8<S>; NARROW / 8] = load(simd, &rows[WIDE].0);
        for (block, values) in wide.0.as_chunks::<64>().0.iter().enumerate() {
            for unit in bits(positive(simd, values)) {
                add_scaled(simd, &mut sums, &rows[64 * block + unit % 64].0, values[unit % 64]);
            }
        }
        let mut narrow = Row::ZERO;
        for (sum, values) in sums.iter().zip(narrow.0.as_chunks_mut().0) {
            sum.max(0.0).store_array(values);
        }
        narrow
    }

    /// The mover's odds, from the second layer's values.
    #[inline(always)]
    pub(super) fn odds<S: Simd>(&self, simd: S, narrow: &Row<NARROW>, possible: &Row<8>) -> Odds {
        let rows = &self.third[..=NARROW];
        // Four sums, so that each addition need not wait for the last.
        let mut sums = [f32x8::splat(simd, 0.0); 4];
        for unit in 0..NARROW {
            sums[unit % 4] = f32x8::load_array_ref(simd, &rows[unit].0).mul_add(narrow.0[unit], sums[unit % 4]);
        }
        let scores = (sums[0] + sums[1]) + (sums[2] + sums[3]) + f32x8::load_array_ref(simd, &rows[NARROW].0);
        let shares = exp2(simd, scores) * f32x8::load_array_ref(simd, &possible.0);
        let chances = (shares / shares.reduce_sum()).to_array();
        Odds(std::array::from_fn(|result| chances[result]))
    }

    /// What [`Accumulator::evaluate`] computes, one multiplication at a time. It skips the same zeros.
    pub(super) fn evaluate_scalar(&self, inputs: &Inputs, possible: &Row<8>) -> Odds {
        // Each unit has a running sum of its own, which the compiler may not reorder and so cannot vectorise.
        fn layer<const N: usize>(bias: Row<N>, rows: &[Row<N>], values: impl Iterator<Item = f32>) -> [f32; N] {
            let active: Vec<_> = values.zip(rows).filter(|&(value, _)| value > 0.0).collect();
            std::array::from_fn(|unit| active.iter().fold(bias.0[unit], |sum, (value, row)| sum + value * row.0[unit]))
        }
        let values = inputs.0.iter().zip(&SCALES).map(|(&byte, scale)| f32::from(byte) * scale);
        let wide = layer(Row::ZERO, &self.first, values);
        let narrow = layer(self.second[WIDE], &self.second, wide.into_iter());
        let scores = layer(self.third[NARROW], &self.third, narrow.into_iter());
        let shares: [f32; RESULTS] = std::array::from_fn(|result| scores[result].exp2() * possible.0[result]);
        let total: f32 = shares.iter().sum();
        Odds(shares.map(|share| share / total))
    }
}

/// 1 for each result that the rules still allow, and 0 for the others, which the network need not learn to rule out.
#[inline(always)]
pub(super) fn possible(position: &Position, rules: RuleSet) -> Row<8> {
    // A number and the sum of its hexadecimal digits are equal modulo 15, and a side still in play is not empty.
    let whole = |counts: u128| (counts as u64 + (counts >> 64) as u64).is_multiple_of(15);
    let (mover, other) = (position.mover(), position.other());
    let draw = rules == RuleSet::Plakoto && mover.count(Point::START) > 0 && other.count(Point::START) > 0;
    let [double_win, draw, double_loss] = [whole(other.counts), draw, whole(mover.counts)].map(f32::from);
    Row([double_win, 1.0, draw, 1.0, double_loss, 0.0, 0.0, 0.0])
}

/// The first layer's sums for the last position seen. The next is usually much like it, so only the inputs that
/// differ are added in.
pub(super) struct Accumulator {
    pub(super) sums: Row<WIDE>,
    inputs: [Inputs; 2],
    current: usize,
    terms: [Term; INPUTS],
}

impl Accumulator {
    pub(super) fn new() -> Accumulator {
        Accumulator { sums: Row::ZERO, inputs: [Inputs::NONE; 2], current: 0, terms: [(0, 0.0); INPUTS] }
    }

    /// Forgets the last position, so that the next is summed from nothing.
    pub(super) fn clear(&mut self) {
        (self.sums, self.inputs[self.current]) = (Row::ZERO, Inputs::NONE);
    }

    /// Brings the sums to this position, and returns the changes of input that it took.
    #[inline(always)]
    pub(super) fn update<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        rules: RuleSet,
    ) -> &[Term] {
        self.current ^= 1;
        self.inputs[self.current].describe(simd, position, rules);
        let (new, old) = (&self.inputs[self.current].0, &self.inputs[self.current ^ 1].0);
        let mut count = 0;
        for block in 0..INPUTS / 64 {
            let mut same = 0;
            for half in 0..2 {
                let lanes = 64 * block + 32 * half..64 * block + 32 * half + 32;
                let equal = u8x32::from_slice(simd, &new[lanes.clone()]).simd_eq(u8x32::from_slice(simd, &old[lanes]));
                same |= equal.to_bitmask() << (32 * half);
            }
            for lane in bits(!same) {
                let input = 64 * block + lane % 64;
                let change = i32::from(new[input]) - i32::from(old[input]);
                self.terms[count] = (input as u32, change as f32 * SCALES[input]);
                count += 1;
            }
        }
        add_rows::<S, WIDE, 12>(simd, &mut self.sums, &network.first, &self.terms[..count]);
        &self.terms[..count]
    }

    /// The odds of the side that is about to roll.
    #[inline(always)]
    pub(super) fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        rules: RuleSet,
    ) -> Odds {
        self.update(simd, network, position, rules);
        network.odds(simd, &network.narrow(simd, &self.sums), &possible(position, rules))
    }
}

/// Adds multiples of some rows to `sums`, keeping `VECTORS` vectors of them in registers at a time.
#[inline(always)]
pub(super) fn add_rows<S: Simd, const N: usize, const VECTORS: usize>(
    simd: S,
    sums: &mut Row<N>,
    rows: &[Row<N>],
    terms: &[Term],
) {
    for tile in 0..N / (8 * VECTORS) {
        let lanes = 8 * VECTORS * tile..8 * VECTORS * (tile + 1);
        let mut vectors: [f32x8<S>; VECTORS] = load(simd, &sums.0[lanes.clone()]);
        for &(row, factor) in terms {
            add_scaled(simd, &mut vectors, &rows[row as usize].0[lanes.clone()], factor);
        }
        for (vector, sums) in vectors.iter().zip(sums.0[lanes].as_chunks_mut().0) {
            vector.store_array(sums);
        }
    }
}

/// Which of 64 values are above zero, as a mask.
#[inline(always)]
pub(super) fn positive<S: Simd>(simd: S, values: &[f32; 64]) -> u64 {
    let mut mask = 0;
    for (vector, values) in values.as_chunks().0.iter().enumerate() {
        mask |= f32x8::load_array_ref(simd, values).simd_gt(0.0).to_bitmask() << (8 * vector);
    }
    mask
}

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, values: &[f32]) -> [f32x8<S>; VECTORS] {
    let mut vectors = [f32x8::splat(simd, 0.0); VECTORS];
    for (vector, values) in vectors.iter_mut().zip(values.as_chunks().0) {
        *vector = f32x8::load_array_ref(simd, values);
    }
    vectors
}

#[inline(always)]
fn add_scaled<S: Simd, const VECTORS: usize>(simd: S, sums: &mut [f32x8<S>; VECTORS], weights: &[f32], factor: f32) {
    for (sum, weights) in sums.iter_mut().zip(weights.as_chunks().0) {
        *sum = f32x8::load_array_ref(simd, weights).mul_add(factor, *sum);
    }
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
