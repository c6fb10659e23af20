//! The memory that open touch boards take: both players' pages of many games, each with a turn in hand.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::report::Report;
use crate::servers::page::{PUBLIC_URL, Page, personal_link};
use crate::servers::{Discord, Setup, Table};
use crate::usage;

const PAGES: usize = 2_000;
/// As a real page does.
const PING_EVERY: Duration = Duration::from_secs(5);

pub fn measure(report: &mut Report) {
    rlimit::increase_nofile_limit(2 * PAGES as u64).unwrap();
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let tables = (0..PAGES / 2).map(|_| Table::begun(discord));
    let links: Vec<_> =
        tables.flat_map(|table| [&table.host, &table.friend].map(|one| personal_link(&table, one))).collect();

    let (address, before) = (bot.address(), usage::resident_megabytes(bot.pid()));
    let (mut pages, mut pinged) = (Vec::new(), Instant::now());
    for link in &links {
        let mut page = Page::open(address, link);
        if let Some(roll) = page.choose() {
            assert!(page.ask(roll, "done")["refusal"].is_null());
        }
        pages.push(page);
        if pinged.elapsed() > PING_EVERY {
            pinged = Instant::now();
            ping(&mut pages);
        }
    }
    ping(&mut pages);
    let more = usage::resident_megabytes(bot.pid()) - before;
    report.at_most(&format!("megabytes more with {PAGES} pages open"), more, 100.0);
    report.note(format!("{before:.0} MB before; {:.1} KB a page", more * 1000.0 / PAGES as f64));
}

/// It fails if any has been closed.
fn ping(pages: &mut [Page]) {
    pages.iter_mut().for_each(|page| page.send(json!({"type": "ping"})));
    pages.iter_mut().for_each(|page| drop(page.expect("pong")));
}
