use serde::{Deserialize, Serialize};

use super::day::Day;
use crate::session::{Time, Zone};

/// The days in a row on which a player has solved a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    last: Day,
    /// The run that ends on `last`.
    days: u32,
    pub longest: u32,
    /// Bit `n` is set if a puzzle was solved `n` days before `last`.
    recent: u32,
    /// When the day after `last` ends in the zone that it was solved in, so that a move east takes no time away.
    #[serde(default)]
    safe_until: Time,
}

impl Streak {
    pub(super) fn add(&mut self, now: Time, zone: Zone) {
        let today = Day::in_zone(now, zone);
        let days = self.days(now, zone);
        self.safe_until = self.safe_until.max(today.plus(1).end_in(zone));
        if today <= self.last {
            return;
        }
        let gap = u32::try_from(today.0 - self.last.0).unwrap_or(u32::MAX);
        (self.days, self.longest) = (days + 1, self.longest.max(days + 1));
        (self.last, self.recent) = (today, self.recent.unbounded_shl(gap) | 1);
    }

    /// A run is alive until a whole day has passed without a solved puzzle.
    pub fn days(self, now: Time, zone: Zone) -> u32 {
        if now < self.safe_until.max(self.last.plus(1).end_in(zone)) { self.days } else { 0 }
    }

    /// It remembers 32 days.
    pub fn includes(self, day: Day) -> bool {
        u32::try_from(self.last.0 - day.0).is_ok_and(|ago| self.recent.unbounded_shr(ago) & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::{DAY, HOUR};

    #[test]
    fn a_day_counts_once_and_a_missed_day_ends_the_run() {
        let mut streak = Streak::default();
        [100, 100, 101, 102, 101].into_iter().for_each(|day| streak.add(Day(day).start(), Zone::UTC));
        assert_eq!([102, 103, 104].map(|day| streak.days(Day(day).start(), Zone::UTC)), [3, 3, 0]);
        streak.add(Day(104).start(), Zone::UTC);
        assert_eq!((streak.days(Day(104).start(), Zone::UTC), streak.longest), (1, 3));
        let marked: Vec<i64> = (0..200).filter(|&day| streak.includes(Day(day))).collect();
        assert_eq!(marked, [100, 101, 102, 104]);
    }

    #[test]
    fn someone_who_solves_every_24_hours_keeps_their_run_through_any_move_and_gains_at_most_two_days() {
        let zones = [-12, -5, 0, 3, 14].map(|hours| Zone::Offset(60 * hours));
        for (home, away, hour) in zones
            .into_iter()
            .flat_map(|one| zones.map(|other| (one, other)))
            .flat_map(|(one, other)| [0, 11, 23].map(|hour| (one, other, hour)))
        {
            let (mut streak, first) = (Streak::default(), Day(100).start() + hour * HOUR);
            for day in 0..8 {
                let (now, zone) = (first + day * DAY, if (2..5).contains(&day) { away } else { home });
                let before = streak.days;
                assert_eq!(streak.days(now, zone), before, "{home} to {away} at {hour}");
                streak.add(now, zone);
                zones.into_iter().filter(|_| day == 7).for_each(|zone| streak.add(now, zone));
            }
            assert!((6..=10).contains(&streak.days), "{home} to {away} at {hour}: {streak:?}");
        }
    }
}
