//! `mahbousa puzzles`: makes the stock of puzzles from self-play.

use std::io::{self, Write};

use super::Result;
use super::computing::{Threads, progress_bar};
use crate::computer::{Puzzle, generate_puzzles};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Seeds the games and the rollouts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(Args { count, seed, threads }: Args) -> Result {
    let bar = progress_bar(count.into(), "puzzles")?;
    let puzzles = threads.run(|| generate_puzzles(count.into(), seed, || bar.inc(1)))?;
    bar.finish_and_clear();
    let mut out = io::stdout().lock();
    writeln!(out, "# Computer-labelled puzzles, from `mahbousa puzzles --count {count} --seed {seed}`.")?;
    writeln!(out, "# {}", Puzzle::COLUMNS)?;
    Ok(puzzles.iter().try_for_each(|puzzle| writeln!(out, "{puzzle}"))?)
}
