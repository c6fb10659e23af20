//! Delivery through pacing and faults.

use std::time::Duration;

use super::world::*;
use crate::chat::{Address, Event};
use crate::delivery::Failure;
use crate::session::{HOUR, MINUTE, Time};
use crate::store::{Changes, Role, Subject, ViewKey, Write};

const SECOND: Duration = Duration::from_secs(1);

fn lost_reply() -> Option<super::net::Fault> {
    Some((Failure::Unsure("reset".into()), true))
}

#[tokio::test]
async fn a_group_gets_at_most_twenty_a_minute_smoothly_and_nonsense_delays_no_board() {
    let mut world = World::paced().await;
    world.begin(GROUP, "").await;
    for _ in 0..60 {
        for _ in 0..3 {
            world.say(GROUP, NOUR, "/move nonsense").await;
        }
        let (before, began) = (world.board(GROUP).screen, world.now());
        world.step(GROUP).await;
        while world.board(GROUP).screen == before {
            world.wait(SECOND / 5).await;
        }
        assert!(world.now().since(began) < 4 * SECOND);
    }
    let times: Vec<Time> = world.net().deliveries.iter().map(|(at, _)| *at).collect();
    assert!(times.len() > 60 && times.windows(21).all(|window| window[20].since(window[0]) > MINUTE));
}

#[tokio::test]
async fn a_429_is_waited_out_across_a_restart_and_only_the_newest_board_is_drawn() {
    let mut world = World::new().await;
    let board = world.begin(GROUP, "").await;
    let (mover, sent) = (board.mentions()[0], world.net().deliveries.len());
    world.net().faults.push_back(Some((Failure::Throttled(Some(2 * MINUTE)), false)));
    world.tap(&board, mover, "Roll").await;
    world.say(GROUP, mover, "/cancel").await;
    world.restart(MINUTE).await;
    world.wait(MINUTE - SECOND).await;
    assert_eq!(world.net().deliveries.len(), sent);
    world.wait(SECOND).await;
    says(&world.board(GROUP), "cancelled");
    assert_eq!(world.net().deliveries.len(), sent + 1);
}

#[tokio::test]
async fn a_tap_on_a_stray_board_counts_and_then_the_stray_goes() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    world.net().faults.push_back(lost_reply());
    let stray = world.say(GROUP, SALMA, "/board").await;
    world.wait(SECOND).await;
    assert!(world.board(GROUP).id > stray.id);
    assert!(!world.tap(&stray, stray.mentions()[0], "Roll").await.screen.moves.is_empty());
    assert_eq!(world.posts(GROUP).iter().filter(|post| post.scene().is_some()).count(), 1);
}

#[tokio::test]
async fn an_edit_that_timed_out_is_never_followed_by_another_on_the_same_message() {
    let world = World::new().await;
    let board = world.begin(GROUP, "").await;
    world.net().faults.push_back(Some((Failure::TimedOut, false)));
    world.tap(&board, board.mentions()[0], "Roll").await;
    world.wait(SECOND).await;
    assert!(world.board(GROUP).id > board.id && !world.board(GROUP).screen.moves.is_empty());
}

#[tokio::test]
async fn a_reminder_is_dropped_sooner_than_doubled_but_waits_out_a_429() {
    for fault in [lost_reply(), Some((Failure::Throttled(None), false))] {
        let world = World::of_strangers().await;
        world.begin(GROUP, "").await;
        world.wait(5 * HOUR).await;
        world.net().faults.push_back(fault);
        world.wait(2 * HOUR).await;
        assert_eq!(world.count(GROUP, "⏰"), 1);
    }
}

#[tokio::test]
async fn a_kick_parks_the_chat_until_it_speaks_again() {
    let world = World::new().await;
    let board = world.begin(GROUP, "").await;
    world.net().barred.insert(GROUP, Failure::Shut("kicked".into()));
    world.tap(&board, board.mentions()[0], "Roll").await;
    world.net().barred.clear();
    world.wait(72 * HOUR).await;
    assert_eq!(world.board(GROUP).screen, board.screen);
    world.send(world.input(GROUP, ADMIN, Event::Added)).await;
    assert!(!world.board(GROUP).screen.moves.is_empty());
    assert_eq!(world.count(GROUP, "⏰"), 0, "reminders that were held up are dropped");
}

#[tokio::test]
async fn an_upgraded_group_keeps_its_games_however_the_bot_learns_of_it() {
    let new = Address { id: GROUP.id - 5, ..GROUP };
    for (by_failed_call, spoke_first) in [(false, false), (true, false), (false, true)] {
        let mut world = World::new().await;
        world.begin(GROUP, "").await;
        let position = world.position(GROUP).await;
        world.say(GROUP, NOUR, "/lang ar").await;
        if spoke_first {
            world.say(new, NOUR, "/newgame").await;
        }
        world.net().barred.insert(GROUP, Failure::Migrated(new.id));
        if by_failed_call {
            world.say(GROUP, SALMA, "/board").await;
            assert!(world.board(new).button("Roll").is_some());
            world.say(GROUP, SALMA, "/roll").await;
        }
        for _ in 0..2 {
            world.send(world.input(GROUP, SALMA, Event::Migrated(new.id))).await;
        }
        assert_eq!(world.position(new).await, position);
        world.hand_over(new).await;
        says(&world.say(new, NOUR, "/help").await, "المحبوسة");
        assert_eq!(world.say(new, ADMIN, "/accept").await.scene().is_some(), spoke_first);
    }
}

#[tokio::test]
async fn an_unreadable_session_or_a_panic_touches_no_other_game() {
    let mut world = World::of_strangers().await;
    let broken = world.begin(GROUP, "").await;
    world.execute("UPDATE sessions SET state = '{', revision = 99").await;
    says(&world.tap(&broken, broken.mentions()[0], "Roll").await, "cannot read this game");
    world.begin(GROUP, "").await;
    world.wait(7 * HOUR).await;
    assert_eq!(world.count(GROUP, "⏰"), 1);

    let makes_challenge = |changes: &Changes| changes.sessions.iter().any(|change| change.stored.revision == 1);
    world.prepare = Box::new(move |store| {
        store.fault_injector = Some(Box::new(move |changes| makes_challenge(changes).then(|| panic!("planted"))))
    });
    world.restart(MINUTE).await;
    let poison = world.message(CHANNEL, NOUR, "/newgame", None);
    says(&world.send(poison).await, "Something went wrong");
    says(&world.say(CHANNEL, NOUR, "/games").await, "no game");
    world.hand_over(GROUP).await;
}

#[tokio::test]
async fn a_board_that_is_refused_holds_up_no_other_and_is_shown_once_it_can_be() {
    for failure in [Failure::Rejected("no".into()), Failure::MessageGone, Failure::TopicGone] {
        let world = World::of_strangers().await;
        let first = world.begin(GROUP, "").await;
        world.net().faults.push_back(Some((failure.clone(), false)));
        world.say(GROUP, SALMA, "/board").await;
        says(&world.say(GROUP, NOUR, "/newgame").await, "Who will play");

        world.net().faults.extend(vec![Some((failure, false)); 100]);
        for _ in 0..120 {
            world.wait(MINUTE).await;
        }
        assert!((5..15).contains(&(100 - world.net().faults.len())), "it backs off");
        world.net().faults.clear();
        assert_eq!(world.board(GROUP).id, first.id);
        world.wait(2 * HOUR).await;
        assert!(world.board(GROUP).id > first.id);
    }
}

#[tokio::test]
async fn a_board_survives_any_number_of_passing_failures() {
    let world = World::new().await;
    let board = world.begin(GROUP, "").await;
    world.net().faults.extend(vec![Some((Failure::Unsure("502".into()), false)); 20]);
    world.net().faults.extend(vec![Some((Failure::Rejected("no".into()), false)); 2]);
    world.tap(&board, board.mentions()[0], "Roll").await;
    world.wait(20 * MINUTE).await;
    world.wait(MINUTE).await;
    assert!(!world.board(GROUP).screen.moves.is_empty());
}

#[tokio::test]
async fn a_player_brings_a_game_from_a_closed_topic_to_an_open_one() {
    let mut world = World::new().await;
    world.topic = Some(77);
    world.begin(GROUP, "").await;
    world.topic = Some(88);
    world.net().faults.push_back(Some((Failure::TopicGone, false)));
    assert_eq!(world.say(GROUP, SALMA, "/board").await.topic, Some(88));
    assert_eq!(world.say(GROUP, SALMA, "/board").await.topic, Some(77), "it goes back once its own is open");
}

#[tokio::test]
async fn a_reply_that_matters_gets_through_a_saturated_group() {
    let mut world = World::paced().await;
    world.begin(GROUP, "").await;
    for round in 0..40 {
        world.say(GROUP, SALMA, "/board").await;
        world.say(GROUP, NOUR, if round == 15 { "/top" } else { "/move nonsense" }).await;
        world.step(GROUP).await;
        world.wait(SECOND).await;
    }
    assert_eq!(world.count(GROUP, "No rated game"), 1);
}

#[tokio::test]
async fn a_delivery_that_lands_after_a_newer_one_has_the_board_posted_anew() {
    let mut world = World::new().await;
    let first = world.begin(GROUP, "").await;
    let session = super::private_boards::session_of(&first);
    let chat = world.store().chats().at(GROUP).await.unwrap().unwrap().id;
    let key = ViewKey { subject: Subject::Session(session), chat, role: Role::Board };
    let late = world.store().views().get(key).await.unwrap().unwrap();
    let newer = world.rolled(GROUP).await;
    let mut tx = world.service.games.begin();
    tx.write(Write::ViewShown { view: late, sent_to: GROUP.id });
    tx.commit().await.unwrap();
    world.settle().await;
    assert!(world.board(GROUP).id > newer.id && world.board(GROUP).screen == newer.screen);
}
