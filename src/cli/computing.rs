//! What the commands that keep the computer busy share: threads, a progress bar and weights files.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;

use super::Result;
use crate::computer::Weights;

/// More than any machine has cores for, and few enough that the system will start them.
const MOST_THREADS: usize = 256;
/// More than any weights file, so that a wrong path cannot fill the memory.
const LARGEST_FILE: u64 = 20 << 20;

#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct Threads {
    /// How many threads play games, which does not change the result [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Does some work, with its games shared among these threads.
    pub(super) fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let threads = self.threads.map_or(0, NonZeroUsize::get).min(MOST_THREADS);
        Ok(ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
    }
}

pub(super) fn progress_bar(total: u64, things: &str) -> Result<ProgressBar> {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left");
    Ok(ProgressBar::new(total).with_style(ProgressStyle::with_template(&template)?))
}

/// The weights in a file, or the compiled-in ones named `small`.
pub(super) fn load_weights(name: &str) -> Result<Weights> {
    if name == "small" {
        return Ok(Weights::small().clone());
    }
    let mut bytes = Vec::new();
    File::open(name)
        .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
        .map_err(|error| format!("{name:?} cannot be read as a weights file: {error}"))?;
    Ok(Weights::from_bytes(&bytes).map_err(|error| format!("cannot use {name} as weights: {error}"))?)
}
