//! What a match that is cut short leaves in the table, and how it is told.

use super::*;
use crate::chat::Content;

async fn leave(world: &World, user: i64) {
    let status = world.say(private(user), user, "/tournament").await;
    world.tap(&world.tap(&status, user, "Leave").await, user, "Yes").await;
}

/// Nour's difference in game points, in a league to 7 in which she leads Omar 4-0.
async fn difference_after(cut_short: impl AsyncFn(&World)) -> i32 {
    let world = World::new().await;
    start(&world, "league 7", &FOUR).await;
    beat(&world, NOUR, OMAR).await;
    world.resign(private(OMAR), OMAR).await;
    cut_short(&world).await;
    let group = world.store().chats().at(GROUP).await.unwrap().unwrap().id;
    let tournament = world.store().tournaments().latest(group).await.unwrap().unwrap();
    tournament.competition().unwrap().table(0).iter().find(|row| row.seed == 2).unwrap().difference
}

#[tokio::test]
async fn a_match_that_is_cut_short_keeps_its_game_points() {
    // Whoever leaves resigns the game in hand too.
    assert_eq!(difference_after(async |world| leave(world, OMAR).await).await, 6);
    assert_eq!(difference_after(async |world| leave(world, NOUR).await).await, 2);
    let forget = async |world: &World| {
        world.tap(&world.say(private(OMAR), OMAR, "/forget").await, OMAR, "forget me").await;
    };
    assert_eq!(difference_after(forget).await, 6);
    let award = async |world: &World| {
        let matches = world.tap(&organiser_menu(world).await, ADMIN, "Award").await;
        world.tap(&world.tap(&matches, ADMIN, "Nour").await, ADMIN, "Yes").await;
    };
    assert_eq!(difference_after(award).await, 4);
}

#[tokio::test]
async fn two_who_have_left_are_not_called_absent() {
    let world = World::new().await;
    start(&world, "league", &FOUR).await;
    leave(&world, OMAR).await;
    leave(&world, ADMIN).await;
    says(&last(&world, GROUP), "Omar against Admin: both have left");
    assert_eq!(world.count(GROUP, "either came"), 0);
}

#[tokio::test]
async fn no_one_is_champion_of_a_knockout_that_one_left_and_no_one_came_to() {
    let world = World::new().await;
    start(&world, "knockout", &THREE).await;
    leave(&world, NOUR).await;
    world.wait(HOUR).await;
    says(&last(&world, GROUP), "there is no champion");
    assert_eq!(world.number("SELECT COUNT(champion) FROM tournaments").await, 0);
}

/// The first round's picture, with Salma under this name.
async fn drawn(format: &str, name: &str) -> Content {
    let world = World::new().await;
    let sign_up = world.say(GROUP, ADMIN, &format!("/tournament {format}")).await;
    for user in THREE {
        let mut input = world.tapping(&sign_up, user, sign_up.button("Join").unwrap());
        if let (Event::Tap(tap), SALMA) = (&mut input.event, user) {
            tap.from.name = name.into();
        }
        world.send(input).await;
    }
    world.tap(&sign_up, ADMIN, "Start").await;
    last(&world, GROUP).screen.attachment.unwrap().content
}

#[tokio::test]
async fn a_name_that_cannot_be_drawn_is_the_username_in_a_bracket_and_a_table() {
    for format in ["knockout", "league"] {
        assert!(drawn(&format!("{format} 春节"), "李明").await == drawn(format, "salma").await, "{format}");
    }
}
