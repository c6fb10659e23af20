//! What the opponent could pin, now and after the player's next roll.

use super::Reason;
use super::ReasonKind::{AwkwardRolls, FewerShots, GuardsMother};
use super::board::{Board, way_left};
use super::pair::{Finding, Outlook, Pair, about_rolls};
use crate::rules::{Point, Threats};

/// The fewest throws in 36 by which two risks must differ to be worth a sentence.
const NOTABLE_THROWS: u8 = 3;

/// The size counts only the pins that the opponent would choose to make. One that is deeper than any so far does most
/// harm, and all do less to a player who holds a deep pin.
pub(super) fn shots(pair: Pair) -> Finding {
    let pinned = |board: Board| board.0.mover().points().filter(move |&point| board.0.mover().is_pinned(point));
    let depth = |point| way_left(point).powi(2);
    let deepest = pinned(pair.start).next().map_or(0.0, depth);
    let own_deepest = pair.start.deepest_pin().map_or(0.0, |pin| depth(pin.mirrored()));
    let harm = |point| 1.0 - 0.6 * own_deepest + 2.0 * (depth(point) - deepest.max(own_deepest * 0.5)).max(0.0);
    let new_pin = |board: Board| pinned(board).find(|&point| !pair.start.0.mover().is_pinned(point));
    let risk = |outlook: &Outlook| outlook.over_replies(|board| new_pin(board).map_or(0.0, harm));
    (risk(pair.that) - risk(pair.this), fewer_shots(pair))
}

fn fewer_shots(pair: Pair) -> Option<Reason> {
    let threats = [&pair.this.threats, &pair.that.threats];
    let (at_mother, in_all) = (threats.map(|threats| threats.throws_at(Point::START)), threats.map(Threats::throws));
    if at_mother[0] < at_mother[1] {
        return Some(Reason::new(GuardsMother).counting(at_mother));
    }
    let is_notable = in_all[0] + NOTABLE_THROWS <= in_all[1] || in_all[0] == 0 && in_all[1] > 0;
    is_notable.then(|| Reason::new(FewerShots).counting(in_all))
}

pub(super) fn awkward_rolls(pair: Pair) -> Finding {
    let awkward = |board: Board| {
        let exposed = board.exposed();
        board.rolls_forcing(|after| after.exposed() & !exposed != 0)
    };
    let reason = about_rolls(AwkwardRolls, pair.each(awkward));
    // A play that leaves lone checkers now has fewer to leave next turn, which is no merit.
    (reason.figures[1] - reason.figures[0], pair.is_as_safe().then_some(reason))
}
