//! 100,000 stored games against 1,000, with 20 more being played.

use std::time::{Duration, Instant};

use crate::crowd::{Crowd, play_by_turns};
use crate::report::{Report, percentile};
use crate::servers::{Setup, Telegram, database, eventually};
use crate::usage;

const STORED: [i64; 2] = [1000, 100_000];
/// The games that are really played, about halfway, and then cloned.
const ORIGINALS: usize = 10;
const TAPS_AN_ORIGINAL: usize = 120;
const STARTS: usize = 9;
const SECONDS: usize = 15;

pub fn measure(report: &mut Report) {
    let platforms = [Telegram::start(), Telegram::start()];
    let setups = [0, 1].map(|index| filled(platforms[index], STORED[index]));

    let mut starts = [Vec::new(), Vec::new()];
    for index in [0, 1].repeat(STARTS) {
        let began = Instant::now();
        let _bot = setups[index].start();
        starts[index].push(began.elapsed());
    }
    let mut bots = setups.each_ref().map(Setup::start);
    let mut crowds = platforms.map(|platform| Crowd::seat(platform, 20));
    let rate = play_by_turns(crowds.each_mut(), SECONDS);

    let starts = starts.each_ref().map(|times| percentile(times, 50));
    let taps = crowds.each_ref().map(|crowd| percentile(&crowd.tap_times, 50));
    report.at_least("taps a second", rate, 95.0);
    report.at_most("median start-up with 100,000 games over that with 1,000", starts[1] / starts[0], 2.0);
    report.at_most("median tap with 100,000 games over that with 1,000", taps[1] / taps[0], 2.0);
    report.at_most("peak resident megabytes with 100,000 games", usage::peak_megabytes(bots[1].pid()), 100.0);
    for (index, bot) in bots.iter_mut().enumerate() {
        crowds[index].assert_nothing_lost(bot);
        let file = setups[index].path("mahbousa.db").metadata().unwrap().len() / 1_000_000;
        let (tail, peak) = (percentile(&crowds[index].tap_times, 99), usage::peak_megabytes(bot.pid()));
        report.note(format!(
            "{} games in {file} MB: start-up {:.0} ms; tap {:.1} ms, 99th percentile {tail:.1} ms; {peak:.0} MB resident",
            STORED[index], starts[index], taps[index]
        ));
    }
}

/// A folder whose database has this many idle games, each with a group, two players and messages of its own.
pub fn filled(telegram: &'static Telegram, games: i64) -> Setup {
    let setup = Setup::new(&[telegram]);
    let (bot, url) = (setup.start(), setup.database_url());
    Crowd::seat(telegram, ORIGINALS).play(ORIGINALS * TAPS_AN_ORIGINAL, None);
    eventually("the last deliveries", || database::is_delivered(&url).then_some(()));
    drop(bot);

    // They have had their nudge, and wait for the first reminder.
    let reminder = Duration::from_hours(6).as_millis();
    database::execute(&url, &format!("UPDATE sessions SET deadline = touched + {reminder} WHERE deadline IS NOT NULL"));
    let sessions = || database::number(&url, "SELECT COUNT(*) FROM sessions");
    let copies = (games - 1) / sessions();
    for table in ["chats", "players", "sessions", "views"] {
        let columns = database::texts(&url, &format!("SELECT name FROM pragma_table_info('{table}')"));
        let values: Vec<_> = columns.iter().map(|column| cloned(column)).collect();
        let sql = format!(
            "PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; \
             WITH RECURSIVE copies (copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < {copies}) \
             INSERT INTO {table} SELECT {} FROM copies, {table}",
            values.join(", ")
        );
        database::execute(&url, &sql);
    }
    assert!(sessions() >= games);
    let whole = "SELECT COUNT(*) FROM sessions JOIN chats ON chats.id = white_chat JOIN players ON players.id = white \
                 WHERE json_extract(state, '$.id') = sessions.id";
    assert_eq!(database::number(&url, whole), sessions());
    setup
}

/// The SQL for a column's value in the clone numbered `copy`.
fn cloned(column: &str) -> String {
    match column {
        // As scattered as the bot's own random ids.
        "id" | "session" | "chat" | "white" | "black" | "white_chat" | "black_chat" => {
            format!("(({column} % 2147483647) * copy % 2147483647 * 1000000000 + copy)")
        }
        "external" => "external + sign(external) * copy * 100000000".into(),
        "handle" => "handle || '_' || copy".into(),
        // An open challenge may have no second player yet.
        "state" => ["id", "white", "black", "white_chat"].iter().fold(column.into(), |state, id| {
            format!("replace({state}, coalesce({id}, ''), coalesce({}, ''))", cloned(id))
        }),
        _ => column.into(),
    }
}
