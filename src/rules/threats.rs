//! What the next roll could do to a side that has just played.

use super::{Point, Position, Roll};

/// For each of the 36 throws, the checkers that some legal reply would pin.
pub(crate) struct Threats {
    /// Each distinct roll, with a mask of points in the threatened side's numbers.
    rolls: Vec<(Roll, u32)>,
}

impl Threats {
    /// The threats against the mover of `after`, whose play is complete.
    pub(crate) fn against(after: Position) -> Threats {
        let pinned_by = |roll| {
            let mut pinned = 0;
            after.flipped().for_each_play(roll, |reply| pinned |= reply.position.other.pinned);
            pinned & !after.mover.pinned
        };
        Threats { rolls: Roll::all().map(|roll| (roll, pinned_by(roll))).collect() }
    }

    /// How many throws in 36 pin any checker.
    pub(crate) fn throws(&self) -> u8 {
        self.throws_at_any(u32::MAX)
    }

    /// How many throws in 36 pin the checker on this point.
    pub(crate) fn throws_at(&self, point: Point) -> u8 {
        self.throws_at_any(point.bit())
    }

    fn throws_at_any(&self, points: u32) -> u8 {
        let pinning = self.rolls.iter().filter(|(_, pinned)| pinned & points != 0);
        pinning.map(|(roll, _)| roll.throws()).sum()
    }
}
