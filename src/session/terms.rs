use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{HOUR, MINUTE, text_form};
use crate::rules::RuleSet;

/// What a challenge proposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(with = "text_form::text")]
    pub rules: RuleSet,
    /// The points that win the match; 1 is a single game.
    pub points: u8,
    /// The time for each turn, if there is a limit.
    pub clock_minutes: Option<u32>,
    /// In place of `clock_minutes`, for a game that is played at one sitting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_clock: Option<LiveClock>,
    /// Whether two people may ask for hints, which makes their games unrated.
    pub hints: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LiveClock {
    PerTurn {
        seconds: u32,
    },
    /// Each player's time for a game, of which a turn uses only what it takes beyond the delay.
    Bank {
        minutes: u32,
        delay_seconds: u32,
    },
}

impl LiveClock {
    pub const TURN_SECONDS: RangeInclusive<u32> = 30..=299;
    pub const BANK_MINUTES: RangeInclusive<u32> = 1..=60;
    pub const DELAY_SECONDS: RangeInclusive<u32> = 0..=60;
}

impl Terms {
    pub const POINTS: RangeInclusive<u8> = crate::record::MATCH_POINTS;
    pub const CLOCK_MINUTES: RangeInclusive<u32> = 5..=14 * 24 * 60;

    pub fn is_in_range(&self) -> bool {
        let live_clock_fits = self.live_clock.is_none_or(|clock| match clock {
            LiveClock::PerTurn { seconds } => LiveClock::TURN_SECONDS.contains(&seconds),
            LiveClock::Bank { minutes, delay_seconds } => {
                LiveClock::BANK_MINUTES.contains(&minutes) && LiveClock::DELAY_SECONDS.contains(&delay_seconds)
            }
        });
        let slow_clock_fits = self.clock_minutes.is_none_or(|minutes| Terms::CLOCK_MINUTES.contains(&minutes));
        Terms::POINTS.contains(&self.points) && slow_clock_fits && live_clock_fits
    }

    /// The most that a turn can take.
    pub fn clock(&self) -> Option<Duration> {
        match self.live_clock {
            Some(LiveClock::PerTurn { seconds }) => Some(Duration::from_secs(seconds.into())),
            Some(LiveClock::Bank { .. }) => self.bank().map(|(bank, delay)| bank + delay),
            None => self.clock_minutes.map(|minutes| Duration::from_mins(minutes.into())),
        }
    }

    /// The whole bank, and the delay.
    pub fn bank(&self) -> Option<(Duration, Duration)> {
        let Some(LiveClock::Bank { minutes, delay_seconds }) = self.live_clock else { return None };
        Some((Duration::from_mins(minutes.into()), Duration::from_secs(delay_seconds.into())))
    }

    pub fn is_live(&self) -> bool {
        self.live_clock.is_some()
    }

    /// Whether its clock is so short that both players must stay at the board, and so are not asleep.
    pub fn is_one_sitting(&self) -> bool {
        self.is_live() || self.clock().is_some_and(|clock| clock <= 15 * MINUTE)
    }

    /// Whether its clock is long enough to stand still at night.
    pub fn is_slow(&self) -> bool {
        self.clock().is_some_and(|clock| clock >= 2 * HOUR)
    }
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { rules: RuleSet::Mahbousa, points: 1, clock_minutes: None, live_clock: None, hints: false }
    }
}
