use std::fmt;
use std::ops::Deref;

use super::{Die, Point};

/// One checker going from a point to another, or off the board: `13/8`, `6/off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// The point it leaves, in the mover's numbers.
    pub from: Point,
    /// The point it lands on, or `None` if it is borne off.
    pub to: Option<Point>,
}

impl Step {
    #[inline]
    pub(super) fn by(from: Point, die: Die) -> Step {
        Step { from, to: (from.0 > die.0).then(|| Point(from.0 - die.0)) }
    }

    /// The same step in the other player's numbers.
    #[must_use]
    pub fn mirrored(self) -> Step {
        Step { from: self.from.mirrored(), to: self.to.map(Point::mirrored) }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Some(to) => write!(f, "{}/{to}", self.from),
            None => write!(f, "{}/off", self.from),
        }
    }
}

/// Up to four steps in the order played, one for each die. It dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Steps {
    /// Slots past `len` keep the filler, so the derived comparisons hold.
    slots: [Step; 4],
    len: u8,
}

impl Steps {
    /// No steps: a pass, or a turn not yet begun.
    pub const NONE: Steps = Steps { slots: [Step { from: Point::START, to: None }; 4], len: 0 };

    /// The given steps, if there are at most four.
    pub fn from_slice(steps: &[Step]) -> Option<Steps> {
        (steps.len() <= 4).then(|| steps.iter().fold(Steps::NONE, |all, &step| all.with(step)))
    }

    /// These steps and one more. The caller has checked that a die is left.
    #[inline]
    pub(super) fn with(mut self, step: Step) -> Steps {
        self.slots[usize::from(self.len)] = step;
        self.len += 1;
        self
    }
}

impl Default for Steps {
    fn default() -> Steps {
        Steps::NONE
    }
}

impl Deref for Steps {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.slots[..usize::from(self.len)]
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, step)| write!(f, "{}{step}", if index > 0 { " " } else { "" }))
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
