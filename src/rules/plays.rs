//! Generates each distinct result of a roll once, without searching for duplicates afterwards.

use super::point::Descending;
use super::side::LAST_QUARTER;
use super::{Die, Position, Roll, Step, Steps};

/// One way to play a whole roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The steps, in an order that is legal. Empty for a pass.
    pub steps: Steps,
    /// The result, with the mover still first.
    pub position: Position,
}

impl Play {
    #[inline]
    fn then(self, step: Step) -> Play {
        Play { steps: self.steps.with(step), position: self.position.after(step) }
    }
}

impl Position {
    /// One play for each distinct result of the roll. With no legal move, that is a single pass.
    pub fn plays(&self, roll: Roll) -> Vec<Play> {
        let mut plays = Vec::new();
        self.for_each_play(roll, |play| plays.push(play));
        plays
    }

    /// Visits what [`Position::plays`] returns, without allocating.
    #[inline]
    pub fn for_each_play(&self, roll: Roll, mut visit: impl FnMut(Play)) {
        let (start, open) = (Play { steps: Steps::NONE, position: *self }, self.open());
        if roll.is_double() {
            return doubles(start, open, roll.high(), self.repeats(open, roll.high(), 4), u32::MAX, &mut visit);
        }
        let found = if self.may_soon_bear_off() {
            both_dice_by_search(start, open, roll, &mut visit)
        } else {
            both_dice(start, open, roll, &mut visit)
        };
        if !found {
            match [roll.high(), roll.low()].into_iter().find(|&die| self.sources(open, die) != 0) {
                Some(die) => {
                    Descending(self.sources(open, die)).for_each(|from| visit(start.then(Step::by(from, die))))
                }
                None => visit(start),
            }
        }
    }

    /// How often a die can be played in a row, up to `limit`. Steps of one size never get in each other's way, so
    /// any order gives the same count.
    pub(super) fn repeats(mut self, open: u32, die: Die, limit: usize) -> usize {
        for played in 0..limit {
            match Descending(self.sources(open, die)).next() {
                Some(from) => self = self.after(Step::by(from, die)),
                None => return played,
            }
        }
        limit
    }

    /// Whether the first or second step of a turn might bear off.
    #[inline]
    fn may_soon_bear_off(&self) -> bool {
        let outside = self.mover.held & !LAST_QUARTER;
        self.mover.pinned == 0 && outside & outside.wrapping_sub(1) == 0
    }
}

/// A double's result depends only on which points were left, so taking them from high to low meets each once.
fn doubles(play: Play, open: u32, die: Die, left: usize, allowed: u32, visit: &mut impl FnMut(Play)) {
    if left == 0 {
        return visit(play);
    }
    for from in Descending(play.position.sources(open, die) & allowed) {
        let next = play.then(Step::by(from, die));
        if left == 1 {
            visit(next);
        } else {
            doubles(next, open, die, left - 1, (from.bit() << 1) - 1, visit);
        }
    }
}

/// Away from the bear-off a play is two checkers by a die each, or one by the sum. Two steps that meet end to end
/// give the same result as a sum, so they are left to it.
#[inline]
fn both_dice(start: Play, open: u32, roll: Roll, visit: &mut impl FnMut(Play)) -> bool {
    let (position, high, low) = (start.position, roll.high(), roll.low());
    let (by_high, by_low) = (position.sources(open, high), position.sources(open, low));
    let mut found = false;
    for first in Descending(by_high) {
        let halfway = start.then(Step::by(first, high));
        let chained = first.bit() >> high.0 | first.bit() << low.0;
        for second in Descending(by_low & halfway.position.mover.held & !chained) {
            found = true;
            visit(halfway.then(Step::by(second, low)));
        }
    }
    for from in Descending((by_high | by_low) & (open << (high.0 + low.0))) {
        let (one, two) = if by_high & from.bit() != 0 { (high, low) } else { (low, high) };
        let first = Step::by(from, one);
        if let Some(between) = first.to {
            found = true;
            visit(start.then(first).then(Step::by(between, two)));
        }
    }
    found
}

/// Near the bear-off the order of the dice matters, so both are tried and repeated results are dropped.
fn both_dice_by_search(start: Play, open: u32, roll: Roll, visit: &mut impl FnMut(Play)) -> bool {
    // At most seven points are held, and eight after one step.
    let (mut seen, mut count) = ([0_u128; 2 * 7 * 8], 0);
    for (one, two) in [(roll.high(), roll.low()), (roll.low(), roll.high())] {
        for first in Descending(start.position.sources(open, one)) {
            let halfway = start.then(Step::by(first, one));
            let won = (halfway.position.mover.held == 0).then_some(halfway);
            let ends = Descending(halfway.position.sources(open, two)).map(|from| halfway.then(Step::by(from, two)));
            for play in ends.chain(won) {
                if !seen[..count].contains(&play.position.mover.counts) {
                    seen[count] = play.position.mover.counts;
                    count += 1;
                    visit(play);
                }
            }
        }
    }
    count > 0
}
