//! Which rolls would pin which lone checkers, for all 21 rolls at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use crate::rules::{Position, mirror};

// One lane a roll: the fifteen that are not doubles with a filler, then the six doubles with two fillers.
const HIGH: [[u32; 8]; 2] = [[2, 3, 3, 4, 4, 4, 5, 5], [5, 5, 6, 6, 6, 6, 6, 0]];
const LOW: [[u32; 8]; 2] = [[1, 1, 2, 1, 2, 3, 1, 2], [3, 4, 1, 2, 3, 4, 5, 0]];
const DOUBLE: [u32; 8] = [1, 2, 3, 4, 5, 6, 0, 0];

/// For each roll, the mask of the points on which one of the mover's checkers could land.
pub(super) struct Reach<S: Simd> {
    mixed: [u32x8<S>; 2],
    doubles: u32x8<S>,
}

impl<S: Simd> Reach<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, position: &Position) -> Reach<S> {
        Reach::from_points(simd, position.mover().held & !position.mover().pinned, position.open())
    }

    /// The reach of the checkers on some points only.
    #[inline(always)]
    pub(super) fn from_points(simd: S, points: u32, open: u32) -> Reach<S> {
        let (free, open) = (u32x8::splat(simd, points), u32x8::splat(simd, open));
        let mut mixed = [free; 2];
        for half in 0..2 {
            let (high, low) = (u32x8::load_array(simd, HIGH[half]), u32x8::load_array(simd, LOW[half]));
            let (by_high, by_low) = ((free >> high) & open, (free >> low) & open);
            mixed[half] = by_high | by_low | (((by_high >> low) | (by_low >> high)) & open);
        }
        let die = u32x8::load_array(simd, DOUBLE);
        let mut doubles = (free >> die) & open;
        for _ in 1..4 {
            doubles |= (doubles >> die) & open;
        }
        Reach { mixed, doubles }
    }

    /// How many throws in 36 reach one of these points. The fillers reach only points that the mover holds, so
    /// `targets` must include none of those.
    #[inline(always)]
    pub(super) fn throws(&self, targets: u32) -> u8 {
        let mixed = (self.mixed[0] & targets).min(1) + (self.mixed[1] & targets).min(1);
        (mixed + mixed + (self.doubles & targets).min(1)).reduce_sum() as u8
    }

    /// How many throws in 36 bring another checker to a point that the mover holds. Point 0 has none.
    #[inline(always)]
    pub(super) fn throws_to_cover(&self, point: u32) -> u8 {
        // The fillers count as four throws.
        self.throws(1 << point).saturating_sub(4)
    }
}

/// About how many throws in 36 can be played from `loose` points so that each checker ends on a `safe` point or
/// beside another.
#[inline(always)]
pub(super) fn safe_throws<S: Simd>(simd: S, loose: u32, safe: u32, open: u32) -> u8 {
    let (loose, safe, open) = (u32x8::splat(simd, loose), u32x8::splat(simd, safe), u32x8::splat(simd, open));
    let die = u32x8::load_array(simd, DOUBLE);
    let mut throws = ((loose >> die) & safe).min(die.min(1));
    for half in 0..2 {
        let (high, low) = (u32x8::load_array(simd, HIGH[half]), u32x8::load_array(simd, LOW[half]));
        let (by_high, by_low) = ((loose >> high) & open, (loose >> low) & open);
        let apart = (by_high & safe).min(by_low & safe);
        let together = (by_high & by_low) | (((by_high >> low) | (by_low >> high)) & safe);
        let playable = (apart | together).min(high.min(1));
        throws += playable + playable;
    }
    throws.reduce_sum() as u8
}

/// How many throws in 36 let the mover land on a point that they do not hold.
pub(super) fn throws_to(position: &Position, point: usize) -> u8 {
    dispatch!(fearless_simd::Level::new(), simd => Reach::new(simd, position).throws(1 << point))
}

/// The points, in the waiting side's numbers, where it has a checker that could be pinned.
#[inline(always)]
pub(super) fn lone(position: &Position) -> u32 {
    let other = position.other();
    other.held & !other.stacked() & !mirror(position.mover().held)
}

/// The single bits of a mask, lowest first, as their numbers.
#[inline(always)]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn throws(position: &str, point: usize) -> u8 {
        throws_to(&position.parse().unwrap(), point)
    }

    #[test]
    fn one_checker_has_the_textbook_shots() {
        let shots = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3];
        for (distance, expected) in (1..).zip(shots) {
            assert_eq!(throws("20:1 / 1:1", 20 - distance), expected, "from {distance} away");
        }
    }

    #[test]
    fn a_closed_point_on_the_way_or_a_pin_takes_shots_away() {
        // Of 6-2, 5-3, 4-4 and 2-2, a closed point four away stops both doubles.
        assert_eq!(throws("20:1 / 13:1 9:2", 12), 4);
        assert_eq!(throws("20:1p / 13:1 5:1", 12), 0);
    }
}
