//! Typed commands in a chat that has a game's board and a lesson's or a puzzle's.

use super::super::net::Post;
use super::super::world::*;
use crate::chat::Address;
use crate::session::MINUTE;

/// Salma has played one step of a turn against the computer, and then begun the lessons.
async fn game_and_lesson(chat: Address) -> (World, Post, Post) {
    let mut world = World::new().await;
    world.tap(&world.say(chat, SALMA, "/solo easy").await, SALMA, "Play").await;
    let game = world.play_until(chat, |board| board.text().contains("So far")).await;
    world.wait(MINUTE).await;
    let lesson = world.say(chat, SALMA, "/learn").await;
    (world, game, lesson)
}

fn is_unchanged(world: &World, board: &Post) -> bool {
    world.posts(board.chat).iter().any(|post| post.id == board.id && post.screen == board.screen)
}

#[tokio::test]
async fn a_move_or_an_undo_goes_to_the_lowest_board_whichever_was_touched_last() {
    for chat in [private(SALMA), GROUP, CHANNEL] {
        let (world, game, _) = game_and_lesson(chat).await;
        world.wait(MINUTE).await;
        let game = world.tap(&game, SALMA, "Undo").await;
        says(&world.say(chat, SALMA, "/move 24 18").await, "lesson 1");
        says(&world.say(chat, SALMA, "/undo").await, "lesson 1");
        says(&world.say(chat, SALMA, "/hint").await, "no hints");
        assert!(is_unchanged(&world, &game));

        let lesson = world.board(chat);
        let game = world.say(chat, SALMA, "/board").await;
        world.wait(MINUTE).await;
        let lesson = world.tap(&lesson, SALMA, "24/18").await;
        let step = &game.screen.moves[0].label;
        says(&world.say(chat, SALMA, &format!("/move {step}")).await, "So far");
        assert_eq!(world.say(chat, SALMA, "/undo").await.scene(), game.scene());
        assert!(is_unchanged(&world, &lesson));
    }
}

#[tokio::test]
async fn undo_takes_back_a_wrong_answer_and_leaves_the_game_alone() {
    let chat = private(SALMA);
    let (world, game, _) = game_and_lesson(chat).await;
    world.tap(&world.say(chat, SALMA, "24 15").await, SALMA, "Next").await;
    says(&world.say(chat, SALMA, "25 20").await, "no point 25");
    says(&world.say(chat, SALMA, "24/19 24/21").await, "❌");
    assert!(world.say(chat, SALMA, "/undo").await.button("24/19").is_some());
    assert!(is_unchanged(&world, &game));
}

#[tokio::test]
async fn what_a_lesson_cannot_take_is_asked_about_before_it_changes_a_game_above() {
    let chat = private(SALMA);
    let (world, game, _) = game_and_lesson(chat).await;
    let step = &game.screen.moves[0].label;
    says(&world.say(chat, SALMA, "/move 24 15").await, "✅");
    for command in [&*format!("/move {step}"), step, "/undo"] {
        says(&world.say(chat, SALMA, command).await, "Is it for another game?");
        assert!(is_unchanged(&world, &game), "{command}");
    }
    world.tap(&world.say(chat, SALMA, "/undo").await, SALMA, "1").await;
    let board = world.board(chat);
    assert!(board.text().contains("Salma") && !board.text().contains("lesson") && !board.text().contains("So far"));
}

#[tokio::test]
async fn cancel_under_a_lesson_asks_before_it_ends_a_game() {
    let world = World::new().await;
    let game = world.begin(GROUP, "").await;
    world.say(GROUP, SALMA, "/learn").await;
    says(&world.say(GROUP, SALMA, "/cancel").await, "Is it for another game?");
    assert!(is_unchanged(&world, &game));
}

#[tokio::test]
async fn of_a_lesson_and_a_puzzle_the_lower_takes_the_move() {
    let (world, chat) = (World::new().await, private(SALMA));
    let puzzle = world.say(chat, SALMA, "/puzzle").await;
    world.say(chat, SALMA, "/learn").await;
    world.wait(MINUTE).await;
    world.tap(&puzzle, SALMA, "Show me").await;
    says(&world.say(chat, SALMA, "/move 24 18").await, "So far: 24/18");
    says(&world.board(chat), "lesson 1");
}

#[tokio::test]
async fn an_unseen_puzzle_takes_a_move_unless_a_game_may_have_come_under_it() {
    let mut world = World::new().await;
    world.begin(CHANNEL, "").await;
    world.both_move(CHANNEL).await;
    let (game, (mover, other)) = (world.rolled(CHANNEL).await, world.turn(CHANNEL));
    world.wait(MINUTE).await;
    let puzzle = world.tap(&world.say(CHANNEL, mover, "/puzzle").await, mover, "Solve").await;
    let step = format!("/move {}", puzzle.screen.moves[0].label);
    says(&world.say(CHANNEL, mover, &step).await, "puzzle of the day");
    assert!(is_unchanged(&world, &game));

    world.wait(MINUTE).await;
    world.tap(&world.say(CHANNEL, other, "/resign").await, other, "Offer 1 point").await;
    says(&world.say(CHANNEL, mover, &step).await, "Is it for another game?");
}
