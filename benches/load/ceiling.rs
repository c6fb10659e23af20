//! The most taps a second that one process keeps up with, and what stops it there.

use std::fs::File;
use std::io::Write;
use std::time::Instant;

use crate::crowd::Crowd;
use crate::report::{Report, percentile};
use crate::servers::Setup;
use crate::{PLATFORMS, usage};

/// Enough that the bot always has a tap waiting.
const GAMES: usize = 200;
const TAPS: usize = 5000;
/// A resource that is in use for this share of the time is the limit.
const SATURATED: f64 = 0.8;

pub fn measure(report: &mut Report) {
    let cores = std::thread::available_parallelism().unwrap().get();
    for platform in PLATFORMS.map(|start| start()) {
        let setup = Setup::new(&[platform]);
        let mut bot = setup.start();
        let (mut crowd, pid) = (Crowd::seat(platform, GAMES), bot.pid());
        let used = || [usage::cpu_seconds(pid), usage::sqlite_seconds(pid), usage::cpu_seconds("self")];
        let before = used();
        let rate = crowd.play(TAPS, None);
        let (after, seconds) = (used(), TAPS as f64 / rate);
        crowd.assert_nothing_lost(&mut bot);

        let [whole, sqlite, servers] = [0, 1, 2].map(|index| (after[index] - before[index]) / seconds);
        let syncs = syncs_a_second(&setup);
        // A tap is two commits: the move, and that its board is shown.
        let limit = if whole + servers >= SATURATED * cores as f64 {
            "the processor"
        } else if 2.0 * rate >= SATURATED * syncs {
            "the disk's syncs"
        } else {
            "SQLite's one writer, or other work on this machine"
        };
        report.at_least(&format!("{}, taps a second, each with its own board", platform.name()), rate, 100.0);
        report.note(format!("limited by {limit}; median tap {:.0} ms", percentile(&crowd.tap_times, 50)));
        report.note(format!("of {cores} cores the bot took {whole:.2} (SQLite {sqlite:.2}), the servers {servers:.2}"));
        report.note(format!("the disk alone does {syncs:.0} syncs a second"));
    }
}

/// Writes about as much as a commit does, beside the database.
fn syncs_a_second(setup: &Setup) -> f64 {
    const SYNCS: u32 = 300;
    let (mut file, began) = (File::create(setup.path("syncs")).unwrap(), Instant::now());
    for _ in 0..SYNCS {
        file.write_all(&[1; 4 * 4096]).and_then(|()| file.sync_data()).unwrap();
    }
    f64::from(SYNCS) / began.elapsed().as_secs_f64()
}
