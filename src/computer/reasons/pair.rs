//! Two plays side by side.

use super::board::{Board, throws};
use super::{Reason, ReasonKind};
use crate::computer::evaluator::Neural;
use crate::computer::scorer::Scorer;
use crate::rules::{Position, Roll, Threats};

/// The board after a play, and what the opponent's next roll does to it.
pub(super) struct Outlook {
    pub board: Board,
    pub threats: Threats,
    pub replies: Vec<Reply>,
}

/// The opponent's best play of a roll, seen from the player's side.
pub(super) struct Reply {
    pub roll: Roll,
    pub board: Board,
    pub points: f32,
}

impl Outlook {
    pub fn after(position: Position, opponent: &mut Scorer<Neural<'_>>) -> Outlook {
        let reply = |roll| {
            let (result, odds) = opponent.best_of_all(&position.flipped(), roll);
            Reply { roll, board: Board(result.flipped()), points: -opponent.payoff.of(odds) }
        };
        Outlook {
            board: Board(position),
            threats: Threats::against(position),
            replies: Roll::all().map(reply).collect(),
        }
    }

    /// Adds up something about the board after the reply, over all 36 throws.
    pub fn over_replies(&self, measure: impl Fn(Board) -> f32) -> f32 {
        self.replies.iter().map(|reply| f32::from(reply.roll.throws()) * measure(reply.board)).sum()
    }
}

/// A fact looks for something in favour of `this` play. It is never told which of the two is better.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub start: Board,
    pub this: &'a Outlook,
    pub that: &'a Outlook,
}

/// By how much a fact favours this play, in a unit of its own, and how to say so if it can be said simply.
pub(super) type Finding = (f32, Option<Reason>);
pub(super) const NOTHING: Finding = (0.0, None);

impl Pair<'_> {
    pub fn reversed(self) -> Self {
        Pair { this: self.that, that: self.this, ..self }
    }

    /// A figure for this play's board, and for that one's.
    pub fn each<T>(self, figure: impl Fn(Board) -> T) -> [T; 2] {
        [figure(self.this.board), figure(self.that.board)]
    }

    /// How much more of something this play's board has.
    pub fn gain(self, measure: impl Fn(Board) -> f32) -> f32 {
        measure(self.this.board) - measure(self.that.board)
    }

    pub fn is_as_safe(self) -> bool {
        self.this.threats.throws() <= self.that.threats.throws()
    }

    /// Whether something holds for this play's board alone.
    pub fn only_this(self, holds: impl Fn(Board) -> bool) -> bool {
        self.each(holds) == [true, false]
    }
}

/// Compares two sets of rolls, and names those that are in only one: the larger.
pub(super) fn about_rolls(kind: ReasonKind, [this, that]: [Vec<Roll>; 2]) -> Reason {
    let figures = [throws(&this), throws(&that)];
    let (mut rolls, fewer) = if figures[0] > figures[1] { (this, that) } else { (that, this) };
    rolls.retain(|roll| !fewer.contains(roll));
    rolls.reverse();
    Reason { rolls, ..Reason::new(kind).counting(figures) }
}
