//! The three strengths, and the mistakes of the lower two.

use std::str::FromStr;

use rand::{RngExt, SeedableRng};

use super::dice::Random;
use super::evaluator::Neural;
use super::search::{Candidate, DEEPEST, Search};
use super::{Stakes, Weights, heuristic};
use crate::rules::{Position, Roll};

/// How a lower level goes wrong. It never picks a play at random: it picks the one that seems best to it.
struct Handicap {
    /// The share of its judgement that comes from rules of thumb, and not from the network.
    heuristic_share: f32,
    /// The most points by which it misjudges a play.
    misjudgement: f32,
    /// The chance that it does not notice a play.
    oversight: f64,
}

const EASY: Handicap = Handicap { heuristic_share: 0.8, misjudgement: 0.15, oversight: 0.4 };
const MEDIUM: Handicap = Handicap { heuristic_share: 0.4, misjudgement: 0.12, oversight: 0.1 };

impl Handicap {
    fn choose(&self, position: Position, roll: Roll, stakes: Stakes, noise: u64) -> Candidate {
        let ranked = Search::new(Neural::new(Weights::small()), stakes).rank(position, roll, 1, 0);
        let mut random = Random::seed_from_u64(noise);
        let mut seeming = |candidate: &Candidate| {
            let after = &candidate.play.position;
            let judged = self.heuristic_share * heuristic::score(after, stakes.rules)
                + (1.0 - self.heuristic_share) * candidate.worth;
            // No one overlooks a win, and anyone can play a race.
            if after.ending(stakes.rules).is_some() || position.is_race() {
                return judged;
            }
            // A play that was not noticed is still found if all the others look a whole point worse.
            judged + self.misjudgement * random.random::<f32>() - f32::from(random.random_bool(self.oversight))
        };
        // The last of equal plays is taken, so going from the worst up settles a tie as the expert would.
        let seen = ranked.iter().rev().map(|candidate| (seeming(candidate), *candidate));
        seen.max_by(|one, two| one.0.total_cmp(&two.0)).map_or(ranked[0], |best| best.1)
    }
}

/// How well the computer plays. Its text form is `easy`, `medium` or `expert`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Plays by rules of thumb, with a dim sense of the position, and overlooks things.
    Easy,
    /// Judges fairly well but does not look ahead, and now and then overlooks a play.
    Medium,
    /// The best that the computer can do.
    #[default]
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Expert];

    pub(super) fn choose(self, position: Position, roll: Roll, stakes: Stakes, noise: u64) -> Candidate {
        match self {
            Level::Easy => EASY.choose(position, roll, stakes, noise),
            Level::Medium => MEDIUM.choose(position, roll, stakes, noise),
            Level::Expert => Search::new(Neural::new(Weights::expert()), stakes).rank(position, roll, DEEPEST, 1)[0],
        }
    }
}

/// A text that names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is easy, medium or expert")]
#[non_exhaustive]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        Level::ALL.into_iter().find(|level| level.to_string().eq_ignore_ascii_case(text.trim())).ok_or(UnknownLevel)
    }
}
