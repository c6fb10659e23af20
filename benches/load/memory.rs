//! Whether memory stays level while an hour's worth of games is played ten times over.

use crate::crowd::Crowd;
use crate::report::Report;
use crate::servers::Setup;
use crate::{PLATFORMS, usage};

const HOURS: usize = 10;
/// On each platform.
const GROUPS: usize = 3;
/// An hour of play without a pause, at the 16 boards a minute that Telegram's limit leaves a group.
const TAPS_A_GROUP: usize = 16 * 60;

pub fn measure(report: &mut Report) {
    let platforms = PLATFORMS.map(|start| start());
    let mut bot = Setup::new(&platforms).start();
    let mut crowds = platforms.map(|platform| Crowd::seat(platform, GROUPS));
    let resident = [(); HOURS].map(|()| {
        std::thread::scope(|scope| {
            for crowd in &mut crowds {
                scope.spawn(|| crowd.play(GROUPS * TAPS_A_GROUP, None));
            }
        });
        usage::resident_megabytes(bot.pid())
    });
    crowds.iter().for_each(|crowd| crowd.assert_nothing_lost(&mut bot));

    // The first hours fill SQLite's page caches, and the allocator gives memory back unevenly.
    let most = |hours: &[f64]| hours.iter().copied().fold(0.0, f64::max);
    let growth = most(&resident[HOURS - 3..]) / most(&resident[..3]);
    report.at_most("resident memory in the last three hours over that in the first three", growth, 1.1);
    let games: usize = crowds.iter().map(|crowd| crowd.games_finished).sum();
    report.note(format!("{} taps, {games} whole games", HOURS * PLATFORMS.len() * GROUPS * TAPS_A_GROUP));
    report.note(format!("megabytes after each hour: {resident:.1?}"));
}
