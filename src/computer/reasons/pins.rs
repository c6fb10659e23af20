//! Making pins, keeping them, and aiming at them.

use super::Reason;
use super::ReasonKind::{Builders, GivesUpPin, KeepsPin, Pins};
use super::board::{Board, most, way_left};
use super::pair::{Finding, NOTHING, Pair};
use crate::computer::shots::throws_to;
use crate::rules::Point;

/// From nearly 0 for a pin beside the opponent's last point, to 1 for the mother.
fn depth(point: Point) -> f32 {
    way_left(point.mirrored()).powi(3)
}

/// A pin counts most for being deeper than any that the other play holds.
fn pin_held(pair: Pair, was_held: bool, least: f32) -> Option<(f32, Point)> {
    let is_gained = |&point: &Point| pair.only_this(|board| board.pins(point)) && pair.start.pins(point) == was_held;
    let point = Point::all().find(is_gained)?;
    let deeper_by = depth(point) - pair.that.board.deepest_pin().map_or(0.0, depth);
    Some((least + deeper_by.max(0.0), point))
}

pub(super) fn new_pin(pair: Pair) -> Finding {
    pin_held(pair, false, 0.1).map_or(NOTHING, |(size, point)| (size, Some(Reason::new(Pins).at(point))))
}

pub(super) fn kept_pin(pair: Pair) -> Finding {
    pin_held(pair, true, 0.03).map_or(NOTHING, |(size, point)| (size, Some(Reason::new(KeepsPin).at(point))))
}

/// A pin that this play alone gives up, and safely.
pub(super) fn safe_release(pair: Pair) -> Option<Reason> {
    let released =
        Point::all().rev().find(|&point| pair.start.pins(point) && pair.only_this(|board| !board.pins(point)));
    released.filter(|_| pair.this.threats.throws() == 0).map(|point| Reason::new(GivesUpPin).at(point))
}

/// The size comes from the search, since a target counts for little if the opponent will cover it.
pub(super) fn builders(pair: Pair) -> Finding {
    let shots = |board: Board, point: Point| {
        if board.0.would_pin(point) { throws_to(&board.0, point.number().into()) } else { 0 }
    };
    let aim = |board: Board| Point::all().map(|point| f32::from(shots(board, point)) * depth(point)).sum::<f32>();
    let size = (pair.this.over_replies(aim) - pair.that.over_replies(aim)) / 36.0;

    let targets = Point::all().filter(|&point| pair.each(|board| board.0.would_pin(point)) == [true; 2]);
    let target = most(targets, |point| (pair.gain(|board| shots(board, point).into()) - 2.0) * depth(point));
    let target = target.filter(|_| pair.is_as_safe());
    (size, target.map(|point| Reason::new(Builders).at(point).counting(pair.each(|board| shots(board, point)))))
}
