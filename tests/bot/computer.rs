//! The computer in a chat.

use std::time::Duration;

use super::world::*;
use crate::chat::Content;
use crate::rules::Color;
use crate::session::MINUTE;

#[tokio::test]
async fn a_solo_game_shows_its_commitment_first_and_ends_in_a_review() {
    let mut world = World::new().await;
    let chat = private(SALMA);
    let offer = world.tap(&world.say(chat, SALMA, "/start").await, SALMA, "Play the computer").await;
    says(&offer, "Commitment");
    let board = world.tap(&offer, SALMA, "Easy").await;
    assert_eq!(
        (board.scene().unwrap().viewer, &*board.scene().unwrap().names[1]),
        (Some(Color::White), "Computer (easy)")
    );
    for _ in 0..25 {
        world.step(chat).await;
    }
    says(&world.say(chat, SALMA, "/review").await, "once it is over");
    let review = world.tap(&world.resign(chat, SALMA).await, SALMA, "Review").await;
    says(&review, "Salma: accuracy");
    says(&review, "Best:");
    assert!(matches!(review.screen.attachment.unwrap().content, Content::Png(_)));
    assert!(world.record(chat, SALMA).await.verify().unwrap().dice);
    assert!(world.net().deliveries.iter().all(|(_, post)| !post.text().contains("thinking")));
}

#[tokio::test]
async fn the_computers_turn_survives_a_restart() {
    let mut world = World::new().await;
    let offer = world.say(GROUP, SALMA, "/newgame @Our_Bot expert").await;
    says(&world.tap(&offer, OMAR, "Expert").await, "someone else");
    world.say(GROUP, SALMA, "/accept").await;
    let scene = world.rolled(GROUP).await.scene().unwrap().clone();
    let play = scene.position.plays(scene.roll.unwrap())[0];
    world.service.handle(world.message(GROUP, SALMA, &format!("/move {}", play.steps), None)).await;
    world.restart(MINUTE).await;
    world.settle().await;
    says(&world.board(GROUP), "Computer (expert) played");
    assert_eq!(world.board(GROUP).scene().unwrap().position.mover().pips(), play.position.mover().pips());
}

#[tokio::test]
async fn hints_need_both_players_agreement() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let board = world.rolled(GROUP).await;
    assert!(world.tap(&board, world.turn(GROUP).0, "More").await.button("Hint").is_none());
    says(&world.say(GROUP, world.turn(GROUP).0, "/hint").await, "/newgame hints");

    world.begin(CHANNEL, "hints").await;
    says(&world.posts(CHANNEL)[0], "unrated");
    world.hand_over(CHANNEL).await;
    world.hand_over(CHANNEL).await;
    let (board, (mover, other)) = (world.rolled(CHANNEL).await, world.turn(CHANNEL));
    let menu = world.tap(&board, mover, "More").await;
    says(&world.tap(&menu, other, "Hint").await, "not your turn");
    let hint = world.tap(&menu, mover, "Hint").await;
    says(&hint, &format!("1. {}", hint.scene().unwrap().hint[0]));
    assert_eq!(hint.text().matches("% against").count(), 3);
    let text = hint.text().replace('−', "-");
    let points = text.lines().filter_map(|line| line.split_once("): win")?.0.rsplit('(').next()?.parse::<f32>().ok());
    assert!(points.clone().count() == 3 && points.is_sorted_by(|one, two| one >= two), "{text}");
}

#[tokio::test]
async fn the_computer_finishes_a_race_and_gives_it_back() {
    let mut world = World::new().await;
    world.begin(GROUP, "plakoto").await;
    let board = world.play_until(GROUP, |board| board.button("Finish for me").is_some()).await;
    let (mover, other) = world.turn(GROUP);
    says(&world.tap(&board, other, "Finish for me").await, "not your turn");
    let flying = world.tap(&board, mover, "Finish for me").await;
    assert!(flying.button("Roll").is_none() && flying.screen.moves.is_empty());
    world.wait(Duration::from_secs(5)).await;
    assert_eq!(world.board(GROUP).mentions(), [other]);
    says(&world.tap(&board, other, "Finish for me").await, "not your turn");

    world.tap(&world.board(GROUP), mover, "Take over").await;
    world.hand_over(GROUP).await;
    world.wait(MINUTE).await;
    assert_eq!(world.board(GROUP).mentions(), [mover]);
    says(&world.tap(&flying, mover, "Take over").await, "someone else");
    let begun = world.play_until(GROUP, |board| board.text().contains("So far")).await;
    says(&world.say(GROUP, begun.mentions()[0], "/finish").await, "this turn");
    world.hand_over(GROUP).await;

    world.say(GROUP, SALMA, "/finish").await;
    world.say(GROUP, OMAR, "/finish").await;
    world.wait(5 * MINUTE).await;
    assert!(world.record(GROUP, OMAR).await.games[0].outcome.is_some());
}
