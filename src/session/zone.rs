//! A time zone. Its rules are jiff's bundled copy, so they need nothing of the machine.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone, TimeZoneDatabase};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Time, text_form};

static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);
static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| DATABASE.available().map(|name| name.to_string()).collect());

/// Those that any place has, in minutes.
const OFFSETS: RangeInclusive<i32> = -12 * 60..=14 * 60;

/// It is stored as its text: `Asia/Damascus`, or `UTC+5:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Named(&'static str),
    /// Minutes east of UTC, all the year round.
    Offset(i32),
    /// The operator's, which may have rules but no name. No one can choose it.
    Machine,
}

impl Zone {
    pub const UTC: Zone = Zone::Offset(0);

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(String::as_str)
    }

    pub fn east_of_utc(minutes: i32) -> Option<Zone> {
        (OFFSETS.contains(&minutes) && minutes % 15 == 0).then_some(Zone::Offset(minutes))
    }

    /// The offset that it has at that time.
    pub fn fixed_at(self, time: Time) -> Zone {
        Zone::Offset(self.rules().to_offset(timestamp(time)).seconds() / 60)
    }

    /// What a calendar and a clock there show.
    pub fn local(self, time: Time) -> DateTime {
        self.rules().to_datetime(timestamp(time))
    }

    /// When they show this. A time that summer time skips is taken an hour later, and one that comes twice is the first.
    pub fn when(self, local: DateTime) -> Time {
        self.rules().to_timestamp(local).map_or(Time::NEVER, |at| Time(at.as_millisecond()))
    }

    fn rules(self) -> TimeZone {
        match self {
            Zone::Named(name) => DATABASE.get(name).unwrap_or(TimeZone::UTC),
            Zone::Offset(minutes) => Offset::from_seconds(60 * minutes).map_or(TimeZone::UTC, TimeZone::fixed),
            Zone::Machine => TimeZone::system(),
        }
    }
}

fn timestamp(time: Time) -> Timestamp {
    Timestamp::from_millisecond(time.0).unwrap_or_default()
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Zone::Named(name) => f.write_str(name),
            Zone::Offset(0) => f.write_str("UTC"),
            Zone::Offset(minutes) => {
                write!(f, "UTC{}{}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60)?;
                if minutes % 60 == 0 { Ok(()) } else { write!(f, ":{:02}", minutes.abs() % 60) }
            }
            Zone::Machine => f.write_str(self.rules().iana_name().unwrap_or("local")),
        }
    }
}

impl FromStr for Zone {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Zone, Self::Err> {
        let offset = || OFFSETS.step_by(15).map(Zone::Offset).find(|zone| zone.to_string() == text);
        let named = || Zone::names().find(|name| *name == text).map(Zone::Named);
        if text.starts_with("UTC") { offset() } else { named() }.ok_or("not a time zone")
    }
}

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        text_form::text::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Zone, D::Error> {
        text_form::text::deserialize(deserializer)
    }
}
