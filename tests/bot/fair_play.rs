//! No cheap points.

use super::world::*;
use crate::chat::Address;
use crate::games::GAMES_A_PERSON;
use crate::session::MINUTE;

#[tokio::test]
async fn a_game_is_rated_once_both_have_moved() {
    let mut world = World::new().await;
    for turns in 0..=2 {
        world.begin(GROUP, "").await;
        for _ in 0..turns {
            world.hand_over(GROUP).await;
        }
        world.resign(GROUP, OMAR).await;
        assert_eq!(world.number("SELECT COUNT(*) FROM ratings").await > 0, turns == 2);
    }
}

#[tokio::test]
async fn an_admin_cannot_end_a_game_that_they_are_playing() {
    let mut world = World::new().await;
    world.tap(&world.say(GROUP, SALMA, "/newgame").await, ADMIN, "Accept").await;
    world.both_move(GROUP).await;
    says(&world.tap(&world.say(GROUP, ADMIN, "/end").await, ADMIN, "1").await, "a game that they are playing");
    assert!(world.board(GROUP).button("Roll").is_some());
}

#[tokio::test]
async fn finish_for_me_ends_when_the_move_that_made_the_race_is_taken_back() {
    let mut world = World::new().await;
    for _ in 0..20 {
        world.begin(GROUP, "").await;
        let race =
            world.play_until(GROUP, |board| board.button("Finish for me").or(board.button("🔁")).is_some()).await;
        if race.button("Undo").is_none() {
            if race.button("🔁").is_none() {
                world.resign(GROUP, OMAR).await;
            }
            continue;
        }
        let (next, last) = world.turn(GROUP);
        let flying = world.tap(&race, next, "Finish for me").await;
        let reopened = world.tap(&flying, last, "Undo").await;
        assert!(reopened.button("Take over").is_none());
        let board = world.hand_over(GROUP).await;
        world.wait(MINUTE).await;
        assert!(board.mentions() == [next] && world.board(GROUP).screen == board.screen);
        return;
    }
    panic!("no game came to a race");
}

#[tokio::test]
async fn an_admins_language_stands_but_players_still_choose_their_games() {
    let world = World::new().await;
    says(&world.say(GROUP, NOUR, "/lang ar").await, "بالعربية");
    world.say(GROUP, ADMIN, "/lang en").await;
    world.say(GROUP, NOUR, "/lang").await;
    world.tap(&world.say(GROUP, NOUR, "/help").await, NOUR, "العربية").await;
    let challenge = world.say(GROUP, SALMA, "/newgame @omar").await;
    assert!(challenge.button("Accept").is_some());
    assert!(world.tap(&challenge, OMAR, "العربية").await.button("قبول").is_some());
    assert!(world.say(GROUP, NOUR, "/newgame").await.button("Accept").is_some());
}

#[tokio::test]
async fn accepting_does_not_take_the_host_past_the_limit() {
    let world = World::new().await;
    let waiting = world.say(GROUP, SALMA, "/newgame").await;
    for number in 1..=GAMES_A_PERSON {
        let chat = Address { id: GROUP.id - number, ..GROUP };
        world.tap(&world.say(chat, SALMA, "/newgame").await, 100 + number, "Accept").await;
    }
    says(&world.tap(&waiting, OMAR, "Accept").await, "Whoever made this challenge has 50 running games");
}

#[tokio::test]
async fn one_lucky_game_does_not_top_the_table() {
    let mut world = World::new().await;
    let regulars = (0..8).map(|game| if game % 4 == 0 { (OMAR, SALMA) } else { (SALMA, OMAR) });
    for (winner, loser) in regulars.chain([(NOUR, SALMA)]) {
        world.tap(&world.say(GROUP, winner, "/newgame").await, loser, "Accept").await;
        world.both_move(GROUP).await;
        world.resign(GROUP, loser).await;
    }
    says(&world.say(GROUP, OMAR, "/top").await, "1. Salma");
}
