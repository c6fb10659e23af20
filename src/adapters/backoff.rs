//! Waits that grow while a platform stays down.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(500);
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Backoff {
    failures: u32,
}

impl Backoff {
    /// Waits longer than last time, and no less than the platform `asked`.
    pub async fn wait(&mut self, asked: Option<Duration>) {
        tokio::time::sleep(self.step().max(asked.unwrap_or_default())).await;
    }

    pub fn reset(&mut self) {
        self.failures = 0;
    }

    fn step(&mut self) -> Duration {
        let full = FIRST.saturating_mul(2u32.saturating_pow(self.failures)).min(LONGEST);
        self.failures = self.failures.saturating_add(1);
        // Processes that lost the platform together should not all come back together.
        full.mul_f64(rand::random_range(0.75..=1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_grow_to_a_ceiling_and_start_over_after_a_success() {
        let mut backoff = Backoff::default();
        let waits: Vec<Duration> = (0..100).map(|_| backoff.step()).collect();
        assert!(waits[..7].is_sorted());
        assert!(waits[7..].iter().all(|wait| (LONGEST / 2..=LONGEST).contains(wait)));
        backoff.reset();
        assert!(backoff.step() <= FIRST);
    }
}
