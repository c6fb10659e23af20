//! What the opponent could pin, now and after the player's next roll.

use super::Reason;
use super::ReasonKind::{AwkwardRolls, FewerShots, GuardsMother, SaferChecker};
use super::board::{Board, most, way_left};
use super::pair::{Finding, Outlook, Pair, about_rolls};
use crate::rules::Point;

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
    let risk_at = |outlook: &Outlook, point| outlook.over_replies(|board| f32::from(new_pin(board) == Some(point)));

    let riskiest = most(Point::all(), |point| (risk_at(pair.that, point) - risk_at(pair.this, point)) * harm(point));
    (risk(pair.that) - risk(pair.this), riskiest.and_then(|point| fewer_shots(pair, point)))
}

fn fewer_shots(pair: Pair, riskiest: Point) -> Option<Reason> {
    let threats = [&pair.this.threats, &pair.that.threats];
    let (in_all, there) = (threats.map(|threats| threats.throws()), threats.map(|threats| threats.throws_at(riskiest)));

    let risks_more = |point: Point| threats[0].throws_at(point) > threats[1].throws_at(point);
    let risks_deeper = Point::all().any(|point| point > riskiest && risks_more(point));
    if riskiest == Point::START && there[0] < there[1] {
        Some(Reason::new(GuardsMother).counting(there))
    } else if in_all[0] + NOTABLE_THROWS <= in_all[1] || in_all[0] < in_all[1] && (in_all[0] == 0 || risks_deeper) {
        Some(Reason::new(FewerShots).counting(in_all))
    } else {
        (there[0] + NOTABLE_THROWS <= there[1] && !risks_deeper).then(|| Reason::new(SaferChecker).at(riskiest).counting(there))
    }
}

pub(super) fn awkward_rolls(pair: Pair) -> Finding {
    let awkward = |board: Board| board.rolls_forcing(|after| after.exposed() & !board.exposed() != 0);
    let reason = about_rolls(AwkwardRolls, pair.each(awkward));
    // A play that leaves lone checkers now has fewer to leave next turn, which is no merit.

    (reason.figures[1] - reason.figures[0], pair.is_as_safe().then_some(reason))
}
