use serde::{Deserialize, Serialize};

use super::day::Day;

/// The days in a row on which a player has solved a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    last: Day,
    /// The run that ends on `last`.
    days: u32,
    pub longest: u32,
    /// Bit `n` is set if a puzzle was solved `n` days before `last`.
    recent: u32,
}

impl Streak {
    pub(super) fn add(&mut self, today: Day) {
        if today <= self.last {
            return;
        }
        let gap = u32::try_from(today.0 - self.last.0).unwrap_or(u32::MAX);
        self.days = self.days(today) + 1;
        self.longest = self.longest.max(self.days);
        (self.last, self.recent) = (today, self.recent.unbounded_shl(gap) | 1);
    }

    /// A run is alive until a whole day has passed without a solved puzzle.
    pub fn days(self, today: Day) -> u32 {
        if today <= self.last.plus(1) { self.days } else { 0 }
    }

    /// It remembers 32 days.
    pub fn includes(self, day: Day) -> bool {
        u32::try_from(self.last.0 - day.0).is_ok_and(|ago| self.recent.unbounded_shr(ago) & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_counts_once_and_a_missed_day_ends_the_run() {
        let mut streak = Streak::default();
        [100, 100, 101, 102, 101].into_iter().for_each(|day| streak.add(Day(day)));
        assert_eq!([102, 103, 104].map(|day| streak.days(Day(day))), [3, 3, 0]);
        streak.add(Day(104));
        assert_eq!((streak.days(Day(104)), streak.longest), (1, 3));
        let marked: Vec<i64> = (0..200).filter(|&day| streak.includes(Day(day))).collect();
        assert_eq!(marked, [100, 101, 102, 104]);
    }
}
