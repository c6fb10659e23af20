use super::*;
use crate::chat::{ButtonData, Content, Target};

#[tokio::test]
async fn anyone_sees_the_running_games_page_by_page_and_watches_one_without_a_touch_board() {
    let world = World::new().await;
    for host in 10..17 {
        begin(&world, GROUP, host, host + 10, "").await;
        world.wait(MINUTE).await;
    }
    let first = world.say(GROUP, NOUR, "/games").await;
    says(&first, "1. User16 against User26: turn 1");
    says(&world.tap(&first, OMAR, "Next").await, "someone else");
    let second = world.tap(&first, NOUR, "Next").await;
    says(&second, "7. User10 against User20");
    assert!(second.button("Next").is_none() && second.button("👁 5").is_none());
    assert_eq!(world.tap(&second, NOUR, "Back").await.text(), first.text());

    let board = world.tap(&second, OMAR, "👁 7").await;
    assert_eq!(board.scene().unwrap().names, ["User10", "User20"]);
    assert!(!board.notified() && board.id > second.id);
    assert_eq!(world.posts(GROUP).iter().filter(|post| post.scene().is_some()).count(), 7);
    let moved = world.tap(&board, board.mentions()[0], "Roll").await;
    assert!(moved.id == board.id && moved.scene().unwrap().roll.is_some());

    let players = world.say(GROUP, 16, "/games").await;
    says(&players, "Your games. Tap a number for its board.\n1. Against User26");
    says(&players, "2. User15 against User25");
}

#[tokio::test]
async fn a_player_of_many_games_finds_other_peoples_on_the_next_page() {
    let world = World::new().await;
    begin(&world, GROUP, OMAR, NOUR, "").await;
    for guest in 10..14 {
        begin(&world, GROUP, SALMA, guest, "").await;
    }
    let own = world.say(GROUP, SALMA, "/games").await;
    says(&own, "on the next page: 1");
    let others = world.tap(&own, SALMA, "Next").await;
    says(&others, "5. Omar against Nour");
    assert_eq!(world.tap(&others, SALMA, "Back").await.text(), own.text());
}

#[tokio::test]
async fn a_game_with_no_board_here_is_watched_on_a_picture_that_plays_nothing() {
    let mut world = World::new().await;
    world.topic = Some(7);
    world.begin(GROUP, "").await;
    world.topic = Some(8);
    let picture = world.tap(&world.say(GROUP, NOUR, "/games").await, NOUR, "👁").await;
    assert!(picture.topic == Some(8) && picture.mentions().is_empty());
    assert!(picture.button_data().all(|data| matches!(data, ButtonData::Refresh(_))));

    let board = world.posts(GROUP).into_iter().find(|post| post.button("Roll").is_some()).unwrap();
    let rolled = world.tap(&board, board.mentions()[0], "Roll").await;
    let fresh = world.tap(&picture, NOUR, "Refresh").await;
    assert_eq!((fresh.id, fresh.scene()), (picture.id, rolled.scene()));
    assert_ne!(fresh.scene(), picture.scene());
}

#[tokio::test]
async fn with_a_touch_board_watching_opens_it() {
    let world = World::new().await;
    world.service.offer_touch_board("https://bot.test".parse().unwrap());
    let board = world.begin(GROUP, "").await;
    let list = world.say(GROUP, NOUR, "/games").await;
    let watch = &list.button("👁").unwrap().target;
    assert!(
        matches!(watch, Target::Url(_))
            && *watch == world.tap(&board, NOUR, "More").await.button("Watch").unwrap().target
    );
}

#[tokio::test]
async fn anyone_replays_reviews_or_exports_a_finished_game() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    for host in 10..15 {
        begin(&world, GROUP, host, OMAR, "").await;
        world.resign(GROUP, OMAR).await;
    }
    says(&world.say(GROUP, NOUR, "/games").await, "no game running here");
    begin(&world, GROUP, 20, 21, "").await;
    let latest = world.tap(&world.say(GROUP, NOUR, "/games").await, NOUR, "Finished").await;
    let unplayed = world.tap(&latest, NOUR, "1").await;
    assert!(unplayed.button("Export").is_some() && unplayed.button("Review").is_none());
    let oldest = world.tap(&latest, NOUR, "Next").await;
    says(&oldest, "6. Salma beat Omar, 2026-12-25");

    let game = world.tap(&oldest, NOUR, "6").await;
    let file = async |label| world.tap(&game, NOUR, label).await.screen.attachment.unwrap().content;
    assert!(matches!(file("Export").await, Content::Record(record) if record.contains("[White \"Salma\"]")));
    assert!(matches!(file("Replay").await, Content::Gif(_)));
    assert!(matches!(file("Review").await, Content::Png(_)));
    says(&world.tap(&oldest, NOUR, "Running").await, "User20 against User21");
}

#[tokio::test]
async fn no_game_is_shown_in_another_chat_or_in_another_channel_of_the_server() {
    for (chat, other) in [(GROUP, OTHER_GROUP), (CHANNEL, OTHER_CHANNEL)] {
        let mut world = World::new().await;
        beat(&mut world, chat, SALMA, OMAR, "").await;
        world.begin(chat, "").await;
        let running = world.say(chat, NOUR, "/games").await;
        let finished = world.tap(&running, NOUR, "Finished").await;
        for (elsewhere, user) in [(other, NOUR), (other, SALMA), (private(NOUR), NOUR)] {
            let list = world.say(elsewhere, user, "/games").await;
            assert_eq!(list.text(), "There is no game running here. /newgame starts one.");
            for (post, label) in [(&running, "👁"), (&finished, "1")] {
                let refusal = tap_elsewhere(&world, post, label, elsewhere, user).await;
                assert!(refusal.screen.attachment.is_none() && !refusal.text().is_empty());
                omits(&refusal, "Omar");
            }
        }
    }
}
