//! Who has entered, until the start.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::{Change, Refusal};
use super::competition::Competition;
use super::event::{Context, Event};
use super::plan::Plan;
use crate::computer::Level;
use crate::session::{DAY, HOUR, PlayerId, Time, Who};

/// Where Glicko-2 starts everyone.
const UNRATED: f64 = 1500.0;
const LIFE: Duration = Duration::from_hours(14 * 24);
const REMINDER: Duration = Duration::from_mins(30);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SignUp {
    pub plan: Plan,
    /// In the order of joining.
    pub entrants: Vec<Who>,
    pub(super) expires: Time,
    /// Of the time that is set for the start.
    #[serde(default)]
    reminded: bool,
}

impl SignUp {
    pub(super) fn new(plan: Plan, now: Time) -> SignUp {
        SignUp { plan, entrants: Vec::new(), expires: now + LIFE, reminded: false }
    }

    pub(super) fn set(&mut self, change: Change, now: Time) -> Result<(), Refusal> {
        self.plan.apply(change, now)?;
        self.reminded &= !matches!(change, Change::Starts(_));
        Ok(())
    }

    pub(super) fn deadline(&self) -> Time {
        self.plan.starts.map_or(self.expires, |starts| if self.reminded { starts } else { starts - REMINDER })
    }

    /// Reminds the entrants of the start, or starts. An evening is not begun long after they expected it.
    pub(super) fn keep_appointment(&mut self, starts: Time, cx: &mut Context) -> Option<Competition> {
        if cx.now.at < starts {
            self.reminded = true;
            cx.events.push(Event::StartNear);
            return None;
        }
        let is_in_time = !self.plan.is_one_sitting() || cx.now.at < starts + HOUR;
        let started = is_in_time.then(|| self.start(cx).ok()).flatten();
        if started.is_none() {
            (self.plan.starts, self.expires) = (None, self.expires.max(cx.now.at + DAY));
            cx.events.extend([Event::SignUpChanged, Event::StartMissed]);
        }
        started
    }

    pub(super) fn join(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.entrants.contains(&Who::Player(player)) {
            return Err(Refusal::AlreadyJoined);
        }
        self.enter(Who::Player(player))
    }

    pub(super) fn leave(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let index = self.entrants.iter().position(|&who| who == Who::Player(player)).ok_or(Refusal::NotJoined)?;
        self.entrants.remove(index);
        Ok(())
    }

    /// Each level enters at most once, so that no two entrants have one name.
    pub fn next_computer(&self) -> Option<Who> {
        Level::ALL.map(Who::Computer).into_iter().find(|computer| !self.entrants.contains(computer))
    }

    pub(super) fn add_computer(&mut self) -> Result<(), Refusal> {
        self.enter(self.next_computer().ok_or(Refusal::NoMoreComputers)?)
    }

    fn enter(&mut self, who: Who) -> Result<(), Refusal> {
        let places = *self.plan.format.sizes().end();
        if self.entrants.len() >= places {
            return Err(Refusal::Full(places));
        }
        self.entrants.push(who);
        Ok(())
    }

    /// Seeds people by rating, the earlier to join first among equals, and then the computer, its best level first.
    pub(super) fn start(&self, cx: &mut Context) -> Result<Competition, Refusal> {
        let fewest = *self.plan.format.sizes().start();
        if self.entrants.len() < fewest {
            return Err(Refusal::TooFew(fewest));
        }
        let mut people: Vec<PlayerId> = self.entrants.iter().filter_map(|who| who.player()).collect();
        if people.is_empty() {
            return Err(Refusal::NoPeople);
        }
        let rating = |player: &PlayerId| cx.ratings.get(player).copied().unwrap_or(UNRATED);
        people.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
        let computers = self.entrants.iter().rev().filter(|who| who.player().is_none()).copied();
        let seeded = people.into_iter().map(Who::Player).chain(computers).collect();
        cx.events.push(Event::SignUpChanged);
        Ok(Competition::start(self.plan.starting(cx.now.at), seeded, cx))
    }
}
