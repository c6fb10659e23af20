//! What holds for a game on either platform.

use std::time::{Duration, Instant};

use crate::servers::{Discord, Person, Platform, Post, Setup, Table, Telegram, database, eventually};

on_each_platform!(
    a_whole_game_by_buttons_leaves_one_board_and_a_record_that_verifies,
    a_turn_goes_on_after_the_bot_is_killed_in_the_middle_of_it,
    markup_in_a_name_stays_text,
    a_429_is_waited_out_while_other_chats_play,
);

fn a_whole_game_by_buttons_leaves_one_board_and_a_record_that_verifies(platform: &'static dyn Platform) {
    let setup = Setup::new(&[platform]);
    let _bot = setup.start();
    let mut table = Table::begun(platform);
    table.play(2000);
    assert!(table.board().button("Rematch").is_some());

    let record = table.audited_record();
    assert!(record.contains("[White \"سلمى\"]") && !record.contains("[Result \"*\"]"), "{record}");
    setup.verify(&record);
    for tag in ["[Commitment ", "[Salt ", "[Secret "] {
        let value = record.lines().find_map(|line| line.strip_prefix(tag)?.split('"').nth(1)).expect(tag);
        table.wait_for(tag, |post| post.text.contains(value));
    }
    eventually("the last deliveries", || database::is_delivered(&setup.database_url()).then_some(()));
    assert_eq!(table.posts().iter().filter(|post| post.is_board() && !post.deleted).count(), 1);
}

fn a_turn_goes_on_after_the_bot_is_killed_in_the_middle_of_it(platform: &'static dyn Platform) {
    let setup = Setup::new(&[platform]);
    let bot = setup.start();
    let mut table = Table::begun(platform);
    let (before, position) = (table.play_until("So far"), table.position());
    drop(bot);

    let _bot = setup.start();
    assert_eq!(table.position(), position);
    let reposted = table.ask("/board", Post::is_board);
    assert_eq!((&reposted.text, &reposted.buttons), (&before.text, &before.buttons));
    table.play(6);
    setup.verify(&table.audited_record());
}

fn markup_in_a_name_stays_text(platform: &'static dyn Platform) {
    let _bot = Setup::new(&[platform]).start();
    let bystander = Person::new("Bystander").id;
    let mut table = Table::new(platform);
    table.host.name = format!("<@{bystander}> @player{bystander} &lt;");
    table.friend = Person { handle: None, ..Person::new("🎲</a><b>*a*_b_`c`\\ @everyone") };
    table.begin();
    for name in [table.host.name.clone(), table.friend.name.clone()] {
        table.play_until(&format!("{name} played"));
    }
    assert!(table.posts().iter().all(|post| !post.mentions.contains(&bystander)));
}

/// The server counts a call that comes too early as an offence.
fn a_429_is_waited_out_while_other_chats_play(platform: &'static dyn Platform) {
    const WAIT: Duration = Duration::from_secs(2);
    let setup = Setup::new(&[platform]);
    let mut bot = setup.start();
    let (throttled, mut other) = (Table::begun(platform), Table::begun(platform));
    eventually("the first deliveries", || database::is_delivered(&setup.database_url()).then_some(()));

    platform.stage().change(|chats| chats.throttle(throttled.chat, WAIT));
    let (board, began) = (throttled.board(), Instant::now());
    throttled.tap(&board, throttled.on_turn(&board), Table::choose(&board).unwrap());
    other.play(3);
    let next = throttled.wait_for("the next board", |post| post.is_board() && post.buttons != board.buttons);
    assert!(next.changed - began >= WAIT.mul_f64(0.99));
    let series = format!(r#"mahbousa_calls_total{{platform="{}",result="throttled"}}"#, platform.name());
    assert_eq!(bot.metric(&series), Some(1.0));
}

#[test]
fn an_invitation_seats_a_telegram_user_against_a_discord_user() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let setup = Setup::new(&[telegram, discord]);
    let _bot = setup.start();
    let tables = [telegram as &dyn Platform, discord].map(|platform| {
        let mut table = Table::new(platform);
        table.chat = platform.private_chat(&table.host);
        table
    });
    let invitation = tables[0].ask("/invite", |post| post.text.contains("/join "));
    let code = invitation.text.split_once("/join ").and_then(|(_, rest)| rest.split_whitespace().next()).unwrap();
    tables[1].ask(&format!("/join {code}"), Post::is_board);

    let mut taps = [0, 0];
    // A whole turn each, whatever the dice: a double is a roll and four steps.
    while taps.iter().any(|&taps| taps < 5) {
        let (side, board) = eventually("a board to play on", || {
            tables.iter().map(Table::board).enumerate().find(|(_, board)| board.is_playable())
        });
        tables[side].try_press(&board, &tables[side].host, Table::choose(&board).unwrap()).unwrap();
        taps[side] += 1;
    }
    let record = tables[0].record();
    assert_eq!(record, tables[1].record());
    assert!(record.contains(". W ") && record.contains(". B "), "{record}");
    setup.verify(&record);
}
