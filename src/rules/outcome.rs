use std::fmt;

use strum::{Display, IntoStaticStr, VariantArray};

use super::Color;

/// The two rule sets, which differ only in what pinning the mother does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSet {
    /// Pinning the mother wins with that turn.
    #[default]
    Mahbousa,
    /// The Greek rule: it wins once the pinner's own start point is empty.
    Plakoto,
}

/// How a game ends on the board, for the player who has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// They bore off all their checkers.
    Single,
    /// They did so before the opponent bore off any.
    Gammon,
    /// They pinned the opponent's last checker on its start point.
    Mother,
    /// Both mothers are pinned.
    Draw,
}

impl Ending {
    /// What the player who has just moved scores.
    pub fn points(self) -> u8 {
        match self {
            Ending::Single => 1,
            Ending::Gammon | Ending::Mother => 2,
            Ending::Draw => 0,
        }
    }

    /// The game's outcome, given who has just moved.
    pub fn outcome(self, mover: Color) -> Outcome {
        let reason = match self {
            Ending::Single => Reason::Single,
            Ending::Gammon => Reason::Gammon,
            Ending::Mother => Reason::Mother,
            Ending::Draw => return Outcome::Draw,
        };
        Outcome::Won { winner: mover, points: self.points(), reason }
    }
}

/// Why a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// See [`Ending::Single`].
    Single,
    /// See [`Ending::Gammon`].
    Gammon,
    /// See [`Ending::Mother`].
    Mother,
    /// The opponent gave up.
    Resign,
    /// The opponent ran out of an agreed time.
    Timeout,
}

impl Reason {
    /// The word that a record uses.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// A finished game's result, written `B 1 single` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// One player won.
    Won {
        /// Who.
        winner: Color,
        /// 1 or 2.
        points: u8,
        /// Why.
        reason: Reason,
    },
    /// No one scores.
    Draw,
}

impl Outcome {
    /// The outcome when `loser` resigns or runs out of time with `borne_off` checkers off the board.
    pub(crate) fn forfeit(loser: Color, borne_off: u8, reason: Reason) -> Outcome {
        Outcome::Won { winner: !loser, points: if borne_off == 0 { 2 } else { 1 }, reason }
    }

    /// Who won, unless it was a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Won { winner, .. } => Some(winner),
            Outcome::Draw => None,
        }
    }

    /// What this player scores.
    pub fn points_for(self, color: Color) -> u8 {
        match self {
            Outcome::Won { winner, points, .. } if winner == color => points,
            _ => 0,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Won { winner, points, reason } => write!(f, "{} {points} {}", winner.letter(), reason.word()),
            Outcome::Draw => f.write_str("draw"),
        }
    }
}
