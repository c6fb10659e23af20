//! Closed points, walls, and how the checkers are spread.

use std::ops::RangeInclusive;

use super::Reason;
use super::ReasonKind::{Blocks, Buries, Closes, Spares, Unstacks, Wall};
use super::board::{Board, most, way_left};
use super::pair::{Finding, Pair};
use super::pins::safe_release;
use crate::rules::{Point, Roll};

/// Fewer closed points in a row than this are no wall, and fewer checkers on a point no stack.
const WALL: u8 = 4;
const STACK: u8 = 4;
/// Where the two sides meet, and a point is hardest to come by.
const MIDDLE: RangeInclusive<u8> = 7..=18;

/// A closed point counts for more, the more opposing checkers have yet to pass it.
pub(super) fn closed_points(pair: Pair) -> Finding {
    let gain = |point| {
        let is_pin = pair.each(|board| board.pins(point)) != [false; 2];
        let place = if MIDDLE.contains(&point.number()) { 2.0 } else { 1.0 };
        let worth = if is_pin { 0.0 } else { place * f32::from(pair.start.opponents_behind(point)).sqrt() };
        worth * pair.gain(|board| board.closes(point).into())
    };
    // Keeping a point closed is too often wrong to be said.
    let made = most(Point::all(), gain).filter(|&point| !pair.start.closes(point));
    (Point::all().map(gain).sum(), longer_wall(pair).or(made.map(|point| Reason::new(Closes).at(point))))
}

fn longer_wall(pair: Pair) -> Option<Reason> {
    let lengths = pair.each(Board::wall);
    let point = most_blocked(pair).filter(|_| lengths[0] >= WALL && lengths[0] > lengths[1])?;
    let is_blocked = |roll: &Roll| [roll.high(), roll.low()].iter().all(|&die| pair.this.board.blocks(point, die));
    Some(Reason { rolls: Roll::all().filter(is_blocked).collect(), ..Reason::new(Wall).at(point).counting(lengths) })
}

/// How much more this play hems in the opposing checkers on a point.
fn blocking_gain(pair: Pair, point: Point) -> f32 {
    let checkers = pair.start.flipped().count(point.mirrored()).min(3);
    f32::from(checkers) * pair.gain(|board| f32::from(board.blocked_numbers(point)).powi(2))
}

/// The points of the opposing checkers that neither play pins.
fn free_opponents(pair: Pair) -> impl Iterator<Item = Point> {
    pair.this.board.flipped().free().map(Point::mirrored).filter(move |&point| !pair.that.board.pins(point))
}

fn most_blocked(pair: Pair) -> Option<Point> {
    most(free_opponents(pair), |point| blocking_gain(pair, point))
}

pub(super) fn blocking(pair: Pair) -> Finding {
    let blocks = |point| Reason::new(Blocks).at(point).counting(pair.each(|board| board.blocked_numbers(point)));
    let reason = longer_wall(pair).or_else(|| most_blocked(pair).map(blocks));
    (free_opponents(pair).map(|point| blocking_gain(pair, point)).sum(), reason)
}

pub(super) fn stacks(pair: Pair) -> Finding {
    let relief = |point| -pair.gain(|board| f32::from(board.count(point).saturating_sub(1)).powi(2));
    let stacked = Point::all().filter(|&point| pair.that.board.count(point) >= STACK);
    let unstacks = |point| Reason::new(Unstacks).at(point).counting(pair.each(|board| board.count(point)));
    (Point::all().map(|point| relief(point) * way_left(point)).sum(), most(stacked, relief).map(unstacks))
}

/// A spare checker can leave its point closed, and still has an opposing checker to pass.
pub(super) fn spares(pair: Pair) -> Finding {
    let has_spare = |board: Board, point| board.count(point) + u8::from(board.pins(point)) > 2;
    let in_play = || Point::all().filter(|&point| pair.start.opponents_behind(point) > 0);
    let counts = pair.each(|board| in_play().filter(|&point| has_spare(board, point)).count() as u8);
    (f32::from(counts[0]) - f32::from(counts[1]), Some(Reason::new(Spares).counting(counts)))
}

pub(super) fn buried(pair: Pair) -> Finding {
    let depth = |point: Point| f32::from(6_u8.saturating_sub(point.number()));
    let deepest_arrival = |board: Board| Point::all().find(|&point| board.count(point) > pair.start.count(point));
    let [this, that] = pair.each(deepest_arrival);
    let buried =
        that.filter(|&that| depth(that) > 0.0 && this.is_some_and(|this| this > that) && !pair.that.board.pins(that));
    // While bearing off, every checker goes deep.
    let is_bearing_off =
        pair.start.free().all(|point| point.number() <= 6) || pair.this.board.0.mover().borne_off() > 0;
    let buried = buried.filter(|_| !is_bearing_off);
    (
        -pair.gain(|board| board.sum(depth)),
        buried.map(|point| safe_release(pair).unwrap_or(Reason::new(Buries).at(point))),
    )
}

/// Checkers that lag behind the rest get cut off. Alone this is too often wrong to be said.
pub(super) fn stragglers(pair: Pair) -> Finding {
    let lag = |board: Board| board.sum(|point| way_left(point).powi(2));
    (-pair.gain(lag), None)
}
