use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::session::{DAY, HOUR, Time, Zone};

const MILLISECONDS: i64 = DAY.as_millis() as i64;

/// A date, counted from 1970. It has the same number in every zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i64);

impl Day {
    /// In UTC.
    pub fn of(time: Time) -> Day {
        Day(time.0.div_euclid(MILLISECONDS))
    }

    pub fn in_zone(time: Time, zone: Zone) -> Day {
        Day::of(Zone::UTC.when(zone.local(time)))
    }

    /// In UTC.
    pub fn start(self) -> Time {
        Time(self.0.saturating_mul(MILLISECONDS))
    }

    pub fn end_in(self, zone: Zone) -> Time {
        zone.when(Zone::UTC.local(self.start()).saturating_add(SignedDuration::from_hours(24)))
    }

    /// When it is over in every zone.
    pub fn last_end(self) -> Time {
        self.plus(1).start() + 12 * HOUR
    }

    pub fn plus(self, days: i64) -> Day {
        Day(self.0.saturating_add(days))
    }
}
