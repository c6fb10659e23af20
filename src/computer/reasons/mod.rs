//! Why one play is better than another, as a fact that can be counted on the board.
//!
//! Every play has some fact in its favour, so the facts are weighed, and the weightiest is given only if those against
//! do not outweigh those for. `mahbousa reasons` measures how often that picks the better play.

mod board;
mod kind;
mod pair;
mod pins;
mod points;
mod race;
mod rolls;
mod safety;
mod survey;
#[cfg(test)]
mod tests;
mod timing;

use self::board::Board;
pub use self::kind::ReasonKind;
use self::pair::{Finding, Outlook, Pair};
pub(crate) use self::survey::{Survey, survey};
use super::evaluator::Neural;
use super::scorer::Scorer;
use super::{Stakes, Weights};
use crate::rules::{Ending, Point, Position, Roll};

/// What a better play does and a worse one does not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// What it is about, and what the other fields mean.
    pub kind: ReasonKind,
    /// In the player's numbers.
    pub point: Option<Point>,
    /// For the better play, and for the worse. Both are 0 where the kind counts nothing.
    pub figures: [f32; 2],
    /// The rolls that it names.
    pub rolls: Vec<Roll>,
}

impl Reason {
    fn new(kind: ReasonKind) -> Reason {
        Reason { kind, point: None, figures: [0.0; 2], rolls: Vec::new() }
    }

    fn at(self, point: Point) -> Reason {
        Reason { point: Some(point), ..self }
    }

    fn counting(self, figures: [impl Into<f32>; 2]) -> Reason {
        Reason { figures: figures.map(Into::into), ..self }
    }
}

/// A fact, and what a unit of its size adds to the log odds that a play is the better one. The weights are a logistic
/// fit over 40,000 pairs from self-play. Only that of `spare_time` was raised, since the others mostly hide it.
type Weighed = (fn(Pair) -> Finding, f32);

const IN_CONTACT: &[Weighed] = &[
    (pins::new_pin, 18.0),
    (pins::kept_pin, 19.0),
    (pins::builders, 0.28),
    (safety::shots, 0.18),
    (safety::awkward_rolls, 0.094),
    (points::closed_points, 0.14),
    (points::blocking, 0.027),
    (points::stacks, 0.063),
    (points::spares, 0.33),
    (points::buried, 0.45),
    (points::stragglers, 2.1),
    (timing::spare_time, 0.6),
    (timing::killed_numbers, 1.4),
    (timing::forced_off_pin, 0.5),
    (timing::squeeze, 0.17),
    (race::checkers_off, 2.5),
];
const IN_A_RACE: &[Weighed] = &[(race::coming_home, 1.5), (race::first_checker_off, 0.95), (race::rolls_left, 27.0)];

/// A fact that weighs less than this is not worth a sentence.
const LEAST_WEIGHT: f32 = 0.36;

/// By how much the facts for a play must outweigh those against, before this kind is given. One that misleads more
/// often needs more.
fn margin(kind: ReasonKind) -> f32 {
    match kind {
        ReasonKind::Builders | ReasonKind::GivesUpPin | ReasonKind::Timing => 2.3,
        ReasonKind::Blocks | ReasonKind::Squeezes => 1.6,
        ReasonKind::ForcedOffPin | ReasonKind::Spares => 0.9,
        ReasonKind::AwkwardRolls | ReasonKind::Pins | ReasonKind::Wall => 0.6,
        _ => 0.2,
    }
}

/// What speaks for one play against another, each given as its result. It is not told which is better.
pub(crate) fn reason_for(start: Position, this: Position, that: Position, stakes: Stakes) -> Option<Reason> {
    let wins = |after: Position| after.ending(stakes.rules).map(|ending| ending != Ending::Draw);
    match (wins(this), wins(that)) {
        (Some(true), None | Some(false)) => return Some(Reason::new(ReasonKind::Wins)),
        (None, None) => {}
        _ => return None,
    }
    let [mut player, mut opponent] = Scorer::pair(Neural::new(Weights::expert()), stakes);
    let [this, that] = [this, that].map(|result| Outlook::after(result, &mut opponent));
    let pair = Pair { start: Board(start), this: &this, that: &that };
    weightiest(pair).or_else(|| rolls::opponents_rolls(pair)).or_else(|| rolls::own_rolls(pair, &mut player))
}

fn weightiest(pair: Pair) -> Option<Reason> {
    let facts = if pair.each(|board| board.0.is_race()) == [true; 2] { IN_A_RACE } else { IN_CONTACT };
    let (mut balance, mut found) = (0.0, Vec::new());
    for (fact, weight) in facts {
        let ((size, reason), (size_against, _)) = (fact(pair), fact(pair.reversed()));
        balance += weight * (size.max(0.0) - size_against.max(0.0));
        found.extend(reason.map(|reason| (weight * size, reason)));
    }
    found.retain(|(weight, reason)| *weight >= LEAST_WEIGHT && balance > margin(reason.kind));
    found.into_iter().max_by(|one, two| one.0.total_cmp(&two.0)).map(|(_, reason)| reason)
}
