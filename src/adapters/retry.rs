//! When to repeat a call to a platform. Boards and replies are repeated by delivery, not here.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use tracing::warn;

use super::network;
use crate::delivery::Failure;

/// For a call that the bot cannot do without. The jitter keeps processes from all coming back together.
pub const ENDLESS: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(250))
    .with_max_delay(Duration::from_secs(8))
    .with_jitter()
    .without_max_times();

/// For a call that a user is waiting for.
pub const BRIEF: ExponentialBuilder = ENDLESS.with_max_times(2);

/// The error of a call to either platform.
pub trait CallError {
    fn failure(&self) -> Failure;

    fn is_passing(&self) -> bool {
        self.failure().is_passing()
    }

    /// How long the platform asked to be left alone.
    fn asked_wait(&self) -> Duration {
        match self.failure() {
            Failure::Throttled(wait) => wait.unwrap_or_default(),
            _ => Duration::ZERO,
        }
    }

    /// In words, for a log line or a finding.
    fn cause(&self) -> String {
        network::describe(&self.failure()).to_owned()
    }
}

/// Repeats `call` for as long as `policy` and `when` allow, never sooner than the platform asks. `problem` is logged.
pub async fn repeat<T, E: CallError, F: Future<Output = Result<T, E>>>(
    problem: &str,
    policy: ExponentialBuilder,
    when: impl FnMut(&E) -> bool,
    call: impl FnMut() -> F,
) -> Result<T, E> {
    call.retry(policy)
        .when(when)
        .adjust(|error, wait| wait.map(|wait| wait.max(error.asked_wait())))
        .notify(|error, _| warn!(cause = error.cause(), "{problem}; trying again"))
        .await
}
