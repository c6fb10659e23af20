//! Tables, seasons, spectators, and keeping the bot to some topics or channels.

use crate::servers::{Discord, File, Person, Platform, Post, Setup, Table, Telegram};

on_each_platform!(a_game_is_listed_rated_and_ends_up_on_a_podium, a_tournament_game_is_watched_on_a_picture);

/// The host taps. Returns the post, new or changed, that then passes the test.
#[track_caller]
fn follow(table: &Table, post: &Post, label: &str, test: impl Fn(&Post) -> bool) -> Post {
    table.tap(post, &table.host, post.button(label).unwrap_or_else(|| panic!("no {label} under {post:#?}")));
    table.wait_for(label, test)
}

fn saying(words: &str) -> impl Fn(&Post) -> bool {
    move |post| post.text.contains(words)
}

/// The host resigns a rated game.
fn lose_a_game(table: &mut Table) {
    table.begin();
    table.play(12);
    let question = table.ask("/resign", |post| post.button("Confirm").is_some() && !post.is_board());
    follow(table, &question, "Confirm", |post| post.button("Rematch").is_some());
}

fn a_game_is_listed_rated_and_ends_up_on_a_podium(platform: &'static dyn Platform) {
    let mut bot = Setup::new(&[platform]).start();
    let mut table = Table::new(platform);
    platform.make_admin(&table.host);
    lose_a_game(&mut table);

    let spectator = Table::in_chat(platform, table.chat);
    let list = spectator.ask("/games", saying("Omar beat"));
    let game = follow(&spectator, &list, "1", |post| post.text.contains("👁") && post.file == Some(File::Picture));
    follow(&spectator, &game, "Export", |post| matches!(&post.file, Some(File::Text(text)) if text.contains("Secret")));

    let top = table.ask("/top month", saying("1. Omar: 1662?"));
    assert!(top.text.contains("This month") && top.text.contains("سلمى: rank 2 of 2"), "{}", top.text);
    assert_eq!(follow(&table, &top, "All time", saying("All time")).id, top.id);
    follow(&table, &table.ask("/season new", saying("with Omar first")), "Yes", saying("🥇 Omar"));
    assert!(!table.wait_for("the podium", saying("Season 1 is over")).ephemeral);
    table.ask("/top", saying("No rated game yet"));
    platform.say(table.chat, &spectator.host, "/stats", Some(&table.friend));
    table.wait_for("the friend's title", saying("Titles: 1 season"));
    assert_eq!(["mahbousa_players", "mahbousa_chats"].map(|name| bot.metric(name)), [Some(2.0), Some(1.0)]);
}

fn a_tournament_game_is_watched_on_a_picture(platform: &'static dyn Platform) {
    let mut bot = Setup::new(&[platform]).start();
    let (table, people) = (Table::new(platform), ["One", "Two", "Three", "Four"].map(Person::new));
    platform.make_admin(&table.host);
    let sign_up = table.ask("/tournament knockout", |post| post.button("Join").is_some());
    let chats = people.each_ref().map(|person| platform.private_chat(person));
    for person in &people {
        table.tap(&sign_up, person, sign_up.button("Join").unwrap());
    }
    table.tap(&sign_up, &table.host, sign_up.button("Start").unwrap());
    for (person, chat) in people.iter().zip(chats) {
        let pairing = table.wait("a pairing", |all| all.newest(chat, |post| post.button("Ready").is_some()).cloned());
        table.tap(&pairing, person, pairing.button("Ready").unwrap());
    }
    for chat in chats {
        table.wait("a private board", |all| all.newest(chat, Post::is_board).map(drop));
    }

    let list = table.ask("/games", |post| post.button("👁 2").is_some());
    let picture = follow(&table, &list, "👁 1", |post| post.button("Refresh").is_some());
    assert!(picture.file == Some(File::Picture) && picture.mentions.is_empty() && !picture.is_playable());
    let fresh = follow(&table, &picture, "Refresh", |post| post.id == picture.id && post.changed > picture.changed);
    assert_eq!(fresh.file, Some(File::Picture));
    assert_eq!(bot.metric("mahbousa_tournaments"), Some(1.0));
}

#[test]
fn on_telegram_another_topic_is_pointed_to_the_chosen_one_once() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::new(telegram);
    telegram.make_admin(&table.host);
    table.ask("/here", saying("only in: General"));

    let topic = telegram.open_topic(table.chat);
    assert_eq!(table.ask("/newgame", saying("I play in: General")).topic, Some(topic));
    telegram.say(table.chat, &table.friend, "/newgame", None);
    table.ask("/here", saying("only in: General, Games"));
    assert_eq!(table.posts().len(), 3);
    table.begin();
}

#[test]
fn on_discord_a_servers_channels_share_a_table_and_the_bot_keeps_to_the_chosen_one() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    let mut table = Table::new(discord);
    discord.make_admin(&table.host);
    lose_a_game(&mut table);
    let [other, thread] =
        [false, true].map(|is_thread| Table::in_chat(discord, discord.new_channel(table.chat, is_thread)));
    other.ask("/top", saying("1. Omar: 1662?"));
    other.ask("/games", saying("no game running here"));
    Table::new(discord).ask("/top", saying("No rated game"));

    table.ask("/here", saying("only in"));
    assert!(other.ask("/newgame", saying(&format!("I play in: <#{}>", table.chat))).ephemeral);
    thread.begin();
}
