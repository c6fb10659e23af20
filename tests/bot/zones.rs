//! `/timezone`, and what turns at the local midnight.

use super::net::Post;
use super::puzzles::solve;
use super::world::*;
use crate::chat::Address;
use crate::coach::{Day, of_the_day};
use crate::session::{DAY, HOUR, MINUTE};

/// The group's puzzle as a new player finds it, by its day in December 2026.
async fn answer(world: &World, user: i64, day: i64, is_right: bool) -> Post {
    let daily = world.say(GROUP, user, "/puzzle").await;
    says(&daily, &format!("2026-12-{day}"));
    solve(world, &daily, user).await;
    let problem = of_the_day(Day::of(START).plus(day - 25));
    world.say(private(user), user, &format!("/move {}", if is_right { problem.best } else { problem.worse })).await
}

#[tokio::test]
async fn a_player_sets_their_own_zone_and_an_admin_the_chats() {
    let (world, own) = (World::new().await, private(OMAR));
    says(&world.say(GROUP, OMAR, "/timezone Cairo").await, "Only admins");
    says(&world.say(GROUP, ADMIN, "/timezone حلب").await, "This chat's time zone is Asia/Damascus, where it is 03:00");
    says(&world.say(own, OMAR, "/timezone Atlantis").await, "I do not know “Atlantis”");
    says(&world.say(own, OMAR, "/timezone طرابلس").await, "/timezone Asia/Beirut\n/timezone Africa/Tripoli");
    says(&world.say(own, OMAR, "/timezone -٤:٣٠").await, "Your time zone is UTC-4:30, where it is 19:30");
    let page = world.say(GROUP, OMAR, "/timezone").await;
    says(&page, "Asia/Damascus, where it is 03:00 now.\n🕒 Your time zone is UTC-4:30");
    says(&world.tap(&page, NOUR, "Dubai").await, "someone else");
    says(&world.tap(&page, OMAR, "Dubai").await, "Asia/Dubai");
    says(&world.say(own, OMAR, "/timezone off").await, "no time zone of your own");

    world.say(CHANNEL, ADMIN, "/timezone +3").await;
    says(&world.say(Address { id: 701, ..CHANNEL }, OMAR, "/timezone").await, "This chat's time zone is UTC+3");
}

#[tokio::test]
async fn the_days_puzzle_and_its_streak_turn_at_the_groups_midnight() {
    let world = World::starting(None, 1, START - 2 * HOUR).await;
    world.say(GROUP, ADMIN, "/timezone Asia/Damascus").await;
    says(&answer(&world, SALMA, 25, true).await, "streak: 1 day");
    world.wait(23 * HOUR - MINUTE).await;
    assert_eq!(world.count(GROUP, "The puzzle of 2026-12-25"), 0);
    world.wait(MINUTE).await;
    assert_eq!(world.count(GROUP, "The puzzle of 2026-12-25"), 1);
    world.wait(23 * HOUR).await;
    says(&answer(&world, SALMA, 26, true).await, "streak: 2 days");
    world.wait(2 * HOUR).await;
    says(&answer(&world, SALMA, 27, true).await, "streak: 3 days");
}

#[tokio::test]
async fn crossing_the_date_line_gives_no_second_answer_and_no_early_sight_of_the_best_play() {
    let world = World::starting(None, 1, START + 11 * HOUR).await;
    world.say(GROUP, ADMIN, "/timezone Kiritimati").await;
    says(&answer(&world, OMAR, 26, false).await, "❌");
    for (zone, hours) in [("-12", 1), ("+14", 21)] {
        world.say(private(OMAR), OMAR, &format!("/timezone {zone}")).await;
        world.say(GROUP, ADMIN, &format!("/timezone {zone}")).await;
        world.wait(hours * HOUR).await;
        says(&answer(&world, OMAR, 26, true).await, "You have answered");
        assert!(world.board(private(OMAR)).buttons().next().is_none());
    }
    world.tap(&world.say(private(OMAR), OMAR, "/forget").await, OMAR, "forget me").await;
    says(&solve(&world, &world.board(GROUP), OMAR).await, "You have answered");

    // There it is still the 25th when the 26th's answer is shown.
    world.say(GROUP, ADMIN, "/timezone -12").await;
    world.wait(HOUR).await;
    says(&answer(&world, NOUR, 27, true).await, "✅");
}

#[tokio::test]
async fn a_puzzle_is_over_for_a_player_once_any_group_that_they_opened_it_in_has_its_answer() {
    let (world, east) = (World::new().await, Address { id: -7, ..GROUP });
    world.say(east, ADMIN, "/timezone Dubai").await;
    let daily = world.say(GROUP, SALMA, "/puzzle").await;
    solve(&world, &daily, SALMA).await;
    solve(&world, &world.say(east, SALMA, "/puzzle").await, SALMA).await;
    world.wait(21 * HOUR).await;
    says(&solve(&world, &daily, SALMA).await, "That puzzle is over");
    says(&answer(&world, OMAR, 25, true).await, "streak: 1 day");
}

#[tokio::test]
async fn a_month_begins_at_the_groups_midnight() {
    let mut world = World::starting(None, 1, START + 7 * DAY - 2 * HOUR).await;
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    world.resign(GROUP, OMAR).await;
    world.wait(3 * HOUR).await;
    for (zone, since) in
        [("UTC", "2027-01-01\nNo rated"), ("Damascus", "2027-01-01\n1. Salma"), ("-5", "2026-12-01\n1. Salma")]
    {
        world.say(GROUP, ADMIN, &format!("/timezone {zone}")).await;
        says(&world.say(GROUP, NOUR, "/top month").await, &format!("since {since}"));
    }
}
