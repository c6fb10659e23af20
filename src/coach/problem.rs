use serde::{Deserialize, Serialize};

use super::reasons::{Reason, reason_between};
use crate::rules::{Color, Position, Roll, RuleSet, Steps, Turn};
use crate::session::text_form;

/// A position and a roll with their answer, so that judging a play needs no search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    #[serde(with = "text_form::text")]
    pub position: Position,
    #[serde(with = "text_form::text")]
    pub roll: Roll,
    #[serde(with = "text_form::text")]
    pub rules: RuleSet,
    /// The side that the player has.
    #[serde(with = "text_form::color")]
    pub color: Color,
    /// White's and Black's points and the match's length, where the score bears on the answer.
    pub score: Option<([u8; 2], u8)>,
    #[serde(with = "text_form::text")]
    pub best: Steps,
    /// The other plays that count.
    #[serde(with = "plays")]
    pub also_good: Vec<Steps>,
    /// A play that does not count, against which the best one is explained.
    #[serde(with = "text_form::text")]
    pub worse: Steps,
}

impl Problem {
    /// For White, in a single game, with one play that counts.
    pub fn new(position: Position, roll: Roll, best: Steps, worse: Steps) -> Problem {
        let (rules, color) = (RuleSet::Mahbousa, Color::White);
        Problem { position, roll, rules, color, score: None, best, also_good: Vec::new(), worse }
    }

    /// The turn after these steps, or at its start if they are not legal.
    pub fn turn_after(&self, steps: Steps) -> Turn {
        Turn::replayed(self.position, self.roll, steps).unwrap_or(Turn::new(self.position, self.roll))
    }

    /// Plays are compared by their results, so the order of the steps makes no difference.
    pub fn is_solved_by(&self, steps: Steps) -> bool {
        self.is_best(steps) || self.also_good.iter().any(|&good| self.result(good) == self.result(steps))
    }

    pub fn is_best(&self, steps: Steps) -> bool {
        self.result(steps) == self.result(self.best)
    }

    /// Why the best play is better than this one.
    pub fn reason_against(&self, steps: Steps) -> Option<Reason> {
        reason_between(self.turn_after(Steps::NONE), self.best, steps, self.rules)
    }

    /// Whether both ask about the same position and roll.
    pub fn asks_the_same_as(&self, other: &Problem) -> bool {
        (self.position, self.roll) == (other.position, other.roll)
    }

    fn result(&self, steps: Steps) -> Position {
        self.turn_after(steps).position()
    }
}

mod plays {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::rules::Steps;

    pub fn serialize<S: Serializer>(plays: &[Steps], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(plays.iter().map(Steps::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Steps>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| text.parse().map_err(de::Error::custom)).collect()
    }
}
