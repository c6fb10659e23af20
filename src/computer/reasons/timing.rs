//! Who runs out of moves first.

use super::Reason;
use super::ReasonKind::{ForcedOffPin, KillsNumbers, Squeezes, Timing};
use super::board::{Board, way_left};
use super::pair::{Finding, NOTHING, Pair, about_rolls};
use crate::rules::{Die, Point, Roll};

/// A checker with so many of its six numbers blocked cannot be counted on to move.
const HEMMED_IN: u8 = 4;
/// The pips of an average roll.
const A_ROLL: u16 = 8;

/// The deepest pin that both plays hold.
fn shared_pin(pair: Pair) -> Option<Point> {
    Point::all().find(|&point| pair.each(|board| board.pins(point)) == [true; 2])
}

/// The pips to point 1 of the checkers that are neither hemmed in nor needed to keep `kept` closed.
fn spare_pips(board: Board, kept: Point) -> u16 {
    let keepers = if board.pins(kept) { 1 } else { 2 };
    let pips = |point: Point| {
        let checkers = board.count(point) - if point == kept { keepers } else { 0 };
        u16::from(checkers) * u16::from(point.number() - 1)
    };
    board.free().filter(|point| board.flipped().blocked_numbers(point.mirrored()) < HEMMED_IN).map(pips).sum()
}

pub(super) fn spare_time(pair: Pair) -> Finding {
    let is_guarded = pair.each(|board| board.count(Point::START) >= 2) == [true; 2];
    // A pin in the last quarter can be held to the end, even while bearing off.
    let Some(kept) = shared_pin(pair).or(is_guarded.then_some(Point::START)).filter(|kept| kept.number() > 6) else {
        return NOTHING;
    };
    let pips = pair.each(|board| spare_pips(board, kept));
    (
        f32::from(pips[0]).sqrt() - f32::from(pips[1]).sqrt(),
        (pips[0] >= pips[1] + A_ROLL).then(|| Reason::new(Timing).at(kept).counting(pips)),
    )
}

/// A number that cannot be played saves time, which matters once either side holds a pin.
pub(super) fn killed_numbers(pair: Pair) -> Finding {
    if shared_pin(pair).or(pair.start.flipped().deepest_pin()).is_none() {
        return NOTHING;
    }
    let killed = |board: Board| {
        Die::ALL.into_iter().filter(|&die| !board.can_play(die)).map(|die| Roll::new(die, die)).collect()
    };
    let reason = about_rolls(KillsNumbers, pair.each(killed));
    (reason.figures[0] - reason.figures[1], Some(reason))
}

pub(super) fn forced_off_pin(pair: Pair) -> Finding {
    let Some(pin) = shared_pin(pair) else { return NOTHING };
    let reason = about_rolls(ForcedOffPin, pair.each(|board| board.rolls_forcing(|after| !after.pins(pin)))).at(pin);
    ((reason.figures[1] - reason.figures[0]) * way_left(pin.mirrored()).powi(2), Some(reason))
}

/// The size also counts the pins that the opponent gives up for want of a better play.
pub(super) fn squeeze(pair: Pair) -> Finding {
    let pinned = |board: Board| board.0.other().pinned;
    let releasing = |opponent: Board| opponent.rolls_forcing(|after| pinned(opponent) & !pinned(after) != 0);
    let reason = about_rolls(Squeezes, pair.each(|board| releasing(board.flipped())));
    let forced = reason.figures[0] - reason.figures[1];

    let is_freed = |board: Board, point| pair.start.0.mover().is_pinned(point) && !board.0.mover().is_pinned(point);
    let freed = |board| Point::all().filter(|&point| is_freed(board, point)).map(|point| way_left(point).powi(2)).sum();
    (forced + pair.this.over_replies(freed) - pair.that.over_replies(freed), (forced > 0.0).then_some(reason))
}
