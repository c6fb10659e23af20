use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stored;
use crate::rules::RuleSet;

/// What a challenge proposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(with = "stored::text")]
    pub rules: RuleSet,
    /// The points that win the match; 1 is a single game.
    pub points: u8,
    /// The time for each turn, if there is a limit.
    pub clock_minutes: Option<u32>,
    /// Whether two people may ask for hints, which makes their games unrated.
    pub hints: bool,
}

impl Terms {
    pub const POINTS: RangeInclusive<u8> = 1..=25;
    pub const CLOCK_MINUTES: RangeInclusive<u32> = 5..=14 * 24 * 60;

    pub fn clock(&self) -> Option<Duration> {
        self.clock_minutes.map(|minutes| Duration::from_mins(minutes.into()))
    }
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { rules: RuleSet::Mahbousa, points: 1, clock_minutes: None, hints: false }
    }
}
