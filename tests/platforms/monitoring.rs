//! What an operator sees of a running bot: health, metrics and logs.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::endpoints::over_http;
use crate::servers::discord::INTERACTION_TOKEN;
use crate::servers::page::PUBLIC_URL;
use crate::servers::{Discord, Platform, Setup, Table, Telegram, eventually, http};

#[test]
fn a_bot_that_cannot_reach_its_platform_is_healthy_but_not_ready() {
    let telegram = Telegram::start();
    telegram.stage().set_down(true);
    let mut bot = Setup::new(&[telegram]).spawn(&["serve"]);
    assert_eq!(bot.get("/healthz"), (200, "ok\n".into()));
    assert_eq!(bot.get("/readyz"), (503, "telegram is not connected\n".into()));
    telegram.stage().set_down(false);
    bot.wait_for_readiness(200, "ready");
}

#[test]
fn idle_connections_give_way_to_health_checks_and_webhooks() {
    rlimit::increase_nofile_limit(8_192).unwrap();
    let telegram = Telegram::start();
    let mut bot = over_http(telegram, Discord::start()).start();
    let address = bot.address();
    let silent_or_stalled =
        ["", "GET /healthz HTTP/1.1\r\nho", "POST /telegram HTTP/1.1\r\ncontent-length: 9\r\n\r\n{"];
    let kept_alive = "GET /healthz HTTP/1.1\r\nhost: bot\r\n\r\n";
    let open = |bytes: &str| {
        let mut socket = TcpStream::connect(address).unwrap();
        socket.write_all(bytes.as_bytes()).unwrap();
        socket
    };
    let mut idle: Vec<_> = silent_or_stalled.into_iter().chain([kept_alive]).cycle().take(1_601).map(open).collect();
    assert_eq!(bot.get("/healthz").0, 200);

    // The longest idle made room, so the answer did not wait for them all to time out.
    let newest = idle.last_mut().unwrap();
    newest.set_nonblocking(true).unwrap();
    assert_eq!(newest.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    idle[0].set_nonblocking(true).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);

    telegram.balancer.lead_to(&[address]);
    Table::begun(telegram).play(1);
}

#[test]
fn the_metrics_count_inputs_boards_and_games() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).start();
    let mut table = Table::begun(telegram);
    table.play(3);
    // The challenge, its acceptance and three taps.
    assert_eq!(bot.metric(r#"mahbousa_inputs_total{platform="telegram",result="ok"}"#), Some(5.0));
    assert_eq!(bot.metric("mahbousa_input_seconds_count"), Some(5.0));
    assert_eq!(bot.metric("mahbousa_games"), Some(1.0));
    eventually("an empty backlog", || bot.metric("mahbousa_delivery_backlog").filter(|&backlog| backlog == 0.0));
    assert!(bot.metric("mahbousa_board_seconds_count") >= Some(5.0));

    let question = table.ask("/resign", |post| post.button("Confirm").is_some());
    table.tap(&question, &table.host, question.button("Confirm").unwrap());
    assert_eq!(bot.metric("mahbousa_games_finished_total"), Some(1.0));
    assert_eq!(bot.metric("mahbousa_games"), Some(0.0));
    assert!(http::get(bot.metrics_address(), "/metrics").unwrap().1.ends_with("# EOF\n"));
}

#[test]
fn the_metrics_are_never_on_a_public_listener() {
    let private = || Setup::new(&[Telegram::start()]).with("MAHBOUSA_METRICS_LISTEN", "");
    assert!(private().start().get("/metrics").1.contains("mahbousa_games 0"));

    let both = || over_http(Telegram::start(), Discord::start()).with("MAHBOUSA_METRICS_LISTEN", "");
    let page = private().with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL);
    for public in [&page, &both().with("TELEGRAM_WEBHOOK_URL", ""), &both().with("DISCORD_PUBLIC_KEY", "")] {
        let mut bot = public.spawn(&["serve"]);
        assert_eq!([bot.get("/healthz"), bot.get("/metrics")], [(200, "ok\n".into()), (404, String::new())]);
        bot.wait_for_log("set MAHBOUSA_METRICS_LISTEN");
    }

    let mut bot = page.with("MAHBOUSA_METRICS_LISTEN", "127.0.0.1:0").start();
    assert_eq!((bot.get("/metrics").0, bot.metric("mahbousa_games")), (404, Some(0.0)));
    let statuses = ["/readyz", "/play/"].map(|path| http::get(bot.metrics_address(), path).unwrap().0);
    assert_eq!(statuses, [200, 404]);
}

/// Dropping the bot looks for its own tokens.
#[test]
fn json_logs_hold_no_token_dice_secret_name_or_message_even_at_debug() {
    let platforms: [&dyn Platform; 2] = [Telegram::start(), Discord::start()];
    let setup = Setup::new(&platforms).with("MAHBOUSA_LOG", "debug").with("MAHBOUSA_LOG_FORMAT", "json");
    // Failures are what tempts a program to log a request whole.
    platforms.iter().for_each(|platform| platform.stage().set_down(true));
    let mut bot = setup.with("RUST_LOG", "trace").spawn(&["serve"]);
    bot.wait_for_log("cannot reach Telegram");
    bot.wait_for_log("cannot reach Discord");
    platforms.iter().for_each(|platform| platform.stage().set_down(false));
    bot.wait_for_readiness(200, "ready");

    let mut private = Vec::from([INTERACTION_TOKEN, "Omar", "pomegranate", "to roll"].map(str::to_owned));
    for platform in platforms {
        let mut table = Table::begun(platform);
        platform.stage().change(|chats| chats.throttle(table.chat, std::time::Duration::from_millis(100)));
        table.play(2);
        table.ask("/move pomegranate", |post| !post.is_board() && !post.text.is_empty());
        table.ask("/cancel", |post| post.text.contains("Secret"));
        let record = table.record();
        private.push(record.split_once("[Secret \"").unwrap().1[..64].into());
    }
    let log = bot.log();
    for line in log.lines() {
        let entry: Value = serde_json::from_str(line).expect(line);
        assert!(["timestamp", "level", "message"].iter().all(|field| entry[field].is_string()), "{line}");
        assert!(!private.iter().any(|words| line.contains(words)), "{line}");
    }
    assert!(log.contains("a call failed"), "{log}");
}
