//! The guided first game, and the warning against Easy.

use super::net::Post;
use super::world::*;
use crate::coach::Lesson;
use crate::rules::{Point, Threats};

#[tokio::test]
async fn the_lessons_lead_from_start_to_a_game_against_easy() {
    let (world, chat) = (World::new().await, private(SALMA));
    let mut board = world.tap(&world.say(chat, SALMA, "/start").await, SALMA, "Learn").await;
    for lesson in Lesson::ALL {
        says(&board, &format!("lesson {} of 11", lesson.number()));
        for step in lesson.problem().best.iter() {
            if !board.screen.moves.is_empty() {
                board = world.tap(&board, SALMA, &step.to_string()).await;
            }
        }
        says(&board, "✅");
        board = world.tap(&board, SALMA, if lesson.next().is_some() { "Next" } else { "Play Easy" }).await;
    }
    says(&board, "Commitment");
    assert_eq!(world.count(chat, "lesson"), 1);
    world.tap(&board, SALMA, "Play: Easy").await;
    assert_eq!(world.board(chat).scene().unwrap().names[1], "Computer (easy)");
}

#[tokio::test]
async fn the_lessons_go_on_where_they_were_left_in_any_chat() {
    let (world, chat) = (World::new().await, private(SALMA));
    world.say(GROUP, SALMA, "/learn").await;
    world.say(GROUP, SALMA, "/move 24 15").await;
    says(&world.say(chat, SALMA, "/learn").await, "lesson 2 of");
    says(&world.say(chat, SALMA, "/move 24/19 24/21").await, "❌");
    says(&world.say(chat, SALMA, "/learn").await, "lesson 2 of");
    says(&world.say(chat, SALMA, "/learn 7").await, "lesson 7 of");
    says(&world.say(chat, SALMA, "/learn").await, "lesson 7 of");
    says(&world.say(chat, SALMA, "/learn 12").await, "from 1 to 11");
    says(&world.say(chat, SALMA, "/learn ١١").await, "Timing");
    says(&world.say(chat, SALMA, "/move 6/3").await, "✅");
    says(&world.say(chat, SALMA, "/learn").await, "lesson 1 of");
}

#[tokio::test]
async fn a_wrong_step_shows_on_the_board_and_can_be_taken_back() {
    let world = World::new().await;
    let first = world.say(GROUP, SALMA, "/learn").await;
    says(&world.tap(&first, OMAR, "24/18").await, "someone else's");
    let second = world.tap(&world.say(GROUP, SALMA, "/move 24 15").await, SALMA, "Next").await;
    says(&world.tap(&first, SALMA, "24/18").await, "out of date");
    says(&world.say(GROUP, SALMA, "/move 24 23").await, "You can play: 24/19, 24/21");
    let wrong = world.send(world.message(GROUP, SALMA, "24/19 24/21", Some(&second))).await;
    says(&wrong, "❌ That moved two checkers");
    assert_eq!(wrong.scene().unwrap().position.to_string(), "24:13 21:1 19:1 / 24:13 18:2");
    let undone = world.tap(&wrong, SALMA, "Undo").await;
    says(&world.tap(&undone, SALMA, "24/19").await, "So far");
    says(&world.say(GROUP, SALMA, "/move 19 16").await, "✅");
    assert_eq!(world.position(GROUP).await, "24:15 / 24:13 18:2 ; 5-3");
}

#[tokio::test]
async fn every_lesson_can_be_passed_by_asking_for_its_answer_in_arabic() {
    let (world, chat) = (World::new().await, private(SALMA));
    world.say(chat, SALMA, "/lang ar").await;
    let mut board = world.say(chat, SALMA, "/learn").await;
    for lesson in Lesson::ALL {
        let shown = world.tap(&board, SALMA, "عرض الحل").await;
        assert_eq!(shown.scene().unwrap().hint, lesson.problem().best);
        board = world.tap(&shown, SALMA, if lesson.next().is_some() { "التالي" } else { "السهل" }).await;
    }
    says(&board, "بصمة النرد");
}

/// A play of the board's roll that leaves the mother to be pinned, where another does not.
fn exposing_play(board: &Post) -> Option<(String, u8)> {
    let scene = board.scene()?;
    let plays = scene.position.plays(scene.roll?).into_iter();
    let risks: Vec<_> =
        plays.map(|play| (play.steps, Threats::against(play.position).throws_at(Point::START))).collect();
    let &(steps, throws) = risks.iter().max_by_key(|(_, throws)| *throws)?;
    (throws > 0 && risks.iter().any(|&(_, throws)| throws == 0)).then(|| (format!("/move {steps}"), throws))
}

/// Clears the start point down to the mother, starting afresh if a game ends first.
async fn tempted(world: &World, level: &str) -> (String, u8) {
    let chat = private(SALMA);
    for _ in 0..600 {
        let board = world.posts(chat).into_iter().rfind(|post| post.scene().is_some());
        let Some(board) = board.filter(|board| board.button("🔁").is_none()) else {
            world.say(chat, SALMA, &format!("/solo {level}")).await;
            world.say(chat, SALMA, "/accept").await;
            continue;
        };
        if let Some(tempting) = exposing_play(&board) {
            return tempting;
        }
        let scene = board.scene().unwrap();
        let fewest_at_home = |roll| {
            let plays = scene.position.plays(roll).into_iter();
            plays.min_by_key(|play| play.position.mover().count(Point::START).abs_diff(2)).unwrap().steps
        };
        match scene.roll.map(fewest_at_home) {
            _ if scene.position.mover().count(Point::START) < 2 => world.resign(chat, SALMA).await,
            Some(steps) => world.say(chat, SALMA, &format!("/move {steps}")).await,
            None => world.say(chat, SALMA, "/roll").await,
        };
    }
    panic!("the mother is never in danger");
}

#[tokio::test]
async fn against_easy_leaving_the_mother_open_gets_one_warning() {
    let (world, chat) = (World::new().await, private(SALMA));
    let (play, throws) = tempted(&world, "easy").await;
    let (before, warned) = (world.position(chat).await, world.say(chat, SALMA, &play).await);
    says(&warned, &format!("the mother, is alone, and {throws} roll"));
    assert!(warned.button("Confirm").is_some());
    while let Some(undo) = world.board(chat).button("Undo") {
        world.send(world.tapping(&world.board(chat), SALMA, undo)).await;
    }
    assert_eq!(world.position(chat).await, before);
    assert!(!world.say(chat, SALMA, &play).await.text().contains("⚠️"));
    says(&world.board(chat), "Computer (easy)");
    assert!(world.board(chat).button("Confirm").is_none());
}

#[tokio::test]
async fn a_higher_level_gives_no_warning() {
    let world = World::new().await;
    let (play, _) = tempted(&world, "medium").await;
    let board = world.say(private(SALMA), SALMA, &play).await;
    assert!(!board.text().contains("⚠️") && board.button("Confirm").is_none());
}
