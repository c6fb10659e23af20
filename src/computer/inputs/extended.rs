//! The further inputs of the larger networks: who runs out of moves first, which rolls play safely, and what is blocked.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::basic;
use super::nibbles::{above, behind, highest, nibble_sum, spread};
use super::ramps::{Plane, Ramps};
use crate::computer::shots::{Reach, bits, lone, safe_throws};
use crate::rules::{Position, mirror};

/// The attackers behind each opposing lone checker, the dice that are blocked from each point, and two of measures.
pub(super) const PLANES: usize = 4;

pub(super) const RAMPS: Ramps = Ramps::new([
    (6, 10),
    (6, 12),
    (6, 4),
    (4, 2),
    (4, 9),
    (3, 2),
    (4, 4),
    (6, 12),
    (3, 12),
    (3, 12),
    (3, 1),
    (4, 20),
    (4, 8),
    (3, 2),
    (2, 2),
    (3, 30),
]);

/// The pips that a side can play before it must give something up.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// Until its spare checkers are all in its last quarter.
    until_home: u32,
    /// Until only the checker that holds its deepest pin can move.
    until_release: u32,
}

impl Timing {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Timing {
        let (own, pins) = (position.mover(), mirror(position.other().pinned));
        let deepest = pins & pins.wrapping_neg();
        Timing {
            until_home: nibble_sum(behind(own.counts - spread(own.pinned | pins)) >> 24),
            until_release: nibble_sum(behind(own.counts - spread(own.pinned | deepest)) >> 4),
        }
    }
}

/// The mover's points, sorted by what it costs to leave them or to land on them.
struct Points {
    /// Those with a checker that is not pinned.
    free: u32,
    /// Those that a checker can leave without leaving another to be pinned, or giving up a pin.
    loose: u32,
    /// Those on which a checker that lands cannot be pinned.
    safe: u32,
    /// Those with a lone checker that an opposing one has yet to pass.
    exposed: u32,
}

impl Points {
    #[inline(always)]
    fn of<S: Simd>(simd: S, position: &Position, heights: &[Plane; basic::PLANES]) -> Points {
        let single = u8x32::load_array_ref(simd, &heights[0]).simd_gt(0).to_bitmask() as u32;
        let three_high = u8x32::load_array_ref(simd, &heights[2]).simd_gt(0).to_bitmask() as u32;
        let (own, other) = (position.mover(), position.other());
        let (free, passed) = (own.held & !own.pinned, (2 << mirror(other.held).trailing_zeros().min(24)) - 1);
        Points {
            free,
            loose: single | three_high | free & passed & !mirror(other.pinned),
            safe: (free | mirror(lone(position)) | passed) & position.open(),
            exposed: single & !passed,
        }
    }
}

/// Fills the mover's planes. `timings` are the mover's and the other side's.
#[inline(always)]
pub(super) fn describe<S: Simd>(
    simd: S,
    position: &Position,
    heights: &[Plane; basic::PLANES],
    reach: &Reach<S>,
    timings: [Timing; 2],
    planes: &mut [Plane; PLANES],
) {
    let (own, other, open) = (position.mover(), position.other(), position.open());
    let points = Points::of(simd, position, heights);
    let (all, movable) = (behind(own.counts), behind(own.counts - spread(own.pinned)));
    let targets = mirror(lone(position)) & ((1 << highest(points.free)) - 1);
    (planes[0], planes[1]) = ([0; 32], [0; 32]);
    for point in bits(targets.into()) {
        planes[0][point] = above(movable, point as u32).min(6) as u8;
    }
    let (closed, mut blocked_pips) = (mirror(other.held) & !open, 0);
    for point in bits(points.free.into()) {
        let blocked = (u64::from(closed) << 6 >> point & 0x3f).count_ones();
        planes[1][point] = blocked as u8;
        let checkers = (own.counts >> (4 * point)) as u32 & 0xf;
        blocked_pips += u32::from(blocked >= 4) * checkers * (point as u32).saturating_sub(6);
    }

    let keepers = mirror(other.pinned) & !points.loose;
    let (mut safe_dice, mut safe_steps, mut releasing_dice) = (0, 0, 0);
    for die in 1..=6 {
        let (sources, safe_sources) = (points.free & open << die, points.loose & points.safe << die);
        safe_dice += u32::from(safe_sources != 0);
        safe_steps += safe_sources.count_ones();
        releasing_dice += u32::from(sources != 0 && sources & !keepers == 0);
    }

    let rearmost_opponent = mirror(other.held).trailing_zeros().min(24);
    let measures = [
        timings[0].until_home.saturating_sub(timings[1].until_home),
        timings[0].until_release.saturating_sub(timings[1].until_release),
        // The pips and the quarters to cross before bearing off, on which a double loss depends.
        nibble_sum(all >> 24),
        above(all, 6) + above(all, 12) + above(all, 18),
        36 - u32::from(safe_throws(simd, points.loose, points.safe, open)),
        6 - safe_dice,
        safe_steps,
        pin_threat(reach, targets),
        u32::from(Reach::from_points(simd, points.loose, open).throws(targets)),
        u32::from(reach.throws_to_cover(highest(points.exposed))),
        points.exposed.count_ones(),
        blocked_pips,
        bits(own.pinned.into()).sum::<usize>() as u32,
        (points.free & !points.exposed & !0x7f).count_ones(),
        releasing_dice,
        // The pips until contact is broken, halved.
        nibble_sum(all >> (4 * rearmost_opponent)) / 2,
    ];
    RAMPS.write(simd, measures, &mut planes[2..]);
}

/// The throws that pin, each weighed by the square of the depth of the deepest pin that it can make.
#[inline(always)]
fn pin_threat<S: Simd>(reach: &Reach<S>, targets: u32) -> u32 {
    let (mut threat, mut counted) = (0, 0);
    for point in bits(targets.into()) {
        let throws = u32::from(reach.throws(targets & ((2 << point) - 1)));
        threat += (throws - counted) * (25 - point as u32).pow(2);
        counted = throws;
    }
    threat / 192
}
