use super::day::Day;

/// The days until a missed puzzle returns, by how often it was missed before. The last wait repeats.
const WAITS: [i64; 4] = [1, 3, 7, 21];

/// When one of a player's own mistakes is next asked. A solved one has no schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub due: Day,
    pub misses: u32,
}

impl Schedule {
    pub fn new(today: Day) -> Schedule {
        Schedule { due: today, misses: 0 }
    }

    pub fn after_miss(self, today: Day) -> Schedule {
        let wait = WAITS[(self.misses as usize).min(WAITS.len() - 1)];
        Schedule { due: today.plus(wait), misses: self.misses.saturating_add(1) }
    }
}
