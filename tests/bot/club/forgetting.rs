//! `/forget` gives no second go, and keeps nothing for longer than that takes.

use super::*;
use crate::chat::Target;
use crate::coach::{Day, of_the_day};
use crate::session::DAY;

async fn forget(world: &World, user: i64) {
    world.tap(&world.say(private(user), user, "/forget").await, user, "forget me").await;
}

async fn open_daily(world: &World, user: i64) -> Post {
    let daily = world.say(GROUP, user, "/puzzle").await;
    let Target::Url(link) = &daily.button("Solve").unwrap().target else { panic!("no link") };
    world.say(private(user), user, &format!("/start {}", link.split_once("start=").unwrap().1)).await
}

#[tokio::test]
async fn the_days_puzzle_still_takes_one_answer() {
    let world = World::new().await;
    open_daily(&world, OMAR).await;
    let wrong = of_the_day(Day::of(world.now())).worse;
    says(&world.say(private(OMAR), OMAR, &format!("/move {wrong}")).await, "❌");
    for _ in 0..2 {
        forget(&world, OMAR).await;
        says(&open_daily(&world, OMAR).await, "You have answered");
    }
    open_daily(&world, NOUR).await;
    forget(&world, NOUR).await;
    assert!(open_daily(&world, NOUR).await.scene().is_some());

    world.wait(DAY).await;
    assert!(open_daily(&world, OMAR).await.scene().is_some());
}

#[tokio::test]
async fn erasing_a_lost_game_keeps_a_player_out_of_the_tables_and_the_top_seeds_for_thirty_days() {
    let mut world = World::new().await;
    beat(&mut world, GROUP, SALMA, OMAR, "").await;
    for user in [SALMA, OMAR] {
        forget(&world, user).await;
    }
    world.wait(DAY).await;
    assert_eq!(world.number("SELECT COUNT(*) FROM waits").await, 1);
    beat(&mut world, GROUP, OMAR, SALMA, "").await;
    for table in ["/top", "/top month"] {
        let page = world.say(GROUP, OMAR, table).await;
        says(&page, "1. Salma: 1338?, won 0 of 1\n\n👤 Omar: back in the tables in 28 days");
    }
    let sign_up = world.say(GROUP, ADMIN, "/tournament knockout").await;
    for (user, label) in [(OMAR, "Join"), (SALMA, "Join"), (NOUR, "Join"), (ADMIN, "Start")] {
        world.tap(&sign_up, user, label).await;
    }
    assert_eq!(world.count(GROUP, "Nour, Salma, Omar"), 1);

    world.skip_to(world.now() + 30 * DAY).await;
    says(&world.say(GROUP, OMAR, "/top").await, "1. Omar: 1662?");
    world.store().upkeep().tidy(world.now()).await.unwrap();
    assert_eq!(world.number("SELECT COUNT(*) FROM waits").await, 0);
}
