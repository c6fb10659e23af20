//! `mahbousa reasons`: measures the coach's reasons on self-play.

use std::io::{self, Write};

use super::Result;
use super::computing::{Threads, progress_bar};
use crate::computer::{CLEAR_LEAD, Survey, survey};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many games the expert plays against itself
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// Seeds the dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(Args { games, seed, threads }: Args) -> Result {
    let bar = progress_bar(games, "games")?;
    let Survey { best_plays, pairs, kinds } = threads.run(|| survey(games, seed, || bar.inc(1)))?;
    bar.finish_and_clear();
    let share = |part: usize, all: usize| format!("{:.1}%", 100.0 * part as f64 / all.max(1) as f64);
    let mut out = io::stdout().lock();
    writeln!(out, "{games} games, seed {seed}, plays that differ by {CLEAR_LEAD} points or more")?;
    for (name, [explained, all]) in [("best plays against the second", best_plays), ("all pairs", pairs)] {
        writeln!(out, "{name}: {explained} of {all} have a reason ({})", share(explained, all))?;
    }
    writeln!(out, "{:<16}{:>8}{:>8}", "kind", "given", "right")?;
    for (kind, [right, wrong]) in kinds {
        writeln!(out, "{kind:<16}{:>8}{:>8}", right + wrong, share(right, right + wrong))?;
    }
    Ok(())
}
