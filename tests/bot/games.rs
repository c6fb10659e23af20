//! Several games at once.

use super::world::*;

#[tokio::test]
async fn a_command_goes_to_the_board_it_replies_to_else_the_only_fitting_game_else_asks() {
    let world = World::new().await;
    let first = world.begin(GROUP, "").await;
    let second = world.tap(&world.say(GROUP, SALMA, "/newgame @nour").await, NOUR, "Accept").await;
    let shows = |post: &super::net::Post| post.scene().unwrap().names[1].clone();
    assert_eq!(shows(&world.say(GROUP, NOUR, "/board").await), "Nour");
    assert_eq!(shows(&world.send(world.message(GROUP, SALMA, "/board", Some(&first))).await), "Omar");

    let question = world.say(GROUP, SALMA, "/board").await;
    says(&question, "Which game?");
    let number = if question.text().contains("1. Against Nour") { "1" } else { "2" };
    assert_eq!(world.tap(&question, SALMA, number).await.scene(), second.scene());

    let question = world.say(GROUP, SALMA, "/cancel").await;
    says(&world.tap(&question, NOUR, number).await, "someone else");
    says(&world.tap(&question, SALMA, number).await, "Nour, the game was cancelled");
    assert_eq!(shows(&world.say(GROUP, SALMA, "/board").await), "Omar");
}

#[tokio::test]
async fn a_typed_roll_finds_the_one_game_that_waits_for_it() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    if world.turn(GROUP).0 == SALMA {
        world.hand_over(GROUP).await;
    }
    world.tap(&world.say(GROUP, SALMA, "/newgame @nour").await, NOUR, "Accept").await;
    if world.board(GROUP).mentions() == [NOUR] {
        world.hand_over(GROUP).await;
    }
    let board = world.say(GROUP, SALMA, "/roll").await;
    assert!(board.scene().unwrap().names[1] == "Nour" && !board.screen.moves.is_empty());
}

#[tokio::test]
async fn the_list_puts_waiting_games_first_and_shows_a_group_only_its_own() {
    let mut world = World::new().await;
    let other = crate::chat::Address { id: GROUP.id - 1, ..GROUP };
    for (chat, waiting) in [(GROUP, SALMA), (other, OMAR)] {
        world.wait(crate::session::MINUTE).await;
        world.begin(chat, "").await;
        if world.turn(chat).0 != waiting {
            world.hand_over(chat).await;
        }
    }
    let here = world.say(other, SALMA, "/games").await;
    assert!(!here.text().contains("your turn") && here.buttons().count() == 1);

    let list = world.say(private(SALMA), SALMA, "/games").await;
    says(&list, "board.\n1. Against Omar: 🟢 your turn\n📍 Friends, go to the board");
    says(&list, "\n2. Against Omar: turn");
    let (board, link) = (world.board(GROUP).id, format!("{:?}", list.screen.text));
    assert!(link.contains(&format!("https://t.me/c/100/{board}")));
    says(&world.tap(&list, SALMA, "1").await, "its own chat");
    assert!(world.board(GROUP).id > board);
}

#[tokio::test]
async fn a_game_stays_in_its_topic_and_its_buttons_in_its_chat() {
    let mut world = World::new().await;
    world.topic = Some(7);
    let board = world.begin(GROUP, "").await;
    world.topic = None;
    world.say(GROUP, SALMA, "/board").await;
    assert!(world.posts(GROUP).iter().all(|post| post.topic == Some(7)));
    let elsewhere = super::net::Post { chat: private(world.turn(GROUP).0), ..board };
    says(&world.tap(&elsewhere, elsewhere.chat.id, "Roll").await, "does not work here");
}

#[tokio::test]
async fn choosing_a_game_twice_plays_a_typed_move_once() {
    let mut world = World::new().await;
    let is_her_double = |board: &super::net::Post| {
        let scene = board.scene().unwrap();
        board.mentions() == [SALMA]
            && scene.dice_left.len() == 4
            && scene.position.mover().count(crate::rules::Point::START) > 1
    };
    let board = loop {
        world.wait(crate::session::MINUTE).await;
        world.tap(&world.say(GROUP, SALMA, "/newgame @nour").await, NOUR, "Accept").await;
        let board =
            world.play_until(GROUP, |board| board.mentions() == [SALMA] && !board.screen.moves.is_empty()).await;
        if is_her_double(&board) && board.scene().unwrap().roll.unwrap().high().pips() < 6 {
            break board;
        }
        world.send(world.message(GROUP, NOUR, "/cancel", Some(&board))).await;
    };
    world.wait(crate::session::MINUTE).await;
    world.begin(GROUP, "").await;
    let die = board.scene().unwrap().roll.unwrap().high().pips();
    let question = world.say(GROUP, SALMA, &format!("/move 24 {}", 24 - 2 * die)).await;
    world.tap(&question, SALMA, "1").await;
    says(&world.tap(&question, SALMA, "1").await, "out of date");
    assert_eq!(world.board(GROUP).scene().unwrap().dice_left.len(), 2);
}
