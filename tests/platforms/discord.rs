//! What only Discord has: slash commands, a cap on buttons, and the gateway.

use serde_json::json;

use crate::servers::discord::HangUp;
use crate::servers::{Button, Discord, Person, Platform, Post, Setup, Table, database, eventually};

#[test]
fn the_slash_commands_are_described_in_the_bots_language_and_never_translated_into_english() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    let commands = discord.application().commands.as_array().unwrap().clone();
    assert!(commands.iter().any(|command| command["name"] == "newgame"));
    let options = commands.iter().flat_map(|command| command["options"].as_array().unwrap());
    for described in commands.iter().chain(options) {
        let translations = &described["description_localizations"];
        assert!(translations["en-US"].is_null() && translations["en-GB"].is_null(), "{described}");
        assert!(translations["ar"].is_string(), "{described}");
    }
    assert!(commands[0]["description_localizations"]["ar"].to_string().contains(|c| matches!(c, 'ء'..='ي')));
}

#[test]
fn the_slash_commands_are_registered_without_arabic_if_discord_refuses_it() {
    let discord = Discord::start();
    discord.application().refuses_arabic = true;
    let _bot = Setup::new(&[discord]).start();
    let help = Table::new(discord).ask("/help", |post| !post.text.is_empty());
    assert!(help.text.contains("/newgame"));
}

#[test]
fn every_step_can_be_played_when_there_are_more_than_discord_has_buttons() {
    // The starter spreads over 14 points while the other player stays out of the way, and then has a 2-1 to play.
    const SPREAD: [&str; 10] = [
        "6-5:24/18 24/19",
        "4-3:24/20 24/21",
        "2-1:24/22 24/23",
        "6-1:24/18 18/17",
        "6-2:24/18 18/16",
        "6-3:24/18 18/15",
        "6-4:24/18 18/14",
        "6-5:24/18 18/13",
        "3-3:24/21 21/18 18/15 15/12",
        "4-4:24/20 20/16 16/12 12/8",
    ];
    let discord = Discord::start();
    let setup = Setup::new(&[discord]);
    let bot = setup.start();
    let table = Table::begun(discord);
    drop(bot);
    database::rewrite_matches(&setup.database_url(), |contest| {
        contest["game"]["turns"] = json!(SPREAD.map(|turn| [turn, "2-1:24/23 23/21"]).concat());
        contest["game"]["in_hand"] = json!("2-1:");
    });

    let _bot = setup.start();
    let mut board = table.ask("/board", Post::is_board);
    let steps: Vec<String> = [2, 1]
        .into_iter()
        .flat_map(|die| (12..=24).rev().chain([8]).map(move |from| format!("{from}/{}", from - die)))
        .collect();
    assert_eq!(board.buttons.iter().filter_map(Button::hop).collect::<Vec<_>>(), steps);
    for step in steps {
        let after = table.press(&board, board.buttons.iter().find(|button| button.hop() == Some(&step)).unwrap());
        assert!(after.text.lines().any(|line| line == format!("So far: {step}")), "{}", after.text);
        board = table.press(&after, after.button("Undo").unwrap());
    }
}

#[test]
fn a_dropped_gateway_is_resumed_and_a_tap_made_meanwhile_counts() {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).start();
    let mut table = Table::begun(discord);
    for how in [HangUp::Cut, HangUp::Close] {
        discord.gateway().hang_up(how);
        table.play(2);
        bot.wait_for_readiness(200, "ready");
    }
    let gateway = discord.gateway();
    assert_eq!((gateway.identified.len(), gateway.resumed), (1, 2));
}

#[test]
fn an_expired_gateway_session_is_replaced() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    let mut table = Table::begun(discord);
    discord.gateway().hang_up(HangUp::Expire);
    table.play(2);
    assert_eq!(discord.gateway().identified.len(), 2);
}

#[test]
fn a_fatal_close_code_is_explained_and_not_followed_by_another_session() {
    let advice =
        [(4004, "DISCORD_TOKEN"), (4010, "DISCORD_SHARDS"), (4011, "more shards"), (4012, "API"), (4014, "intents")];
    for (code, advice) in advice {
        let discord = Discord::start();
        let bot = Setup::new(&[discord]).with("DISCORD_SHARDS", "0/1").start();
        discord.gateway().hang_up(HangUp::Code(code));
        let (status, log) = bot.exit();
        assert!(status == Some(1) && log.contains(advice), "{log}");
        let gateway = discord.gateway();
        assert_eq!((gateway.identified.len(), gateway.resumed), (1, 0));
    }
}

#[test]
fn a_bot_that_has_outgrown_its_shards_starts_more() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    discord.gateway().recommended_shards = 2;
    discord.gateway().hang_up(HangUp::Code(4011));
    eventually("two more sessions", || (discord.gateway().identified.len() == 3).then_some(()));
    assert_eq!(discord.gateway().identified, [[0, 1], [0, 2], [1, 2]]);
}

/// Returns the shards that were identified, once a command has been answered on each of `total`.
fn shards_serving(discord: &'static Discord, total: i64) -> Vec<[u64; 2]> {
    for shard in 0..total {
        let mut table = Table::new(discord);
        table.chat = eventually("a server on the shard", || Some(discord.new_group()).filter(|id| id % total == shard));
        table.ask("/help", |post| post.text.contains("/newgame"));
    }
    let mut identified = discord.gateway().identified.clone();
    identified.sort();
    identified
}

#[test]
fn one_process_identifies_each_shard_that_discord_recommends() {
    let discord = Discord::start();
    discord.gateway().recommended_shards = 2;
    let _bot = Setup::new(&[discord]).start();
    assert_eq!(shards_serving(discord, 2), [[0, 2], [1, 2]]);
}

#[test]
fn each_process_identifies_only_the_shards_that_it_is_given() {
    let discord = Discord::start();
    let _first = Setup::new(&[discord]).with("DISCORD_SHARDS", "1-3/4").start();
    assert!(!discord.gateway().identified.contains(&[0, 4]));
    let _second = Setup::new(&[discord]).with("DISCORD_SHARDS", "0/4").start();
    assert_eq!(shards_serving(discord, 4), [[0, 4], [1, 4], [2, 4], [3, 4]]);
}

#[test]
fn the_entry_point_command_of_an_activity_is_kept() {
    let discord = Discord::start();
    let launch = json!({"id": "77", "name": "launch", "description": "Launch", "type": 4, "handler": 2});
    discord.application().commands = json!([launch, {"name": "obsolete", "type": 1}]);
    let _bot = Setup::new(&[discord]).start();
    let commands = discord.application().commands.as_array().unwrap().clone();
    assert!(commands.contains(&launch) && commands.iter().all(|command| command["name"] != "obsolete"));
    Table::begun(discord);
}

#[test]
fn the_commands_are_registered_one_by_one_if_their_list_is_refused() {
    let discord = Discord::start();
    let refusal = json!({"code": 50035, "message": "Invalid Form Body"});
    discord.stage().faults.add("put /api/v10/applications", 2, 400, refusal);
    let _bot = Setup::new(&[discord]).start();
    Table::begun(discord);
}

#[test]
fn a_friend_typed_straight_after_the_command_is_the_only_one_who_can_accept() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    for is_picked in [true, false] {
        let table = Table::new(discord);
        match is_picked {
            true => discord.say(table.chat, &table.host, "/newgame 3", Some(&table.friend)),
            false => discord.say(table.chat, &table.host, &format!("/newgame @player{} 3", table.friend.id), None),
        }
        let challenge = table.wait_for("a challenge", |post| post.button("Accept").is_some());
        let tap = table.tap(&challenge, &Person::new("Stranger"), challenge.button("Accept").unwrap());
        table.wait("the stranger to be refused", |chats| (!chats.answers[&tap].is_empty()).then_some(()));
        table.tap(&challenge, &table.friend, challenge.button("Accept").unwrap());
        table.board();
    }
}

#[test]
fn a_server_that_has_the_commands_without_the_bot_is_told_and_can_mend_it() {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).start();
    let table = Table::new(discord);
    discord.stage().faults.add("/channels/", usize::MAX, 403, json!({"code": 50001, "message": "Missing Access"}));
    assert!(table.ask("/newgame", |post| post.text.contains("add me")).ephemeral);
    assert_eq!(bot.metric("mahbousa_games"), Some(0.0));
    let question = table.ask("/forget", |post| post.button("Yes").is_some());
    table.tap(&question, &table.host, question.button("Yes").unwrap());
    table.wait_for("the erasure", |post| post.text.contains("is erased"));
    discord.stage().faults.clear();
    table.begin();
}
