use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MINUTE: Duration = Duration::from_mins(1);
pub const HOUR: Duration = Duration::from_hours(1);
pub const DAY: Duration = Duration::from_hours(24);

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

impl Time {
    /// Zero if `earlier` is not earlier, as after a clock is set back.
    pub fn since(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// `2026-12-25`, in UTC.
    pub fn date(self) -> String {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or_default().strftime("%F").to_string()
    }

    /// Midnight on the first of its month, in UTC.
    pub fn start_of_month(self) -> Time {
        let date = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_millisecond(self.0).unwrap_or_default());
        let midnight = Time(self.0 - self.0.rem_euclid(millis(DAY)));
        midnight - DAY * u32::from(date.day().unsigned_abs() - 1)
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
}

impl Moment {
    /// The time on a clock that stands still during downtime. Turn clocks run on it.
    pub fn uptime(self) -> Time {
        self.at - self.downtime
    }
}
