use std::fmt;

use rand::{Rng, RngExt};

/// One die, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(pub(super) u8);

impl Die {
    /// The six faces, lowest first.
    pub const ALL: [Die; 6] = [Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)];

    /// The die showing `pips`, if that is from 1 to 6.
    pub const fn new(pips: u8) -> Option<Die> {
        if pips >= 1 && pips <= 6 { Some(Die(pips)) } else { None }
    }

    /// From 1 to 6.
    pub const fn pips(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Two dice, written high first: `6-5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    high: Die,
    low: Die,
}

impl Roll {
    /// The roll of these two dice, in either order.
    pub fn new(first: Die, second: Die) -> Roll {
        Roll { high: first.max(second), low: first.min(second) }
    }

    /// A fair throw.
    pub(crate) fn random(random: &mut impl Rng) -> Roll {
        Roll::new(Die::ALL[random.random_range(0..6)], Die::ALL[random.random_range(0..6)])
    }

    /// The 21 distinct rolls. A double comes once in 36 throws, any other twice.
    pub fn all() -> impl Iterator<Item = Roll> {
        (1..=6).flat_map(|high| (1..=high).map(move |low| Roll { high: Die(high), low: Die(low) }))
    }

    /// The higher die.
    pub const fn high(self) -> Die {
        self.high
    }

    /// The lower die.
    pub const fn low(self) -> Die {
        self.low
    }

    /// Whether both dice are the same, and so played four times.
    pub const fn is_double(self) -> bool {
        self.high.0 == self.low.0
    }

    /// How many of the 36 throws give this roll.
    pub(crate) const fn throws(self) -> u8 {
        if self.is_double() { 1 } else { 2 }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.high, self.low)
    }
}
