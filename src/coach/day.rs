use serde::{Deserialize, Serialize};

use crate::session::{DAY, Time};

const MILLISECONDS: i64 = DAY.as_millis() as i64;

/// A day in UTC, counted from 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i64);

impl Day {
    pub fn of(time: Time) -> Day {
        Day(time.0.div_euclid(MILLISECONDS))
    }

    pub fn start(self) -> Time {
        Time(self.0.saturating_mul(MILLISECONDS))
    }

    pub fn plus(self, days: i64) -> Day {
        Day(self.0.saturating_add(days))
    }
}
