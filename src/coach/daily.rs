//! A group's puzzle of the day.

use serde::{Deserialize, Serialize};

use super::day::Day;
use super::problem::Problem;
use super::stock;
use crate::session::{Time, Zone};

/// Its serialised form is what the store keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    /// The forum topic in which it was last asked for.
    pub topic: Option<i64>,
    /// Whether an admin has asked for one every day.
    pub every_day: bool,
    /// The puzzle that has been posted and whose answer has not.
    pub round: Option<Round>,
    /// The last day whose answer was shown, which a move to a zone further west must not bring back.
    #[serde(default)]
    answered: Day,
}

/// One day's puzzle. It is kept whole, since a later release may have another stock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub day: Day,
    /// Midnight in the zone that the group had when it was posted.
    ends: Option<Time>,
    pub problem: Problem,
}

impl Round {
    pub fn ends(&self) -> Time {
        self.ends.unwrap_or(self.day.end_in(Zone::UTC))
    }
}

impl Daily {
    /// When [`Daily::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Time> {
        self.round.as_ref().map(Round::ends)
    }

    /// Returns the round that has ended, whose answer is to be shown. With `every_day`, today's takes its place.
    pub fn tick(&mut self, now: Time, zone: Zone) -> Option<Round> {
        let ended = self.round.take_if(|round| round.ends() <= now);
        self.answered = ended.as_ref().map_or(self.answered, |round| round.day);
        if self.every_day {
            self.open(now, zone);
        }
        ended
    }

    /// Opens today's round, unless one is open. The caller has ticked.
    pub fn open(&mut self, now: Time, zone: Zone) {
        let day = Day::in_zone(now, zone).max(self.answered.plus(1));
        self.round.get_or_insert_with(|| Round { day, ends: Some(day.end_in(zone)), problem: stock::of_the_day(day) });
    }
}
