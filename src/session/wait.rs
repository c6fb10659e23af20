//! Waiting for one turn to be played: the nudge, the reminders and the clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{HOUR, Moment, Nights, Terms, Time};

const REMINDERS: [Duration; 2] = [Duration::from_hours(6), Duration::from_hours(48)];
/// On a shorter clock a warning would come too late to be read.
const SHORTEST_WARNED: Duration = Duration::from_mins(2);
const SHELVE_AFTER: Duration = Duration::from_hours(30 * 24);
/// How long a clock runs on in mid-turn while the board that follows a tap is on its way. Were it to stop at once, a
/// player could stall for ever by moving and undoing.
const DELIVERY_ALLOWANCE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// When the turn began, or its player last did something.
    pub(super) idle_since: Time,
    /// When the turn's clock started, in [`Moment::uptime`].
    clock_from: Time,
    /// When the clock stops, or stopped, unless its player is shown the board. Also in uptime.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stops_at: Option<Time>,
    /// What is left of the mover's bank, with the delay. Without a bank the terms say how long a turn has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    allowance: Option<Duration>,
    /// The serial of a later turn of the same player's, whose clock this is too, since they have undone their way back
    /// from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) also_for: Option<u32>,
    /// How much of its time [`Wait::take_time_used`] has given.
    #[serde(default, skip_serializing_if = "Duration::is_zero")]
    counted: Duration,
    pub(super) nudge_at: Option<Time>,
    reminders: usize,
    warned: bool,
    overdue: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alarm {
    Nudge,
    Reminder,
    Warning,
    Overdue,
    Shelve,
}

impl Wait {
    /// The clock, if there is one, stands until the turn is shown.
    pub(super) fn new(terms: &Terms, bank_used: Duration, now: Moment) -> Wait {
        let allowance = terms.bank().map(|(bank, delay)| bank.saturating_sub(bank_used) + delay);
        let (idle_since, clock_from, stops_at) = (now.at, now.uptime(), terms.clock().map(|_| now.uptime()));
        Wait {
            idle_since,
            clock_from,
            stops_at,
            allowance,
            also_for: None,
            counted: Duration::ZERO,
            nudge_at: None,
            reminders: 0,
            warned: false,
            overdue: false,
        }
    }

    /// Whether the opponent may claim the win.
    pub fn is_overdue(&self) -> bool {
        self.overdue
    }

    pub fn time_left(&self, terms: &Terms, now: Moment) -> Option<Duration> {
        self.limit(terms).map(|clock| clock.saturating_sub(self.time_taken(now)))
    }

    /// How much of the mover's bank this turn has used so far.
    pub(super) fn bank_used(&self, terms: &Terms, now: Moment) -> Duration {
        terms.bank().map_or(Duration::ZERO, |(_, delay)| self.time_taken(now).saturating_sub(delay))
    }

    /// How long the clock has run since this was last called.
    pub(super) fn take_time_used(&mut self, now: Moment) -> Duration {
        let more = self.time_taken(now).saturating_sub(self.counted);
        self.counted += more;
        more
    }

    /// Whether the clock is counting down now.
    pub fn is_ticking(&self, now: Moment) -> bool {
        self.stops_at.is_none_or(|stop| now.uptime() < stop)
    }

    pub(super) fn awaits_showing(&self) -> bool {
        self.stops_at.is_some()
    }

    /// When the clock stops, or stopped, unless its player is shown the board.
    pub(super) fn stop_time(&self, now: Moment) -> Option<Time> {
        self.stops_at.map(|stop| now.when(stop))
    }

    /// The time that stood still is not counted.
    pub(super) fn start_clock(&mut self, now: Moment) {
        if let Some(stopped) = self.stops_at.take() {
            self.clock_from = self.clock_from + now.uptime().since(stopped);
        }
    }

    pub(super) fn stop_clock(&mut self, terms: &Terms, now: Moment) {
        self.stops_at = terms.clock().map(|_| self.clock_time(now));
    }

    /// The player on turn has done something, so they need no nudge and their reminders start over.
    pub(super) fn note_activity(&mut self, terms: &Terms, now: Moment) {
        (self.idle_since, self.nudge_at, self.reminders) = (now.at, None, 0);
        self.run_on(terms, now);
    }

    /// The clock runs for a while longer without the board, and then stands until that is shown.
    pub(super) fn run_on(&mut self, terms: &Terms, now: Moment) {
        self.start_clock(now);
        let has_time = self.time_left(terms, now).is_some_and(|left| !left.is_zero());
        self.stops_at = has_time.then(|| now.uptime() + DELIVERY_ALLOWANCE);
    }

    /// The board that follows the player's last tap has failed to arrive, so the time since then was not theirs.
    pub(super) fn stop_at_last_activity(&mut self, now: Moment) {
        let acted = Moment { at: self.idle_since, ..now }.uptime().max(self.clock_from);
        if let Some(stop) = self.stops_at.as_mut().filter(|stop| stop.since(acted) <= DELIVERY_ALLOWANCE) {
            *stop = acted.min(*stop);
        }
    }

    /// This wait as it stood when `next` began, taken up again now.
    pub(super) fn resumed(mut self, next: &Wait, terms: &Terms, now: Moment) -> Wait {
        // Schema 1 did not store when a clock stopped.
        self.stops_at = self.stops_at.or(Some(next.clock_from));
        self.note_activity(terms, now);
        self
    }

    fn limit(&self, terms: &Terms) -> Option<Duration> {
        self.allowance.or(terms.clock())
    }

    fn time_taken(&self, now: Moment) -> Duration {
        self.clock_time(now).since(self.clock_from)
    }

    /// How far the clock has run, in uptime.
    fn clock_time(&self, now: Moment) -> Time {
        self.stops_at.map_or(now.uptime(), |stop| stop.min(now.uptime()))
    }

    /// When the clock will have run for this long, unless it stops first.
    fn when_clock_reaches(&self, span: Duration, now: Moment) -> Option<Time> {
        let uptime = self.clock_from + span;
        self.stops_at.is_none_or(|stop| uptime <= stop).then(|| now.when(uptime))
    }

    /// A reminder waits for the end of the player's night.
    fn alarms(&self, terms: &Terms, now: Moment, nights: Option<Nights>) -> impl Iterator<Item = (Time, Alarm)> {
        let reminder = REMINDERS.get(self.reminders).map(|&after| self.idle_since + after);
        let clock = self.limit(terms).filter(|_| !self.overdue);
        let warning = clock
            .filter(|&clock| !self.warned && clock >= SHORTEST_WARNED)
            .and_then(|clock| self.when_clock_reaches(clock - clock / 5, now));
        // A board that is on its way may yet fail, and give the time back.
        let runs_out = clock.filter(|_| !self.awaits_showing()).and_then(|clock| self.when_clock_reaches(clock, now));
        [
            self.nudge_at.map(|at| (at, Alarm::Nudge)),
            reminder.map(|at| (nights.map_or(at, |nights| nights.morning_after(at)), Alarm::Reminder)),
            warning.map(|at| (at, Alarm::Warning)),
            runs_out.map(|at| (at, Alarm::Overdue)),
            Some((self.idle_since + SHELVE_AFTER, Alarm::Shelve)),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn deadline(&self, terms: &Terms, now: Moment, nights: Option<Nights>) -> Option<Time> {
        self.alarms(terms, now, nights).map(|(at, _)| at).min()
    }

    /// Clears every alarm that is due and returns the gravest, so that a long silence ends in one message.
    pub(super) fn take_due_alarm(&mut self, terms: &Terms, now: Moment, nights: Option<Nights>) -> Option<Alarm> {
        let due =
            |wait: &Wait| wait.alarms(terms, now, nights).filter(|&(at, _)| at <= now.at).map(|(_, alarm)| alarm).min();
        let mut gravest = None;
        while let Some(alarm) = due(self) {
            gravest = gravest.max(Some(alarm));
            match alarm {
                Alarm::Nudge => self.nudge_at = None,
                // One that is late, after downtime, stands for the next too if that is close behind.
                Alarm::Reminder => {
                    let is_near = |after: &&Duration| self.idle_since + **after <= now.at + 2 * HOUR;
                    self.reminders = REMINDERS.iter().filter(is_near).count();
                }
                Alarm::Warning => self.warned = true,
                Alarm::Overdue => self.overdue = true,
                Alarm::Shelve => break,
            }
        }
        gravest
    }
}
