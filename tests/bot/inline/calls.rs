use std::time::Duration;

use super::super::net::UPLOAD;
use super::*;
use crate::session::{HOUR, MINUTE};

#[tokio::test]
async fn a_turn_that_waits_goes_to_the_private_chat_and_can_be_played_on_either_board() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "").await;
        world.wait(HOUR).await;
        world.hand_over(chat).await;
        let (called, _) = world.turn(chat);
        assert!(world.board(own(platform, called)).notified() && world.board(chat).button("🔔").is_none());
        world.tap(&world.board(own(platform, called)), called, "Roll").await;
        assert_eq!(world.board(chat).scene().unwrap().roll, world.board(own(platform, called)).scene().unwrap().roll);
    }
}

#[tokio::test]
async fn the_board_tells_each_player_once_how_to_be_called() {
    for platform in PLATFORMS {
        let (mut world, chat) = (strangers().await, friends(platform));
        begin(&world, chat, "").await;
        let mut told = Vec::new();
        for _ in 0..6 {
            world.wait(4 * MINUTE).await;
            let board = world.board(chat);
            assert_eq!(board.text().contains("cannot notify"), board.button("🔔").is_some());
            told.extend(board.button("🔔").map(|_| board.clone()));
            world.hand_over(chat).await;
        }
        assert!(told.len() == 2 && told[0].mentions() != told[1].mentions(), "{told:?}");

        let (user, _) = world.turn(chat);
        if platform == Platform::Telegram {
            follow(&world, &told[0], user, "🔔").await;
        } else {
            let refusal = world.tap(&told[0], user, "🔔").await;
            assert_eq!(refusal.id, 0);
            world.net().barred.clear();
            world.tap(&told[0], user, "🔔").await;
        }
        assert!(world.board(own(platform, user)).button("Roll").is_some());
    }
}

#[tokio::test]
async fn a_stale_board_catches_up_at_the_next_tap_which_does_nothing_else() {
    let (mut world, chat) = (World::new().await, friends(Platform::Discord));
    begin(&world, chat, "").await;
    let (stale, (mover, _)) = (world.rolled(chat).await, world.turn(chat));
    world.wait(7 * HOUR).await;
    let elsewhere = own(chat.platform, mover);
    // In mid-turn an old button for the other die would otherwise be obeyed.
    let board = world.board(elsewhere);
    world.send(world.tapping(&board, mover, &board.screen.moves[0])).await;
    let truth = world.board(elsewhere).scene().unwrap().position;
    assert_eq!(world.board(chat).screen.moves, stale.screen.moves);

    let tap = || world.tapping(&stale, mover, stale.screen.moves.last().unwrap());
    // The first two come before the board can be drawn, and one of them could not even be acknowledged.
    let mut unacknowledged = tap();
    unacknowledged.origin.permit = None;
    for early in [unacknowledged, tap()] {
        world.service.handle(early).await;
    }
    let fresh = world.send(tap()).await;
    assert_eq!([fresh.scene().unwrap().position, world.board(elsewhere).scene().unwrap().position], [truth; 2]);
}

#[tokio::test]
async fn a_reminder_that_could_not_be_drawn_costs_no_tap() {
    let (world, chat) = (strangers().await, friends(Platform::Discord));
    let board = begin(&world, chat, "").await;
    world.wait(7 * HOUR).await;
    assert!(world.tap(&board, board.mentions()[0], "Roll").await.scene().unwrap().roll.is_some());
    assert_eq!(world.number("SELECT COUNT(*) FROM outbox JOIN chats ON chats.id = chat WHERE parked = 0").await, 0);
}

#[tokio::test]
async fn there_is_a_clock_only_if_both_can_be_reached() {
    for (platform, clock) in PLATFORMS.into_iter().flat_map(|platform| [(platform, "10m"), (platform, "3+10")]) {
        let (world, chat) = (strangers().await, friends(platform));
        world.net().barred.remove(&own(platform, SALMA));
        let board = begin(&world, chat, clock).await;
        assert!(board.text().contains("no clock") && board.button("Roll").is_some(), "{}", board.text());
        world.wait(14 * MINUTE).await;
        assert!(world.board(chat).button("Claim").is_none());

        world.net().barred.clear();
        world.say(own(platform, OMAR), OMAR, "/start").await;
        assert!(!begin(&world, chat, clock).await.text().contains("no clock"));
        world.wait(14 * MINUTE).await;
        assert!(world.board(chat).button("Claim").is_some(), "{}", world.board(chat).text());
    }
}

#[tokio::test]
async fn shutting_the_bot_out_afterwards_does_not_stop_a_clock() {
    let (mut world, chat) = (World::new().await, friends(Platform::Discord));
    begin(&world, chat, "1h").await;
    let (mover, next) = world.turn(chat);
    world.net().barred.insert(own(chat.platform, next), Failure::Shut("blocked".into()));
    world.wait(20 * MINUTE).await;
    while world.step(own(chat.platform, mover)).await {}
    world.wait(HOUR + MINUTE).await;
    assert!(world.board(own(chat.platform, mover)).button("Claim").is_some());
}

#[tokio::test]
async fn uploads_keep_within_the_private_chats_allowance() {
    let world = World::paced().await;
    world.net().barred.insert(private(OMAR), Failure::Shut("never opened".into()));
    let chats: Vec<_> = (0..8).map(|number| Address::inline(Platform::Telegram, &number.to_string())).collect();
    for &chat in &chats {
        begin(&world, chat, "").await;
        world.freeze(Duration::from_millis(1));
    }
    world.wait(MINUTE).await;
    assert!(chats.iter().all(|&chat| world.board(chat).button("Roll").is_some()));
    let uploads: Vec<Post> =
        world.net().posts[&private(SALMA)].iter().filter(|post| post.text() == UPLOAD).cloned().collect();
    assert!(uploads.iter().all(|post| post.deleted) && uploads[7].at.since(uploads[0].at) >= Duration::from_secs(5));
}

#[tokio::test]
async fn one_tap_in_the_settings_stops_the_calls_of_an_inline_game() {
    for platform in PLATFORMS {
        let (mut world, chat) = (World::new().await, friends(platform));
        begin(&world, chat, "").await;
        world.wait(HOUR).await;
        let called = world.turn(chat).1;
        world.tap(&world.say(own(platform, called), called, "/settings").await, called, "✅ Call me").await;
        world.hand_over(chat).await;
        assert!(world.posts(own(platform, called)).iter().all(|post| post.scene().is_none()));
    }
}

#[tokio::test]
async fn a_newcomer_is_spoken_to_in_the_games_language() {
    let (world, chat) = (strangers().await, friends(Platform::Telegram));
    let arabic = world.tap(&challenge(&world, chat, "").await, OMAR, "العربية").await;
    world.tap(&arabic, OMAR, "قبول").await;
    world.net().barred.clear();
    says(&world.say(private(OMAR), OMAR, "/start inline").await, "الطاولة");
}
