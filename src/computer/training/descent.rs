//! Gradient descent on the cross-entropy of a batch of lessons, by RMSprop.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::selfplay::Lesson;
use crate::computer::inputs::INPUTS;
use crate::computer::network::{Accumulator, NARROW, Network, Row, Term, WIDE, add_rows, positive, possible};
use crate::computer::shots::bits;

/// How much of a weight's mean squared gradient each step replaces.
const FORGETTING: f32 = 0.002;
/// The pull of every weight toward zero, as a share of the rate.
const DECAY: f32 = 0.01;
/// A small cost on the first layer's values. It leaves most of them at zero, which evaluation skips.
const QUIET: f32 = 2e-5;

/// A layer's part in one batch. A row's gradient is a sum over the lessons in which its unit was active, so it is
/// the same sparse sum as a forward pass.
struct Layer<const N: usize> {
    /// For each row, the lessons that used it and its unit's value in each.
    uses: Vec<Vec<Term>>,
    /// For each lesson, the gradient of the loss by the layer's sums.
    errors: Vec<Row<N>>,
}

impl<const N: usize> Layer<N> {
    fn new(rows: usize) -> Layer<N> {
        Layer { uses: vec![Vec::new(); rows], errors: Vec::new() }
    }

    #[inline(always)]
    fn descend<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        rows: &mut [Row<N>],
        squares: &mut [Row<N>],
        rate: f32,
    ) {
        // A row that no lesson used keeps its mean square, so that a rare input does not get a huge step.
        for ((row, squares), uses) in rows.iter_mut().zip(squares).zip(&mut self.uses).filter(|row| !row.1.is_empty()) {
            let mut gradient = Row::ZERO;
            add_rows::<S, N, VECTORS>(simd, &mut gradient, &self.errors, uses);
            uses.clear();
            let vectors = row.0.as_chunks_mut().0.iter_mut().zip(squares.0.as_chunks_mut().0);
            for ((weights, squares), slope) in vectors.zip(gradient.0.as_chunks().0) {
                let slope = f32x8::load_array_ref(simd, slope);
                // The floor keeps the division finite and the numbers out of the slow subnormal range.
                let mean = f32x8::load_array_ref(simd, squares) * (1.0 - FORGETTING);
                let mean = (slope * slope).mul_add(FORGETTING, mean).max(1e-8);
                mean.store_array(squares);
                let kept = f32x8::load_array_ref(simd, weights) * (1.0 - rate * DECAY);
                (slope / mean.sqrt()).mul_add(-rate, kept).store_array(weights);
            }
        }
        self.errors.clear();
    }
}

/// Working space for steps of descent.
pub(super) struct Descent {
    accumulator: Accumulator,
    first: Layer<WIDE>,
    second: Layer<NARROW>,
    third: Layer<8>,
}

impl Descent {
    pub(super) fn new() -> Descent {
        let (first, second, third) = (Layer::new(INPUTS), Layer::new(WIDE + 1), Layer::new(NARROW + 1));
        Descent { accumulator: Accumulator::new(), first, second, third }
    }

    /// Moves the network toward the lessons. `squares` holds each weight's mean squared gradient.
    pub(super) fn step(&mut self, network: &mut Network, squares: &mut Network, batch: &[Lesson], rate: f32) {
        dispatch!(fearless_simd::Level::new(), simd => {
            for (number, lesson) in (0..).zip(batch) {
                self.propagate(simd, network, number, lesson);
            }
            self.first.descend::<_, 12>(simd, &mut network.first, &mut squares.first, rate);
            self.second.descend::<_, 4>(simd, &mut network.second, &mut squares.second, rate);
            self.third.descend::<_, 1>(simd, &mut network.third, &mut squares.third, rate);
        });
    }

    #[inline(always)]
    fn propagate<S: Simd>(&mut self, simd: S, network: &Network, number: u32, lesson: &Lesson) {
        self.accumulator.clear();
        for &(input, value) in self.accumulator.update(simd, network, &lesson.position, lesson.rules) {
            self.first.uses[input as usize].push((number, value));
        }
        let wide = &self.accumulator.sums;
        let narrow = network.narrow(simd, wide);
        let odds = network.odds(simd, &narrow, &possible(&lesson.position, lesson.rules));

        let (mut third, mut second, mut first) = (Row::<8>::ZERO, Row::<NARROW>::ZERO, Row::<WIDE>::ZERO);
        third.0[..odds.0.len()].copy_from_slice(&odds.plus(-1.0, lesson.target).0);
        for (unit, &value) in narrow.0.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
            self.third.uses[unit].push((number, value));
            second.0[unit] = dot(simd, &network.third[unit], &third);
        }
        for (block, values) in wide.0.as_chunks::<64>().0.iter().enumerate() {
            for unit in bits(positive(simd, values)).map(|unit| 64 * block + unit) {
                self.second.uses[unit].push((number, wide.0[unit]));
                first.0[unit] = dot(simd, &network.second[unit], &second) + QUIET;
            }
        }
        self.third.uses[NARROW].push((number, 1.0));
        self.second.uses[WIDE].push((number, 1.0));
        self.third.errors.push(third);
        self.second.errors.push(second);
        self.first.errors.push(first);
    }
}

#[inline(always)]
fn dot<S: Simd, const N: usize>(simd: S, one: &Row<N>, two: &Row<N>) -> f32 {
    let mut sum = f32x8::splat(simd, 0.0);
    for (one, two) in one.0.as_chunks().0.iter().zip(two.0.as_chunks().0) {
        sum = f32x8::load_array_ref(simd, one).mul_add(f32x8::load_array_ref(simd, two), sum);
    }
    sum.reduce_sum()
}
