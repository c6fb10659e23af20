//! Live clocks, clocks through outages, and giving a game up for one point.

use std::time::Duration;

use super::private_boards::{both_private, private_hand_over, private_turn};
use super::world::*;
use crate::chat::{Event, Platform, invitation_code};
use crate::delivery::Failure;
use crate::session::{HOUR, MINUTE};

const SECOND: Duration = Duration::from_secs(1);

fn may_claim(world: &World, chat: crate::chat::Address) -> bool {
    world.posts(chat).iter().any(|post| post.button("Claim").is_some())
}

#[tokio::test]
async fn live_clocks_are_read_within_their_limits() {
    let world = World::new().await;
    let understood = [
        ("30s", "30 seconds a turn"),
        ("90 secs", "90 seconds"),
        ("2m", "2 minutes a turn"),
        ("3+10", "3 minutes each"),
        ("٥ + ٠ 3", "5+0"),
    ];
    for (host, (typed, shown)) in (10..).zip(understood) {
        says(&world.say(GROUP, host, &format!("/newgame {typed}")).await, shown);
    }
    for typed in ["29s", "0+10", "3+61", "61+0", "3+", "3++1"] {
        says(&world.say(GROUP, SALMA, &format!("/newgame {typed}")).await, "is not a time for a turn");
    }
}

#[tokio::test]
async fn a_live_game_and_its_clock_wait_for_both_boards() {
    let world = World::new().await;
    let board = world.begin(GROUP, "30s").await;
    assert!(board.button("Roll").is_none() && board.notified() && board.mentions() == [SALMA, OMAR]);
    world.tap(&board, SALMA, "Private board").await;
    world.wait(HOUR).await;
    for player in [SALMA, OMAR] {
        says(&world.say(GROUP, player, "/roll").await, "starts once both");
    }
    world.tap(&board, OMAR, "Private board").await;
    let (late, waiting) = private_turn(&world);
    says(&world.board(private(late)), "0:30 left");
    world.wait(29 * SECOND).await;
    assert!(!may_claim(&world, private(waiting)));
    world.wait(SECOND).await;
    says(&world.tap(&world.board(private(waiting)), waiting, "Claim").await, "out of time");
}

#[tokio::test]
async fn a_bank_loses_what_a_turn_takes_beyond_the_delay_and_undo_returns_nothing() {
    let mut world = World::new().await;
    both_private(&world, "3+10").await;
    let (first, second) = private_turn(&world);
    world.rolled(private(first)).await;
    world.wait(40 * SECOND).await;
    let board = world.board(private(first));
    let stepped = world.send(world.tapping(&board, first, &board.screen.moves[0])).await;
    says(&world.tap(&stepped, first, "Undo").await, "2:30, ");
    world.wait(5 * SECOND).await;
    private_hand_over(&mut world).await;
    says(&world.say(private(first), first, "/undo").await, "a finished turn is final");
    world.wait(9 * SECOND).await;
    private_hand_over(&mut world).await;
    says(&world.board(private(first)), "2:25, ");
    assert!(world.board(private(first)).text().ends_with("3:00"));

    world.wait(154 * SECOND).await;
    assert!(!may_claim(&world, private(second)));
    world.wait(SECOND).await;
    assert!(may_claim(&world, private(second)));
}

#[tokio::test]
async fn a_clock_stands_while_its_board_cannot_be_delivered() {
    for in_mid_turn in [false, true] {
        let mut world = World::of_strangers().await;
        world.begin(GROUP, "5m").await;
        let board = if in_mid_turn { world.board(GROUP) } else { world.rolled(GROUP).await };
        let scene = board.scene().unwrap();
        let play = scene.roll.map(|roll| format!("/move {}", scene.position.plays(roll)[0].steps));
        world.net().barred.insert(GROUP, Failure::Unsure("502".into()));
        world.say(GROUP, board.mentions()[0], play.as_deref().unwrap_or("/roll")).await;
        world.wait(20 * MINUTE).await;
        world.net().barred.clear();
        world.wait(4 * MINUTE).await;
        assert!(!may_claim(&world, GROUP));
        world.wait(2 * MINUTE).await;
        assert!(may_claim(&world, GROUP));
    }
}

#[tokio::test]
async fn a_clock_stands_for_its_own_platforms_outage_and_for_no_other() {
    let mut world = World::new().await;
    world.begin(GROUP, "10m").await;
    world.begin(CHANNEL, "10m").await;
    world.silent = Some(Platform::Discord);
    world.service.set_ready(Platform::Discord, false);
    world.wait(HOUR).await;
    assert!(may_claim(&world, GROUP) && !may_claim(&world, CHANNEL));
    world.silent = None;
    world.wait(9 * MINUTE).await;
    assert!(!may_claim(&world, CHANNEL));
    world.wait(MINUTE + SECOND).await;
    assert!(may_claim(&world, CHANNEL));
}

#[tokio::test]
async fn blocking_the_bot_stops_no_clock() {
    for is_reported in [true, false] {
        let mut world = World::new().await;
        let code = invitation_code(&world.say(private(SALMA), SALMA, "/invite 10m").await.text()).unwrap();
        world.say(private(OMAR), OMAR, &format!("/join {code}")).await;
        let (mover, blocker) = private_turn(&world);
        world.net().barred.insert(private(blocker), Failure::Shut("blocked".into()));
        if is_reported {
            world.send(world.input(private(blocker), blocker, Event::Removed)).await;
        }
        world.play_until(private(mover), |board| board.mentions().is_empty()).await;
        world.wait(11 * MINUTE).await;
        assert!(may_claim(&world, private(mover)));
    }
}

#[tokio::test]
async fn one_point_is_offered_refused_offered_again_and_taken() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    let (loser, winner) = world.turn(GROUP);
    world.tap(&world.say(GROUP, loser, "/resign").await, loser, "Offer 1 point").await;
    let board = world.board(GROUP);
    says(&board, "offers to give up this game for 1 point");
    says(&world.tap(&board, loser, "Take 1 point").await, "No point is on offer");
    world.tap(&board, winner, "Play on").await;
    says(&world.tap(&board, winner, "Take 1 point").await, "No point is on offer");
    assert!(world.say(GROUP, loser, "/resign").await.button("Offer 1 point").is_none());

    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    world.tap(&world.say(GROUP, loser, "/resign").await, loser, "Offer 1 point").await;
    says(&world.tap(&world.board(GROUP), winner, "Take 1 point").await, "wins 1 point");
    let record = world.record(GROUP, loser).await.to_string();
    assert!(record.contains("[Agreed \"1\"]") && record.contains(" 1 resign\"]"));
    let unagreed: crate::record::Record = record.replace("[Agreed \"1\"]\n", "").parse().unwrap();
    assert!(unagreed.verify().is_err());
}

#[tokio::test]
async fn an_offer_of_one_point_lapses_when_its_maker_plays_on() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    let (loser, winner) = world.turn(GROUP);
    world.tap(&world.say(GROUP, loser, "/resign").await, loser, "Offer 1 point").await;
    let offered = world.board(GROUP);
    world.tap(&offered, loser, "Roll").await;
    says(&world.tap(&offered, winner, "Take 1 point").await, "No point is on offer");
}
