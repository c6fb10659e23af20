//! Cuts each of sixteen measures into a few ramps, so that the network can bend its response to it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

/// A byte for each point, or for each of 32 ramps.
pub(super) type Plane = [u8; 32];

/// For each of 64 ramps: its measure, the value at which it starts, and how far it rises.
pub(super) struct Ramps {
    measures: [u8; 64],
    starts: [u8; 64],
    rises: [u8; 64],
}

impl Ramps {
    /// From how many ramps each measure has, and how far each of them rises.
    pub(super) const fn new(cuts: [(u8, u8); 16]) -> Ramps {
        let mut ramps = Ramps { measures: [0; 64], starts: [0; 64], rises: [0; 64] };
        let (mut lane, mut measure) = (0, 0);
        while measure < cuts.len() {
            let ((count, rise), mut ramp) = (cuts[measure], 0);
            while ramp < count {
                (ramps.measures[lane], ramps.starts[lane], ramps.rises[lane]) = (measure as u8, ramp * rise, rise);
                (lane, ramp) = (lane + 1, ramp + 1);
            }
            measure += 1;
        }
        assert!(lane == 64);
        ramps
    }

    /// What brings the top of a ramp to 1.
    pub(super) const fn scale(&self, lane: usize) -> f32 {
        1.0 / self.rises[lane] as f32
    }

    /// Writes the ramps of these measures to two planes.
    #[inline(always)]
    pub(super) fn write<S: Simd>(&self, simd: S, measures: [u32; 16], planes: &mut [Plane]) {
        let mut bytes = [0; 16];
        for (byte, measure) in bytes.iter_mut().zip(measures) {
            *byte = measure.min(255) as u8;
        }
        let measures = u8x32::block_splat(u8x16::load_array(simd, bytes));
        for (half, plane) in planes[..2].iter_mut().enumerate() {
            let lanes = 32 * half..32 * half + 32;
            let values = measures.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &self.measures[lanes.clone()]));
            let risen = values.saturating_sub(u8x32::from_slice(simd, &self.starts[lanes.clone()]));
            risen.min(u8x32::from_slice(simd, &self.rises[lanes])).store_array(plane);
        }
    }
}
