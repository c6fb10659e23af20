//! The pings that a page is expected to send. They do not count as requests, so that its player's other pages cannot
//! make it look dead, nor a game's moves use up its spectators' allowance.

use std::time::Duration;

use crate::session::Time;

/// A page pings every five seconds, and the network may bring two closer together.
const SHORTEST_GAP: Duration = Duration::from_secs(4);

pub struct ExpectedPings {
    /// A page answers each state with one.
    for_states: u32,
    next_regular: Time,
}

impl ExpectedPings {
    pub fn new(now: Time) -> ExpectedPings {
        ExpectedPings { for_states: 0, next_regular: now + SHORTEST_GAP }
    }

    pub fn note_state_sent(&mut self) {
        self.for_states = self.for_states.saturating_add(1);
    }

    /// Whether one that has just come was expected.
    pub fn take(&mut self, now: Time) -> bool {
        if self.for_states > 0 {
            self.for_states -= 1;
        } else if self.next_regular <= now {
            self.next_regular = now + SHORTEST_GAP;
        } else {
            return false;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_ping_is_expected_for_each_state_and_one_every_five_seconds() {
        let mut pings = ExpectedPings::new(Time(0));
        pings.note_state_sent();
        pings.note_state_sent();
        let expected = [1, 2, 3, 5_000, 5_001, 10_000].map(|millis| pings.take(Time(millis)));
        assert_eq!(expected, [true, true, false, true, false, true]);
    }
}
