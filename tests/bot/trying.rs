//! Trying a turn again, playing on from it, and what the coach makes of a player's games.

use super::net::Post;
use super::postgres::Postgres;
use super::puzzles::{answer, asked, careless_game, experts_play, reviewed_game, stock_answer};
use super::world::*;
use crate::coach::{Lesson, Problem};
use crate::computer::{self, ReasonKind};
use crate::rules::Steps;
use crate::session::DAY;

fn another_play(board: &Post, best: Steps) -> Steps {
    let (position, roll) = asked(board);
    position.plays(roll).iter().map(|play| play.steps).rfind(|&steps| steps != best).unwrap()
}

#[tokio::test]
async fn any_turn_of_a_finished_game_can_be_tried_and_played_on_from_in_private() {
    let (mut world, chat) = (World::new().await, private(SALMA));
    careless_game(&mut world).await;
    says(&world.say(GROUP, SALMA, "/review 3").await, "once it is over");
    says(&world.say(chat, SALMA, "/review 3").await, "no game");
    world.resign(GROUP, OMAR).await;
    let (in_group, results) = (world.posts(GROUP).len(), "SELECT COUNT(*) FROM results");
    says(&world.say(chat, SALMA, "/review 9").await, "it had 8");

    let page = world.tap(&world.say(chat, SALMA, "/review 4").await, SALMA, "Next").await;
    says(&page, "turn 5 of 8");
    says(&world.tap(&page, SALMA, "10 ⏩").await, "turn 8 of 8");
    let board = world.tap(&page, SALMA, "Try it again").await;
    says(&board, "Played in the game: ");
    let best = experts_play(&board);
    let tried = answer(&world, chat, SALMA, another_play(&board, best)).await;
    says(&tried, "Yours: ");
    world.tap(&tried, SALMA, "Try it again").await;
    let right = answer(&world, chat, SALMA, best).await;

    let mut board = world.tap(&right, SALMA, "Play on").await;
    says(&world.tap(&right, SALMA, "Play on").await, "out of date");
    assert_eq!(asked(&board).0.mover(), right.scene().unwrap().position.mover());
    for _ in 0..2 {
        says(&board, "playing on, unrated");
        says(&board, "The computer played");
        let before = asked(&board).0;
        world.restart(DAY).await;
        board = answer(&world, chat, SALMA, experts_play(&board)).await;
        assert!(asked(&board).0.other().pips() < before.other().pips() && !board.text().contains("⚠️"));
    }
    assert_eq!((world.posts(GROUP).len(), world.number(results).await), (in_group, 2));
}

#[tokio::test]
async fn only_its_owner_turns_a_reviews_pages_and_a_stranger_gets_no_game_in_private() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    let result = world.resign(GROUP, OMAR).await;
    let chart = world.tap(&result, NOUR, "Review").await;
    says(&world.tap(&chart, SALMA, "Every turn").await, "someone else");
    let page = world.tap(&chart, NOUR, "Every turn").await;
    says(&page, "turn 1 of 2");
    says(&world.tap(&page, NOUR, "Summary").await, "The chart");

    let forged = world.put(private(NOUR), page.screen.clone());
    for label in ["Next", "Try it again"] {
        says(&world.tap(&forged, NOUR, label).await, "does not work here");
    }
}

#[tokio::test]
async fn a_wrong_answer_gets_its_cost_and_a_reason_and_a_costly_play_afterwards_is_told() {
    let (world, chat) = (World::new().await, private(SALMA));
    let board = world.say(chat, SALMA, "/puzzle").await;
    let verdict = answer(&world, chat, SALMA, another_play(&board, stock_answer(&board))).await;
    for words in ["❌ That costs", "Best: ", "Yours: ", "gammon", "best play"] {
        says(&verdict, words);
    }
    let mut board = world.tap(&verdict, SALMA, "Play on").await;
    for _ in 0..6 {
        if !board.text().contains("⚠️") && !board.screen.moves.is_empty() {
            let (position, roll) = asked(&board);
            board = answer(&world, chat, SALMA, position.plays(roll).last().unwrap().steps).await;
        }
    }
    says(&board, "points. The best was");
    let again = world.tap(&board, SALMA, "Try it again").await;
    assert!(asked(&again).0.mover().pips() > asked(&board).0.mover().pips() && again.button("Try it").is_none());
    says(&world.say(chat, SALMA, "/stats").await, "Puzzle streak: 0");
}

#[tokio::test]
async fn next_puzzle_starts_with_the_latest_game_and_shows_what_was_played() {
    let (mut world, chat) = (World::new().await, private(SALMA));
    let old = [Lesson::Pin, Lesson::Cover].map(super::puzzles::mistake);
    reviewed_game(&mut world, old.clone()).await;
    world.say(chat, SALMA, "/puzzle").await;
    let verdict = answer(&world, chat, SALMA, old[0].best).await;
    world.skip_to(world.now() + DAY).await;
    careless_game(&mut world).await;
    world.resign(GROUP, SALMA).await;

    let next = world.tap(&verdict, SALMA, "Next puzzle").await;
    says(&next, "Played in the game: ");
    assert!(next.id == verdict.id && asked(&next).0 != old[1].position);
}

async fn habit_is_named_and_drilled(mut world: World) {
    let chat = private(SALMA);
    let of_kind = |kind| computer::puzzles().iter().find(|puzzle| puzzle.reason == kind).unwrap();
    let problems = [ReasonKind::Unstacks, ReasonKind::Pins]
        .map(of_kind)
        .map(|it| Problem::new(it.position, it.roll, it.best, it.second));
    for game in 1..=10 {
        world.skip_to(world.now() + DAY).await;
        reviewed_game(&mut world, problems.clone()).await;
        if game == 9 {
            assert!(!world.say(chat, SALMA, "/stats").await.text().contains("habit"));
        }
    }
    says(&world.say(chat, SALMA, "/stats").await, "Costliest habit: stacking checkers (1.00 points a game)");
    world.execute("DELETE FROM mistakes").await;
    let mut kinds = Vec::new();
    for _ in 0..4 {
        world.say(chat, SALMA, "/puzzle").await;
        let puzzle = computer::puzzles().iter().find(|puzzle| puzzle.position == asked(&world.board(chat)).0).unwrap();
        answer(&world, chat, SALMA, puzzle.best).await;
        kinds.push((puzzle.reason, puzzle.position));
    }
    assert!(
        kinds[0].0 == ReasonKind::Unstacks && kinds[2].0 == ReasonKind::Unstacks && kinds[0] != kinds[2],
        "{kinds:?}"
    );
}

#[tokio::test]
async fn after_ten_reviews_the_costliest_habit_is_named_and_puzzles_lean_towards_it() {
    let postgres = Postgres::start();
    habit_is_named_and_drilled(World::new().await).await;
    if let Some(postgres) = &postgres {
        habit_is_named_and_drilled(World::at(postgres.url().parse().ok(), 1).await).await;
    }
}
