//! What the organiser chooses.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::{Change, Refusal};
use crate::session::{DAY, HOUR, Terms};

/// The shortest clock that is not a live one. Every round is taken to hold it.
const SHORT_TURN: Duration = Duration::from_mins(5);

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
        plan.set(pace.change());
        plan
    }

    /// A longer turn lengthens a round that would not hold it.
    pub(super) fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        let mut changed = *self;
        changed.set(change);
        if let Change::Clock(_) = change {
            changed.fit_round_to_turn();
        }
        changed.check()?;
        *self = changed;
        Ok(())
    }

    /// A round must hold a turn for each player, or no game in it could be decided by play.
    pub fn check(&self) -> Result<(), Refusal> {
        let fits = self.terms.clock().is_none_or(|turn| turn <= SHORT_TURN.max(self.round / 2));
        if fits { Ok(()) } else { Err(Refusal::RoundTooShort) }
    }

    /// Makes a round that is too short four turns long, as far as a round can be.
    pub fn fit_round_to_turn(&mut self) {
        if let Some(turn) = self.terms.clock().filter(|_| self.check().is_err()) {
            self.round = (4 * turn).min(*Plan::ROUND.end());
        }
    }

    /// Makes a turn that is too long a quarter of the round.
    pub fn fit_turn_to_round(&mut self) {
        if self.check().is_err() {
            self.set(Change::Clock(SHORT_TURN.max(self.round / 4)));
        }
    }

    fn set(&mut self, change: Change) {
        match change {
            Change::Points(points) => self.terms.points = points,
            Change::Clock(clock) => {
                (self.terms.clock_minutes, self.terms.live_clock) = (Some((clock.as_secs() / 60) as u32), None);
            }
            Change::Round(round) => self.round = round,
            Change::Times { clock, round } => {
                self.set(Change::Clock(clock));
                self.round = round;
            }
        }
    }

    /// Whether its times are those of this pace.
    pub fn is_at(&self, pace: Pace) -> bool {
        let mut paced = *self;
        paced.set(pace.change());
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
