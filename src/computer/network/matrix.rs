//! Matrices of weights, and the two products that evaluation and training spend their time in.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

/// Rows are padded with zeros to a multiple of this, so that no loop has a remainder.
pub(crate) const TILE: usize = 32;
/// The numbers in a cache line, and in the widest vector.
const LANES: usize = 16;

/// A row's number and what it is multiplied by.
pub(crate) type Term = (u32, f32);

/// A matrix whose rows start on cache lines.
#[derive(Debug)]
pub(crate) struct Matrix {
    storage: Vec<f32>,
    /// Where in `storage` the first cache line begins.
    start: usize,
    stride: usize,
    rows: usize,
    columns: usize,
}

impl Matrix {
    pub(crate) fn zero(rows: usize, columns: usize) -> Matrix {
        let stride = columns.next_multiple_of(TILE);
        // A product takes four rows at a time.
        let storage = vec![0.0_f32; rows.next_multiple_of(4) * stride + LANES];
        let start = storage.as_ptr().align_offset(size_of::<[f32; LANES]>()).min(LANES);
        Matrix { storage, start, stride, rows, columns }
    }

    pub(crate) fn identity(size: usize) -> Matrix {
        let mut matrix = Matrix::zero(size, size);
        (0..size).for_each(|index| matrix.row_mut(index)[index] = 1.0);
        matrix
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// A row, with its padding.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.storage[self.start + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.storage[self.start + row * self.stride..][..self.stride]
    }

    /// Every row in turn, with its padding.
    #[inline(always)]
    pub(crate) fn values(&self) -> &[f32] {
        &self.storage[self.start..][..self.rows * self.stride]
    }

    #[inline(always)]
    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.start..][..self.rows * self.stride]
    }

    /// Every row in turn, without its padding.
    pub(crate) fn unpadded(&self) -> impl Iterator<Item = &[f32]> {
        self.values().chunks(self.stride).map(|row| &row[..self.columns])
    }

    pub(crate) fn unpadded_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let (stride, columns) = (self.stride, self.columns);
        self.values_mut().chunks_mut(stride).map(move |row| &mut row[..columns])
    }

    pub(crate) fn transposed(&self) -> Matrix {
        let mut result = Matrix::zero(self.columns, self.rows);
        for first in (0..self.rows).step_by(LANES) {
            let rows: Vec<&[f32]> = (first..self.rows.min(first + LANES)).map(|row| self.row(row)).collect();
            for column in 0..self.columns {
                for (value, row) in result.row_mut(column)[first..].iter_mut().zip(&rows) {
                    *value = row[column];
                }
            }
        }
        result
    }

    /// Adds multiples of some rows to `sums`, which has whole tiles and is no longer than a padded row.
    #[inline(always)]
    pub(crate) fn add_rows<S: Simd>(&self, simd: S, terms: &[Term], sums: &mut [f32]) {
        let mut column = 0;
        while column < sums.len() {
            // Six vectors fill the registers of AVX2.
            column += match sums.len() - column {
                32 => self.add_rows_from::<S, 2>(simd, column, terms, sums),
                64 | 128 => self.add_rows_from::<S, 4>(simd, column, terms, sums),
                _ => self.add_rows_from::<S, 6>(simd, column, terms, sums),
            };
        }
    }

    /// [`Matrix::add_rows`] for the columns that `VECTORS` registers hold. It returns how many those are.
    #[inline(always)]
    fn add_rows_from<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        column: usize,
        terms: &[Term],
        sums: &mut [f32],
    ) -> usize {
        let (weights, width) = (&self.values()[column..], LANES * VECTORS);
        let sums = sums[column..][..width].as_chunks_mut().0;
        let mut vectors = [f32x16::splat(simd, 0.0); VECTORS];
        for index in 0..VECTORS {
            vectors[index] = f32x16::load_array_ref(simd, &sums[index]);
        }
        for &(row, factor) in terms {
            let row = weights[row as usize * self.stride..][..width].as_chunks().0;
            for index in 0..VECTORS {
                vectors[index] = f32x16::load_array_ref(simd, &row[index]).mul_add(factor, vectors[index]);
            }
        }
        for index in 0..VECTORS {
            vectors[index].store_array(&mut sums[index]);
        }
        width
    }

    /// The matrix product.
    pub(crate) fn times(&self, other: &Matrix) -> Matrix {
        let mut product = Matrix::zero(self.rows, other.columns);
        let mut strip = Matrix::zero(other.rows, TILE);
        dispatch!(fearless_simd::Level::new(), simd => {
            for column in (0..other.stride).step_by(TILE) {
                // A copy of the columns in use is contiguous, and stays in the cache.
                (0..other.rows).for_each(|row| strip.row_mut(row).copy_from_slice(&other.row(row)[column..][..TILE]));
                for first in (0..self.rows).step_by(4) {
                    let sums = self.four_rows_times(simd, first, &strip);
                    for (row, [low, high]) in (first..).zip(sums) {
                        low.store_slice(&mut product.row_mut(row)[column..][..LANES]);
                        high.store_slice(&mut product.row_mut(row)[column + LANES..][..LANES]);
                    }
                }
            }
        });
        product
    }

    #[inline(always)]
    fn four_rows_times<S: Simd>(&self, simd: S, first: usize, strip: &Matrix) -> [[f32x16<S>; 2]; 4] {
        let strip = strip.values().as_chunks::<LANES>().0.as_chunks::<2>().0;
        let row = |offset: usize| &self.row(first + offset)[..strip.len()];
        let (rows, mut sums) = ([row(0), row(1), row(2), row(3)], [[f32x16::splat(simd, 0.0); 2]; 4]);
        for (index, [low, high]) in strip.iter().enumerate() {
            let (low, high) = (f32x16::load_array_ref(simd, low), f32x16::load_array_ref(simd, high));
            for row in 0..4 {
                sums[row] = [low.mul_add(rows[row][index], sums[row][0]), high.mul_add(rows[row][index], sums[row][1])];
            }
        }
        sums
    }
}

impl Clone for Matrix {
    /// A copy has its own alignment to find.
    fn clone(&self) -> Matrix {
        let mut copy = Matrix::zero(self.rows, self.columns);
        copy.values_mut().copy_from_slice(self.values());
        copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(rows: usize, columns: usize) -> Matrix {
        let mut matrix = Matrix::zero(rows, columns);
        (0..).zip(matrix.unpadded_mut().flatten()).for_each(|(index, value)| *value = (index % 11 - 5) as f32);
        matrix
    }

    #[test]
    fn both_products_agree_with_the_definition_at_every_width() {
        for columns in [5, 33, 96, 128, 160, 224] {
            let (left, right) = (numbered(7, 35), numbered(35, columns));
            let (product, flipped) = (left.times(&right), right.transposed().times(&left.transposed()));
            for row in 0..7 {
                let terms: Vec<Term> = (0..35).zip(left.row(row).iter().copied()).collect();
                let mut sums = vec![0.0; right.stride];
                dispatch!(fearless_simd::Level::new(), simd => right.add_rows(simd, &terms, &mut sums));
                for (column, &sum) in sums[..columns].iter().enumerate() {
                    let expected: f32 = (0..35).map(|index| left.row(row)[index] * right.row(index)[column]).sum();
                    assert_eq!([sum, product.row(row)[column], flipped.row(column)[row]], [expected; 3]);
                }
            }
        }
    }
}
