//! The real program under load, against Telegram and Discord on loopback with pacing off.
//!
//! `cargo bench --bench load` takes every measurement, and `cargo bench --bench load -- tap stored` only those named.
//! Each target is a ratio within one run, so it means the same on any machine. The run fails if one is missed.

// Most of what the servers can be made to do is for the tests.
#[allow(dead_code, unused_imports)]
#[path = "../../tests/servers/mod.rs"]
mod servers;

mod backup;
mod ceiling;
mod crowd;
mod games;
mod memory;
mod pages;
mod postgres;
mod report;
mod stored;
mod tap;
mod touch;
mod turns;
mod usage;

use std::process::ExitCode;

use report::Report;
use servers::{Discord, Platform, Telegram};

type Measurement = (&'static str, fn(&mut Report));

const MEASUREMENTS: [Measurement; 10] = [
    ("tap", tap::measure),
    ("games", games::measure),
    ("stored", stored::measure),
    ("backup", backup::measure),
    ("memory", memory::measure),
    ("postgres", postgres::measure),
    ("turns", turns::measure),
    ("touch", touch::measure),
    ("pages", pages::measure),
    ("ceiling", ceiling::measure),
];

/// Each starts a fresh server.
const PLATFORMS: [fn() -> &'static dyn Platform; 2] = [|| Telegram::start(), || Discord::start()];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !flags.iter().any(|flag| flag == "--bench") || !cfg!(target_os = "linux") {
        println!("The load run is left out: it needs `cargo bench`, and Linux's /proc.");
        return ExitCode::SUCCESS;
    }
    let chosen = MEASUREMENTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    // A name may be meant for another benchmark, so it is no error.
    if chosen.clone().count() == 0 {
        println!("The load run has only {:?}.", MEASUREMENTS.map(|(name, _)| name));
    }
    let mut report = Report::default();
    for (name, measure) in chosen {
        println!("\n{name}");
        measure(&mut report);
    }
    report.verdict()
}
