//! PostgreSQL under load, beside the bot and 20 ms away, with pacing off and on.

use crate::crowd::Crowd;
use crate::report::{Report, percentile};
use crate::servers::postgres::Postgres;
use crate::servers::relay::Relay;
use crate::servers::{Setup, Telegram};

const GAMES: usize = 100;
/// Under the 25 sends a second that pacing allows, so that it writes what it must and delays nothing.
const STEADY_RATE: f64 = 20.0;
const STEADY_TAPS: usize = 300;
const FLAT_OUT_TAPS: usize = 1000;

pub fn measure(report: &mut Report) {
    for pacing in ["off", "on"] {
        let Some(postgres) = Postgres::start() else { return };
        let (telegram, relay) = (Telegram::start(), Relay::start(&postgres.url()));
        let setup = Setup::new(&[telegram]).with("DATABASE_URL", relay.url()).with("MAHBOUSA_PACING", pacing);
        let mut bot = setup.start();
        let mut crowd = Crowd::seat(telegram, GAMES);
        // Past each game's first hand-over, whose ping is a new message, and with every connection's statements prepared.
        crowd.play(4 * GAMES, (pacing == "on").then_some(STEADY_RATE));
        for delay in [0, 20] {
            relay.set_delay(delay);
            let what = format!("pacing {pacing}, {delay} ms away");
            crowd.play(GAMES, Some(STEADY_RATE));
            steady(report, &mut crowd, &relay, &what);
            if pacing == "off" {
                report.note(format!("the highest rate: {:.0} taps a second", crowd.play(FLAT_OUT_TAPS, None)));
            }
        }
        crowd.assert_nothing_lost(&mut bot);
    }
}

fn steady(report: &mut Report, crowd: &mut Crowd, relay: &Relay, what: &str) {
    crowd.tap_times.clear();
    let before = relay.round_trips();
    crowd.play(STEADY_TAPS, Some(STEADY_RATE));
    report.at_most(
        &format!("{what}, round trips a tap"),
        (relay.round_trips() - before) as f64 / STEADY_TAPS as f64,
        15.0,
    );
    let [median, tail] = [50, 99].map(|percent| percentile(&crowd.tap_times, percent));
    report.note(format!("from tap to board: median {median:.0} ms, 99th percentile {tail:.0} ms"));
}
