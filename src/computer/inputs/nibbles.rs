//! Arithmetic on a side's counts, which have four bits a point.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::computer::shots::bits;

/// From four bits a point that count its checkers, four bits a point that count the checkers on higher points.
#[inline(always)]
pub(super) fn behind(counts: u128) -> u128 {
    // A side has at most 15 checkers, so the running totals never carry.
    const ONES: u128 = u128::MAX / 0xf;
    let running = counts.wrapping_mul(ONES);
    (running >> 124) * ONES - running
}

#[inline(always)]
pub(super) fn nibble_sum(nibbles: u128) -> u32 {
    let bytes = |half: u64| (half & 0x0f0f_0f0f_0f0f_0f0f) + (half >> 4 & 0x0f0f_0f0f_0f0f_0f0f);
    let bytes = bytes(nibbles as u64) + bytes((nibbles >> 64) as u64);
    let words = (bytes + (bytes >> 8)) & 0x00ff_00ff_00ff_00ff;
    (words.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
}

/// A mask as four bits a point.
#[inline(always)]
pub(super) fn spread(mask: u32) -> u128 {
    bits(mask.into()).fold(0, |nibbles, point| nibbles | 1 << (4 * point))
}

/// Four bits a point as a byte a point.
#[inline(always)]
pub(super) fn unpack<S: Simd>(simd: S, nibbles: u128) -> u8x32<S> {
    let bytes = u8x16::load_array(simd, nibbles.to_le_bytes());
    let (low, high) = (bytes & 0xf).interleave(bytes >> 4);
    low.combine(high)
}

/// How many checkers are on points above this one, from what [`behind`] gives.
#[inline(always)]
pub(super) fn above(behind: u128, point: u32) -> u32 {
    (behind >> (4 * point.min(24))) as u32 & 0xf
}

/// The highest point of a mask, or 0 if it has none.
#[inline(always)]
pub(super) fn highest(mask: u32) -> u32 {
    (mask | 1).ilog2()
}
