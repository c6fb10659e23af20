//! What an owner does and hears, through the platforms' own calls.

use serde_json::json;

use crate::servers::page::{self, PUBLIC_URL, Page};
use crate::servers::{Discord, Person, Platform, Post, Setup, Table, Telegram, eventually};

on_each_platform!(an_owner_has_the_bot_leave_a_group_and_take_no_new_one);

/// The owner's own chat with the bot, where they are the host.
fn owned(platform: &'static dyn Platform, setup: &Setup) -> (Setup, Table) {
    let mut home = Table::new(platform);
    home.chat = platform.private_chat(&home.host);
    (setup.with("MAHBOUSA_OWNERS", &format!("{}:{}", platform.name(), home.host.id)), home)
}

/// Sends the command, and taps each button on the page that the one before leads to.
fn choose(home: &Table, command: &str, labels: &[&str]) -> Post {
    let mut page = home.ask(command, |post| !post.buttons.is_empty());
    for label in labels {
        home.tap(&page, &home.host, page.button(label).unwrap_or_else(|| panic!("no {label} in {page:?}")));
        page = home.wait_for("the next page", |post| post.id == page.id && post.text != page.text);
    }
    page
}

fn an_owner_has_the_bot_leave_a_group_and_take_no_new_one(platform: &'static dyn Platform) {
    let (setup, home) = owned(platform, &Setup::new(&[platform]));
    let _bot = setup.start();
    let (unwanted, unheard_from) = (Table::begun(platform), Table::new(platform));
    let has_left =
        |group: &Table| group.wait("the bot to leave", |chats| chats.left.contains(&group.chat).then_some(()));
    let done = choose(&home, "/status", &["Groups", "1", "Leave"]);
    assert!(done.text.contains(if platform.name() == "discord" { "Tawla club" } else { "The café" }), "{done:?}");
    has_left(&unwanted);
    assert!(unwanted.posts().last().unwrap().text.contains("taken it out"));

    choose(&home, "/status", &["Keep to these"]);
    // Discord's times are in whole seconds.
    std::thread::sleep(std::time::Duration::from_secs(1));
    let newcomer = Table::in_chat(platform, platform.add_bot());
    platform.say(newcomer.chat, &newcomer.host, "/newgame", None);
    has_left(&newcomer);
    assert!(newcomer.posts().iter().all(|post| post.buttons.is_empty()));
    unheard_from.begin();
}

#[test]
fn an_edit_that_changes_nothing_is_not_taken_for_a_refusal_of_its_colours() {
    let telegram = Telegram::start();
    let (setup, home) = owned(telegram, &Setup::new(&[telegram]));
    let bot = setup.start();
    let list = choose(&home, "/status 77", &[]);
    for _twice in 0..2 {
        home.tap(&list, &home.host, &list.buttons[0]);
    }
    // Replies go in order, so both edits have been made by then.
    choose(&home, "/status", &[]);
    assert!(!bot.log().contains("refused"), "{}", bot.log());
}

#[test]
fn a_ban_closes_the_touch_board() {
    let telegram = Telegram::start();
    let (setup, home) = owned(telegram, &Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL));
    let (mut bot, stranger) = (setup.start(), Person::new("Stranger"));
    let proof = page::init_data(telegram, stranger.id);
    let (mut open, welcome) = Page::connect(bot.address(), &proof);
    assert_eq!(welcome["type"], "welcome");
    choose(&home, &format!("/status {}", stranger.id), &["1", "Ban"]);
    open.send(json!({"type": "list"}));
    let refused = json!({"type": "refused", "why": "proof"});
    assert_eq!([open.receive().unwrap(), Page::connect(bot.address(), &proof).1], [refused.clone(), refused]);
}

#[test]
fn an_owner_is_told_of_a_rejected_token_on_the_other_platform() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let (setup, home) = owned(telegram, &Setup::new(&[telegram, discord]).with("DISCORD_TOKEN", "long.since.revoked"));
    let _bot = setup.spawn(&["serve"]);
    assert!(!home.wait_for("the alert", |post| post.text.contains("Discord rejected DISCORD_TOKEN")).silent);
}

#[test]
fn status_is_in_a_menu_only_for_owners_and_until_there_is_one_the_log_says_how_to_find_an_id() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let status =
        || discord.application().commands.as_array().unwrap().iter().find(|it| it["name"] == "status").cloned();
    let (setup, home) = owned(telegram, &Setup::new(&[telegram, discord]));
    let bot = setup.with("MAHBOUSA_OWNERS", "").start();
    assert!(bot.log().contains("/start id") && status().is_none());
    let id = format!("telegram:{}", home.host.id);
    home.ask("/start id", |post| post.text.ends_with(&id));
    drop(bot);

    let bot = setup.with("MAHBOUSA_OWNERS", &format!(" Discord: 77 ، {id},")).start();
    assert!(!bot.log().contains("/start id") && status().unwrap()["contexts"] == json!([1]));
    let has_status = |scope: &str| {
        Some(telegram.account().menus.get(&(scope.into(), "en".into()))?.to_string().contains("\"status\""))
    };
    assert!(eventually("the owner's menu", || has_status("chat")) && has_status("default") == Some(false));
}

#[test]
fn a_newer_feature_that_is_refused_is_done_without_and_logged_once() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    for (words, description) in [
        ("\"style\"", "can't parse inline keyboard button: invalid button style specified"),
        ("<tg-time", "can't parse entities: Unsupported start tag \"tg-time\""),
        ("is_ephemeral", "can't parse BotCommand"),
        ("ephemeral_message_parameters", "in words that no one has seen"),
    ] {
        let body = json!({"ok": false, "error_code": 400, "description": format!("Bad Request: {description}")});
        telegram.stage().faults.refuse_all_holding(words, body);
    }
    discord.stage().faults.refuse_all_holding("[0,1,2]", json!({"code": 50035, "message": "Invalid Form Body"}));
    let bot = Setup::new(&[telegram, discord]).start();
    let mut table = Table::new(telegram);
    telegram.say(table.chat, &table.host, "/newgame 12h", Some(&table.friend));
    table.accept();
    table.play(4);
    for person in [&table.host, &table.friend] {
        assert!(!table.more(person).ephemeral);
    }
    Table::begun(discord);
    eventually("the menus", || (telegram.account().menus.len() == 6).then_some(()));
    let log = bot.log();
    let warnings: Vec<_> = log.lines().filter(|line| !line.contains("INFO")).collect();
    for loss in ["colours", "reader's zone", "ephemeral commands", "an ephemeral message", "users' accounts"] {
        assert_eq!(warnings.iter().filter(|line| line.contains(loss)).count(), 1, "{log}");
    }
    assert_eq!(warnings.len(), 5, "{log}");
}

#[test]
fn a_chat_picker_that_telegram_lacks_is_offered_no_more_and_logged_once() {
    let telegram = Telegram::start();
    let unknown = json!({"ok": false, "error_code": 404, "description": "Not Found"});
    telegram.stage().faults.add("savePreparedInlineMessage", 1, 404, unknown);
    let mut bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let (mut page, _) = Page::connect(bot.address(), &page::init_data(telegram, Person::new("Salma").id));
    for is_offered in [true, false, false] {
        assert_eq!(page.ask(json!({"type": "friends"}), "friends")["canPrepare"], is_offered);
        assert_eq!(page.ask(json!({"type": "prepare"}), "done")["refusal"], "busy");
    }
    bot.wait_for_log("no chat picker");
    assert_eq!(bot.log().matches("WARN").count(), 1, "{}", bot.log());
}
