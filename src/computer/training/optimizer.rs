//! Steps of descent by SOAP: Adam, in the eigenvectors of the gradient's row and column covariances.
//!
//! The inputs are strongly correlated, which makes plain Adam crawl along most directions. Rotating first undoes that.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use crate::computer::network::Matrix;

/// How much of the mean gradient, its mean square and the covariances each update of them keeps.
const MOMENTUM: f32 = 0.8;
const SQUARES_KEPT: f32 = 0.98;
const COVARIANCE_KEPT: f32 = 0.97;
/// Keeps rounding error from being taken for a gradient in directions that no sample has.
const EPSILON: f32 = 2e-4;
/// The pull of every weight toward zero, as a share of the rate.
const WEIGHT_DECAY: f32 = 0.005;
/// The steps between updates of the covariances, and of their eigenvectors. Both come sooner at first.
const COVARIANCE_EVERY: u64 = 4;
const EIGENVECTORS_EVERY: u64 = 64;
/// The steps over which the rate rises from nothing, while the eigenvectors settle.
const WARM_UP: f32 = 50.0;

/// The optimizer's state for one layer.
pub(super) struct Optimizer {
    /// Each pair is for the rows and then for the columns.
    covariances: [Matrix; 2],
    /// One to a row.
    eigenvectors: [Matrix; 2],
    /// The same, one to a column.
    transposed: [Matrix; 2],
    /// The running mean of the rotated gradient, and of its square.
    mean: Matrix,
    squares: Matrix,
}

impl Optimizer {
    pub(super) fn new(weights: &Matrix) -> Optimizer {
        let sizes = [weights.rows(), weights.columns()];
        Optimizer {
            covariances: sizes.map(|size| Matrix::zero(size, size)),
            eigenvectors: sizes.map(Matrix::identity),
            transposed: sizes.map(Matrix::identity),
            mean: Matrix::zero(sizes[0], sizes[1]),
            squares: Matrix::zero(sizes[0], sizes[1]),
        }
    }

    /// Everything that a checkpoint must hold.
    pub(super) fn state(&self) -> impl Iterator<Item = &Matrix> {
        let pairs = [&self.covariances, &self.eigenvectors, &self.transposed];
        pairs.into_iter().flatten().chain([&self.mean, &self.squares])
    }

    pub(super) fn state_mut(&mut self) -> impl Iterator<Item = &mut Matrix> {
        let pairs = [&mut self.covariances, &mut self.eigenvectors, &mut self.transposed];
        pairs.into_iter().flatten().chain([&mut self.mean, &mut self.squares])
    }

    /// Moves the weights against the gradient. `step` counts from 1.
    pub(super) fn step(&mut self, weights: &mut Matrix, gradient: &Matrix, step: u64, rate: f32) {
        let mut change = self.eigenvectors[0].times(gradient).times(&self.transposed[1]);
        let unbias = 1.0 / (1.0 - SQUARES_KEPT.powf(step as f32));
        let moments = self.mean.values_mut().iter_mut().zip(self.squares.values_mut());
        for (slope, (mean, square)) in change.values_mut().iter_mut().zip(moments) {
            *mean = blend(*mean, *slope, MOMENTUM);
            *square = blend(*square, *slope * *slope, SQUARES_KEPT);
            *slope = *mean / ((*square * unbias).sqrt() + EPSILON);
        }
        let change = self.transposed[0].times(&change).times(&self.eigenvectors[1]);
        let rate = rate * (step as f32 / WARM_UP).min(1.0);
        for (weight, change) in weights.values_mut().iter_mut().zip(change.values()) {
            *weight -= rate * (change + WEIGHT_DECAY * *weight);
        }

        if step < EIGENVECTORS_EVERY || step.is_multiple_of(COVARIANCE_EVERY) {
            self.update_covariances(gradient);
        }
        if step.is_multiple_of(EIGENVECTORS_EVERY) || (step > 2 && step.is_power_of_two()) {
            self.eigenvectors = [0, 1].map(|side| power_iteration(&self.eigenvectors[side], &self.covariances[side]));
            self.transposed = self.eigenvectors.each_ref().map(Matrix::transposed);
        }
    }

    fn update_covariances(&mut self, gradient: &Matrix) {
        let transposed = gradient.transposed();
        for (mean, latest) in self.covariances.iter_mut().zip([gradient.times(&transposed), transposed.times(gradient)])
        {
            for (mean, &latest) in mean.values_mut().iter_mut().zip(latest.values()) {
                *mean = blend(*mean, latest, COVARIANCE_KEPT);
            }
        }
    }
}

/// A running mean's next value.
#[inline(always)]
fn blend(mean: f32, latest: f32, kept: f32) -> f32 {
    flush(kept * mean + (1.0 - kept) * latest)
}

/// Drops what is too small to matter, since arithmetic on subnormal numbers is slow.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

/// Orthonormal rows that are one step nearer to the eigenvectors than `vectors` are.
fn power_iteration(vectors: &Matrix, covariance: &Matrix) -> Matrix {
    let size = covariance.rows();
    let mean_eigenvalue = (0..size).map(|index| covariance.row(index)[index]).sum::<f32>() / size as f32;
    let mut next = covariance.clone();
    next.values_mut().iter_mut().for_each(|value| *value /= mean_eigenvalue + 1e-12);
    // A little of the identity keeps the rows independent where the covariance is singular.
    (0..size).for_each(|index| next.row_mut(index)[index] += 1e-3);
    let mut next = vectors.times(&next);
    // Single precision leaves an error after one pass.
    for _ in 0..2 {
        dispatch!(fearless_simd::Level::new(), simd => gram_schmidt(simd, &mut next));
    }
    next
}

#[inline(always)]
fn gram_schmidt<S: Simd>(simd: S, matrix: &mut Matrix) {
    let (rows, width) = (matrix.rows(), matrix.row(0).len());
    for index in 0..rows {
        let (earlier, rest) = matrix.values_mut().split_at_mut(index * width);
        let row = &mut rest[..width];
        for earlier in earlier.chunks(width) {
            let overlap = dot(simd, row, earlier);
            for (values, earlier) in row.as_chunks_mut().0.iter_mut().zip(earlier.as_chunks().0) {
                let rest =
                    f32x16::load_array_ref(simd, earlier).mul_add(-overlap, f32x16::load_array_ref(simd, values));
                rest.store_array(values);
            }
        }
        let length = dot(simd, row, row).sqrt();
        row.iter_mut().for_each(|value| *value = flush(*value / length));
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, one: &[f32], two: &[f32]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (one, two) in one.as_chunks().0.iter().zip(two.as_chunks().0) {
        sum = f32x16::load_array_ref(simd, one).mul_add(f32x16::load_array_ref(simd, two), sum);
    }
    sum.reduce_sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn power_iteration_finds_the_eigenvectors_of_a_singular_covariance() {
        let mut covariance = Matrix::zero(3, 3);
        covariance.row_mut(0)[..2].copy_from_slice(&[9.0, 12.0]);
        covariance.row_mut(1)[..2].copy_from_slice(&[12.0, 16.0]);
        let vectors = (0..3).fold(Matrix::identity(3), |vectors, _| power_iteration(&vectors, &covariance));
        let expected = [0.6, 0.8, 0.0, -0.8, 0.6, 0.0, 0.0, 0.0, 1.0];
        for (found, expected) in vectors.unpadded().flatten().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{found} against {expected}");
        }
    }
}
