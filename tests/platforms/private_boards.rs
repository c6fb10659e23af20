//! Private boards, where the bot may write to a player and where it may not.

use crate::servers::{Discord, Person, Platform, Post, Setup, Table, Telegram};

on_each_platform!(a_game_is_played_on_private_boards);

fn a_game_is_played_on_private_boards(platform: &'static dyn Platform) {
    let _bot = Setup::new(&[platform]).start();
    let table = Table::begun(platform);
    let people = [&table.host, &table.friend];
    let chats = people.map(|person| platform.private_chat(person));
    let tap = table.pick(&table.host, "Private board");
    table.wait("the answer", |chats| told(chats, &table, tap).contains("in your private chat").then_some(()));
    platform.say(table.chat, &table.friend, "/private", None);
    table.wait_for("a board for spectators", |post| post.is_board() && !post.is_playable());

    let mut last = None;
    for _ in 0..8 {
        let (person, board): (&Person, Post) = table.wait("a private board to play on", |posts| {
            let playable = |chat| posts.newest(chat, Post::is_board).filter(|board| board.is_playable());
            let (person, board) =
                people.into_iter().zip(chats).find_map(|(person, chat)| Some((person, playable(chat)?)))?;
            (Some(&board.buttons) != last.as_ref()).then(|| (person, board.clone()))
        });
        table.tap(&board, person, Table::choose(&board).unwrap());
        last = Some(board.buttons);
    }
    assert!(table.record().contains("\n1. "));
}

/// What the sender of a tap alone was told, at once or after a deferral.
fn told(chats: &crate::servers::Chats, table: &Table, tap: i64) -> String {
    let later = chats.posts[&table.chat].iter().filter(|post| post.ephemeral).map(|post| post.text.as_str());
    chats.answers.get(&tap).map(String::as_str).into_iter().chain(later).collect()
}

#[test]
fn on_telegram_a_stranger_to_the_bot_gets_a_link_to_the_waiting_board() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).start();
    let table = Table::begun(telegram);
    let board = table.board();
    let person = table.on_turn(&board);
    let tap = table.pick(person, "Private board");
    let link = table.wait("the answer", |chats| chats.answers.get(&tap).cloned());
    let (_, start) = link.strip_prefix("https://t.me/").and_then(|rest| rest.split_once("?start=")).expect(&link);

    let chat = telegram.private_chat(person);
    telegram.say(chat, person, &format!("/start {start}"), None);
    table.wait("the private board", |chats| chats.newest(chat, Post::is_playable).cloned());
}

#[test]
fn on_discord_closed_direct_messages_are_explained_and_the_groups_board_is_kept() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    let mut table = Table::begun(discord);
    let board = table.board();
    let tap = table.pick(table.on_turn(&board), "Private board");
    table.wait("the setting's name", |chats| told(chats, &table, tap).contains("Privacy Settings").then_some(()));
    assert_eq!(table.wait_for("the board", Post::is_playable).id, board.id);
    table.play(2);
}
