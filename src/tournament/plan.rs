//! What the organiser chooses.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::Change;
use crate::session::{DAY, HOUR, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Knockout,
    League,
}

impl Format {
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Format::Knockout => 3..=128,
            Format::League => 3..=16,
        }
    }

    pub fn rounds(self, entrants: usize) -> usize {
        match self {
            Format::Knockout => entrants.next_power_of_two().ilog2() as usize,
            Format::League => entrants.next_multiple_of(2) - 1,
        }
    }
}

/// A clock and a time for a round that go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Evening,
    Week,
}

impl Pace {
    pub fn change(self) -> Change {
        match self {
            Pace::Evening => Change::Times { clock: Duration::from_mins(5), round: HOUR },
            Pace::Week => Change::Times { clock: 12 * HOUR, round: DAY },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub format: Format,
    pub terms: Terms,
    pub round: Duration,
}

impl Plan {
    pub const ROUND: RangeInclusive<Duration> = Duration::from_mins(5)..=Duration::from_hours(14 * 24);

    /// The chat's usual terms, without hints and at this pace.
    pub fn new(format: Format, usual: Terms, pace: Pace) -> Plan {
        let mut plan = Plan { format, terms: Terms { hints: false, ..usual }, round: Duration::ZERO };
        plan.apply(pace.change());
        plan
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Points(points) => self.terms.points = points,
            Change::Clock(clock) => {
                (self.terms.clock_minutes, self.terms.live_clock) = (Some((clock.as_secs() / 60) as u32), None);
            }
            Change::Round(round) => self.round = round,
            Change::Times { clock, round } => {
                self.apply(Change::Clock(clock));
                self.round = round;
            }
        }
    }

    /// Whether its times are those of this pace.
    pub fn is_at(&self, pace: Pace) -> bool {
        let mut paced = *self;
        paced.apply(pace.change());
        paced == *self
    }

    /// How long a player has to say that they are ready. A round of a day or more must allow for a night's sleep.
    pub fn time_to_show(&self) -> Duration {
        self.round / if self.round < DAY { 4 } else { 2 }
    }

    /// How long before a round's end those still playing are warned.
    pub fn warning(&self) -> Duration {
        self.round / 6
    }

    pub fn extension(&self) -> Duration {
        self.round / 2
    }
}
