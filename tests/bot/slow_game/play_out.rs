//! Having the expert play both sides to the end.

use super::super::private_boards::{notifications, session_of};
use super::super::world::*;
use super::{is_over, play_turn, play_well_until};
use crate::coach::GameId;
use crate::games::reviews;
use crate::session::{HOUR, MINUTE};

#[tokio::test]
async fn by_agreement_it_is_one_rated_result_whose_review_judges_only_the_people() {
    let mut world = World::new().await;
    let session = session_of(&world.begin(GROUP, "").await);
    says(&world.say(GROUP, SALMA, "/finish").await, "once both have moved");
    world.both_move(GROUP).await;
    assert!(world.board(GROUP).button("Play it out").is_none());
    let proposed = world.say(GROUP, SALMA, "/finish").await;
    says(&proposed, "Salma proposes");
    says(&world.tap(&proposed, SALMA, "Play it out").await, "You have proposed");
    says(&world.tap(&proposed, NOUR, "Play it out").await, "not your game");
    // The bot stops between the agreement and the expert's work.
    world.service.handle(world.tapping(&proposed, OMAR, proposed.button("Play it out").unwrap())).await;
    let seen = world.net().deliveries.len();
    world.restart(MINUTE).await;
    world.settle().await;
    let result = world.board(GROUP);
    says(&result, "played it out from turn 3");
    assert!(result.text().contains('🏆') && result.mentions() == [SALMA] && world.net().deliveries.len() == seen + 1);
    let record = world.record(GROUP, OMAR).await;
    assert!(record.games[0].played_out == Some(3) && record.verify().unwrap().dice);
    says(&world.say(GROUP, NOUR, "/top").await, "Salma");
    let review = reviews::review(&world.service.games, GameId { session, number: 1 }).await.unwrap();
    assert_eq!(review.chances.len(), record.games[0].turns.len() + 1);
    assert!(review.mistakes.iter().flatten().chain(&review.lesser).all(|mistake| mistake.turn < 3));
}

#[tokio::test]
async fn a_proposal_rings_no_one_changes_no_clock_and_lapses_when_the_opponent_plays_on() {
    let mut world = World::of_strangers().await;
    world.begin(GROUP, "1h").await;
    world.both_move(GROUP).await;
    let (mover, other) = world.turn(GROUP);
    world.wait(40 * MINUTE).await;
    let rung = notifications(&world, GROUP);
    world.say(GROUP, mover, "/finish").await;
    assert_eq!(notifications(&world, GROUP), rung);
    world.wait(20 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_some());
    world.hand_over(GROUP).await;
    says(&world.board(GROUP), "proposes");
    let stale = world.board(GROUP);
    assert!(!world.hand_over(GROUP).await.text().contains("proposes"));
    says(&world.say(GROUP, mover, "/finish").await, "chose to play on");
    says(&world.tap(&stale, other, "Play it out").await, "proposes");
    assert!(!is_over(&world.board(GROUP)));
}

#[tokio::test]
async fn the_button_comes_with_a_roll_and_stays_and_in_a_match_it_plays_out_one_game() {
    let world = World::new().await;
    play_well_until(&world, "25", |board| board.button("Play it out").is_some()).await;
    let shown: Vec<_> = world.net().deliveries.iter().map(|(_, post)| post.clone()).collect();
    let first = shown.iter().find(|post| post.button("Play it out").is_some()).unwrap();
    assert!(first.button("Undo").is_none(), "it came on a position that could be taken back");
    for _ in 0..3 {
        play_turn(&world, GROUP).await;
        assert!(world.board(GROUP).button("Play it out").is_some());
    }
    for user in [SALMA, OMAR] {
        world.tap(&world.board(GROUP), user, "Play it out").await;
    }
    let next = world.board(GROUP);
    assert!(
        world.count(GROUP, "played it out") == 1
            && next.button("Roll").is_some()
            && next.button("Play it out").is_none()
    );
    let games = world.record(GROUP, SALMA).await.games;
    assert!(games[games.len() - 2].played_out.is_some() && games[games.len() - 1].turns.is_empty());
}

#[tokio::test]
async fn against_the_computer_it_needs_a_decided_game_and_no_agreement() {
    let (world, chat) = (World::new().await, private(SALMA));
    world.tap(&world.say(chat, SALMA, "/solo medium").await, SALMA, "Play").await;
    for _ in 0..2 {
        play_turn(&world, chat).await;
    }
    says(&world.say(chat, SALMA, "/finish").await, "once it is decided");
    while world.board(chat).button("Play it out").is_none() {
        play_turn(&world, chat).await;
    }
    world.wait(HOUR).await;
    world.tap(&world.board(chat), SALMA, "Play it out").await;
    says(&world.board(chat), "played it out");
    assert!(world.record(chat, SALMA).await.games[0].outcome.is_some());
}
