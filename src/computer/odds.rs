//! The chances of each way a game can end.

use crate::rules::{Ending, Point, Position, RuleSet};

/// How many results a game can have.
pub(super) const RESULTS: usize = 5;

/// One player's chances of winning two points, winning one, drawing, losing one and losing two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Odds(pub(super) [f32; RESULTS]);

impl Odds {
    /// The certainty of the player who has just ended the game.
    pub(super) fn of(ending: Ending) -> Odds {
        let mut odds = Odds::default();
        odds.0[usize::from(2 - ending.points())] = 1.0;
        odds
    }

    /// The other player's odds.
    #[inline]
    pub(super) fn flipped(mut self) -> Odds {
        self.0.reverse();
        self
    }

    pub(super) fn win(self) -> f32 {
        (self.0[0] + self.0[1]).min(1.0)
    }

    pub(super) fn double_loss(self) -> f32 {
        self.0[RESULTS - 1]
    }

    #[inline]
    pub(super) fn points(self) -> f32 {
        Payoff::POINTS.of(self)
    }

    /// These odds with a share of others added.
    #[inline]
    pub(super) fn plus(self, share: f32, other: Odds) -> Odds {
        Odds(std::array::from_fn(|result| self.0[result] + share * other.0[result]))
    }
}

/// What each result is worth to one player, on a scale where a single win is 1 and a single loss is -1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Payoff(pub(super) [f32; RESULTS]);

impl Payoff {
    pub(super) const POINTS: Payoff = Payoff([2.0, 1.0, 0.0, -1.0, -2.0]);

    /// The other player's payoff.
    pub(super) fn flipped(mut self) -> Payoff {
        self.0.reverse();
        Payoff(self.0.map(|worth| -worth))
    }

    #[inline]
    pub(super) fn of(self, odds: Odds) -> f32 {
        self.0.iter().zip(odds.0).map(|(worth, chance)| worth * chance).sum()
    }
}

/// 1 for each result that the rules still allow, and 0 for the others, which the network need not learn to rule out.
#[inline(always)]
pub(super) fn possible(position: &Position, rules: RuleSet) -> [f32; 8] {
    // A number and the sum of its hexadecimal digits are equal modulo 15, and a side still in play is not empty.
    let whole = |counts: u128| (counts as u64 + (counts >> 64) as u64).is_multiple_of(15);
    let (mover, other) = (position.mover(), position.other());
    let draw = rules == RuleSet::Plakoto && mover.count(Point::START) > 0 && other.count(Point::START) > 0;
    let [double_win, draw, double_loss] = [whole(other.counts), draw, whole(mover.counts)].map(f32::from);
    [double_win, 1.0, draw, 1.0, double_loss, 0.0, 0.0, 0.0]
}
