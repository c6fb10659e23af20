//! Who is let in at the webhook and the interactions endpoint, and with how much.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::json;

use crate::servers::discord::{SIGNING_KEY, public_key, signed};
use crate::servers::telegram::{SECRET_HEADER, in_order};
use crate::servers::{Discord, PATIENCE, Setup, Table, Telegram, http};

const SECRET: &str = "known-only-to-telegram";

/// Settings under which both platforms post their inputs to the bot.
pub fn over_http(telegram: &'static Telegram, discord: &'static Discord) -> Setup {
    discord.application().has_endpoint = true;
    Setup::new(&[telegram, discord])
        .with("TELEGRAM_WEBHOOK_URL", "https://bot.invalid/telegram")
        .with("TELEGRAM_WEBHOOK_SECRET", SECRET)
        .with("DISCORD_PUBLIC_KEY", &public_key(SIGNING_KEY))
}

#[test]
fn an_update_is_obeyed_only_with_the_webhooks_secret_and_only_once() {
    let telegram = Telegram::start();
    let mut bot = over_http(telegram, Discord::start()).start();
    let (address, table) = (bot.address(), Table::new(telegram));
    assert_eq!(telegram.account().webhook, Some(("https://bot.invalid/telegram".into(), SECRET.into())));
    let post = |id: u32, command: &str, secret: Option<&str>| {
        let update = json!({"update_id": id, "message": telegram.message(table.chat, &table.host, command, None)});
        let headers = Vec::from_iter(secret.map(|secret| (SECRET_HEADER, secret.to_owned())));
        http::post(address, "/telegram", &headers, &in_order(&update)).unwrap().0
    };
    for wrong in [None, Some(""), Some(&SECRET[1..]), Some(&format!("{SECRET}-")), Some(&SECRET.to_uppercase())] {
        assert_eq!(post(1, "/newgame", wrong), 401, "{wrong:?}");
    }
    assert_eq!(bot.metric("mahbousa_games"), Some(0.0));
    assert_eq!([post(2, "/newgame", Some(SECRET)), post(2, "/newgame", Some(SECRET))], [200, 200]);
    assert_eq!(bot.metric("mahbousa_games"), Some(1.0));
}

#[test]
fn an_interaction_needs_discords_fresh_signature_over_its_own_body() {
    const PING: &str = r#"{"type":1}"#;
    let discord = Discord::start();
    let mut bot = over_http(Telegram::start(), discord).start();
    let (address, now) = (bot.address(), jiff::Timestamp::now().as_second());
    let post = |headers: &[(&str, String)]| http::post(address, "/discord", headers, PING).unwrap();
    assert_eq!(post(&signed(SIGNING_KEY, now, PING)), (200, r#"{"type":1}"#.into()));

    let [signature, timestamp] = signed(SIGNING_KEY, now, PING);
    let [old_signature, _] = signed(SIGNING_KEY, now - 3600, PING);
    let refused = [
        ("unsigned", vec![]),
        ("undated", vec![signature.clone()]),
        ("not in hex", vec![(signature.0, "?".repeat(128)), timestamp.clone()]),
        ("by another key", signed([8; 32], now, PING).into()),
        ("over another body", signed(SIGNING_KEY, now, "{}").into()),
        ("an hour old", signed(SIGNING_KEY, now - 3600, PING).into()),
        ("an hour ahead", signed(SIGNING_KEY, now + 3600, PING).into()),
        ("redated", vec![old_signature, timestamp]),
    ];
    for (what, headers) in refused {
        assert_eq!(post(&headers).0, 401, "{what}");
    }
    assert!(discord.gateway().identified.is_empty());
}

fn send(address: SocketAddr, bytes: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(bytes.as_bytes()).unwrap();
    stream
}

/// The status of the reply, or nothing if the bot hangs up without one.
fn status(stream: TcpStream) -> String {
    let mut start = String::new();
    stream.take("HTTP/1.1 200".len() as u64).read_to_string(&mut start).expect("the bot kept the connection waiting");
    start.replace("HTTP/1.1 ", "")
}

#[test]
fn a_body_over_the_limit_is_refused_whether_or_not_it_is_announced() {
    const OVER: usize = (256 << 10) + 1;
    let mut bot = over_http(Telegram::start(), Discord::start()).start();
    for path in ["/telegram", "/discord"] {
        let head = format!("POST {path} HTTP/1.1\r\nhost: bot\r\n");
        assert_eq!(status(send(bot.address(), &format!("{head}content-length: {OVER}\r\n\r\n"))), "413");
        let chunked = format!("{head}transfer-encoding: chunked\r\n\r\n{OVER:x}\r\n{}", " ".repeat(OVER));
        assert_eq!(status(send(bot.address(), &chunked)), "413");
        assert_eq!(http::post(bot.address(), path, &[], &" ".repeat(OVER - 1)).unwrap().0, 401);
    }
}

#[test]
fn a_request_that_stalls_is_cut_off_and_holds_up_no_game() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let mut bot = over_http(telegram, discord).start();
    let address = bot.address();
    let silent = send(address, "");
    let in_headers = send(address, "POST /telegram HTTP/1.1\r\nhost:");
    let in_body = send(address, "POST /discord HTTP/1.1\r\nhost: bot\r\ncontent-length: 9\r\n\r\n{");

    telegram.balancer.lead_to(&[address]);
    discord.balancer.lead_to(&[address]);
    Table::begun(telegram).play(3);
    Table::begun(discord).play(3);
    assert_eq!([silent, in_headers, in_body].map(status), ["", "", "408"]);
}
