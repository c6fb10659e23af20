use std::fmt;

/// A point of the board in one player's numbers: they start on 24 and bear off from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(super) u8);

impl Point {
    /// Where all of a player's checkers begin.
    pub const START: Point = Point(24);

    /// The point with this number, if it is from 1 to 24.
    pub const fn new(number: u8) -> Option<Point> {
        if number >= 1 && number <= 24 { Some(Point(number)) } else { None }
    }

    /// Every point, from 1 to 24.
    pub fn all() -> impl DoubleEndedIterator<Item = Point> {
        (1..=24).map(Point)
    }

    /// From 1 to 24.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The same point in the other player's numbers.
    #[must_use]
    pub const fn mirrored(self) -> Point {
        Point(25 - self.0)
    }

    pub(super) const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The points of a mask in which bit `p` stands for point `p`, highest first.
pub(super) struct Descending(pub(super) u32);

impl Iterator for Descending {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let point = Point(self.0.checked_ilog2()? as u8);
        self.0 ^= point.bit();
        Some(point)
    }
}

/// The same mask in the other player's numbers.
#[inline]
pub(crate) const fn mirror(mask: u32) -> u32 {
    mask.reverse_bits() >> 6
}
