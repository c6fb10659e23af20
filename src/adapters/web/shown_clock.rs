//! The clock as a page was last told it. An outage stops or corrects a clock with no change to its game.

use std::time::Duration;

use crate::games::{BoardState, Standstill};
use crate::session::Time;

pub const CHECK_EVERY: Duration = Duration::from_secs(1);
const LARGEST_ERROR: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct ShownClock {
    at: Time,
    left: Duration,
    standstill: Option<Standstill>,
}

impl ShownClock {
    /// `None` unless a match with a clock is running.
    pub fn of(board: &BoardState, now: Time) -> Option<ShownClock> {
        let board = board.as_match()?;
        Some(ShownClock { at: now, left: board.time_left?, standstill: board.standstill })
    }

    /// Whether a page that counts down from this one is showing `true_clock`.
    pub fn leads_to(self, true_clock: ShownClock) -> bool {
        let counted = if self.standstill.is_none() { true_clock.at.since(self.at) } else { Duration::ZERO };
        let error = self.left.saturating_sub(counted).abs_diff(true_clock.left);
        self.standstill == true_clock.standstill && error <= LARGEST_ERROR
    }
}
