//! Coming home and bearing off, once the sides have passed each other.

use super::Reason;
use super::ReasonKind::{BearsOff, Crossings, FewerRolls, FillsGap, SavesGammon, WastesLess};
use super::board::{Board, throws};
use super::pair::{Finding, NOTHING, Pair};
use crate::computer::{bearoff, heuristic};
use crate::rules::Point;

/// With so many checkers borne off, a side may finish within three rolls.
const NEARLY_OFF: u8 = 9;

pub(super) fn coming_home(pair: Pair) -> Finding {
    let crossings = pair.each(|board| board.sum(|point| f32::from((point.number() - 1) / 6)));
    let pips = pair.each(|board| heuristic::pips_outside(board.0.mover()));
    let reason = if crossings[0] < crossings[1] {
        Reason::new(Crossings).counting(crossings)
    } else {
        Reason::new(WastesLess).counting(pips)
    };
    (pips[1] - pips[0] + 1.5 * (crossings[1] - crossings[0]), (reason.figures[0] < reason.figures[1]).then_some(reason))
}

pub(super) fn first_checker_off(pair: Pair) -> Finding {
    let has_none_off = |board: Board| board.0.mover().borne_off() == 0;
    let is_nearly_over = pair.start.0.other().borne_off() >= NEARLY_OFF;
    if !is_nearly_over || pair.each(has_none_off) != [true; 2] {
        return NOTHING;
    }
    let saving = pair.each(|board| 36 - throws(&board.rolls_forcing(has_none_off)));
    (f32::from(saving[0]) - f32::from(saving[1]), Some(Reason::new(SavesGammon).counting(saving)))
}

pub(super) fn checkers_off(pair: Pair) -> Finding {
    let taken = pair.each(|board| board.0.mover().borne_off() - pair.start.0.mover().borne_off());
    (f32::from(taken[0]) - f32::from(taken[1]), Some(Reason::new(BearsOff).counting(taken)))
}

pub(super) fn rolls_left(pair: Pair) -> Finding {
    let [Some(this), Some(that)] = pair.each(|board| bearoff::mean_rolls(board.0.mover())) else { return NOTHING };
    let (taken, bears_off) = checkers_off(pair);
    let is_below_a_checker = |point| pair.that.board.free().any(|higher| higher > point);
    let gap =
        Point::all().rev().find(|&point| pair.only_this(|board| board.count(point) > 0) && is_below_a_checker(point));
    let reason = gap.map_or(Reason::new(FewerRolls), |point| Reason::new(FillsGap).at(point)).counting([this, that]);
    (that - this, if taken > 0.0 { bears_off } else { (that - this >= 0.01).then_some(reason) })
}
