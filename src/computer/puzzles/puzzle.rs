//! One puzzle, and its line in the stock.

use std::fmt;

use crate::computer::ReasonKind;
use crate::computer::estimate::Estimate;
use crate::rules::{Position, Roll, Steps};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Phase {
    Opening,
    Middle,
    Endgame,
    Race,
}

impl Phase {
    /// A game with contact is cut in three by the pips that both sides have left, which start at 720.
    pub(super) fn of(position: &Position) -> Phase {
        match position.mover().pips() + position.other().pips() {
            _ if position.is_race() => Phase::Race,
            520.. => Phase::Opening,
            300.. => Phase::Middle,
            _ => Phase::Endgame,
        }
    }
}

/// A position and a roll with one clearly best play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) roll: Roll,
    pub(crate) best: Steps,
    /// The next best play.
    pub(crate) second: Steps,
    /// The points by which the best led the second in rollouts.
    pub(crate) lead: Estimate,
    pub(crate) phase: Phase,
    /// From 1, which rules of thumb solve, to 3, which the medium level mostly misses.
    pub(crate) grade: u8,
    /// What the best play has over the second.
    pub(crate) reason: ReasonKind,
}

impl Puzzle {
    /// The names of a line's fields.
    pub(crate) const COLUMNS: &str = "position\troll\tbest\tsecond\tlead\tmargin\tphase\tgrade\treason";

    /// The puzzle that displays as this line.
    pub(super) fn read(line: &str) -> Option<Puzzle> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [position, roll, best, second, lead, margin, phase, grade, reason] = fields[..] else { return None };
        Some(Puzzle {
            position: position.parse().ok()?,
            roll: roll.parse().ok()?,
            best: best.parse().ok()?,
            second: second.parse().ok()?,
            lead: Estimate { mean: lead.parse().ok()?, margin: margin.parse().ok()? },
            phase: phase.parse().ok()?,
            grade: grade.parse().ok()?,
            reason: reason.parse().ok()?,
        })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { position, roll, best, second, lead: Estimate { mean, margin }, phase, grade, reason } = self;
        write!(f, "{position}\t{roll}\t{best}\t{second}\t{mean:.3}\t{margin:.3}\t{phase}\t{grade}\t{reason}")
    }
}
