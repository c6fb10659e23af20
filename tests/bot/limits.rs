//! What one person or chat may use.

use super::world::*;
use crate::chat::Address;
use crate::session::{DAY, MINUTE};

#[tokio::test]
async fn challenges_are_limited_for_their_maker_and_their_chat_but_bind_no_one_else() {
    let world = World::new().await;
    for host in 10..13 {
        for _ in 0..10 {
            says(&world.say(GROUP, host, "/newgame #2").await, "challenges you");
        }
        says(&world.say(CHANNEL, host, "/newgame").await, "Who will play");
        says(&world.say(private(host), host, "/invite").await, "You already have 10 open challenges");
    }
    says(&world.say(GROUP, OMAR, "/newgame").await, "This chat already has 30");
    says(&world.say(private(OMAR), OMAR, "/invite").await, "invites you");
}

#[tokio::test]
async fn games_are_limited_and_abandoned_ones_block_no_one_else() {
    let world = World::new().await;
    for host in [10, 20] {
        for _ in 0..50 {
            world.tap(&world.say(GROUP, host, "/newgame").await, host + 1, "Accept").await;
        }
        says(&world.say(Address { id: -7, ..GROUP }, host + 1, "/newgame").await, "You already have 50 running games");
    }
    says(&world.say(GROUP, 10, "/games").await, "…and 40 more");
    says(&world.say(GROUP, SALMA, "/newgame").await, "100 games running");
    world.skip_to(world.now() + DAY + MINUTE).await;
    world.settle().await;
    assert!(world.begin(GROUP, "").await.scene().is_some());
}

#[tokio::test]
async fn a_flood_is_told_once_where_each_refusal_would_be_a_post() {
    let world = World::paced().await;
    // Conversation gets no reply, so the chat's queue of replies is empty when the limit is reached.
    for _ in 0..100 {
        world.say(GROUP, OMAR, "well played").await;
    }
    world.wait(MINUTE).await;
    assert_eq!((world.count(GROUP, "120 taps and commands a minute"), world.posts(GROUP).len()), (1, 1));
}

#[tokio::test]
async fn a_flood_is_refused_privately_and_slows_no_one_else() {
    let world = World::paced().await;
    let mut refused = 0;
    for _ in 0..100 {
        refused +=
            usize::from(world.say(CHANNEL, NOUR, "/help").await.text().contains("120 taps and commands a minute"));
    }
    assert_eq!(refused, 70);
    says(&world.say(CHANNEL, SALMA, "/help").await, "race home");
    world.wait(MINUTE).await;
    says(&world.say(CHANNEL, NOUR, "/help").await, "race home");
}

#[tokio::test]
async fn idle_chats_leave_memory_and_old_inputs_leave_the_store() {
    let world = World::new().await;
    let input = world.message(GROUP, SALMA, "/newgame", None);
    world.send(input.clone()).await;
    world.wait(47 * 60 * MINUTE).await;
    world.settle().await;
    assert_eq!(world.store().cache.active_chats(), 0);
    assert_eq!(world.send(input).await.text(), "");
    world.wait(30 * DAY).await;
    world.settle().await;
    let rows = "SELECT (SELECT COUNT(*) FROM inputs) + (SELECT COUNT(*) FROM sessions) + (SELECT COUNT(*) FROM views)";
    assert_eq!(world.number(rows).await, 0);
}
