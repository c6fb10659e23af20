//! Nudges, reminders and clocks.

use std::time::Duration;

use super::world::*;
use crate::session::{DAY, HOUR, MINUTE};

/// A game in which both have just moved.
async fn under_way(options: &str) -> World {
    let mut world = World::of_strangers().await;
    world.begin(GROUP, options).await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    world
}

#[tokio::test]
async fn a_hand_over_is_an_edit_while_the_next_player_watches_and_else_a_ping() {
    let mut world = under_way("").await;
    let quiet = world.board(GROUP);
    assert_eq!(world.hand_over(GROUP).await.id, quiet.id);
    world.wait(3 * MINUTE).await;
    let nudge = world.board(GROUP);
    assert!(nudge.id > quiet.id && nudge.notified());
    world.wait(HOUR).await;
    assert_eq!(world.board(GROUP).id, nudge.id);

    let (mover, other) = world.turn(GROUP);
    let ping = world.hand_over(GROUP).await;
    assert!(ping.id > nudge.id && ping.notified() && ping.mentions() == [other]);
    world.tap(&ping, mover, "Undo").await;
    assert_eq!(world.hand_over(GROUP).await.id, ping.id);
    world.wait(3 * MINUTE).await;
    assert!(world.board(GROUP).id > ping.id && world.board(GROUP).notified());
    assert!(!world.say(GROUP, mover, "/board").await.notified());
}

#[tokio::test]
async fn two_reminders_then_silence_then_the_game_is_put_away_and_can_be_resumed() {
    let mut world = under_way("").await;
    let (position, (mover, other)) = (world.position(GROUP).await, world.turn(GROUP));
    for (wait, reminders) in [(6 * HOUR - MINUTE, 0), (MINUTE, 1), (42 * HOUR - MINUTE, 1), (MINUTE, 2), (27 * DAY, 2)]
    {
        world.restart(Duration::ZERO).await;
        world.wait(wait).await;
        assert_eq!(world.count(GROUP, "⏰"), reminders);
    }
    assert!(world.posts(GROUP).pop().is_some_and(|post| post.notified() && post.mentions() == [mover]));
    world.wait(DAY).await;
    says(&world.board(GROUP), "put away");
    assert_eq!(world.count(GROUP, "Secret"), 0);
    says(&world.say(GROUP, mover, "/roll").await, "/resume");
    world.tap(&world.board(GROUP), other, "Resume").await;
    assert_eq!(world.board(GROUP).mentions(), [mover]);
    assert_eq!(world.position(GROUP).await, position);
    // Telegram will not delete a board that old, so it loses its buttons.
    assert_eq!(
        world.posts(GROUP).iter().filter(|post| post.scene().is_some() && post.buttons().count() > 0).count(),
        1
    );
}

#[tokio::test]
async fn a_reminder_made_late_by_downtime_is_not_followed_at_once_by_the_next() {
    let mut world = under_way("").await;
    world.restart(2 * DAY - MINUTE).await;
    world.wait(HOUR).await;
    assert_eq!(world.count(GROUP, "⏰"), 1);
}

#[tokio::test]
async fn reminders_can_be_turned_off() {
    let world = under_way("").await;
    let mover = world.turn(GROUP).0;
    world.tap(&world.say(GROUP, mover, "/settings").await, mover, "✅ Reminders").await;
    world.wait(3 * DAY).await;
    assert_eq!(world.count(GROUP, "⏰"), 0);
}

#[tokio::test]
async fn a_clock_warns_with_a_fifth_left_and_then_the_opponent_chooses() {
    let world = under_way("5h").await;
    let (late, waiting) = world.turn(GROUP);
    world.wait(4 * HOUR - MINUTE).await;
    assert_eq!(world.count(GROUP, "left for this turn"), 0);
    world.wait(MINUTE).await;
    assert_eq!(world.count(GROUP, "1 hour left for this turn"), 1);
    assert!(world.board(GROUP).button("Claim").is_none());
    world.wait(HOUR).await;
    let overdue = world.board(GROUP);
    assert!(world.posts(GROUP).pop().is_some_and(|post| post.notified() && post.mentions() == [waiting]));
    says(&world.tap(&overdue, late, "Claim").await, "Only the waiting player");
    world.tap(&overdue, waiting, "more time").await;
    says(&world.tap(&overdue, waiting, "Claim").await, "once the time is up");
    world.wait(5 * HOUR).await;
    says(&world.tap(&world.board(GROUP), waiting, "Claim").await, "is out of time");
    assert!(world.record(GROUP, late).await.games[0].outcome.unwrap().to_string().ends_with("2 timeout"));
}

#[tokio::test]
async fn time_when_the_bot_was_down_counts_against_no_one() {
    let mut world = under_way("1h").await;
    world.wait(30 * MINUTE).await;
    world.restart(3 * DAY).await;
    world.wait(29 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_none());
    world.wait(MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_some());
}

#[tokio::test]
async fn an_undo_gives_back_the_time_as_it_stood() {
    let mut world = under_way("1h").await;
    let mover = world.turn(GROUP).0;
    world.wait(40 * MINUTE).await;
    world.hand_over(GROUP).await;
    world.wait(30 * MINUTE).await;
    world.say(GROUP, mover, "/undo").await;
    world.wait(19 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_none());
    world.wait(MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_some());
}
