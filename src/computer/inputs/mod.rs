//! What the network is told about a position.
//!
//! Each side fills planes of 32 bytes, which have a byte for each point or for each ramp of a measure of the whole
//! side. Most bytes are zero and a play changes few, which is what makes evaluation fast.

mod basic;
mod extended;
mod nibbles;
mod ramps;

use fearless_simd::prelude::*;

use self::nibbles::{behind, nibble_sum};
use super::shots::{Reach, bits, lone};
use crate::rules::{Point, Position, RuleSet, mirror};

/// How many inputs the smaller networks read: the mover's basic planes, then the other side's.
pub(super) const BASIC_INPUTS: usize = 2 * basic::PLANES * 32;
/// How many inputs there are with the two sides' extended planes after those.
pub(super) const INPUTS: usize = BASIC_INPUTS + 2 * extended::PLANES * 32;

/// What each byte is multiplied by, to bring it to about 1.
pub(super) static SCALES: [f32; INPUTS] = {
    let (mut scales, mut input) = ([1.0; INPUTS], 0);
    while input < BASIC_INPUTS {
        let within = input % (basic::PLANES * 32);
        scales[input] = match within / 32 {
            4 => 1.0 / 3.0,
            6 => 1.0 / 18.0,
            7 | 8 => basic::RAMPS.scale(within - 7 * 32),
            _ => 1.0,
        };
        input += 1;
    }
    while input < INPUTS {
        let within = (input - BASIC_INPUTS) % (extended::PLANES * 32);
        scales[input] = if within < 64 { 1.0 / 4.0 } else { extended::RAMPS.scale(within - 64) };
        input += 1;
    }
    scales
};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Inputs(pub(super) [u8; INPUTS]);

impl Inputs {
    pub(super) const NONE: Inputs = Inputs([0; INPUTS]);

    /// Replaces the first `count` inputs with those of a position.
    #[inline(always)]
    pub(super) fn describe<S: Simd>(&mut self, simd: S, position: &Position, rules: RuleSet, count: usize) {
        let (basic_planes, extended_planes) = self.0.as_chunks_mut::<32>().0.split_at_mut(2 * basic::PLANES);
        let views = [*position, position.flipped()];
        let behind = [behind(position.mover().counts), behind(position.other().counts)];
        let pips = [nibble_sum(behind[0]), nibble_sum(behind[1])];
        let reaches = [Reach::new(simd, &views[0]), Reach::new(simd, &views[1])];
        let basic_planes = basic_planes.as_chunks_mut().0;
        for (side, planes) in basic_planes.iter_mut().enumerate() {
            let (view, reach) = (&views[side], &reaches[side]);
            basic::point_planes(simd, view, planes);

            let targets = mirror(lone(view));
            planes[6] = [0; 32];
            let throws = reach.throws(targets);
            if throws != 0 {
                for point in bits(targets.into()) {
                    planes[6][point] = reach.throws(1 << point);
                }
            }

            let measures = basic::measures(view, behind[side], [pips[side], pips[1 - side]], throws);
            basic::RAMPS.write(simd, measures, &mut planes[7..]);
        }
        if count > BASIC_INPUTS {
            let timings = [extended::Timing::of(&views[0]), extended::Timing::of(&views[1])];
            for (side, planes) in extended_planes.as_chunks_mut().0.iter_mut().enumerate() {
                let timings = [timings[side], timings[1 - side]];
                extended::describe(simd, &views[side], &basic_planes[side], &reaches[side], timings, planes);
            }
        }
        // There is no point 0, so its bytes are free for the bias and the rule set. The rule sets are the same game
        // once both start points are empty, and then share what the network has learnt.
        let mothers = position.mover().count(Point::START) + position.other().count(Point::START) > 0;
        self.0[0] = 1;
        self.0[32] = u8::from(mothers && rules == RuleSet::Plakoto);
    }
}
