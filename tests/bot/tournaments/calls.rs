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
    start(&world, "knockout round 5m", &THREE).await;
    for post in [pairing(&world, OMAR), last(&world, GROUP)] {
        says(&post, "within 75 seconds");
    }
}
