//! A slow second tap lands on the keyboard that has come since the first.

use super::super::net::Post;
use super::super::world::*;
use crate::chat::{Address, Button, ButtonData, Target};
use crate::coach::Lesson;
use crate::session::Action;

/// From the bottom up, as Telegram lays them out.
fn rows(post: &Post) -> Vec<&[Button]> {
    let mut rows: Vec<_> = post.screen.move_rows(4).chain(post.screen.rows.iter().map(Vec::as_slice)).collect();
    rows.reverse();
    rows
}

/// Every button of `next` that covers part of the place where `button` stood.
fn in_its_place<'a>(post: &Post, button: &Button, next: &'a Post) -> Vec<&'a Button> {
    let (height, row) = rows(post).into_iter().enumerate().find(|(_, row)| row.contains(button)).unwrap();
    let (column, landing) = (row.iter().position(|other| other == button).unwrap(), rows(next));
    let landing = landing.get(height).copied().unwrap_or_default();
    let overlaps = |index: usize| {
        index * row.len() < (column + 1) * landing.len() && column * landing.len() < (index + 1) * row.len()
    };
    (0..landing.len()).filter(|&index| overlaps(index)).map(|index| &landing[index]).collect()
}

fn action(button: &Button) -> Option<Action> {
    let Target::Data(data) = &button.target else { return None };
    if let ButtonData::Play { action, .. } = ButtonData::decode(data)? { Some(action) } else { None }
}

/// What every message in every chat says.
fn shown(world: &World) -> Vec<String> {
    world.net().posts.values().flatten().filter(|post| !post.deleted).map(Post::text).collect()
}

/// Taps the button, and then whatever has taken its place, which must change nothing. Gives the new board.
async fn tap_twice(world: &World, post: &Post, user: i64, button: &Button) -> Post {
    world.send(world.tapping(post, user, button)).await;
    let next = world.board(post.chat);
    tap_in_its_place(world, post, user, button, &next).await;
    next
}

async fn tap_in_its_place(world: &World, post: &Post, user: i64, button: &Button, next: &Post) {
    for second in in_its_place(post, button, next) {
        // These only show something, and some take seconds to compute.
        let looks_back = ["Review", "Replay", "Export", "More"].iter().any(|label| second.label.contains(label));
        // After a turn that played itself, rolling again is how the game goes on.
        let rolls_on = action(second) == Some(Action::Roll) && next.mentions() == [user];
        if !looks_back && !rolls_on {
            let before = shown(world);
            world.send(world.tapping(next, user, second)).await;
            assert!(shown(world) == before, "{} and then {}", button.label, second.label);
        }
    }
}

/// Plays a turn's next button, and taps again unless it was a step in the middle of the turn.
async fn play_on(world: &World, chat: Address) {
    let board = world.board(chat);
    let (user, moves) = (board.mentions()[0], &board.screen.moves);
    let button = moves.first().or(board.button("Roll")).or(board.button("Confirm")).unwrap();
    world.send(world.tapping(&board, user, button)).await;
    let next = world.board(chat);
    // No row is clear of every move, so a step that ends the game may be followed by Rematch, which can be taken back.
    if moves.is_empty() || next.screen.moves.is_empty() && next.button("Rematch").is_none() {
        tap_in_its_place(world, &board, user, button, &next).await;
    }
}

async fn play_to_the_end(world: &World, chat: Address) {
    while world.board(chat).button("Rematch").is_none() {
        play_on(world, chat).await;
    }
}

#[tokio::test]
async fn after_roll_a_last_step_or_confirm_it_changes_nothing_in_a_whole_game() {
    let world = World::new().await;
    world.tap(&world.say(GROUP, OMAR, "/settings").await, OMAR, "Check my turn").await;
    let challenge = world.say(GROUP, SALMA, "/newgame @omar plakoto").await;
    tap_twice(&world, &challenge, OMAR, challenge.button("Accept").unwrap()).await;
    play_to_the_end(&world, GROUP).await;

    let result = world.board(GROUP);
    let offer = world.tap(&result, SALMA, "Rematch").await;
    assert!(in_its_place(&result, result.button("Rematch").unwrap(), &offer).is_empty());
}

#[tokio::test]
async fn it_changes_nothing_against_the_computer() {
    let (world, chat) = (World::new().await, private(SALMA));
    world.tap(&world.say(chat, SALMA, "/solo easy plakoto").await, SALMA, "Play").await;
    play_to_the_end(&world, chat).await;
}

#[tokio::test]
async fn it_changes_nothing_on_private_boards() {
    let world = World::new().await;
    world.tap(&world.say(GROUP, OMAR, "/settings").await, OMAR, "Check my turn").await;
    world.begin(GROUP, "").await;
    for user in [SALMA, OMAR] {
        world.say(GROUP, user, "/private").await;
    }
    for _ in 0..30 {
        let on_turn = [SALMA, OMAR].into_iter().find(|&user| world.board(private(user)).mentions() == [user]);
        play_on(&world, private(on_turn.unwrap())).await;
    }
}

#[tokio::test]
async fn it_does_not_reverse_an_undo_or_the_handing_over_of_a_race() {
    let mut world = World::new().await;
    world.begin(GROUP, "plakoto").await;
    world.play_until(GROUP, |board| board.button("Finish for me").is_some()).await;
    let (race, mover) = (world.rolled(GROUP).await, world.turn(GROUP).0);
    let moved = world.send(world.tapping(&race, mover, &race.screen.moves[0])).await;
    let undone = tap_twice(&world, &moved, mover, moved.button("Undo").unwrap()).await;
    let flying = tap_twice(&world, &undone, mover, undone.button("Finish for me").unwrap()).await;
    let back = tap_twice(&world, &flying, mover, flying.button("Take over").unwrap()).await;
    assert_eq!(back.screen.moves.len(), race.screen.moves.len());
}

#[tokio::test]
async fn after_a_resignation_it_offers_no_rematch() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    let question = world.say(GROUP, OMAR, "/resign").await;
    says(&tap_twice(&world, &question, OMAR, question.button("Confirm").unwrap()).await, "🏆");
}

#[tokio::test]
async fn it_neither_gives_away_nor_skips_a_lesson() {
    let (world, chat) = (World::new().await, private(SALMA));
    let twice = async |board: Post, label: &str| tap_twice(&world, &board, SALMA, board.button(label).unwrap()).await;
    let first = world.say(chat, SALMA, "/learn").await;
    let mut board = twice(twice(first, "Show me").await, "Next").await;
    board = twice(world.tap(&board, SALMA, "24/19").await, "Undo").await;
    for way_on in ["Try it again", "Show me"] {
        let wrong = twice(world.tap(&board, SALMA, "24/19").await, "24/21").await;
        says(&wrong, "❌");
        board = twice(wrong, way_on).await;
    }
    world.tap(&world.say(chat, SALMA, "/settings").await, SALMA, "Check my turn").await;
    let played = world.say(chat, SALMA, &format!("/move {}", Lesson::BothDice.problem().best)).await;
    says(&twice(twice(played, "Confirm").await, "Next").await, "lesson 3");
}
