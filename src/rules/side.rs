use super::Point;
use super::point::Descending;

/// How many checkers each player has.
pub const CHECKERS: u8 = 15;

/// Points 1 to 6, as a mask.
pub(super) const LAST_QUARTER: u32 = 0b111_1110;

/// One player's checkers, in that player's own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// Four bits a point: bits `4p..4p + 4` count the checkers on point `p`, a pinned one included.
    pub(crate) counts: u128,
    /// Bit `p` is set where `counts` is not zero.
    pub(crate) held: u32,
    /// Bit `p` is set where this side's checker is pinned.
    pub(crate) pinned: u32,
}

impl Side {
    pub(super) const EMPTY: Side = Side { counts: 0, held: 0, pinned: 0 };
    pub(super) const START: Side = Side { counts: (CHECKERS as u128) << (4 * 24), held: 1 << 24, pinned: 0 };

    /// The checkers on a point, a pinned one included.
    #[inline]
    pub fn count(&self, point: Point) -> u8 {
        (self.counts >> (4 * point.0)) as u8 & 0xf
    }

    /// Whether this side's checker on the point is pinned.
    #[inline]
    pub fn is_pinned(&self, point: Point) -> bool {
        self.pinned & point.bit() != 0
    }

    /// The occupied points, highest first.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        Descending(self.held)
    }

    /// How many checkers have left the board.
    pub fn borne_off(&self) -> u8 {
        CHECKERS - self.points().map(|point| self.count(point)).sum::<u8>()
    }

    /// The total that the dice must show to bear everything off.
    pub fn pips(&self) -> u16 {
        self.points().map(|point| u16::from(point.0) * u16::from(self.count(point))).sum()
    }

    #[inline]
    pub(super) fn may_bear_off(&self) -> bool {
        self.held & !LAST_QUARTER == 0 && self.pinned == 0
    }

    /// The points with two or more checkers, as a mask.
    #[inline]
    pub(crate) fn stacked(&self) -> u32 {
        // Fold each count's upper three bits into one, then pack every fourth bit together.
        fn pack(counts: u64) -> u32 {
            let mut bits = (counts >> 1 | counts >> 2 | counts >> 3) & 0x1111_1111_1111_1111;
            bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
            bits = (bits | bits >> 6) & 0x000f_000f_000f_000f;
            bits = (bits | bits >> 12) & 0x0000_00ff_0000_00ff;
            (bits | bits >> 24) as u32 & 0xffff
        }
        pack(self.counts as u64) | pack((self.counts >> 64) as u64) << 16
    }

    #[inline]
    pub(super) fn add(&mut self, point: Point, checkers: u8) {
        self.counts += u128::from(checkers) << (4 * point.0);
        self.held |= point.bit();
    }

    /// Takes one checker from an occupied point, and says whether it was the last.
    #[inline]
    pub(super) fn remove(&mut self, point: Point) -> bool {
        let last = self.count(point) == 1;
        self.counts -= 1 << (4 * point.0);
        self.held ^= u32::from(last) << point.0;
        last
    }
}
