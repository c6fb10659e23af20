//! The three strengths, and the mistakes of the lower two.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};

use super::dice::Random;
use super::search::{Candidate, Search};
use super::{Stakes, Weights, heuristic};
use crate::rules::{Position, Roll};

/// How deep the expert looks when plays are close.
pub(super) const EXPERT_PLIES: usize = 3;

/// How well the computer plays. Its text form is `easy`, `medium` or `expert`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plays by rules of thumb, with a dim sense of the position, and overlooks things.
    Easy,
    /// Judges well but does not look ahead, and mixes up plays that are close.
    Medium,
    /// The best that the computer can do.
    #[default]
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Expert];

    pub(super) fn choose(self, position: Position, roll: Roll, stakes: Stakes, noise: u64) -> Candidate {
        let mut search = Search::new(Weights::shipped(), stakes);
        let (insight, blur, overlooked) = match self {
            Level::Easy => (0.2, 0.1, 0.3),
            Level::Medium => (0.7, 0.08, 0.0),
            Level::Expert => return search.rank(position, roll, EXPERT_PLIES, 1)[0],
        };
        let candidates = search.rank(position, roll, 1, 1);
        let mut random = Random::seed_from_u64(noise);
        let mut seeming = |candidate: &Candidate| {
            let after = &candidate.play.position;
            let judged = insight * candidate.worth + (1.0 - insight) * heuristic::score(after, stakes.rules);
            // No one overlooks a win, and anyone can play a race.
            if after.ending(stakes.rules).is_some() || position.is_race() {
                return judged;
            }
            judged + blur * random.random::<f32>() - if random.random_bool(overlooked) { 1.0 } else { 0.0 }
        };
        let seen = candidates.iter().map(|candidate| (seeming(candidate), *candidate));
        seen.max_by(|one, two| one.0.total_cmp(&two.0)).map_or(candidates[0], |best| best.1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Expert => "expert",
        })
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
