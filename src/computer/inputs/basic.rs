//! The inputs that every network reads.

use fearless_simd::prelude::*;

use super::nibbles::{above, behind, highest, nibble_sum, spread, unpack};
use super::ramps::{Plane, Ramps};
use crate::rules::{CHECKERS, Position, mirror};

/// Six planes of [`point_planes`], one of the throws that pin each lone checker, and two of [`measures`].
pub(super) const PLANES: usize = 9;

pub(super) const RAMPS: Ramps = Ramps::new([
    (6, 30),
    (6, 12),
    (7, 24),
    (2, 38),
    (4, 4),
    (1, 1),
    (6, 4),
    (6, 4),
    (4, 2),
    (4, 4),
    (4, 3),
    (2, 18),
    (3, 2),
    (3, 8),
    (3, 2),
    (3, 2),
]);

/// The mover's points: lone, two high, three high, four high, the height beyond that, and pinned.
#[inline(always)]
pub(super) fn point_planes<S: Simd>(simd: S, position: &Position, planes: &mut [Plane; PLANES]) {
    // A pinned checker closes the point for its captor as a checker of their own would, so it counts in the height.
    let pinned = unpack(simd, spread(position.mover().pinned));
    let height = unpack(simd, position.mover().counts) + unpack(simd, spread(mirror(position.other().pinned))) - pinned;
    let stacked = height.saturating_sub(1).min(1);
    (height.min(1) - stacked).store_array(&mut planes[0]);
    stacked.store_array(&mut planes[1]);
    height.saturating_sub(2).min(1).store_array(&mut planes[2]);
    height.saturating_sub(3).min(1).store_array(&mut planes[3]);
    height.saturating_sub(4).store_array(&mut planes[4]);
    pinned.store_array(&mut planes[5]);
}

/// The mover's side as a whole. Much of it is about timing: how long the side can move without giving up a pin.
#[inline(always)]
pub(super) fn measures(position: &Position, all: u128, pips: [u32; 2], pinning_throws: u8) -> [u32; 16] {
    let (own, other, open) = (position.mover(), position.other(), position.open());

    // A spare checker is neither pinned nor needed to keep a pin.
    let pins = mirror(other.pinned);
    let spare = behind(own.counts - spread(own.pinned | pins));
    let spare_points = own.held & !(own.pinned | pins) | own.stacked();
    let (mut dead_dice, mut steps) = (0, 0);
    for die in 1..=6 {
        let sources = spare_points & (open << die);
        dead_dice += u32::from(sources == 0);
        steps += sources.count_ones();
    }

    let rearmost = highest(own.held & !own.pinned);
    let closed_ahead = !open & ((1 << rearmost) - 1) & !1;
    let (mut run, mut longest_wall) = (closed_ahead, 0);
    for _ in 0..6 {
        longest_wall += u32::from(run != 0);
        run &= run >> 1;
    }

    let (borne_off, outside_pips) = (u32::from(CHECKERS) - above(all, 0), nibble_sum(spare >> 24));
    [
        pips[0] / 2,
        pips[0].saturating_sub(pips[1]),
        outside_pips,
        nibble_sum(spare >> 4) - outside_pips,
        borne_off,
        borne_off,
        highest(own.pinned),
        rearmost,
        // Spares that can still come onto the deepest pin, then those that can still make a pin.
        above(spare, pins.trailing_zeros()),
        above(all, 6),
        above(spare, mirror(other.held & !other.pinned).trailing_zeros()),
        u32::from(pinning_throws),
        dead_dice,
        steps,
        (closed_ahead >> rearmost.saturating_sub(6)).count_ones(),
        longest_wall,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_measures_of_a_side_are_those_counted_by_hand() {
        let position: Position = "20:1p 14:2 10:1 4:2 / 21:1p 14:2 13:2 5:1".parse().unwrap();
        let all = behind(position.mover().counts);
        assert_eq!(nibble_sum(all), u32::from(position.mover().pips()));
        // The spares are on 14, 14, 10 and 4, and the mover's 12 and 11 are closed.
        assert_eq!(measures(&position, all, [66, 60], 7), [33, 6, 20, 18, 9, 9, 20, 14, 3, 4, 2, 7, 0, 13, 2, 2]);
    }
}
