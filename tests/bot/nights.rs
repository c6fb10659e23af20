//! A player's night: no sound, no reminder, and no time off a slow clock.

use super::net::Post;
use super::world::*;
use crate::session::{DAY, HOUR, MINUTE, Time};

/// At this hour in Damascus, which is the group's zone.
async fn in_damascus(hour: u32) -> World {
    let world = World::starting(None, 1, START + hour * HOUR - 3 * HOUR).await;
    world.say(GROUP, ADMIN, "/timezone Asia/Damascus").await;
    world
}

fn last(world: &World, user: i64) -> Post {
    world.posts(private(user)).pop().unwrap()
}

/// Whether the turn rings for a player who is away, once they have done this in their private chat.
async fn rings(mut world: World, options: &str, prepare: impl AsyncFn(&World, i64)) -> bool {
    world.begin(GROUP, options).await;
    let waiting = world.turn(GROUP).1;
    prepare(&world, waiting).await;
    world.wait(2 * MINUTE + MINUTE / 2).await;
    world.hand_over(GROUP).await;
    let call = last(&world, waiting);
    assert_eq!(call.mentions(), [waiting]);
    call.notified()
}

#[tokio::test]
async fn a_turn_is_silent_in_the_night_of_a_zone_that_its_player_or_their_chat_chose() {
    let nothing = async |_: &World, _| {};
    for (hour, is_rung) in [(22, true), (23, false), (7, false), (8, true)] {
        assert_eq!(rings(in_damascus(hour).await, "", nothing).await, is_rung, "{hour}");
    }
    assert!(rings(World::new().await, "", nothing).await, "the machine's zone gives no night");
    assert!(rings(in_damascus(1).await, "10m", nothing).await, "a game at one sitting");
    let in_new_york = async |world: &World, user| drop(world.say(private(user), user, "/timezone New York").await);
    assert!(rings(in_damascus(1).await, "", in_new_york).await && !rings(in_damascus(12).await, "", in_new_york).await);
    let turns_it_off = async |world: &World, user| {
        world.tap(&world.say(private(user), user, "/settings").await, user, "✅ Quiet nights").await;
    };
    assert!(rings(in_damascus(1).await, "", turns_it_off).await);
}

#[tokio::test]
async fn a_challenge_at_night_is_silent() {
    for (hour, is_rung) in [(2, false), (9, true)] {
        assert_eq!(in_damascus(hour).await.say(GROUP, SALMA, "/newgame @omar").await.notified(), is_rung);
    }
}

#[tokio::test]
async fn reminders_wait_for_the_morning_and_come_as_one() {
    let world = in_damascus(20).await;
    for _ in 0..6 {
        world.begin(GROUP, "").await;
    }
    let on_turn = world.turn(GROUP).0;
    world.wait(12 * HOUR - MINUTE).await;
    assert_eq!(world.count(private(on_turn), "⏰"), 0);
    world.wait(MINUTE).await;
    assert!(last(&world, on_turn).notified() && world.count(private(on_turn), "⏰") == 1);
}

async fn runs_out_after(world: &World, span: std::time::Duration) {
    world.wait(span - MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_none());
    world.wait(2 * MINUTE).await;
    assert!(world.board(GROUP).button("Claim").is_some());
}

#[tokio::test]
async fn a_clock_of_two_hours_stands_at_night_and_a_shorter_one_runs_and_warns() {
    let world = in_damascus(22).await;
    says(&world.begin(GROUP, "2h").await, "Until 2026-12-26 09:00 UTC+3");
    runs_out_after(&world, 11 * HOUR).await;

    let world = in_damascus(22).await;
    world.begin(GROUP, "119m").await;
    let (on_turn, other) = world.turn(GROUP);
    runs_out_after(&world, 119 * MINUTE).await;
    assert!(
        world.posts(private(on_turn)).iter().any(|post| post.text().contains("left for this turn") && post.notified())
    );
    assert!(world.posts(private(other)).iter().all(|post| !post.notified()));
}

#[tokio::test]
async fn a_clock_that_began_with_no_zone_runs_at_night_and_so_its_warning_rings() {
    let world = World::new().await;
    world.begin(GROUP, "2h").await;
    world.say(GROUP, ADMIN, "/timezone UTC").await;
    world.wait(100 * MINUTE).await;
    assert!(last(&world, world.turn(GROUP).0).notified());
}

#[tokio::test]
async fn changing_zone_in_a_match_gains_no_time() {
    for before in [in_damascus(12).await, World::starting(None, 1, START + 9 * HOUR).await] {
        before.begin(GROUP, "3h").await;
        let on_turn = before.turn(GROUP).0;
        before.say(private(on_turn), on_turn, "/timezone -10").await;
        before.say(GROUP, ADMIN, "/timezone +14").await;
        runs_out_after(&before, 3 * HOUR).await;
    }
}

#[tokio::test]
async fn each_player_has_their_own_nights_through_an_undo_a_restart_and_summer_time() {
    // 2027-03-27 at 19:00 UTC. That night is an hour shorter in Berlin.
    let mut world = World::starting(None, 1, Time(1_806_174_000_000)).await;
    world.say(private(SALMA), SALMA, "/timezone برلين").await;
    world.say(private(OMAR), OMAR, "/timezone Auckland").await;
    let until = |user| if user == SALMA { "Until 2027-03-28 15:00 UTC" } else { "Until 2027-03-28 07:00 UTC" };
    world.begin(GROUP, "12h").await;
    let (first, second) = world.turn(GROUP);
    says(&world.hand_over(GROUP).await, until(second));
    says(&world.tap(&world.board(GROUP), first, "Undo").await, until(first));
    world.restart(std::time::Duration::ZERO).await;
    runs_out_after(&world, if first == SALMA { 20 * HOUR } else { 12 * HOUR }).await;
    world.resign(GROUP, first).await;
    assert_eq!(world.number("SELECT COUNT(*) FROM sessions WHERE state LIKE '%Berlin%'").await, 0);
}

#[tokio::test]
async fn an_outage_by_day_is_not_made_up_from_the_night() {
    let mut world = in_damascus(22).await;
    world.begin(GROUP, "2h").await;
    world.wait(10 * HOUR).await;
    world.restart(10 * HOUR).await;
    runs_out_after(&world, HOUR).await;
}

#[tokio::test]
async fn a_player_is_asked_for_their_zone_once_when_it_first_matters() {
    let (world, asked) =
        (World::new().await, |world: &World, user| world.count(private(user), "What is your time zone?"));
    world.begin(GROUP, "").await;
    let (on_turn, other) = world.turn(GROUP);
    assert_eq!(asked(&world, on_turn), 0);
    world.wait(3 * DAY).await;
    assert_eq!([on_turn, other].map(|user| asked(&world, user)), [1, 0]);
    world.say(GROUP, other, &format!("/newgame #{on_turn} 12h")).await;
    assert_eq!([on_turn, other].map(|user| asked(&world, user)), [1, 1]);
    let question = world.posts(private(other)).into_iter().find(|post| post.button("Cairo").is_some()).unwrap();
    assert!(!question.notified());
    says(&world.tap(&question, other, "Cairo").await, "Your time zone is Africa/Cairo, where it is 02:00 now");

    let world = in_damascus(12).await;
    world.say(GROUP, SALMA, "/newgame 12h").await;
    assert_eq!(asked(&world, SALMA), 0);
}
