//! Calling those who cannot be told privately.

use super::*;

/// Who has been notified by the group's posts since so many, where only a message's first five mentions notify.
fn notified(world: &World, since: usize) -> Vec<i64> {
    let posts = world.posts(GROUP).into_iter().skip(since).filter(Post::notified);
    let mut users: Vec<i64> = posts.flat_map(|post| post.mentions().into_iter().take(5)).collect();
    users.sort_unstable();
    users
}

#[tokio::test]
async fn every_entrant_is_called_and_reminded_once_five_in_a_message() {
    let (world, everyone) = (World::paced().await, Vec::from_iter(10..26));
    let shut: Vec<i64> = everyone.iter().copied().filter(|user| user % 4 != 0).collect();
    for &user in &shut {
        world.net().barred.insert(private(user), Failure::Shut("never opened".into()));
    }
    let sign_up = world.say(GROUP, ADMIN, "/tournament league").await;
    for &user in &everyone {
        world.tap(&sign_up, user, "Join").await;
    }
    world.wait(MINUTE).await;
    world.tap(&sign_up, ADMIN, "Start").await;
    world.wait(2 * MINUTE).await;
    assert_eq!((notified(&world, 1), world.posts(GROUP).len()), (shut.clone(), 4));

    world.tap(&last(&world, GROUP), shut[0], "Ready").await;
    world.wait(8 * MINUTE).await;
    assert_eq!((&notified(&world, 4)[..], world.posts(GROUP).len()), (&shut[1..], 7));
}

#[tokio::test]
async fn the_time_to_be_ready_is_not_told_as_longer_than_it_is() {
    let world = World::new().await;
    start(&world, "knockout 1m round 5m", &THREE).await;
    for post in [pairing(&world, OMAR), last(&world, GROUP)] {
        says(&post, "by 00:01 UTC");
    }
}

/// Nour is ready, and every call fails in the chat where Omar is to be told.
async fn with_omar_untold(his_chat_is_shut: bool) -> World {
    let world = World::new().await;
    let sign_up = world.say(GROUP, ADMIN, "/tournament knockout").await;
    for user in THREE {
        world.tap(&sign_up, user, "Join").await;
    }
    let failing = Failure::Unsure("502".into());
    if his_chat_is_shut {
        world.net().barred.extend([(private(OMAR), Failure::Shut("blocked".into())), (GROUP, failing)]);
    } else {
        world.net().barred.insert(private(OMAR), failing);
    }
    world.service.handle(world.tapping(&sign_up, ADMIN, sign_up.button("Start").unwrap())).await;
    world.wait(MINUTE).await;
    world.tap(&pairing(&world, NOUR), NOUR, "Ready").await;
    world
}

#[tokio::test]
async fn no_one_forfeits_before_their_pairing_has_reached_them() {
    for his_chat_is_shut in [false, true] {
        let world = with_omar_untold(his_chat_is_shut).await;
        world.wait(55 * MINUTE).await;
        world.net().barred.remove(&if his_chat_is_shut { GROUP } else { private(OMAR) });
        world.wait(8 * MINUTE).await;
        assert_eq!(world.count(private(NOUR), "did not come"), 0);
        world.wait(8 * MINUTE).await;
        assert_ne!(world.count(private(NOUR), "Omar did not come"), 0);
    }
}

#[tokio::test]
async fn a_chat_that_never_takes_its_pairing_holds_a_round_up_only_so_long() {
    let world = with_omar_untold(false).await;
    world.wait(73 * MINUTE).await;
    assert_eq!(world.count(private(NOUR), "did not come"), 0);
    world.wait(2 * MINUTE).await;
    assert_ne!(world.count(private(NOUR), "Omar did not come"), 0);
}
