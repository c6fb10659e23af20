//! A tap on the touch board against one in the chat, in one process and by turns, and the page's first load.

use std::time::{Duration, Instant};

use crate::crowd::Crowd;
use crate::report::{Report, percentile};
use crate::servers::page::{PUBLIC_URL, Page, first_load, personal_link};
use crate::servers::{Bot, Discord, Platform, Setup, Table};
use crate::usage;

const GAMES: usize = 6;
const ROUNDS: usize = 4;
const TAPS_A_ROUND: usize = 400;
const TAPS_A_SECOND: f64 = 100.0;

pub fn measure(report: &mut Report) {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let (mut crowd, pid) = (Crowd::seat(discord, GAMES), bot.pid());
    crowd.play(60, None);
    crowd.tap_times.clear();
    let (mut chat_seconds, mut page_seconds, mut page_times) = (0.0, 0.0, Vec::new());
    for _ in 0..ROUNDS {
        let before = usage::cpu_seconds(pid);
        crowd.play(TAPS_A_ROUND, Some(TAPS_A_SECOND));
        chat_seconds += usage::cpu_seconds(pid) - before;
        // Two games are enough for a round, and so are played to about their ends.
        let mut games: Vec<_> = (0..2).map(|_| begin(discord, &mut bot)).collect();
        let before = usage::cpu_seconds(pid);
        page_times.extend(play(&mut games, || begin(discord, &mut bot)));
        page_seconds += usage::cpu_seconds(pid) - before;
    }

    let [chat, page] = [chat_seconds, page_seconds].map(|seconds| seconds * 1000.0 / (ROUNDS * TAPS_A_ROUND) as f64);
    report.at_most("a page's tap over a chat's, in processor time", page / chat, 1.0);
    report.note(format!("{page:.2} ms against {chat:.2} ms"));
    let [chat, page] = [&crowd.tap_times, &page_times].map(|times| [50, 99].map(|percent| percentile(times, percent)));
    report.at_most("median time to the other page over that to the chat's board", page[0] / chat[0], 1.0);
    report.note(format!("median and 99th percentile: {page:.1?} ms against {chat:.1?} ms"));
    report.at_most("the first load in KB, with its font and headers", first_load(bot.address()) as f64 / 1000.0, 150.0);
}

/// The two pages of a new game.
fn begin(platform: &'static dyn Platform, bot: &mut Bot) -> [Page; 2] {
    let table = Table::begun(platform);
    [&table.host, &table.friend].map(|person| Page::open(bot.address(), &personal_link(&table, person)))
}

/// Returns the time from each tap until the other page had it. A game that ends is replaced, at the pages' expense.
fn play(games: &mut [[Page; 2]], mut begin: impl FnMut() -> [Page; 2]) -> Vec<Duration> {
    let began = Instant::now();
    let tap = |count: usize| {
        std::thread::sleep(Duration::from_secs_f64(count as f64 / TAPS_A_SECOND).saturating_sub(began.elapsed()));
        let game = &mut games[count % games.len()];
        if game[0].may("rematch") {
            *game = begin();
        }
        if game[0].choose().is_none() {
            game.swap(0, 1);
        }
        let [mover, other] = game;
        let (request, key, since) = (mover.choose().unwrap(), other.state["match"].clone(), Instant::now());
        mover.send(request);
        while ["key", "inHand"].iter().all(|&part| other.state["match"][part] == key[part]) {
            other.expect("state");
        }
        let time = since.elapsed();
        assert!(mover.expect("done")["refusal"].is_null());
        assert_eq!(mover.key(), other.key());
        time
    };
    (0..TAPS_A_ROUND).map(tap).collect()
}
