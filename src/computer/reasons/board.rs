//! What can be counted on a board, for its mover and in the mover's numbers.

use crate::computer::shots::lone;
use crate::rules::{Die, Point, Position, Roll, mirror};

#[derive(Clone, Copy)]
pub(super) struct Board(pub Position);

impl Board {
    /// The same checkers for the opponent.
    pub fn flipped(self) -> Board {
        Board(self.0.flipped())
    }

    pub fn count(self, point: Point) -> u8 {
        self.0.mover().count(point)
    }

    /// The points with a checker that is not pinned, the rearmost first.
    pub fn free(self) -> impl Iterator<Item = Point> {
        self.0.mover().points().filter(move |&point| !self.0.mover().is_pinned(point))
    }

    pub fn pins(self, point: Point) -> bool {
        self.0.other().is_pinned(point.mirrored())
    }

    /// The pin nearest to the opponent's start.
    pub fn deepest_pin(self) -> Option<Point> {
        Point::all().find(|&point| self.pins(point))
    }

    /// How many opposing checkers have yet to pass this point.
    pub fn opponents_behind(self, point: Point) -> u8 {
        let other = self.0.other();
        other.points().filter(|their| their.mirrored() < point).map(|their| other.count(their)).sum()
    }

    /// Whether the opponent cannot land here.
    pub fn closes(self, point: Point) -> bool {
        self.count(point) >= 2 || self.pins(point)
    }

    /// The most closed points in a row that an opposing checker has yet to pass.
    pub fn wall(self) -> u8 {
        let (mut length, mut longest) = (0, 0);
        for point in Point::all() {
            length = if self.closes(point) && self.opponents_behind(point) > 0 { length + 1 } else { 0 };
            longest = longest.max(length);
        }
        longest
    }

    /// Whether this die would take an opposing checker from `point` to a closed one.
    pub fn blocks(self, point: Point, die: Die) -> bool {
        Point::new(point.number() + die.pips()).is_some_and(|to| self.closes(to))
    }

    pub fn blocked_numbers(self, point: Point) -> u8 {
        Die::ALL.iter().filter(|&&die| self.blocks(point, die)).count() as u8
    }

    pub fn can_play(self, die: Die) -> bool {
        self.0.sources(self.0.open(), die) != 0
    }

    /// The lone checkers that one die could pin, as a mask.
    pub fn exposed(self) -> u32 {
        let attackers = mirror(self.0.other().held & !self.0.other().pinned);
        let in_reach = (1..=6).fold(0, |reach, pips| reach | attackers << pips);
        lone(&self.0.flipped()) & in_reach
    }

    /// The mover's rolls whose every play has such a result.
    pub fn rolls_forcing(self, has_result: impl Fn(Board) -> bool) -> Vec<Roll> {
        let forces = |&roll: &Roll| {
            let mut always = true;
            self.0.for_each_play(roll, |play| always = always && has_result(Board(play.position)));
            always
        };
        Roll::all().filter(forces).collect()
    }

    /// Adds up something about each of the mover's checkers.
    pub fn sum(self, of_checker: impl Fn(Point) -> f32) -> f32 {
        self.0.mover().points().map(|point| f32::from(self.count(point)) * of_checker(point)).sum()
    }
}

/// The share of the way round that a checker on this point has yet to go.
pub(super) fn way_left(point: Point) -> f32 {
    f32::from(point.number()) / 24.0
}

/// How many throws in 36 these rolls are.
pub(super) fn throws(rolls: &[Roll]) -> u8 {
    rolls.iter().map(|roll| roll.throws()).sum()
}

/// The point for which the measure is greatest, if it is above 0 for any.
pub(super) fn most(points: impl Iterator<Item = Point>, measure: impl Fn(Point) -> f32) -> Option<Point> {
    let measured = points.map(|point| (point, measure(point))).filter(|&(_, measure)| measure > 0.0);
    measured.max_by(|one, two| one.1.total_cmp(&two.1)).map(|(point, _)| point)
}
