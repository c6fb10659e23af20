//! The bot's own send limits, each a little under the platform's, and its waits after a failure.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};

use crate::session::Time;
use crate::store::Pace;

/// A steady rate with a small burst. Its whole state is one time: when the allowance will be whole again.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub every: Duration,
    pub burst: u32,
}

impl Rate {
    pub const fn new(millis: u64, burst: u32) -> Rate {
        Rate { every: Duration::from_millis(millis), burst }
    }

    /// The first time at which one more may go and leave `spare` in hand.
    pub fn opens(self, until: Time, spare: u32) -> Time {
        until - self.every * self.burst.saturating_sub(1 + spare)
    }

    pub fn charged(self, until: Time, now: Time) -> Time {
        until.max(now) + self.every
    }
}

/// A platform's limits on sends and edits.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub private_chat: Rate,
    pub group: Rate,
    /// For all of one process's calls.
    pub overall: Rate,
}

impl Rates {
    pub fn of_chat(self, private: bool) -> Rate {
        if private { self.private_chat } else { self.group }
    }

    /// How long a board that a clock is waiting for may be queued. In a group, going first at once would starve other games.
    pub(super) fn clock_patience(self, private: bool) -> Duration {
        self.of_chat(private).every * if private { 2 } else { 4 }
    }
}

/// The first time at which a chat may be called.
pub(super) fn next_call(pace: Pace, rate: Option<Rate>) -> Time {
    pace.not_before.max(rate.map(|rate| rate.opens(pace.until, 0)).unwrap_or_default())
}

/// How long a chat waits after a failure that may pass, with this many before it in a row.
pub(super) fn wait_after_failure(earlier: u32) -> Duration {
    doubling(Duration::from_millis(250), Duration::from_secs(30), earlier)
}

/// How long one message waits after the platform has refused it, with this many refusals before.
pub(super) fn wait_after_refusal(earlier: u32) -> Duration {
    doubling(Duration::from_secs(5), Duration::from_hours(24), earlier)
}

fn doubling(first: Duration, longest: Duration, times: u32) -> Duration {
    let mut waits = ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest).with_max_times(32).build();
    waits.nth(times as usize).unwrap_or(longest)
}
