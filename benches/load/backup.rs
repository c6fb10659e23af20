//! Taps while the day's backup of 100,000 games is being taken, against those before and after it.

use std::fs;
use std::time::{Duration, Instant};

use crate::crowd::Crowd;
use crate::report::{Report, percentile};
use crate::servers::Telegram;
use crate::{stored, usage};

/// From the second on, each also removes an old one.
const BACKUPS: usize = 4;
/// A quarter of a second's worth. A batch that a backup begins or ends in counts as during it.
const BATCH: usize = 25;
const USUAL_BATCHES: usize = 20;
const LONGEST_ROUND: Duration = Duration::from_mins(5);

pub fn measure(report: &mut Report) {
    let telegram = Telegram::start();
    let setup = stored::filled(telegram, 100_000);
    let (mut bot, folder) = (setup.start(), setup.path("backups"));
    let mut crowd = Crowd::seat(telegram, 20);
    let mut batch = || {
        crowd.play(BATCH, Some(100.0));
        std::mem::take(&mut crowd.tap_times)
    };
    let newest = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).max().unwrap();
    let taken = || bot.log().matches("took a backup").count();
    let (mut usual, mut during, mut lasted) = (Vec::new(), Vec::new(), Duration::ZERO);
    for round in 1..=BACKUPS {
        usual.extend((0..USUAL_BATCHES).flat_map(|_| batch()));
        // With the last one made old, the next is due at once.
        fs::rename(newest(), folder.join(format!("mahbousa-2020-01-0{round}-000000-daily.db"))).unwrap();
        let (before, began, mut has_begun) = (taken(), Instant::now(), false);
        while taken() == before {
            assert!(began.elapsed() < LONGEST_ROUND, "no backup was taken");
            let (started, times) = (Instant::now(), batch());
            has_begun |= folder.join("mahbousa.partial").exists();
            if has_begun {
                during.extend(times);
                lasted += started.elapsed();
            }
        }
    }
    crowd.assert_nothing_lost(&mut bot);

    report.at_most(
        "median tap during a backup over the usual one",
        percentile(&during, 50) / percentile(&usual, 50),
        2.0,
    );
    for (name, times) in [("usual", usual), ("during a backup", during)] {
        let [median, most, tail, worst] = [50, 90, 99, 100].map(|percent| percentile(&times, percent));
        report.note(format!(
            "{name}, {} taps: median {median:.1} ms, 90th percentile {most:.1}, 99th {tail:.1}, longest {worst:.0}",
            times.len()
        ));
    }
    let file = newest().metadata().unwrap().len() / 1_000_000;
    let (seconds, peak) = (lasted.as_secs_f64() / BACKUPS as f64, usage::peak_megabytes(bot.pid()));
    report.note(format!("a backup of {file} MB took {seconds:.1} s; at most {peak:.0} MB resident"));
}
