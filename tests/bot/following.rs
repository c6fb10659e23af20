//! A player can follow the game.

use super::world::*;
use crate::chat::Event;
use crate::rules::{Step, Steps};
use crate::session::MINUTE;

#[tokio::test]
async fn a_play_is_described_and_a_pin_by_the_pictures_number() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let board = world.play_until(GROUP, |board| board.text().contains("is pinned on")).await;
    let (text, scene) = (&board.screen.attachment.as_ref().unwrap().description, board.scene().unwrap());
    let (_, steps) = scene.last.unwrap();
    let in_readers_numbers = |step: &Step| format!("{}/{}", 25 - step.from.number(), 25 - step.to.unwrap().number());
    assert!(steps.iter().all(|step| text.contains(&in_readers_numbers(step))), "{text}");
    let pinned = scene.position.mover().points().find(|&point| scene.position.mover().is_pinned(point));
    says(&board, &format!("is pinned on point {}", pinned.unwrap().number()));
}

#[tokio::test]
async fn a_long_run_of_forced_turns_is_summed_up_as_the_record_has_it() {
    let mut world = World::new().await;
    for user in [SALMA, OMAR] {
        world.tap(&world.say(GROUP, user, "/settings").await, user, "Automatic dice").await;
    }
    let is_summed = |board: &super::net::Post| board.text().contains("played themselves");
    let mut text = None;
    for _ in 0..20 {
        // The record is that of the game that ended last.
        world.wait(MINUTE).await;
        world.begin(GROUP, "").await;
        let board = world.play_until(GROUP, |board| is_summed(board) || board.button("🔁").is_some()).await;
        if is_summed(&board) {
            text = Some(board.text());
            break;
        }
    }
    let text = text.expect("a long run");
    let after = |words: &str| -> Vec<usize> {
        text.split(words).skip(1).map(|rest| rest.split([' ', ',', '\n']).next().unwrap().parse().unwrap()).collect()
    };
    let record = world.record(GROUP, SALMA).await.to_string();
    let plays =
        record.lines().filter(|line| line.starts_with(char::is_numeric)).map(|line| line.split_once(':').unwrap().1);
    let summed: Vec<Steps> =
        plays.rev().skip(2).take(after("Then, in ")[0]).map(|play| play.trim().parse().unwrap()).collect();
    let steps = || summed.iter().flat_map(|play| play.iter());
    let pips = steps().map(|step| usize::from(step.from.number() - step.to.map_or(0, |to| to.number())));
    assert_eq!(after("moved ").iter().sum::<usize>(), pips.sum::<usize>(), "{text}");
    assert_eq!(after("bore off ").iter().sum::<usize>(), steps().filter(|step| step.to.is_none()).count(), "{text}");
}

#[tokio::test]
async fn the_last_turn_of_a_matchs_game_is_told_and_the_next_board_says_where_the_match_stands() {
    let mut world = World::new().await;
    world.begin(GROUP, "5").await;
    let next = world.play_until(GROUP, |board| board.text().contains("Game 2.")).await;
    says(&next, "The last went to");
    says(&next, "Match to 5: Salma");
    let result = world.posts(GROUP).into_iter().find(|post| post.text().contains('🏆')).unwrap();
    let (_, last_play) = result.scene().unwrap().last.unwrap();
    assert!(result.screen.attachment.as_ref().unwrap().description.contains(&last_play[0].to_string()));
}

#[tokio::test]
async fn a_hint_is_drawn_on_a_players_own_live_board_until_the_turn_ends() {
    let (mut world, chat) = (World::new().await, private(SALMA));
    world.tap(&world.say(chat, SALMA, "/solo easy").await, SALMA, "Easy").await;
    let board = world.rolled(chat).await;
    world.choose(&board, SALMA, "Hint").await;
    let hinted = world.posts(chat).pop().unwrap();
    says(&hinted, "The best plays");
    assert!(!hinted.text().contains("Opening roll"));
    assert_eq!(hinted.screen.moves, board.screen.moves);

    let best = hinted.scene().unwrap().hint;
    let halfway = world.say(chat, SALMA, &format!("/move {}", best[0])).await;
    assert_eq!(halfway.scene().unwrap().hint[..], best[1..]);
    let next = world.say(chat, SALMA, &format!("/move {}", halfway.scene().unwrap().hint)).await;
    assert!(next.scene().unwrap().hint.is_empty() && !next.text().contains("The best plays"));
}

#[tokio::test]
async fn start_is_a_sentence_and_three_buttons_and_help_explains_a_move() {
    let world = World::new().await;
    for chat in [private(SALMA), GROUP] {
        let start = world.say(chat, SALMA, "/start").await;
        assert_eq!((start.text().lines().count(), start.buttons().count()), (1, 3));
        says(&world.say(chat, SALMA, "/help").await, "13/8 takes a checker from 13 to 8");
    }
    let challenge = world.tap(&world.say(GROUP, SALMA, "/start").await, OMAR, "Challenge").await;
    says(&challenge, "Omar wants a game");
}

#[tokio::test]
async fn namesakes_are_told_apart_and_a_blank_name_gives_way_to_the_username() {
    let world = World::new().await;
    let named = |mut input: crate::chat::Input, name: &str| {
        match &mut input.event {
            Event::Message(message) => message.from.as_mut().unwrap().name = name.into(),
            Event::Tap(tap) => tap.from.name = name.into(),
            _ => unreachable!(),
        }
        world.send(input)
    };
    let challenge = named(world.message(GROUP, SALMA, "/newgame", None), "Ahmad").await;
    named(world.tapping(&challenge, OMAR, challenge.button("Accept").unwrap()), "Ahmad").await;
    let question = named(world.message(GROUP, OMAR, "/resign", None), "Ahmad").await;
    named(world.tapping(&question, OMAR, question.button("Confirm").unwrap()), "Ahmad").await;
    says(&world.board(GROUP), "Ahmad (omar) resigns, and Ahmad (salma) wins");

    says(&named(world.message(GROUP, NOUR, "/newgame", None), "\u{3164}").await, "nour wants a game");
}
