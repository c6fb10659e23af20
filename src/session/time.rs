use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Nights;

pub const MINUTE: Duration = Duration::from_mins(1);
pub const HOUR: Duration = Duration::from_hours(1);
pub const DAY: Duration = Duration::from_hours(24);
pub const WEEK: Duration = Duration::from_hours(7 * 24);

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

impl Time {
    pub const NEVER: Time = Time(i64::MAX);

    /// Zero if `earlier` is not earlier, as after a clock is set back.
    pub fn since(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// `2026-12-25`, in UTC.
    pub fn date(self) -> String {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or_default().strftime("%F").to_string()
    }
}

fn millis(span: Duration) -> i64 {
    span.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Add<Duration> for Time {
    type Output = Time;

    fn add(self, span: Duration) -> Time {
        Time(self.0.saturating_add(millis(span)))
    }
}

impl Sub<Duration> for Time {
    type Output = Time;

    fn sub(self, span: Duration) -> Time {
        Time(self.0.saturating_sub(millis(span)))
    }
}

/// The time, and how long a player's platform, or the bot, has been out of reach in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub at: Time,
    pub downtime: Duration,
    /// Those in which their clock stands still.
    pub nights: Option<Nights>,
}

impl Moment {
    /// The time on a clock that stands still during downtime and those nights. Turn clocks run on it. Downtime at night
    /// is taken off twice, which can only give a player more time.
    pub fn uptime(self) -> Time {
        self.nights.map_or(self.at, |nights| nights.waking_time(self.at)) - self.downtime
    }

    /// When that clock shows this time, if there is no more downtime.
    pub fn when(self, uptime: Time) -> Time {
        let time = uptime + self.downtime;
        self.nights.map_or(time, |nights| nights.when(time))
    }
}
