//! Waiting for one turn to be played: the nudge, the reminders and the clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{HOUR, Moment, Terms, Time};

const REMINDERS: [Duration; 2] = [Duration::from_hours(6), Duration::from_hours(48)];
const SHELVE_AFTER: Duration = Duration::from_hours(30 * 24);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// When the turn began, or its player last did something.
    pub(super) idle_since: Time,
    /// When the turn's clock started, in [`Moment::uptime`].
    clock_from: Time,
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
    pub(super) fn new(now: Moment) -> Wait {
        let (idle_since, clock_from) = (now.at, now.uptime());
        Wait { idle_since, clock_from, nudge_at: None, reminders: 0, warned: false, overdue: false }
    }

    /// Whether the opponent may claim the win.
    pub fn is_overdue(&self) -> bool {
        self.overdue
    }

    pub fn time_left(&self, terms: &Terms, now: Moment) -> Option<Duration> {
        terms.clock().map(|clock| (self.clock_from + clock).since(now.uptime()))
    }

    /// The player on turn has done something, so they need no nudge and their reminders start over.
    pub(super) fn stir(&mut self, now: Moment) {
        (self.idle_since, self.nudge_at, self.reminders) = (now.at, None, 0);
    }

    /// This wait as it stood when `next` began, taken up again now.
    pub(super) fn resumed(mut self, next: &Wait, now: Moment) -> Wait {
        self.clock_from = self.clock_from + now.uptime().since(next.clock_from);
        self.stir(now);
        self
    }

    fn alarms(&self, terms: &Terms, now: Moment) -> impl Iterator<Item = (Time, Alarm)> {
        let runs_out =
            terms.clock().filter(|_| !self.overdue).map(|clock| (self.clock_from + clock + now.downtime, clock));
        [
            self.nudge_at.map(|at| (at, Alarm::Nudge)),
            REMINDERS.get(self.reminders).map(|&after| (self.idle_since + after, Alarm::Reminder)),
            runs_out.filter(|_| !self.warned).map(|(at, clock)| (at - clock / 5, Alarm::Warning)),
            runs_out.map(|(at, _)| (at, Alarm::Overdue)),
            Some((self.idle_since + SHELVE_AFTER, Alarm::Shelve)),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn deadline(&self, terms: &Terms, now: Moment) -> Option<Time> {
        self.alarms(terms, now).map(|(at, _)| at).min()
    }

    /// Clears every alarm that is due and returns the gravest, so that a long silence ends in one message.
    pub(super) fn ring(&mut self, terms: &Terms, now: Moment) -> Option<Alarm> {
        let due = |wait: &Wait| wait.alarms(terms, now).filter(|&(at, _)| at <= now.at).map(|(_, alarm)| alarm).min();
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
