use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use crate::computer::{self, Reason, Stakes};
use crate::rules::{Color, Outcome, Play, Position, Roll, RuleSet, Steps, Turn};
use crate::session::{Game, Match, RatedPlay, Terms, text_form};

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
    /// The play against which the best one is explained: the game's, or else the next best.
    #[serde(with = "text_form::text")]
    pub worse: Steps,
}

impl Problem {
    /// For White, in a single game, with one play that counts.
    pub fn new(position: Position, roll: Roll, best: Steps, worse: Steps) -> Problem {
        let (rules, color) = (RuleSet::Mahbousa, Color::White);
        Problem { position, roll, rules, color, score: None, best, also_good: Vec::new(), worse }
    }

    /// A turn of a game, from 1, as its player met it. It has yet to be [searched](Problem::searched), and what was
    /// played stands as its best.
    pub fn at_turn(number: u32, game: &Game, the_match: &Match, terms: &Terms) -> Option<Problem> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        let (played, position) = (game.turns.get(index)?, *game.positions().get(index)?);
        let score = (terms.points > 1).then(|| (the_match.score_after(game.number - 1), terms.points));
        let problem = Problem::new(position, played.roll, played.steps, played.steps);
        Some(Problem { rules: terms.rules, color: game.color_at(index), score, ..problem })
    }

    /// Has the expert find the best play and the others that count.
    pub fn searched(self) -> Problem {
        let good = computer::close_plays(self.position, self.roll, self.stakes());
        let (best, also_good) = (good[0].steps, good[1..].iter().map(|play| play.steps).collect());
        Problem { best, also_good, ..self }
    }

    pub fn stakes(&self) -> Stakes {
        Stakes::at_score(self.rules, self.score, self.color)
    }

    /// If the game is over in this position.
    pub fn outcome(&self) -> Option<Outcome> {
        let by = |position: Position, color| position.ending(self.rules).map(|ending| ending.outcome(color));
        by(self.position, self.color).or(by(self.position.flipped(), !self.color))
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

    /// What speaks for the best play against `worse`.
    pub fn reason(&self) -> Option<Reason> {
        computer::reason_for(self.position, self.result(self.best), self.result(self.worse), self.stakes())
    }

    /// Searches the best play and this one, which takes milliseconds.
    pub(super) fn rate(&self, steps: Steps) -> [RatedPlay; 2] {
        let rate = |steps| RatedPlay::from(computer::rate(Play { steps, position: self.result(steps) }, self.stakes()));
        let best = rate(self.best);
        let other = if self.is_best(steps) { best } else { rate(steps) };
        // The expert does not search every play this deeply, so one may come out a hair ahead of its choice.
        [best, RatedPlay { worth: other.worth.min(best.worth), ..other }]
    }

    /// Of the best play with `worse`. It searches both.
    pub fn comparison(&self) -> Comparison {
        Comparison::new(self.turn_after(Steps::NONE), self.stakes(), self.rate(self.worse))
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
