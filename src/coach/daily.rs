//! A group's puzzle of the day.

use serde::{Deserialize, Serialize};

use super::day::Day;
use super::problem::Problem;
use super::stock;
use crate::session::Time;

/// Its serialised form is what the store keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    /// The forum topic in which it was last asked for.
    pub topic: Option<i64>,
    /// Whether an admin has asked for one every day.
    pub every_day: bool,
    /// The puzzle that has been posted and whose answer has not.
    pub round: Option<Round>,
}

/// One day's puzzle. It is kept whole, since a later release may have another stock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub day: Day,
    pub problem: Problem,
}

impl Daily {
    /// When [`Daily::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Time> {
        self.round.as_ref().map(|round| round.day.plus(1).start())
    }

    /// Returns the round that has ended, whose answer is to be shown. With `every_day`, today's takes its place.
    pub fn tick(&mut self, today: Day) -> Option<Round> {
        let ended = self.round.take_if(|round| round.day < today);
        if self.every_day {
            self.open(today);
        }
        ended
    }

    /// Opens today's round, unless one is open. The caller has ticked.
    pub fn open(&mut self, today: Day) {
        self.round.get_or_insert_with(|| Round { day: today, problem: stock::of_the_day(today) });
    }
}
