//! One glance, then one tap.

use super::super::net::{Post, legible};
use super::super::world::*;
use super::{action_of, is_over, play_turn, play_well_until};
use crate::chat::{Tone, tidy};
use crate::rules::Steps;
use crate::session::{Action, HOUR, MINUTE};

fn steps_of(board: &Post, tone: Tone) -> Vec<Steps> {
    let toned = board.screen.moves.iter().filter(|button| button.tone == tone);
    toned
        .filter_map(|button| if let (_, Action::Move(steps)) = action_of(button)? { Some(steps) } else { None })
        .collect()
}

/// Every board of a slow game with automatic dice for one player, in all three chats.
async fn boards_of_a_game() -> Vec<Post> {
    let world = World::new().await;
    world.tap(&world.say(GROUP, OMAR, "/settings").await, OMAR, "Automatic dice").await;
    world.begin(GROUP, "").await;
    while !is_over(&world.board(GROUP)) {
        world.wait(10 * MINUTE).await;
        play_turn(&world, GROUP).await;
    }
    let net = world.net();
    net.deliveries
        .iter()
        .map(|(_, post)| post.clone())
        .filter(|post| post.scene().is_some() && !is_over(post))
        .collect()
}

fn check_buttons(board: &Post) {
    let labels = board.screen.rows.iter().flatten().map(|button| &button.label);
    let others: Vec<_> =
        labels.filter(|label| !["Roll", "Undo", "⏩"].iter().any(|usual| label.contains(usual))).collect();
    assert_eq!(others, ["⋯ More"]);
    let Some(roll) = board.scene().unwrap().roll else { return };
    for (tone, die) in [(Tone::Primary, roll.high()), (Tone::Success, roll.low())] {
        let fits = |steps: &Steps| steps[0].to.is_none_or(|to| steps[0].from.number() - to.number() == die.pips());
        assert!(steps_of(board, tone).iter().all(|steps| steps.len() == 1 && fits(steps)), "{:?}", board.screen.moves);
    }
    assert!(board.screen.move_rows(4).all(|row| row.iter().all(|button| button.tone == row[0].tone)));
    assert!(steps_of(board, Tone::Plain).is_empty() || board.screen.moves.len() <= 8);
}

/// The reader's checkers go down the picture's numbers, and the other's go up.
fn check_numbers(board: &Post) -> usize {
    let scene = board.scene().unwrap();
    let reader = &scene.names[scene.viewer.unwrap_or(scene.mover)];
    let description = &board.screen.attachment.as_ref().unwrap().description;
    let (text, mut moves) = (legible(&board.screen.text), 0);
    for line in text.lines().map(str::to_owned).chain(description.lines().map(tidy)) {
        let is_readers = line.starts_with(if line.starts_with("So far") && scene.names[scene.mover] == *reader {
            "So"
        } else {
            reader
        });
        let hops = line.split([' ', '(', ',']).filter_map(|word| word.split_once('/'));
        for (from, to) in hops.filter_map(|(from, to)| Some((from.parse::<u8>().ok()?, to.parse::<u8>().ok()?))) {
            assert_eq!(from > to, is_readers, "{line} on the board of {reader}");
            moves += 1;
        }
    }
    moves
}

#[tokio::test]
async fn every_board_has_its_moves_by_die_one_other_button_and_only_its_pictures_numbers() {
    let boards = boards_of_a_game().await;
    boards.iter().for_each(check_buttons);
    assert!(boards.iter().map(check_numbers).sum::<usize>() > boards.len());
    let after_a_choice =
        boards.iter().filter(|board| board.text().lines().count() == 2 && board.text().contains(" played "));
    assert!(after_a_choice.clone().count() > 20 && after_a_choice.clone().all(|board| !board.text().contains('/')));
    for words in ["is pinned on", "which left one play"] {
        assert!(boards.iter().any(|board| board.text().contains(words)), "{words}");
    }
}

#[tokio::test]
async fn one_undo_takes_back_one_tap_however_many_steps_it_played() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let (board, mover) = (world.rolled(GROUP).await, world.turn(GROUP).0);
    let shortcut = board.screen.moves.iter().find(|button| button.tone == Tone::Plain).unwrap();
    let played = world.send(world.tapping(&board, mover, shortcut)).await;
    world.restart(MINUTE).await;
    assert_eq!(world.tap(&played, mover, "Undo").await.scene(), board.scene());
}

#[tokio::test]
async fn a_turn_that_shuts_the_opponent_in_can_be_undone_and_their_dice_wait_for_that() {
    let world = World::new().await;
    let board = play_well_until(&world, "1h", |board| board.text().contains("cannot move with any roll")).await;
    let (mover, turns) = (world.turn(GROUP).0, async || world.record(GROUP, SALMA).await.games[0].turns.clone());
    let before = turns().await;
    assert!(!before[before.len() - 1].steps.is_empty(), "the record gives the hidden dice away");
    // Undoing and playing again gains no time.
    world.wait(40 * MINUTE).await;
    let undone = world.tap(&board, mover, "Undo").await;
    let Some(last) = undone.screen.moves.first().and(before.last()) else { panic!("{}", undone.text()) };
    let played =
        undone.scene().unwrap().last.filter(|(color, _)| *color == last.color).map_or(0, |(_, steps)| steps.len());
    world.say(GROUP, mover, &format!("/move {}", Steps::from_slice(&last.steps[played..]).unwrap())).await;
    says(&world.board(GROUP), "cannot move with any roll");
    world.wait(HOUR / 2).await;
    assert!(world.board(GROUP).button("Claim").is_some());
    world.say(GROUP, mover, "/roll").await;
    assert!(turns().await[before.len()].steps.is_empty());
    says(&world.say(GROUP, mover, "/undo").await, "no step to take back");
}

#[tokio::test]
async fn more_leads_to_the_rest_and_leaves_nothing_behind() {
    let mut world = World::new().await;
    world.begin(GROUP, "hints").await;
    world.both_move(GROUP).await;
    let (board, mover) = (world.rolled(GROUP).await, world.turn(GROUP).0);
    says(&world.tap(&board, NOUR, "More").await, "not your game");
    let (posts, menu) = (world.posts(GROUP).len(), world.tap(&board, mover, "More").await);
    let labels: Vec<_> = menu.buttons().map(|button| button.label.split_once(' ').unwrap().1).collect();
    assert_eq!(labels, ["Hint", "Private board", "Play it out", "Offer 1 point", "Resign", "Close"]);
    says(&world.tap(&menu, NOUR, "Close").await, "someone else");
    world.tap(&menu, mover, "Close").await;
    world.choose(&board, mover, "Private board").await;
    assert_eq!(world.posts(GROUP).len(), posts);
    let question = world.choose(&world.board(private(mover)), mover, "Resign").await;
    world.tap(&question, mover, "Confirm").await;
    assert!(is_over(&world.board(GROUP)) && world.posts(private(mover)).len() == 1);
}

#[tokio::test]
async fn a_board_is_mirrored_for_whoever_asked_while_it_has_their_numbers() {
    let mut world = World::new().await;
    world.tap(&world.say(GROUP, OMAR, "/settings").await, OMAR, "Mirror the board").await;
    world.begin(GROUP, "").await;
    for _ in 0..2 {
        let board = world.hand_over(GROUP).await;
        assert_eq!(board.scene().unwrap().mirrored, board.mentions() == [OMAR]);
    }
    assert!(world.say(private(OMAR), OMAR, "/learn").await.scene().unwrap().mirrored);
}
