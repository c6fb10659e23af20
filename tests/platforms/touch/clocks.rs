//! A page's clock is the server's, and starts only for a page that is alive.

use std::time::Duration;

use serde_json::{Value, json};

use crate::servers::discord::HangUp;
use crate::servers::page::{PUBLIC_URL, Page, personal_link};
use crate::servers::{Bot, Discord, Platform, Setup, Table, eventually};

/// The pages of the player who starts and of the other, on a game with ten minutes a turn.
fn game_with_a_clock(discord: &'static Discord) -> (Bot, Table, [Page; 2]) {
    let mut bot = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let table = Table::new(discord);
    let challenge = table.ask("/newgame 10m", |post| post.button("Accept").is_some());
    table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
    let mut people = [&table.host, &table.friend];
    people.sort_by_key(|&person| person != table.on_turn(&table.board()));
    let pages = people.map(|person| Page::open(bot.address(), &personal_link(&table, person)));
    (bot, table, pages)
}

/// Pings, as a page does, until it has been sent a clock that stands for this reason, or runs.
fn time_left_when_it_stands(page: &mut Page, why: &Value) -> u64 {
    eventually(&format!("a clock that stands: {why}"), || {
        page.ask(json!({"type": "ping"}), "pong");
        let clock = &page.state["match"]["clock"];
        let left = clock["left"].as_array().unwrap().iter().filter_map(Value::as_u64).min();
        left.filter(|_| clock["stands"] == *why)
    })
}

#[test]
fn a_page_is_told_that_its_clock_stands_in_a_silent_outage_and_loses_nothing_by_it() {
    let discord = Discord::start();
    let (_bot, _table, [mut mover, _]) = game_with_a_clock(discord);
    time_left_when_it_stands(&mut mover, &Value::Null);
    discord.stage().set_down(true);
    discord.gateway().hang_up(HangUp::Silence);
    let stood_at = time_left_when_it_stands(&mut mover, &json!("outage"));
    std::thread::sleep(Duration::from_secs(3));
    discord.stage().set_down(false);
    let goes_on_from = time_left_when_it_stands(&mut mover, &Value::Null);
    assert!(goes_on_from + 3_000 > stood_at, "{goes_on_from} after {stood_at}");
}

#[test]
fn a_page_that_has_died_without_closing_gets_its_player_pinged() {
    let (_bot, table, [mut mover, _never_heard_again]) = game_with_a_clock(Discord::start());
    let starter = table.on_turn(&table.board()).id;
    while let Some(request) = mover.choose() {
        mover.ask(request, "done");
    }
    table.wait_for("a ping", |post| post.is_board() && post.pinged && !post.mentions.contains(&starter));
    time_left_when_it_stands(&mut mover, &Value::Null);
}
