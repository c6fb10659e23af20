//! `mahbousa doctor`. What it says of unsound databases is checked with their refusals.

use crate::endpoints::over_http;
use crate::servers::discord::{APPLICATION, public_key};
use crate::servers::telegram::HANDLE;
use crate::servers::{Discord, Platform, Setup, Table, Telegram};

/// Checks that exactly one finding is not `ok`, with this verdict and these words, and the exit status that follows.
#[track_caller]
fn assert_finds(setup: &Setup, verdict: &str, words: &str) {
    let (status, output) = setup.with("MAHBOUSA_PACING", "on").run(&["doctor"]);
    let found: Vec<_> = output.lines().filter(|line| !line.starts_with("ok") && !line.starts_with("error:")).collect();
    assert!(matches!(found[..], [only] if only.starts_with(verdict) && only.contains(words)), "{output}");
    assert_eq!(status, Some(i32::from(verdict == "PROBLEM")), "{output}");
}

#[test]
fn beside_a_healthy_bot_it_finds_nothing_wrong_and_prints_the_invite_links() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let setup = Setup::new(&[telegram, discord]);
    let _bot = setup.start();
    let mut table = Table::begun(telegram);
    let (status, output) = setup.with("MAHBOUSA_PACING", "on").run(&["doctor"]);
    assert!(status == Some(0) && output.lines().all(|line| line.starts_with("ok")), "{output}");
    for expected in [
        "is sound",
        &format!("https://t.me/{HANDLE}?startgroup"),
        &format!("client_id={APPLICATION}"),
        "integration_type=1",
    ] {
        assert!(output.contains(expected), "{output}");
    }
    table.play(1);
}

#[test]
fn it_changes_nothing() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let setup = over_http(telegram, discord);
    assert_finds(&setup, "warning", "No webhook is set yet");
    assert!(!setup.path("mahbousa.db").exists());
    assert!(telegram.account().webhook.is_none() && discord.application().commands.is_null());
}

on_each_platform!(it_tells_a_rejected_token_from_a_platform_out_of_reach);

fn it_tells_a_rejected_token_from_a_platform_out_of_reach(platform: &'static dyn Platform) {
    let (setup, (token, _)) = (Setup::new(&[platform]), platform.token());
    assert_finds(&setup.with(token, "1234-revoked"), "PROBLEM", &format!("rejected {token}"));
    platform.stage().set_down(true);
    assert_finds(&setup, "PROBLEM", platform.api_url().0);
}

#[test]
fn it_names_what_is_wrong_in_the_settings() {
    assert_finds(&Setup::new(&[]), "PROBLEM", "no token is set");
    let setup = Setup::new(&[Telegram::start()]);
    assert_finds(&setup.with("DATABASE_URL", "sqlite://missing/games.db"), "PROBLEM", "folder that does not exist");
    std::fs::write(setup.path("notes"), "").unwrap();
    assert_finds(&setup.with("MAHBOUSA_BACKUPS", "notes/backups"), "PROBLEM", "Set MAHBOUSA_BACKUPS to another folder");
    assert!(setup.run(&["doctor"]).1.contains("MAHBOUSA_PACING is off"));
}

#[test]
fn it_says_how_to_fix_the_telegram_bot() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    telegram.account().privacy_mode = true;
    assert_finds(&setup, "warning", "/setprivacy");

    *telegram.account() = Default::default();
    telegram.account().inline_is_off = true;
    assert_finds(&setup, "warning", "/setinline");
    *telegram.account() = Default::default();
    telegram.account().barred_from_groups = true;
    assert_finds(&setup, "PROBLEM", "/setjoingroups");

    *telegram.account() = Default::default();
    telegram.account().webhook = Some(("https://bot.invalid/telegram".into(), String::new()));
    assert_finds(&setup, "warning", "will remove it");

    telegram.account().webhook_error = Some("Connection refused");
    let table = Table::new(telegram);
    telegram.say(table.chat, &table.host, "/help", None);
    assert_finds(&over_http(telegram, Discord::start()), "PROBLEM", "Connection refused");
}

#[test]
fn it_says_how_to_fix_the_discord_application() {
    let discord = Discord::start();
    let setup = Setup::new(&[discord]);
    let with_key = |key| setup.with("DISCORD_PUBLIC_KEY", &public_key(key));
    assert_finds(&with_key(crate::servers::discord::SIGNING_KEY), "PROBLEM", "no Interactions Endpoint URL");

    discord.application().has_endpoint = true;
    assert_finds(&setup, "PROBLEM", "sends no commands to the gateway");
    assert_finds(&with_key([8; 32]), "PROBLEM", "DISCORD_PUBLIC_KEY is not this application's key");

    *discord.application() = Default::default();
    discord.application().requires_code_grant = true;
    assert_finds(&setup, "PROBLEM", "Requires OAuth2 Code Grant");

    *discord.application() = Default::default();
    discord.application().installation = serde_json::json!({"0": {}});
    assert_finds(&setup, "warning", "turn on User Install");
    let asking =
        |scopes: &[&str]| serde_json::json!({"oauth2_install_params": {"scopes": scopes, "permissions": "3072"}});
    for (place, scopes, verdict, words) in [
        ("1", &["applications.commands"][..], "PROBLEM", "turn on Guild Install"),
        ("0", &["applications.commands"], "warning", "without the bot"),
        ("0", &["applications.commands", "bot"], "warning", "Attach Files"),
    ] {
        discord.application().installation = serde_json::json!({"1": {}, place: asking(scopes)});
        assert_finds(&setup, verdict, words);
    }
}

#[test]
fn it_warns_of_a_variable_that_nearly_is_a_setting_and_of_a_proxy_that_cannot_be_read() {
    let setup = Setup::new(&[Telegram::start()]);
    assert_finds(&setup.with("DISCORD_BOT_TOKEN", "a.b.c"), "warning", "did you mean DISCORD_TOKEN?");
    assert_finds(&setup.with("HTTPS_PROXY", "'socks5://127.0.0.1:1'"), "warning", "HTTPS_PROXY has quotation marks");
}

#[test]
fn an_address_that_serve_could_not_take_is_a_problem_unless_the_bot_itself_has_it() {
    let setup = Setup::new(&[Telegram::start()]);
    let another_server = Discord::start().api_url().1;
    let mut bot = setup.start();
    for (setting, own) in [("MAHBOUSA_LISTEN", bot.address()), ("MAHBOUSA_METRICS_LISTEN", bot.metrics_address())] {
        let taken = setup.with(setting, another_server.trim_start_matches("http://").trim_end_matches('/'));
        assert_finds(&taken, "PROBLEM", &format!("Set {setting} to another address"));
        let (status, log) = taken.with("DATABASE_URL", "sqlite://other.db").run(&["serve"]);
        assert!(status == Some(1) && log.contains(&format!("Set {setting} to")), "{log}");
        assert_finds(&setup.with(setting, &own.to_string()), "warning", "A running mahbousa has");
    }
}

#[test]
fn a_proxy_in_the_env_file_is_used() {
    let (telegram, blocked) = (Telegram::start(), Telegram::start());
    blocked.stage().set_down(true);
    // Loopback as usually spelt never goes through a proxy. The server that is up stands as the proxy.
    let (setting, server) = telegram.api_url();
    let setup = Setup::new(&[telegram]).with(setting, &blocked.api_url().1.replace("127.0.0.1", "[::ffff:127.0.0.1]"));
    assert_eq!(setup.run(&["doctor"]).0, Some(1));
    std::fs::write(setup.path(".env"), format!("HTTP_PROXY={server}\n")).unwrap();
    let (status, output) = setup.run(&["doctor"]);
    assert!(status == Some(0) && output.contains("Telegram accepts the token"), "{output}");
}

#[test]
fn a_database_that_serve_could_not_write_is_a_problem() {
    let setup = Setup::new(&[Telegram::start()]);
    // Permissions do not bind root, but no one can write to a folder as a file.
    std::fs::create_dir(setup.path("mahbousa.db.lock")).unwrap();
    assert_finds(&setup, "PROBLEM", "cannot be opened for writing");
    assert_eq!(setup.run(&["serve"]).0, Some(1));
}
