//! Platforms and databases that fail, and what the bot makes of each failure.

use serde_json::{Value, json};

use crate::endpoints::over_http;
use crate::servers::discord::HangUp;
use crate::servers::postgres::Postgres;
use crate::servers::socks::{self, Socks};
use crate::servers::{Discord, Platform, Post, Setup, Table, Telegram, eventually};

fn refusal(status: u16, description: &str) -> Value {
    json!({"ok": false, "error_code": status, "description": description})
}

fn is_help(post: &Post) -> bool {
    post.text.contains("/newgame")
}

#[test]
fn polling_goes_on_after_a_bad_gateway_or_a_proxys_page() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).start();
    let (table, faults) = (Table::new(telegram), &telegram.stage().faults);
    faults.add("getUpdates", 1, 502, refusal(502, "Bad Gateway"));
    faults.add("getUpdates", 1, 401, "<html>Sign in to use this network</html>");
    table.ask("/help", is_help);
    eventually("both failures", || faults.are_spent().then_some(()));
    table.ask("/help", is_help);
    bot.wait_for_readiness(200, "ready");
}

#[test]
fn half_a_token_is_named_and_not_retried() {
    let telegram = Telegram::start();
    telegram.stage().faults.add("getMe", 1, 401, refusal(401, "Unauthorized: invalid token specified"));
    let (status, log) = Setup::new(&[telegram]).run(&["serve"]);
    assert!(status == Some(1) && log.contains("rejected TELEGRAM_TOKEN"), "{log}");
}

#[test]
fn a_block_at_discords_edge_loses_no_board_and_no_command() {
    let discord = Discord::start();
    let (faults, block) = (&discord.stage().faults, json!({"code": 40333, "message": "internal network error"}));
    faults.add("put /api/v10/applications", 1, 403, &block);
    let _bot = Setup::new(&[discord]).start();
    faults.add("/typing", 1, 403, &block);
    let mut table = Table::begun(discord);
    faults.add("/channels/", 1, 403, &block);
    table.play(1);
    assert!(faults.are_spent());
}

#[test]
fn a_slow_chat_holds_up_no_other_and_is_confirmed_only_when_it_is_done() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let (slow, other) = (Table::new(telegram), Table::new(telegram));
    let stalled = telegram.stall_lookups();
    telegram.say(slow.chat, &slow.host, "/end", None);
    telegram.say(slow.chat, &slow.host, "/help", None);
    other.ask("/help", is_help);
    other.ask("/help", is_help);
    assert!(slow.posts().is_empty());
    assert_eq!(telegram.account().unconfirmed.len(), 4);

    drop(stalled);
    slow.wait_for("the help", is_help);
    assert!(slow.posts()[0].text.contains("admins"), "{:#?}", slow.posts());
    eventually("all to be confirmed", || telegram.account().unconfirmed.is_empty().then_some(()));
}

#[test]
fn a_webhook_is_ready_only_while_updates_can_arrive_and_calls_are_answered() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let mut bot = over_http(telegram, discord).start();
    let table = Table::new(telegram);
    telegram.account().webhook_error = Some("SSL error: certificate has expired");
    telegram.say(table.chat, &table.host, "/help", None);
    discord.stage().faults.add("/", usize::MAX, 502, "Bad Gateway");
    bot.wait_for_readiness(503, "telegram");
    bot.wait_for_log("certificate has expired");
    bot.wait_for_readiness(503, "discord");

    // Telegram sends what has waited.
    telegram.account().webhook_error = None;
    telegram.account().unconfirmed.clear();
    discord.stage().faults.clear();
    bot.wait_for_readiness(200, "ready");
}

#[test]
fn a_gateway_that_goes_silent_is_found_out_and_resumed() {
    let discord = Discord::start();
    discord.gateway().heartbeat_millis = Some(1000);
    let _bot = Setup::new(&[discord]).start();
    let mut table = Table::begun(discord);
    discord.gateway().hang_up(HangUp::Silence);
    eventually("a resume", || (discord.gateway().resumed > 0).then_some(()));
    table.play(1);
}

#[test]
fn every_connection_goes_through_a_socks_proxy() {
    let platforms: [&dyn Platform; 2] = [Telegram::start(), {
        let discord = Discord::start();
        discord.gateway().host = Some(socks::HOST);
        discord
    }];
    for (platform, websockets) in platforms.into_iter().zip([0, 1]) {
        let (proxy, (name, url)) = (Socks::start(), platform.api_url());
        let setup = Setup::new(&[platform]).with(name, &url.replace("127.0.0.1", socks::HOST));
        let _bot = setup.with("ALL_PROXY", &proxy.url()).start();
        Table::begun(platform).play(1);
        assert!(matches!(proxy.carried(), (1.., sockets) if sockets == websockets), "{:?}", proxy.carried());
    }
}

#[test]
fn a_webhook_is_not_ready_while_telegram_is_out_of_reach() {
    let telegram = Telegram::start();
    let mut bot = over_http(telegram, Discord::start()).start();
    telegram.stage().faults.add("", usize::MAX, 502, "Bad Gateway");
    bot.wait_for_readiness(503, "telegram");
    telegram.stage().faults.clear();
    bot.wait_for_readiness(200, "ready");
}

/// Two commands arrive while the database is away for longer than an input waits for it.
fn nothing_is_confirmed_before_its_commit(telegram: &'static Telegram, setup: Setup, by_webhook: bool) {
    let Some(database) = Postgres::start() else { return };
    let mut bot = setup.with("DATABASE_URL", &database.url()).start();
    telegram.balancer.lead_to(&[bot.address()]);
    let table = Table::new(telegram);
    database.stop();
    std::thread::scope(|scope| {
        // By webhook, each of these returns only once it has had a 200.
        let sending = scope.spawn(|| {
            telegram.say(table.chat, &table.host, "/newgame", None);
            telegram.say(table.chat, &table.friend, "/accept", None);
        });
        bot.wait_for_log("an input could not be handled");
        assert!(if by_webhook { !sending.is_finished() } else { telegram.account().unconfirmed.len() == 2 });
        database.restart();
    });
    table.board();
}

#[test]
fn commands_polled_while_the_database_is_away_are_obeyed_in_order_afterwards() {
    let telegram = Telegram::start();
    nothing_is_confirmed_before_its_commit(telegram, Setup::new(&[telegram]), false);
}

#[test]
fn commands_posted_while_the_database_is_away_are_obeyed_in_order_afterwards() {
    let telegram = Telegram::start();
    nothing_is_confirmed_before_its_commit(telegram, over_http(telegram, Discord::start()), true);
}
