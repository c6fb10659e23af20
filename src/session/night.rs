//! A player's nights, from 23:00 to 08:00 in their zone.

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use serde::{Deserialize, Serialize};

use super::{DAY, Time, Zone};

/// Waking time is counted from here.
const FIRST_MORNING: DateTime = date(1970, 1, 1).at(8, 0, 0, 0);
const WAKING_MILLIS: i64 = 15 * 60 * 60 * 1000;
const DAY_MILLIS: i64 = DAY.as_millis() as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nights(pub Zone);

impl Nights {
    pub fn contain(self, time: Time) -> bool {
        self.morning_after(time) > time
    }

    /// The end of the night that this time is in, or else the time itself.
    pub fn morning_after(self, time: Time) -> Time {
        self.when(self.waking_time(time)).max(time)
    }

    /// The time on a clock that stands still at night. Summer time begins and ends at night, so every day is as long.
    pub(super) fn waking_time(self, time: Time) -> Time {
        let local = self.0.local(time).duration_since(FIRST_MORNING).as_millis() as i64;
        Time(local.div_euclid(DAY_MILLIS) * WAKING_MILLIS + local.rem_euclid(DAY_MILLIS).min(WAKING_MILLIS))
    }

    /// When that clock passes this time, which is never at night.
    pub(super) fn when(self, waking: Time) -> Time {
        let (days, rest) = (waking.0.div_euclid(WAKING_MILLIS), waking.0.rem_euclid(WAKING_MILLIS));
        let local = SignedDuration::from_millis(days.saturating_mul(DAY_MILLIS).saturating_add(rest));
        self.0.when(FIRST_MORNING.saturating_add(local))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::{HOUR, MINUTE};

    fn at(text: &str) -> Time {
        Time(text.parse::<jiff::Timestamp>().unwrap().as_millisecond())
    }

    #[test]
    fn twelve_waking_hours_end_at_the_same_local_time_across_a_change_of_summer_time() {
        for (zone, begins, ends) in [
            ("Asia/Damascus", "2027-03-27T20:00+03", "2027-03-28T17:00+03"),
            ("Europe/Berlin", "2027-03-27T20:00+01", "2027-03-28T17:00+02"),
            ("Europe/Berlin", "2027-10-30T20:00+02", "2027-10-31T17:00+01"),
            // There the clocks change at midnight.
            ("Asia/Beirut", "2027-03-27T20:00+02", "2027-03-28T17:00+03"),
            ("Africa/Cairo", "2027-10-28T23:30+03", "2027-10-29T20:00+02"),
            ("Pacific/Kiritimati", "2027-12-31T11:00+14", "2028-01-01T08:00+14"),
            ("UTC-12", "2027-12-31T07:59-12", "2027-12-31T20:00-12"),
        ] {
            let nights = Nights(zone.parse().unwrap());
            assert_eq!(nights.when(nights.waking_time(at(begins)) + 12 * HOUR), at(ends), "{zone} from {begins}");
        }
    }

    #[test]
    fn every_zone_is_stored_whole_and_has_its_night_from_23_to_8() {
        let offsets = (-720..=840).filter_map(Zone::east_of_utc);
        for zone in Zone::names().filter(|&name| name != "UTC").map(Zone::Named).chain(offsets) {
            assert_eq!(serde_json::from_str::<Zone>(&serde_json::to_string(&zone).unwrap()).unwrap(), zone);
            let [dusk, dawn] =
                [date(2027, 1, 9).at(23, 0, 0, 0), date(2027, 1, 10).at(8, 0, 0, 0)].map(|local| zone.when(local));
            let mornings = [dusk - MINUTE, dusk, dawn - MINUTE, dawn].map(|time| Nights(zone).morning_after(time));
            assert_eq!(mornings, [dusk - MINUTE, dawn, dawn, dawn], "{zone}");
        }
    }
}
