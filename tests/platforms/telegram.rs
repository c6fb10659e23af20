//! What only Telegram has: topics, upgrades, anonymous admins, other bots, and polling.

use serde_json::json;

use crate::servers::telegram::{BOT_ID, HANDLE};
use crate::servers::{Platform, Post, Setup, Table, Telegram, eventually};

#[test]
fn a_game_in_a_topic_stays_in_it() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let mut table = Table::new(telegram);
    let topic = telegram.open_topic(table.chat);
    // The topic's founder, to whom every message there seems to reply, is not the one challenged.
    let challenge = table.ask("/newgame", |post| post.button("Accept").is_some());
    table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
    table.play(4);
    table.ask("/board", Post::is_board);
    table.record();
    assert!(table.posts().iter().all(|post| post.topic == Some(topic)), "{:#?}", table.posts());
}

#[test]
fn a_game_follows_its_group_into_a_supergroup() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let mut table = Table::new(telegram);
    table.chat = telegram.new_basic_group();
    table.begin();
    let before = table.play_until("So far");

    table.chat = telegram.upgrade(table.chat, &table.host);
    let after = table.board();
    assert_eq!((after.text, after.buttons), (before.text, before.buttons));
    table.play(3);
    table.audited_record();
}

#[test]
fn an_anonymous_admin_is_never_seated_but_may_end_a_game() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    telegram.say_anonymously(table.chat, "/newgame");
    table.wait_for("the refusal", |post| post.text.contains("I cannot tell who you are"));
    assert!(table.posts().iter().all(|post| post.button("Accept").is_none()));

    table.begin();
    table.ask("/end", |post| post.text.contains("Only this chat's admins"));
    telegram.say_anonymously(table.chat, "/end");
    table.wait_for("the admin to be obeyed", |post| {
        post.text.contains("End which game?") || post.text.contains("An admin ended the game")
    });
}

#[test]
fn a_command_for_another_bot_is_ignored() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    // A chat's commands are answered in order, so the first answer shows which was obeyed.
    telegram.say(table.chat, &table.host, "/newgame@other_bot", None);
    telegram.say(table.chat, &table.host, "/help@other_bot", None);
    table.ask(&format!("/Board@{}", HANDLE.to_uppercase()), |post| post.text.contains("You have no game here"));
    assert_eq!(table.posts().len(), 1);
}

#[test]
fn the_command_menu_is_set_in_both_languages_and_for_everyone_else_in_the_default() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).with("MAHBOUSA_LANG", "ar").start();
    let menus = eventually("six menus", || Some(telegram.account().menus.clone()).filter(|menus| menus.len() == 6));
    for (scope, most) in [("default", 12), ("all_group_chats", 8)] {
        let menu = |code: &str| menus[&(scope.into(), code.into())].as_array().unwrap();
        let column = |code, field: &str| Vec::from_iter(menu(code).iter().map(|entry| entry[field].as_str().unwrap()));
        assert!(menu("") == menu("ar") && menu("en").len() <= most);
        assert_eq!(column("ar", "command"), column("en", "command"));
        assert!(column("ar", "description").iter().all(|words| words.contains(|c| matches!(c, 'ء'..='ي'))));
        let settings = menu("en").iter().find(|entry| entry["command"] == "settings").unwrap();
        assert_eq!(settings["is_ephemeral"], scope != "default");
    }
}

#[test]
fn a_tap_made_while_the_bot_is_down_counts_when_it_is_back() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    let bot = setup.start();
    let mut table = Table::begun(telegram);
    let board = table.play_until("to play");
    drop(bot);

    let button = Table::choose(&board).unwrap();
    telegram.tap(&board, table.on_turn(&board), button);
    let _bot = setup.start();
    let so_far = format!("So far: {}", button.hop().unwrap());
    table.wait_for(&so_far, |post| post.text.lines().any(|line| line == so_far));
}

#[test]
fn a_409_is_explained_and_polling_resumes_once_the_rival_is_gone() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).start();
    let mut table = Table::begun(telegram);

    telegram.account().has_rival = true;
    telegram.say(table.chat, &table.host, "/help", None);
    bot.wait_for_log("another process is polling with this TELEGRAM_TOKEN");
    bot.wait_for_readiness(503, "telegram");

    telegram.account().has_rival = false;
    table.wait_for("the help that was asked for meanwhile", |post| post.text.contains("/newgame"));
    table.play(2);
    bot.wait_for_readiness(200, "ready");
}

#[test]
fn a_forgotten_webhook_is_removed_and_its_waiting_updates_are_kept() {
    let telegram = Telegram::start();
    telegram.account().webhook = Some(("https://bot.invalid/old".into(), String::new()));
    let table = Table::new(telegram);
    telegram.say(table.chat, &table.host, "/help", None);
    let _bot = Setup::new(&[telegram]).start();
    table.wait_for("the help", |post| post.text.contains("/newgame"));
    assert_eq!(telegram.account().webhook, None);
}

#[test]
fn the_bot_is_described_in_both_languages_and_the_owners_own_text_is_kept() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let all = || Some(telegram.account().descriptions.clone()).filter(|texts| texts.len() == 4);
    for (code, text) in eventually("a long and a short description in each language", all) {
        assert_eq!(code, if text.contains("المحبوسة") { "ar" } else { "en" }, "{text}");
    }
}

#[test]
fn the_bot_answers_to_its_second_username_and_to_a_new_one() {
    let telegram = Telegram::start();
    telegram.account().other_handles.insert(BOT_ID, "tawla");
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    table.ask("/board@tawla", |post| post.text.contains("You have no game here"));

    telegram.account().renamed = Some("plakoto_bot");
    table.ask("/board@plakoto_bot", |post| post.text.contains("You have no game here"));
    telegram.say(table.chat, &table.host, &format!("/newgame@{HANDLE}"), None);
    table.ask("/invite", |post| post.text.contains("t.me/plakoto_bot"));
    assert_eq!(table.posts().len(), 3);
}

#[test]
fn a_game_in_a_channels_comments_is_played_among_them() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    let mut comment = telegram.message(table.chat, &table.host, "/newgame", None);
    comment["message_thread_id"] = 5.into();
    comment["reply_to_message"] = json!({"message_id": 5, "is_automatic_forward": true, "sender_chat": {}});
    // Neither is read, and teloxide can read neither.
    (comment["external_reply"], comment["paid_star_count"]) = (json!({"origin": {}}), "many".into());
    telegram.deliver("message", comment);
    let challenge = table.wait_for("a challenge", |post| post.button("Accept").is_some());
    table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
    assert_eq!([challenge.reply_to, table.board().reply_to], [Some(5); 2]);
}

#[test]
fn a_friend_who_is_challenged_by_their_second_username_can_accept() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    telegram.account().other_handles.insert(table.friend.id, "abu_omar");
    let mut named = table.friend.clone();
    named.handle = Some("abu_omar".into());
    telegram.say(table.chat, &table.host, "/newgame", Some(&named));
    let challenge = table.wait_for("a challenge", |post| post.button("Accept").is_some());
    table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
    table.board();
}

#[test]
fn an_admin_whom_telegram_cannot_vouch_for_just_now_is_not_called_no_admin() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    telegram.account().admins.push(table.host.clone());
    telegram.stage().faults.add("getChatAdministrators", 4, 502, "Bad Gateway");
    assert!(table.ask("/end", |_| true).text.contains("try again"));
    let answer = table.ask("/end", |_| true).text;
    assert!(!answer.contains("try again") && !answer.contains("admins"), "{answer}");
}

#[test]
fn a_deadline_is_in_the_machines_zone_and_reaches_a_server_that_has_no_markup_for_times() {
    let telegram = Telegram::start();
    let refusal = json!({"ok": false, "error_code": 400, "description": "Bad Request: can't parse entities: Unsupported start tag \"tg-time\" at byte offset 9"});
    let _bot = Setup::new(&[telegram]).with("TZ", "Asia/Kathmandu").start();
    let table = Table::new(telegram);
    telegram.make_admin(&table.host);
    telegram.stage().faults.add("sendMessage", 1, 400, refusal);
    assert!(
        table.ask("/tournament league 21:00", |post| post.button("Join").is_some()).text.contains("21:00 UTC+5:45")
    );
}
