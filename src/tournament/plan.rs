//! What the organiser chooses, and how long that takes to play.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::{Change, Refusal};
use crate::session::{DAY, HOUR, MINUTE, Terms, Time, WEEK};

/// Both players'. A match has about this many more for each further point.
const TURNS_A_GAME: u32 = 94;
const TURNS_A_POINT: u32 = 106;
/// Nights included, for people who look in several times a day.
const SLOW_TURN: Duration = Duration::from_mins(210);
/// What a turn takes on a private board with no thought at all.
const QUICKEST_TURN: Duration = Duration::from_secs(3);
const LONGEST_ROUND: Duration = Duration::from_hours(14 * 24);
const LONGEST_LEAGUE: Duration = Duration::from_hours(365 * 24);
const LATEST_START_DAYS: u32 = 60;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Evening,
    Week,
}

impl Pace {
    pub fn clock(self) -> Duration {
        match self {
            Pace::Evening => 5 * MINUTE,
            Pace::Week => 12 * HOUR,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub format: Format,
    pub terms: Terms,
    /// Whether each match opens as soon as its players are known. It follows the clock, but is stored, because a
    /// tournament that began with a long clock and with rounds keeps them.
    #[serde(default)]
    pub is_slow: bool,
    /// `None` lets it follow the match length.
    #[serde(rename = "round")]
    chosen_round: Option<Duration>,
    /// Until the start: when it starts by itself, and the date on which a slow league is to end.
    pub starts: Option<Time>,
    pub ends: Option<Time>,
}

impl Plan {
    pub const ROUND: RangeInclusive<Duration> = Duration::from_mins(5)..=LONGEST_LEAGUE;

    pub fn new(format: Format, terms: Terms) -> Plan {
        Plan { format, terms, is_slow: terms.is_slow(), chosen_round: None, starts: None, ends: None }
    }

    /// The chat's usual terms, without hints and at this pace.
    pub fn at_pace(format: Format, usual: Terms, pace: Pace) -> Plan {
        Plan::new(format, with_clock(Terms { hints: false, ..usual }, pace.clock()))
    }

    /// Makes the change, or refuses a time that play would not fit in.
    pub fn apply(&mut self, change: Change, now: Time) -> Result<(), Refusal> {
        let mut plan = self.fitted();
        match change {
            Change::Points(points) => plan.terms.points = points,
            Change::Clock(clock) => plan.terms = with_clock(plan.terms, clock),
            Change::Pace(pace) => (plan.terms, plan.chosen_round) = (with_clock(plan.terms, pace.clock()), None),
            Change::Round(round) => (plan.chosen_round, plan.ends) = (Some(plan.check_round(round)?), None),
            Change::Starts(at) if at <= now => return Err(Refusal::StartPassed),
            Change::Starts(at) if at > now + LATEST_START_DAYS * DAY => {
                return Err(Refusal::StartTooFar(LATEST_START_DAYS as usize));
            }
            Change::Starts(at) => plan.starts = Some(at),
            Change::Ends(_) if !plan.is_slow_league() => return Err(Refusal::NoEnd),
            Change::Ends(at) => {
                plan.check_round(at.since(plan.starts.unwrap_or(now)))?;
                (plan.chosen_round, plan.ends) = (None, Some(at));
            }
        }
        *self = plan.fitted();
        Ok(())
    }

    /// Without a time that was chosen for other terms, and does not suit these.
    pub fn fitted(self) -> Plan {
        if self.is_slow != self.terms.is_slow() {
            return Plan { starts: self.starts, ..Plan::new(self.format, self.terms) };
        }
        Plan { chosen_round: self.chosen_round.filter(|&round| self.check_round(round).is_ok()), ..self }
    }

    /// As it is played from then. An end date that has come too near makes way.
    pub fn starting(self, start: Time) -> Plan {
        let plan = self.fitted();
        let until_the_end = plan.ends.map(|ends| ends.since(start).max(plan.shortest_round()));
        Plan { chosen_round: until_the_end.or(plan.chosen_round), starts: None, ends: None, ..plan }
    }

    pub fn check_round(&self, round: Duration) -> Result<Duration, Refusal> {
        Err(match self.shortest_round() {
            _ if !self.has_time_limit() => Refusal::NoRounds,
            shortest if round < shortest && self.is_slow => Refusal::LeagueTooShort(shortest),
            shortest if round < shortest => Refusal::RoundTooShort(shortest),
            _ if round > self.longest_round() => Refusal::TooLongATime(self.longest_round()),
            _ => return Ok(round),
        })
    }

    pub fn is_slow_league(&self) -> bool {
        self.is_slow && self.format == Format::League
    }

    /// A slow knockout has only its clocks.
    pub fn has_time_limit(&self) -> bool {
        !self.is_slow || self.format == Format::League
    }

    /// Whether its players must be at hand throughout, so that no night can be waited out.
    pub fn is_one_sitting(&self) -> bool {
        self.time_to_show() < 9 * HOUR
    }

    /// A slow league is one round of all its matches.
    pub fn round(&self) -> Duration {
        self.chosen_round.unwrap_or_else(|| self.usual_round())
    }

    /// Twice what a match is likely to take.
    pub fn usual_round(&self) -> Duration {
        rounded(2 * self.likely_match(), f64::round).clamp(HOUR, self.longest_round())
    }

    /// What quick players need. No one can hurry a slow match by much, since it waits for both to look in.
    pub fn shortest_round(&self) -> Duration {
        let quick = match self.likely_match() {
            likely if self.terms.is_slow() => likely,
            _ if self.terms.is_live() => self.turns() * QUICKEST_TURN,
            likely => likely * 2 / 5,
        };
        rounded(quick, f64::ceil).min(self.longest_round())
    }

    fn longest_round(&self) -> Duration {
        if self.terms.is_slow() { LONGEST_LEAGUE } else { LONGEST_ROUND }
    }

    /// Each round, or a slow league, waits for the longest of its matches. A slow knockout does not.
    pub fn likely_length(&self, entrants: usize) -> Duration {
        let rounds = if self.is_slow_league() { 1 } else { self.format.rounds(entrants) as u32 };
        let each = if self.has_time_limit() { self.likely_match() * 3 / 2 } else { self.likely_match() };
        rounded(rounds * self.round().min(each), f64::round)
    }

    fn likely_match(&self) -> Duration {
        let clock = self.terms.clock().unwrap_or(Pace::Evening.clock());
        let turn = match self.terms.bank() {
            _ if self.terms.is_slow() => clock.min(SLOW_TURN),
            Some((bank, delay)) => 2 * bank / TURNS_A_GAME + delay / 2,
            None => (clock / 15).max(Duration::from_secs(10)),
        };
        self.turns() * turn
    }

    fn turns(&self) -> u32 {
        TURNS_A_GAME + TURNS_A_POINT * u32::from(self.terms.points.saturating_sub(1))
    }

    /// How long a player has to say that they are ready. A day or more must allow for a night's sleep.
    pub fn time_to_show(&self) -> Duration {
        match self.chosen_round {
            _ if self.is_slow => 2 * DAY,
            Some(round) => round / if round < DAY { 4 } else { 2 },
            None => Plan { terms: Terms { points: 1, ..self.terms }, ..*self }.usual_round() / 4,
        }
    }

    /// How long before a round's end those still playing are warned.
    pub fn warning(&self) -> Duration {
        self.round() / 6
    }

    pub fn extension(&self) -> Duration {
        if self.is_slow { WEEK } else { self.round() / 2 }
    }

    /// Someone who has used less time than this in a match has not stalled, however quick their opponent.
    pub fn least_stalling(&self) -> Duration {
        self.shortest_round() / 4
    }
}

fn with_clock(terms: Terms, clock: Duration) -> Terms {
    Terms { clock_minutes: Some((clock.as_secs() / 60) as u32), live_clock: None, ..terms }
}

/// To a time that a person would name.
fn rounded(span: Duration, round: fn(f64) -> f64) -> Duration {
    let units = [(15 * MINUTE, 5 * MINUTE), (4 * HOUR, 15 * MINUTE), (2 * DAY, HOUR), (2 * WEEK, DAY)];
    let unit = units.into_iter().find(|&(limit, _)| span < limit).map_or(WEEK, |(_, unit)| unit);
    unit * round(span.div_duration_f64(unit)).max(1.0) as u32
}
