//! 2,000 games at once against 20, at the same 100 taps a second.

use crate::crowd::{Crowd, play_by_turns};
use crate::report::{Report, percentile};
use crate::servers::Setup;
use crate::{PLATFORMS, usage};

const GAMES: [usize; 2] = [20, 2000];
const SECONDS: usize = 30;

pub fn measure(report: &mut Report) {
    for start in PLATFORMS {
        let platforms = [start(), start()];
        let name = platforms[0].name();
        let mut bots = platforms.map(|platform| Setup::new(&[platform]).start());
        let mut crowds = [0, 1].map(|index| Crowd::seat(platforms[index], GAMES[index]));
        let rate = play_by_turns(crowds.each_mut(), SECONDS);

        let [few, many] = crowds.each_ref().map(|crowd| percentile(&crowd.tap_times, 99));
        report.at_least(&format!("{name}, taps a second"), rate, 95.0);
        report.at_most(&format!("{name}, 99th percentile with 2,000 games over that with 20"), many / few, 3.0);
        for ((crowd, bot), games) in crowds.iter().zip(&mut bots).zip(GAMES) {
            crowd.assert_nothing_lost(bot);
            let [median, tail] = [50, 99].map(|percent| percentile(&crowd.tap_times, percent));
            let (taps, peak) = (crowd.tap_times.len(), usage::peak_megabytes(bot.pid()));
            report.note(format!(
                "{games} games: {taps} taps, none lost; median {median:.1} ms, 99th percentile {tail:.1} ms; {peak:.0} MB"
            ));
        }
    }
}
