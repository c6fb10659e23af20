//! A game in a chat that the bot is not in. The servers count any call that names such a chat as an offence.

use std::collections::HashSet;

use serde_json::json;

use crate::servers::{Bot, Discord, File, Person, Platform, Post, Setup, Table, Telegram, database, eventually};

fn challenged(platform: &'static dyn Platform, options: &str) -> Table {
    let table = Table::in_chat(platform, platform.new_own_chat());
    platform.challenge_inline(table.chat, &table.host, options);
    table
}

/// The address is never called: the server asks whichever process its balancer leads to.
fn with_public_address(telegram: &'static Telegram) -> Bot {
    let mut bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", "https://bot.invalid").start();
    telegram.balancer.lead_to(&[bot.address()]);
    bot
}

fn commitment(post: &Post) -> String {
    post.text.split_once("Commitment: ").unwrap().1[..64].to_owned()
}

fn public_posts(table: &Table) -> usize {
    table.posts().iter().filter(|post| !post.ephemeral && !post.deleted).count()
}

on_each_platform!(a_whole_game_is_one_message_through_a_kill_and_its_record_verifies);

fn a_whole_game_is_one_message_through_a_kill_and_its_record_verifies(platform: &'static dyn Platform) {
    let setup = Setup::new(&[platform]);
    let bot = setup.start();
    let mut table = challenged(platform, "");
    let own_chat = platform.private_chat(&table.host);
    let challenge = table.accept();
    table.play(5);
    drop(bot);
    let _bot = setup.start();
    table.play(2000);
    let board = table.board();
    assert!(board.id == challenge.id && public_posts(&table) == 1 && commitment(&board) == commitment(&challenge));

    let export = board.button("Export").unwrap();
    let record_chat = match export.data.split_once("?start=") {
        Some((_, payload)) => {
            platform.say(own_chat, &table.host, &format!("/start {payload}"), None);
            own_chat
        }
        None => {
            table.tap(&board, &table.host, export);
            table.chat
        }
    };
    let record = platform.stage().wait(record_chat, "the record", |chats| {
        chats.posts[&record_chat].iter().find_map(|post| match &post.file {
            Some(File::Text(record)) if post.ephemeral || record_chat == own_chat => Some(record.clone()),
            _ => None,
        })
    });
    assert!(record.contains(&commitment(&challenge)) && record.contains("[Secret "), "{record}");
    setup.verify(&record);
}

#[test]
fn without_an_address_the_message_asks_for_a_private_chat_and_leaves_that_quiet_and_empty() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    let _bot = setup.start();
    let mut table = challenged(telegram, "");
    let challenge = table.accept();
    let request = table.wait_for("the request", |post| post.button("Open the bot").is_some());
    assert!(!request.is_playable() && commitment(&request) == commitment(&challenge));

    let own_chat = telegram.private_chat(&table.friend);
    let (_, payload) = request.buttons[0].data.split_once("?start=").unwrap();
    telegram.say(own_chat, &table.friend, &format!("/start {payload}"), None);
    table.play(4);
    eventually("the last deliveries", || database::is_delivered(&setup.database_url()).then_some(()));
    let uploads: Vec<Post> =
        telegram.stage().read(|chats| chats.posts[&own_chat].iter().filter(|post| post.is_board()).cloned().collect());
    assert!(uploads.len() >= 5 && uploads.iter().all(|post| post.silent && post.deleted), "{uploads:#?}");
}

#[test]
fn each_picture_has_an_address_of_its_own_which_serves_only_while_the_chat_shows_it() {
    let telegram = Telegram::start();
    let mut bot = with_public_address(telegram);
    let mut table = challenged(telegram, "");
    table.accept();
    table.play(3);
    let addresses = telegram.account().pictures.clone();
    assert!(addresses.len() >= 4 && HashSet::<&String>::from_iter(&addresses).len() == addresses.len());
    let path = |address: &str| address.strip_prefix("https://bot.invalid").unwrap().to_owned();
    let (first, last) = (path(&addresses[0]), path(&addresses[addresses.len() - 1]));
    let (named, signature) = last.rsplit_once('-').unwrap();
    assert!(last.starts_with("/play/") && bot.get(&last).0 == 200);
    for wrong in [first, format!("{named}0-{signature}"), format!("{named}-{}.png", "0".repeat(32)), named.into()] {
        assert_eq!(bot.get(&wrong).0, 404, "{wrong}");
    }

    telegram.balancer.lead_to(&[]);
    table.tap(&table.board(), table.on_turn(&table.board()), table.board().button("More").unwrap());
    table.wait_for("the request, as a caption", |post| post.is_board() && post.button("Open the bot").is_some());
}

#[test]
fn a_query_stores_no_game_and_names_a_bad_option_and_guest_mode_gives_the_same_game() {
    let telegram = Telegram::start();
    let mut bot = with_public_address(telegram);
    let table = Table::in_chat(telegram, telegram.new_own_chat());
    for words in ["", "5", "٥ بلاكوتو"] {
        assert_eq!(telegram.query(&table.host, words)["results"].as_array().unwrap().len(), 1);
    }
    let refusal = telegram.query(&table.host, "5 plak");
    assert!(refusal["results"] == json!([]) && refusal["button"]["text"].as_str().unwrap().contains("plak"));
    assert_eq!(bot.metric("mahbousa_games"), Some(0.0));

    assert!(telegram.call_as_guest(table.chat, &table.host, "plak").text.contains("I do not know"));
    assert!(telegram.call_as_guest(table.chat, &table.host, "3").text.contains("A match to 3"));
    table.accept();
    assert!(table.board().is_playable());
}

#[test]
fn a_deleted_message_is_given_up_and_a_picker_is_offered_only_in_inline_mode() {
    let telegram = Telegram::start();
    let mut bot = with_public_address(telegram);
    let table = challenged(telegram, "");
    table.accept();
    let board = table.board();
    telegram.stage().change(|chats| chats.put(Post { deleted: true, ..board.clone() }));
    table.tap(&board, table.on_turn(&board), Table::choose(&board).unwrap());
    eventually("nothing to be owed", || bot.metric("mahbousa_delivery_backlog").filter(|&owed| owed == 0.0));

    let mut own = table;
    own.chat = telegram.private_chat(&own.host);
    assert!(own.ask("/start", |_| true).button("Play a friend").is_some());
    let invitation = own.ask("/invite 5 1d", |post| post.button("Play a friend").is_some());
    assert_eq!(invitation.button("Play a friend").unwrap().data, "5pts 1440m");
    drop(bot);
    telegram.account().inline_is_off = true;
    let _bot = Setup::new(&[telegram]).start();
    let start = own.ask("/start", |_| true);
    assert!(start.button("Play a friend").is_none() && start.button("Invite").is_some());
}

#[test]
fn on_discord_a_tap_draws_however_old_a_board_and_a_refusal_is_private() {
    let discord = Discord::start();
    let bot = Setup::new(&[discord]).start();
    let mut table = challenged(discord, "plak");
    assert!(table.wait_for("the refusal", |post| post.text.contains("plak")).ephemeral && public_posts(&table) == 0);
    discord.challenge_inline(table.chat, &table.host, "");
    table.accept();
    table.play(2);
    discord.expire_tokens();
    let too_many_old_edits = json!({"code": 30046, "message": "Maximum number of edits reached", "retry_after": 0.1});
    discord.stage().faults.add("PATCH /api/v10/webhooks", 1, 429, too_many_old_edits);
    table.play(2);
    assert!(discord.stage().faults.are_spent());

    let (board, bystander) = (table.board(), Person::new("Nour"));
    table.tap(&board, &bystander, Table::choose(&board).unwrap());
    assert!(table.wait_for("the refusal", |post| post.text.contains("not your game")).ephemeral);
    table.pick(&table.host, "Resign");
    let question = table.wait_for("the question", |post| post.button("Confirm").is_some());
    discord.expire_tokens();
    table.tap(&question, &table.host, question.button("Confirm").unwrap());
    table.wait_for("the answer", |post| post.id == question.id && post.buttons.is_empty());
    assert_eq!(table.board().buttons, board.buttons);
    table.tap(&board, &bystander, Table::choose(&board).unwrap());
    table.wait_for("the end", |post| post.id == board.id && post.button("Rematch").is_some());
    assert!(!bot.log().contains(crate::servers::discord::INTERACTION_TOKEN));
}

#[test]
fn without_user_install_no_command_is_registered_for_it_and_no_button_leads_there() {
    let discord = Discord::start();
    discord.application().installation = json!({"0": {}});
    let _bot = Setup::new(&[discord]).start();
    let mut table = Table::begun(discord);
    table.chat = discord.private_chat(&table.host);
    assert!(table.ask("/start", |post| post.button("Invite").is_some()).button("account").is_none());
}
