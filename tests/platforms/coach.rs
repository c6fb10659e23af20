//! Lessons and a group's puzzle, through each platform's own calls.

use serde_json::json;

use crate::servers::page::{PUBLIC_URL, Page, personal_link, read_link};
use crate::servers::{Discord, File, Platform, Post, Setup, Table};

on_each_platform!(a_lesson_is_played_by_its_buttons);

/// The host taps the button, and the same message changes.
fn press(table: &Table, post: &Post, label: &str) -> Post {
    table.tap(post, &table.host, post.button(label).unwrap_or_else(|| panic!("no {label} in {post:#?}")));
    let next = table.wait_for(label, |next| next.id == post.id && next.text != post.text);
    assert_eq!(next.file, Some(File::Picture));
    next
}

fn a_lesson_is_played_by_its_buttons(platform: &'static dyn Platform) {
    let _bot = Setup::new(&[platform]).start();
    let table = Table::new(platform);
    let first = table.ask("/learn", Post::is_playable);
    let last = ["24/18", "18/15", "Next"].into_iter().fold(first, |board, label| press(&table, &board, label));
    assert!(last.text.contains("lesson 2 of"), "{last:#?}");
}

#[test]
fn on_discord_the_days_puzzle_is_solved_on_an_ephemeral_board() {
    let discord = Discord::start();
    let _bot = Setup::new(&[discord]).start();
    let table = Table::new(discord);
    let daily = table.ask("/puzzle", |post| post.button("Solve").is_some());
    table.tap(&daily, &table.host, daily.button("Solve").unwrap());
    let mut board = table.wait_for("a board of one's own", |post| post.ephemeral && post.is_playable());
    while board.is_playable() {
        board = press(&table, &board, &board.buttons[0].label);
    }
    assert!(board.ephemeral && board.text.contains("best play") && board.buttons.is_empty(), "{board:#?}");
    assert_eq!(table.posts().iter().filter(|post| !post.ephemeral && !post.deleted).count(), 1);
}

#[test]
fn on_the_touch_board_the_days_puzzle_is_its_players_alone_and_takes_one_answer() {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let table = Table::begun(discord);
    let (_, friends_proof) = read_link(&personal_link(&table, &table.friend));
    let daily = table.ask("/puzzle", |post| post.button("Solve").is_some());
    table.tap(&daily, &table.host, daily.button("Solve").unwrap());
    let board = table.wait_for("a board of one's own", |post| post.ephemeral && post.is_playable());
    table.tap(&board, &table.host, board.button("Open board").unwrap());
    let link_in =
        |post: &Post| post.buttons.iter().map(|button| button.data.clone()).find(|to| to.contains("exercise_"));
    let (name, proof) = read_link(&link_in(&table.wait_for("a link", |post| link_in(post).is_some())).unwrap());

    let opening = json!({"type": "open", "game": name});
    let (mut friend, _) = Page::connect(bot.address(), &friends_proof);
    assert_eq!(friend.ask(opening.clone(), "refused")["why"], "exercise");

    let (mut page, _) = Page::connect(bot.address(), &proof);
    let (mut state, mut stage) = (page.ask(opening, "exercise"), 0);
    assert_eq!(state["allowed"], json!(["move"]));
    let request = |id: usize, action, key, steps| json!({"type": "act", "id": id.to_string(), "action": action, "key": key, "steps": steps});
    while state["solved"].is_null() {
        let step = &state["moves"][stage][0];
        let act = request(stage, "move", state["key"].clone(), json!([[step[0], step[1]]]));
        stage = step[2].as_u64().unwrap() as usize;
        // As after a lost answer, each step is sent twice.
        for _ in 0..2 {
            state = page.ask(act.clone(), "exercise");
            assert!(page.expect("done")["refusal"].is_null());
        }
    }
    let peek = request(usize::MAX, "showAnswer", state["key"].clone(), json!([]));
    assert_eq!(page.ask(peek, "exercise")["answer"], json!([]));
    assert_eq!(page.expect("done")["refusal"], "answered");

    table.tap(&board, &table.host, &board.buttons[0]);
    table.wait_for("the verdict in the channel", |post| post.id == board.id && post.buttons.is_empty());
}
