//! What the network is told about a position.
//!
//! Each side fills nine planes of 32 bytes. Seven have a byte for each point. The last two hold sixteen measures of
//! the whole side, each cut into a few ramps so that the network can bend its response to it. Most bytes are zero and
//! a play changes about a dozen, which is what makes evaluation fast.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::shots::{Reach, bits, lone};
use crate::rules::{CHECKERS, Point, Position, RuleSet, mirror};

const PLANES: usize = 9;
/// How many inputs there are.
pub(super) const INPUTS: usize = 2 * PLANES * 32;

/// For each of [`measures`], how many ramps it has and how far each rises.
const RAMPS: [(usize, u8); 16] = [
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
];

/// For each of the 64 ramps: its measure, the value at which it starts, and its rise.
const LANES: [[u8; 64]; 3] = {
    let (mut lanes, mut lane, mut measure) = ([[0; 64]; 3], 0, 0);
    while measure < RAMPS.len() {
        let ((count, rise), mut ramp) = (RAMPS[measure], 0);
        while ramp < count {
            (lanes[0][lane], lanes[1][lane], lanes[2][lane]) = (measure as u8, ramp as u8 * rise, rise);
            (lane, ramp) = (lane + 1, ramp + 1);
        }
        measure += 1;
    }
    lanes
};

/// What each byte is multiplied by, to bring it to about 1.
pub(super) static SCALES: [f32; INPUTS] = {
    let (mut scales, mut input) = ([1.0; INPUTS], 0);
    while input < INPUTS {
        let within = input % (PLANES * 32);
        scales[input] = match within / 32 {
            4 => 1.0 / 3.0,
            6 => 1.0 / 18.0,
            7 | 8 => 1.0 / LANES[2][within - 7 * 32] as f32,
            _ => 1.0,
        };
        input += 1;
    }
    scales
};

/// The mover's planes, then the other side's.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Inputs(pub(super) [u8; INPUTS]);

impl Inputs {
    pub(super) const NONE: Inputs = Inputs([0; INPUTS]);

    /// Replaces these inputs with those of a position.
    #[inline(always)]
    pub(super) fn describe<S: Simd>(&mut self, simd: S, position: &Position, rules: RuleSet) {
        let views = [*position, position.flipped()];
        let behind = [behind(position.mover().counts), behind(position.other().counts)];
        let pips = [nibble_sum(behind[0]), nibble_sum(behind[1])];
        for (side, planes) in self.0.as_chunks_mut::<32>().0.as_chunks_mut::<PLANES>().0.iter_mut().enumerate() {
            let view = &views[side];
            point_planes(simd, view, planes);

            let (reach, targets) = (Reach::new(simd, view), mirror(lone(view)));
            planes[6] = [0; 32];
            let throws = reach.throws(targets);
            if throws != 0 {
                for point in bits(targets.into()) {
                    planes[6][point] = reach.throws(1 << point);
                }
            }

            let measures = measures(view, behind[side], [pips[side], pips[1 - side]], throws);
            let measures = u8x32::block_splat(u8x16::load_array(simd, measures));
            for half in 0..2 {
                let lanes = 32 * half..32 * half + 32;
                let values = measures.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &LANES[0][lanes.clone()]));
                let risen = values.saturating_sub(u8x32::from_slice(simd, &LANES[1][lanes.clone()]));
                risen.min(u8x32::from_slice(simd, &LANES[2][lanes])).store_array(&mut planes[7 + half]);
            }
        }
        // There is no point 0, so its bytes are free for the bias and the rule set. The rule sets are the same game
        // once both start points are empty, and then share what the network has learnt.
        let mothers = position.mover().count(Point::START) + position.other().count(Point::START) > 0;
        self.0[0] = 1;
        self.0[32] = u8::from(mothers && rules == RuleSet::Plakoto);
    }
}

/// The mover's points: lone, two high, three high, four high, the height beyond that, and pinned.
#[inline(always)]
fn point_planes<S: Simd>(simd: S, position: &Position, planes: &mut [[u8; 32]; PLANES]) {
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
fn measures(position: &Position, all: u128, pips: [u32; 2], pinning_throws: u8) -> [u8; 16] {
    let (own, other, open) = (position.mover(), position.other(), position.open());
    let highest = |mask: u32| (mask | 1).ilog2();
    let above = |behind: u128, point: u32| (behind >> (4 * point.min(24))) as u32 & 0xf;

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
    let measures = [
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
    ];
    let mut bytes = [0; 16];
    for (byte, measure) in bytes.iter_mut().zip(measures) {
        *byte = measure.min(255) as u8;
    }
    bytes
}

/// From four bits a point that count its checkers, four bits a point that count the checkers on higher points.
#[inline(always)]
fn behind(counts: u128) -> u128 {
    // A side has at most 15 checkers, so the running totals never carry.
    const ONES: u128 = u128::MAX / 0xf;
    let running = counts.wrapping_mul(ONES);
    (running >> 124) * ONES - running
}

#[inline(always)]
fn nibble_sum(nibbles: u128) -> u32 {
    let bytes = |half: u64| (half & 0x0f0f_0f0f_0f0f_0f0f) + (half >> 4 & 0x0f0f_0f0f_0f0f_0f0f);
    let bytes = bytes(nibbles as u64) + bytes((nibbles >> 64) as u64);
    let words = (bytes + (bytes >> 8)) & 0x00ff_00ff_00ff_00ff;
    (words.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
}

/// A mask as four bits a point.
#[inline(always)]
fn spread(mask: u32) -> u128 {
    bits(mask.into()).fold(0, |nibbles, point| nibbles | 1 << (4 * point))
}

/// Four bits a point as a byte a point.
#[inline(always)]
fn unpack<S: Simd>(simd: S, nibbles: u128) -> u8x32<S> {
    let bytes = u8x16::load_array(simd, nibbles.to_le_bytes());
    let (low, high) = (bytes & 0xf).interleave(bytes >> 4);
    low.combine(high)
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
