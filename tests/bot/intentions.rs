//! An input does what the player meant.

mod beside_a_lesson;
mod second_tap;

use super::net::Post;
use super::world::*;
use crate::chat::{Button, ButtonData, Content, Event, Input, Obstacle, Preference, Setting};
use crate::session::MINUTE;

fn bottom_row(post: &Post) -> Vec<&str> {
    post.screen.rows.last().unwrap().iter().map(|button| &*button.label).collect()
}

fn is_solo(board: &Post) -> bool {
    board.scene().unwrap().names[1].contains("Computer")
}

/// Salma has just finished a turn against Omar, and then begun a solo game in the same chat.
async fn two_games() -> (World, Post) {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    if world.turn(GROUP).0 == OMAR {
        world.hand_over(GROUP).await;
    }
    let first = world.hand_over(GROUP).await;
    world.wait(MINUTE).await;
    world.tap(&world.say(GROUP, SALMA, "/solo easy").await, SALMA, "Easy").await;
    (world, first)
}

#[tokio::test]
async fn a_typed_command_never_changes_a_game_out_of_sight_without_showing_it() {
    let (world, first) = two_games().await;
    let question = world.say(GROUP, SALMA, "/undo").await;
    says(&question, "Is it for another game?");
    says(&question, "1. Against Omar");
    assert!(world.posts(GROUP).iter().any(|post| post.id == first.id && post.screen == first.screen));

    world.tap(&question, SALMA, "1").await;
    let board = world.board(GROUP);
    assert!(!is_solo(&board) && board.id > question.id && board.mentions() == [SALMA]);
}

#[tokio::test]
async fn a_typed_command_that_fits_two_games_goes_to_the_board_in_view() {
    let (mut world, first) = two_games().await;
    let rolled = world.rolled(GROUP).await;
    world.send(world.tapping(&rolled, SALMA, &rolled.screen.moves[0])).await;
    let board = world.say(GROUP, SALMA, "/undo").await;
    assert!(is_solo(&board) && board.scene() == rolled.scene());
    assert!(world.posts(GROUP).iter().any(|post| post.id == first.id && post.screen == first.screen));
}

#[tokio::test]
async fn a_slash_command_brings_its_board_down_from_above_another_games() {
    let world = World::new().await;
    let first = world.begin(CHANNEL, "").await;
    let other = world.say(CHANNEL, NOUR, "/solo").await;
    let board = world.say(CHANNEL, first.mentions()[0], "/roll").await;
    assert!(board.id > other.id && !board.screen.moves.is_empty());
}

#[tokio::test]
async fn two_games_against_one_opponent_are_told_apart_and_keep_their_numbers() {
    let mut world = World::new().await;
    world.begin(GROUP, "3").await;
    world.wait(10 * MINUTE).await;
    world.begin(GROUP, "").await;
    for _ in 0..2 {
        for command in ["/games", "/board"] {
            let text = world.say(GROUP, SALMA, command).await.text();
            let under =
                |number| text.lines().skip_while(|line| !line.starts_with(number)).find(|line| line.contains("began"));
            assert!(under("1.").unwrap().contains("began 10 minutes ago, A match to 3"), "{text}");
            assert!(under("2.").unwrap().contains("began just now"), "{text}");
        }
        world.hand_over(GROUP).await;
    }
}

#[tokio::test]
async fn a_result_starts_one_rematch() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    let result = world.resign(GROUP, OMAR).await;
    world.tap(&world.tap(&result, SALMA, "Rematch").await, OMAR, "Decline").await;
    let offer = world.tap(&result, OMAR, "Rematch").await;
    says(&world.tap(&result, SALMA, "Rematch").await, "already been offered");
    world.tap(&offer, SALMA, "Accept").await;
    says(&world.tap(&result, SALMA, "Rematch").await, "already begun");
    world.resign(GROUP, OMAR).await;
    says(&world.tap(&result, OMAR, "Rematch").await, "has been played");
}

#[tokio::test]
async fn a_settings_menu_is_its_owners_and_one_posted_without_an_owner_still_works() {
    let world = World::new().await;
    let menu = world.say(GROUP, SALMA, "/settings").await;
    for label in ["Automatic dice", "This chat's settings"] {
        says(&world.tap(&menu, OMAR, label).await, "someone else");
    }
    assert!(world.say(GROUP, OMAR, "/settings").await.button("⬜ Automatic dice").is_some());
    assert!(world.tap(&menu, SALMA, "Automatic dice").await.button("✅ Automatic dice").is_some());

    let unowned = Button::new("", ButtonData::Setting(None, Setting::Preference(Preference::Confirm, true)));
    assert!(world.send(world.tapping(&menu, SALMA, &unowned)).await.button("✅ Check my turn").is_some());
}

#[tokio::test]
async fn an_export_says_which_game_it_is_and_leads_to_the_one_before_a_rematch() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    let result = world.resign(GROUP, OMAR).await;
    world.tap(&world.tap(&result, SALMA, "Rematch").await, OMAR, "Accept").await;

    let new = world.say(GROUP, SALMA, "/export").await;
    says(&new, "Salma against Omar, 2026-12-25, at turn 1");
    for old in [world.tap(&new, SALMA, "the game before").await, world.tap(&result, OMAR, "Export").await] {
        says(&old, "2026-12-25, won by Salma");
        let content = old.screen.attachment.unwrap().content;
        assert!(matches!(content, Content::Record(record) if record.contains("W 2 resign")));
    }
}

#[tokio::test]
async fn a_replay_is_of_the_game_that_ended_last() {
    let mut world = World::new().await;
    world.begin(GROUP, "5").await;
    world.resign(GROUP, OMAR).await;
    world.wait(MINUTE).await;
    world.tap(&world.say(GROUP, NOUR, "/newgame @salma").await, SALMA, "Accept").await;
    world.resign(GROUP, NOUR).await;
    world.wait(MINUTE).await;
    world.say(GROUP, SALMA, "/board").await;
    world.step(GROUP).await;
    says(&world.say(GROUP, SALMA, "/replay").await, "Nour against Salma");
}

#[tokio::test]
async fn a_level_that_was_named_is_not_asked_for_again() {
    let (world, chat) = (World::new().await, private(SALMA));
    let offer = world.say(chat, SALMA, "/solo expert").await;
    assert!(offer.button("Easy").is_none() && offer.text().contains("Commitment"));
    world.tap(&offer, SALMA, "Play: Expert").await;
    let again = world.tap(&world.resign(chat, SALMA).await, SALMA, "Rematch").await;
    assert_eq!(bottom_row(&again), ["▶️ Play: Expert"]);
}

#[tokio::test]
async fn an_invitation_posted_in_a_group_can_be_accepted_there() {
    let world = World::new().await;
    let invitation = world.say(GROUP, SALMA, "/invite").await;
    says(&world.tap(&invitation, SALMA, "Accept").await, "against yourself");
    world.tap(&invitation, NOUR, "Accept").await;
    assert_eq!(world.board(GROUP).scene().unwrap().names, ["Salma", "Nour"]);
}

#[tokio::test]
async fn a_question_can_be_answered_no_and_does_not_stand_for_ever() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let mover = world.turn(GROUP).0;
    for command in ["/resign", "/forget"] {
        let question = world.say(GROUP, mover, command).await;
        says(&world.tap(&question, NOUR, "No").await, "someone else");
        assert_eq!(world.tap(&question, mover, "No").await.text(), "Nothing was changed.");
    }
    let (resign, forget) = (world.say(GROUP, mover, "/resign").await, world.say(GROUP, mover, "/forget").await);
    world.hand_over(GROUP).await;
    says(&world.tap(&resign, mover, "Confirm").await, "out of date");
    world.wait(11 * MINUTE).await;
    says(&world.tap(&forget, mover, "Yes").await, "nothing was erased");
    assert!(world.board(GROUP).button("Roll").is_some());
}

#[tokio::test]
async fn no_answer_to_a_resignation_outlives_the_board_that_it_was_asked_on() {
    let mut world = World::new().await;
    world.begin(GROUP, "5").await;
    world.both_move(GROUP).await;
    let mover = world.turn(GROUP).0;
    let before_the_turn = world.say(GROUP, mover, "/resign").await;
    world.hand_over(GROUP).await;
    let before_the_undo = world.say(GROUP, mover, "/resign").await;
    says(&world.tap(&before_the_turn, mover, "Offer 1 point").await, "out of date");
    world.say(GROUP, mover, "/undo").await;
    for answer in ["Confirm", "Offer 1 point", "whole match"] {
        says(&world.tap(&before_the_undo, mover, answer).await, "out of date");
    }
    assert_eq!(world.record(GROUP, mover).await.games[0].outcome, None);
}

#[tokio::test]
async fn a_reply_that_looks_like_a_move_is_answered_even_if_its_board_has_been_replaced() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let (old, mover) = (world.rolled(GROUP).await, world.turn(GROUP).0);
    let board = world.say(GROUP, mover, "/board").await;
    for quoted in [&board, &old] {
        says(&world.send(world.message(GROUP, mover, "25 20", Some(quoted))).await, "no point 25");
        says(&world.send(world.message(GROUP, mover, "24/23 hmm", Some(quoted))).await, "cannot read");
        assert_eq!(world.send(world.message(GROUP, mover, "back in 5", Some(quoted))).await.text(), "");
        assert_eq!(world.send(world.message(GROUP, NOUR, "25 20", Some(quoted))).await.text(), "");
    }
}

#[tokio::test]
async fn typing_brings_the_board_down_silently_once_it_is_several_messages_up() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let (first, mover) = (world.rolled(GROUP).await, world.turn(GROUP).0);
    let step = format!("/move {}", first.screen.moves[0].label);
    for (text, distance, comes_down) in [(&*step, 1, false), ("/undo", 2, false), (&*step, 3, true)] {
        let mut input = world.message(GROUP, mover, text, None);
        let Event::Message(message) = &mut input.event else { unreachable!() };
        message.id = Some(first.id + distance);
        world.send(input).await;
        assert_eq!(world.board(GROUP).id != first.id, comes_down, "{text}");
    }
    assert!(!world.board(GROUP).notified());
    assert_eq!(world.posts(GROUP).iter().filter(|post| post.scene().is_some()).count(), 1);
}

#[tokio::test]
async fn settings_and_forget_work_where_the_bot_cannot_post() {
    let world = World::new().await;
    let shut_out = |mut input: Input| {
        input.origin.obstacle = Some(Obstacle::NoPermission);
        world.send(input)
    };
    let say = |text| shut_out(world.message(CHANNEL, SALMA, text, None));
    let tap = |post: &Post, label| shut_out(world.tapping(post, SALMA, post.button(label).unwrap()));
    let menu = tap(&say("/settings").await, "Automatic dice").await;
    assert!(menu.button("✅ Automatic dice").is_some());
    says(&tap(&menu, "This chat's settings").await, "This server's settings");
    says(&tap(&say("/help").await, "Rules").await, "may not post");
    says(&tap(&say("/forget").await, "No").await, "Nothing was changed");
    says(&tap(&say("/forget").await, "Yes").await, "erased");
    assert!(say("/settings").await.button("⬜ Automatic dice").is_some());
    assert!(world.posts(CHANNEL).is_empty());
}

#[tokio::test]
async fn settings_ask_who_is_an_admin_but_open_without_an_answer() {
    let world = World::new().await;
    let input = Input { lookup_failed: true, ..world.message(GROUP, SALMA, "/settings", None) };
    assert!(crate::bot::Checks::of(&input).depends_on_admin());
    assert!(world.send(input).await.button("Automatic dice").is_some());
}
