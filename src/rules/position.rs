use std::fmt;

use super::point::mirror;
use super::{Die, Ending, Illegal, Point, RuleSet, Side, Step};

/// All 24 points, as a mask.
const BOARD: u32 = 0x01ff_fffe;

/// Where every checker stands, seen by the player who moves next.
///
/// Its text form is `24:13 13:2 / 24:14 12:1p`: the mover first, each side in its own numbers, `p` for a pinned
/// checker. Parsing validates, so every value is a position that the rules can work with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) mover: Side,
    pub(super) other: Side,
}

impl Position {
    /// All 15 checkers of each side on its 24.
    pub const START: Position = Position { mover: Side::START, other: Side::START };

    /// The side that moves next.
    #[inline]
    pub fn mover(&self) -> &Side {
        &self.mover
    }

    /// The side that waits.
    #[inline]
    pub fn other(&self) -> &Side {
        &self.other
    }

    /// The same checkers, with the other side to move.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Position {
        Position { mover: self.other, other: self.mover }
    }

    /// Whether the sides have passed each other, so that nothing can be pinned or blocked again.
    #[inline]
    pub fn is_race(&self) -> bool {
        let highest = |side: &Side| side.held.checked_ilog2().unwrap_or(0);
        highest(&self.mover) + highest(&self.other) < 25
    }

    /// Whether any roll at all would let the mover move.
    pub fn can_move(&self) -> bool {
        let open = self.open();
        Die::ALL.iter().any(|&die| self.sources(open, die) != 0)
    }

    /// Whether the mover would make a new pin by landing on this point.
    pub fn would_pin(&self, point: Point) -> bool {
        self.other.count(point.mirrored()) == 1 && self.mover.count(point) == 0
    }

    /// Whether the game is over, asked once the mover's play is complete and before the position is flipped.
    #[inline]
    pub fn ending(&self, rules: RuleSet) -> Option<Ending> {
        if self.mover.held == 0 {
            Some(if self.other.borne_off() == 0 { Ending::Gammon } else { Ending::Single })
        } else if !self.other.is_pinned(Point::START) {
            None
        } else if self.mover.is_pinned(Point::START) {
            Some(Ending::Draw)
        } else {
            (rules == RuleSet::Mahbousa || self.mover.count(Point::START) == 0).then_some(Ending::Mother)
        }
    }

    /// The points that the mover may land on, as a mask. No step of the mover's changes it.
    #[inline]
    pub(crate) fn open(&self) -> u32 {
        BOARD & !mirror(self.other.stacked()) & !self.mover.pinned
    }

    /// The points from which this die can be played, as a mask, given [`Position::open`].
    #[inline]
    pub(crate) fn sources(&self, open: u32, die: Die) -> u32 {
        let held = self.mover.held;
        let mut sources = held & !self.mover.pinned & (open << die.0);
        if self.mover.may_bear_off() {
            sources |= held & (1 << die.0);
            if held != 0 && held >> die.0 == 0 {
                sources |= 1 << held.ilog2();
            }
        }
        sources
    }

    /// The position after a step that is known to be allowed.
    #[inline]
    pub(super) fn after(mut self, step: Step) -> Position {
        if let Some(to) = step.to {
            self.mover.add(to, 1);
            self.other.pinned |= self.other.held & to.mirrored().bit();
        }
        let emptied = self.mover.remove(step.from);
        self.other.pinned &= !(u32::from(emptied) << step.from.mirrored().0);
        self
    }

    /// What stands against a checker leaving and arriving as `step` says, whatever the dice.
    pub(super) fn check_ends(&self, step: Step) -> Result<(), Illegal> {
        let Step { from, to } = step;
        if to.is_some_and(|to| to >= from) {
            return Err(Illegal::Backward(step));
        }
        if self.mover.count(from) == 0 {
            return Err(Illegal::NoChecker(from));
        }
        if self.mover.is_pinned(from) {
            return Err(Illegal::Pinned(from));
        }
        match to {
            Some(to) if self.mover.is_pinned(to) => Err(Illegal::PinnedThere(to)),
            Some(to) if self.open() & to.bit() == 0 => Err(Illegal::Closed(to)),
            Some(_) => Ok(()),
            None => match self.mover.points().find(|&point| self.mover.is_pinned(point)) {
                Some(point) => Err(Illegal::BearOffWhilePinned(point)),
                None if !self.mover.may_bear_off() => Err(Illegal::NotAllInLastQuarter),
                None => Ok(()),
            },
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
