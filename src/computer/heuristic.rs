//! A hand-written player with no network and no search: pin deep, stay safe, guard the mother, come home.

use super::shots::{bits, lone, throws_to};
use crate::rules::{Play, Point, Position, Roll, RuleSet, Side, mirror};

/// The play that scores best.
pub(super) fn choose(position: Position, roll: Roll, rules: RuleSet) -> Position {
    let scored = position.plays(roll).into_iter().map(|Play { position, .. }| (score(&position, rules), position));
    scored.max_by(|one, two| one.0.total_cmp(&two.0)).map_or(position, |best| best.1)
}

/// How good a position looks to the side that has just played, very roughly in points.
pub(super) fn score(position: &Position, rules: RuleSet) -> f32 {
    if let Some(ending) = position.ending(rules) {
        return 10.0 * f32::from(ending.points());
    }
    let (own, other) = (position.mover(), position.other());
    let progress = 0.02 * f32::from(own.borne_off()) - 0.002 * pips_outside(own);
    if position.is_race() {
        return progress;
    }
    let pins = |side: &Side| bits(side.pinned.into()).map(pin_worth).sum::<f32>();
    let reply = position.flipped();
    let pin_chance = |point: usize| f32::from(throws_to(&reply, 25 - point)) / 36.0;
    let danger: f32 = bits(lone(&reply).into()).map(|point| pin_worth(point) * pin_chance(point)).sum();
    // A closed point matters only while an opposing checker has yet to pass it.
    let in_the_way = u32::MAX << mirror(other.held).trailing_zeros().min(24);
    let closed = (own.stacked() | mirror(other.pinned)) & in_the_way;
    let wall = 0.02 * closed.count_ones() as f32 + 0.015 * (closed & closed >> 1).count_ones() as f32;
    // The last checkers on the start point are the next to be left alone.
    let still_on_start = 0.015 * f32::from(own.count(Point::START));
    pins(other) - pins(own) - danger + wall - still_on_start + progress
}

/// A pin is worth more the nearer it is to the pinned side's start, and most on the mother.
fn pin_worth(point: usize) -> f32 {
    if point == 24 { 3.0 } else { 0.05 + 1.5 * (point as f32 / 24.0).powi(3) }
}

pub(super) fn pips_outside(side: &Side) -> f32 {
    side.points().map(|point| f32::from(side.count(point)) * f32::from(point.number().saturating_sub(6))).sum()
}
