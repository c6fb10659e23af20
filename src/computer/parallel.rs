//! Shares numbered games among the threads of the caller's pool.

use std::ops::Range;

use rayon::prelude::*;

/// `job` of each number, in order, so that the result does not depend on the number of threads.
pub(super) fn map<T: Send>(numbers: Range<u64>, job: impl Fn(u64) -> T + Send + Sync) -> Vec<T> {
    numbers.into_par_iter().map(job).collect()
}

/// The same, but it stops at an error.
pub(super) fn try_map<T: Send>(
    numbers: Range<u64>,
    job: impl Fn(u64) -> Result<T, String> + Send + Sync,
) -> Result<Vec<T>, String> {
    numbers.into_par_iter().map(job).collect()
}
