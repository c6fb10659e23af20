//! Why one play is better than another, as a fact that can be checked on the board.

use crate::rules::{Ending, Point, Position, RuleSet, Steps, Threats, Turn};

/// A difference lighter than this does not stand out. A pin weighs the points that its checker has yet to travel.
const NOTABLE: f32 = 2.0;
const CLOSED_POINT: f32 = 3.0;
/// The fewest throws in 36 by which two plays' risks must differ to be worth a sentence.
const NOTABLE_THROWS: u8 = 4;

/// What the better play does and the worse one does not. Points are in the mover's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It wins the game at once.
    Wins,
    /// No throw pins the mother after it, and so many do after the worse play.
    GuardsMother { throws: u8 },
    /// It makes a new pin here.
    Pins(Point),
    /// It keeps the pin here, which the worse play gives up.
    KeepsPin(Point),
    /// It moves the lone checker from here and leaves nothing to pin. The worse play leaves it to so many throws.
    Escapes { from: Point, throws: u8 },
    /// So many throws in 36 pin a checker after each play.
    FewerThrows { better: u8, worse: u8 },
    /// It closes this point, which an opposing checker has yet to pass.
    Closes(Point),
    /// It bears off more checkers.
    BearsOff { better: u8, worse: u8 },
}

/// The weightiest difference between two whole plays of this turn's roll.
pub fn reason_between(turn: Turn, better: Steps, worse: Steps, rules: RuleSet) -> Option<Reason> {
    let result = |steps| Turn::replayed(turn.start(), turn.roll(), steps).ok().map(|played| played.position());
    reason(turn.start(), result(better)?, result(worse)?, rules)
}

/// Each play is given as its result.
fn reason(start: Position, better: Position, worse: Position, rules: RuleSet) -> Option<Reason> {
    let wins = |after: Position| after.ending(rules).map(|ending| ending != Ending::Draw);
    match (wins(better), wins(worse)) {
        (Some(true), None | Some(false)) => return Some(Reason::Wins),
        (None, None) => {}
        _ => return None,
    }
    let plays = Plays { start, better, worse, threats: [better, worse].map(Threats::against) };
    let differences = [plays.pin(), plays.safety(), plays.closed_point()].into_iter().flatten();
    let weightiest = differences.filter(|&(weight, _)| weight >= NOTABLE).max_by(|one, two| one.0.total_cmp(&two.0));
    plays.mother().or(weightiest.map(|(_, reason)| reason)).or_else(|| plays.borne_off())
}

struct Plays {
    start: Position,
    better: Position,
    worse: Position,
    /// After the better play, and after the worse.
    threats: [Threats; 2],
}

impl Plays {
    fn mother(&self) -> Option<Reason> {
        let [better, worse] = self.threats.each_ref().map(|threats| threats.throws_at(Point::START));
        (better == 0 && worse > 0).then_some(Reason::GuardsMother { throws: worse })
    }

    fn pin(&self) -> Option<(f32, Reason)> {
        let pins = |position: &Position, point: Point| position.other().is_pinned(point.mirrored());
        let weight = |position: &Position| -> f32 {
            Point::all().filter(|&point| pins(position, point)).map(|point| f32::from(point.mirrored().number())).sum()
        };
        let point = Point::all().find(|&point| pins(&self.better, point) && !pins(&self.worse, point))?;
        let reason = if pins(&self.start, point) { Reason::KeepsPin(point) } else { Reason::Pins(point) };
        Some((weight(&self.better) - weight(&self.worse), reason))
    }

    fn safety(&self) -> Option<(f32, Reason)> {
        let [better, worse] = self.threats.each_ref().map(Threats::throws);
        if worse < better + NOTABLE_THROWS {
            return None;
        }
        let risk = |threats: &Threats| -> f32 {
            Point::all().map(|point| f32::from(threats.throws_at(point)) / 36.0 * f32::from(point.number())).sum()
        };
        let has_left = |&point: &Point| self.start.mover().count(point) == 1 && self.better.mover().count(point) == 0;
        let mut left_behind =
            Point::all().rev().filter(has_left).map(|point| (point, self.threats[1].throws_at(point)));
        let reason = match left_behind.find(|&(_, throws)| throws >= NOTABLE_THROWS) {
            Some((from, throws)) if better == 0 => Reason::Escapes { from, throws },
            _ => Reason::FewerThrows { better, worse },
        };
        Some((risk(&self.threats[1]) - risk(&self.threats[0]), reason))
    }

    fn closed_point(&self) -> Option<(f32, Reason)> {
        let rearmost = self.start.other().points().next()?.mirrored();
        let blocks = |position: &Position, point: Point| {
            point > rearmost && (position.mover().count(point) >= 2 || position.other().is_pinned(point.mirrored()))
        };
        let count = |position: &Position| Point::all().filter(|&point| blocks(position, point)).count();
        let is_new = |&point: &Point| {
            self.better.mover().count(point) >= 2
                && blocks(&self.better, point)
                && !blocks(&self.start, point)
                && !blocks(&self.worse, point)
        };
        let point = Point::all().rev().find(is_new).filter(|_| count(&self.better) > count(&self.worse))?;
        Some((CLOSED_POINT, Reason::Closes(point)))
    }

    fn borne_off(&self) -> Option<Reason> {
        let taken = |after: Position| after.mover().borne_off() - self.start.mover().borne_off();
        let (better, worse) = (taken(self.better), taken(self.worse));
        (better > worse).then_some(Reason::BearsOff { better, worse })
    }
}

#[cfg(test)]
mod tests;
