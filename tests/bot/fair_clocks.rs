//! A clock runs only while its player could have seen the turn and answered it, and nothing that they do stops it.

use std::time::Duration;

use super::private_boards::{both_private, notifications, private_hand_over, private_turn, session_of, set_page};
use super::world::*;
use crate::chat::{Address, Event, Platform, invitation_code};
use crate::delivery::Failure;
use crate::games::{self, Showing, Standstill, Viewer};
use crate::session::{HOUR, MINUTE, SessionId};

const SECOND: Duration = Duration::from_secs(1);

/// Whole seconds left, and why they stand.
async fn clock(world: &World, id: SessionId) -> (u64, Option<Standstill>) {
    let mut tx = world.service.games.begin();
    let stored = tx.session(id).await.unwrap().unwrap();
    let board = tx.view(Viewer::Spectator, &stored).await.unwrap();
    let board = board.as_match().unwrap();
    (board.time_left.unwrap().as_secs(), board.standstill)
}

async fn is_overdue(world: &World, id: SessionId) -> bool {
    world.store().sessions().get(id).await.unwrap().unwrap().as_match().unwrap().wait().unwrap().is_overdue()
}

fn shut(world: &World, chat: Address) {
    world.net().barred.insert(chat, Failure::Shut("shut".into()));
}

#[tokio::test]
async fn silence_is_an_outage_from_the_last_answer_and_no_time_runs_out_before_the_next() {
    let mut world = World::new().await;
    let game = both_private(&world, "30s").await;
    world.wait(28 * SECOND).await;
    world.silent = Some(Platform::Telegram);
    world.wait(4 * SECOND).await;
    assert!(clock(&world, game).await == (0, None) && !is_overdue(&world, game).await);
    world.wait(2 * SECOND).await;
    assert_eq!(clock(&world, game).await, (2, Some(Standstill::Outage)));
    world.wait(MINUTE).await;
    world.silent = None;
    world.wait(SECOND).await;
    assert!(clock(&world, game).await == (1, None) && !is_overdue(&world, game).await);
    world.wait(SECOND).await;
    assert!(is_overdue(&world, game).await);
}

#[tokio::test]
async fn no_freeze_of_over_a_second_is_charged() {
    let world = World::new().await;
    let game = both_private(&world, "30s").await;
    for seconds in [2, 4, 9, 14, 600] {
        world.wait(4 * SECOND).await;
        world.freeze(seconds * SECOND);
        world.settle().await;
    }
    world.wait(SECOND).await;
    // The moments before a freeze that had not been saved yet are given back too.
    assert!(matches!(clock(&world, game).await, (9..=12, None)));
}

#[tokio::test]
async fn a_process_with_some_of_the_shards_runs_no_clock_by_itself() {
    let world = World::new().await;
    let game = session_of(&world.begin(CHANNEL, "5m").await);
    world.service.games.downtime().serve_only(Platform::Discord, crate::store::Shards { first: 2, last: 2, total: 3 });
    world.wait(HOUR).await;
    assert_eq!(clock(&world, game).await, (300, Some(Standstill::Outage)));
}

#[tokio::test]
async fn a_page_that_does_not_answer_gets_its_player_pinged_before_their_clock_starts() {
    for answers in [true, false] {
        let mut world = World::new().await;
        let game = both_private(&world, "30s").await;
        let (_, next) = private_turn(&world);
        set_page(&world, next, game, true).await;
        let before = notifications(&world, private(next));
        private_hand_over(&mut world).await;
        world.wait(2 * SECOND).await;
        assert_eq!(clock(&world, game).await, (30, Some(Standstill::Unseen)));
        if answers {
            let key = world.store().sessions().get(game).await.unwrap().unwrap().as_match().unwrap().game.key();
            games::note_showing(&world.service.games, crate::store::Subject::Session(game), Showing::Turn(key))
                .await
                .unwrap();
        }
        world.wait(3 * SECOND).await;
        assert_eq!(notifications(&world, private(next)), before + usize::from(!answers));
        assert_eq!(clock(&world, game).await, (if answers { 27 } else { 28 }, None));
    }
}

#[tokio::test]
async fn a_page_does_not_outlive_its_process() {
    let mut world = World::new().await;
    let game = session_of(&world.begin(GROUP, "30s").await);
    set_page(&world, SALMA, game, true).await;
    world.restart(SECOND).await;
    let before = notifications(&world, GROUP);
    set_page(&world, OMAR, game, true).await;
    assert!(notifications(&world, GROUP) == before + 1 && world.board(GROUP).mentions() == [SALMA]);
    says(&world.say(GROUP, OMAR, "/roll").await, "starts once both");
}

#[tokio::test]
async fn someone_who_has_sent_their_board_back_is_not_ready() {
    let world = World::new().await;
    world.begin(GROUP, "30s").await;
    for user in [SALMA, SALMA, OMAR] {
        world.say(GROUP, user, "/private").await;
    }
    says(&world.say(GROUP, SALMA, "/roll").await, "starts once both");
    assert_eq!(world.board(GROUP).mentions(), [SALMA]);
}

#[tokio::test]
async fn a_quiet_hand_over_in_a_live_game_is_a_ping_after_a_third_of_the_time() {
    let mut world = World::new().await;
    both_private(&world, "30s").await;
    let (_, next) = private_turn(&world);
    let before = notifications(&world, private(next));
    private_hand_over(&mut world).await;
    world.wait(9 * SECOND).await;
    assert_eq!(notifications(&world, private(next)), before);
    world.wait(SECOND).await;
    assert_eq!(notifications(&world, private(next)), before + 1);
}

#[tokio::test]
async fn a_live_tournament_match_starts_in_the_group_with_pings_for_those_whose_chats_are_shut() {
    for from_the_start in [true, false] {
        let mut world = World::new().await;
        let shut_both = |world: &World| [SALMA, OMAR].map(|user| shut(world, private(user)));
        if from_the_start {
            shut_both(&world);
        }
        let sign_up = world.say(GROUP, ADMIN, "/tournament knockout 30s").await;
        for (user, label) in [(NOUR, "Join"), (SALMA, "Join"), (OMAR, "Join"), (ADMIN, "Start")] {
            world.tap(&sign_up, user, label).await;
        }
        shut_both(&world);
        let round = world.posts(GROUP).into_iter().rfind(|post| post.button("Ready").is_some()).unwrap();
        for user in [SALMA, OMAR] {
            world.tap(&round, user, "Ready").await;
        }
        let first = world.board(GROUP);
        assert!(first.notified() && first.button("Roll").is_some(), "{}", first.text());
        let second = world.hand_over(GROUP).await;
        assert!(second.notified() && second.id > first.id);
    }
}

/// Omar has a minute for his turn, and rolls in it just after he has in forty games that `others` began.
async fn behind_own_backlog(others: &str) -> (World, SessionId) {
    let mut world = World::new().await;
    for rival in 100..140 {
        let offer = world.say(private(OMAR), OMAR, others).await;
        match invitation_code(&offer.text()) {
            Some(code) => world.say(private(rival), rival, &format!("/join {code}")).await,
            None => world.tap(&offer, OMAR, "Play").await,
        };
        if world.board(private(OMAR)).button("Roll").is_none() {
            world.play_until(private(rival), |board| board.mentions().is_empty()).await;
        }
    }
    let queued = world.posts(private(OMAR)).into_iter().filter(|post| post.button("Roll").is_some());
    let queued: Vec<_> = queued.collect();
    let game = both_private(&world, "60s").await;
    if private_turn(&world).0 == SALMA {
        private_hand_over(&mut world).await;
    }
    let board = world.board(private(OMAR));
    world.settings.pacing = true;
    world.restart(Duration::ZERO).await;
    for post in queued.iter().chain([&board]) {
        let tap = world.tapping(post, OMAR, post.button("Roll").unwrap());
        world.service.try_handle(&tap, crate::bot::Submission::Repeat).await.unwrap();
        world.skip_to(world.now() + SECOND / 100).await;
    }
    assert_eq!(queued.len(), 40);
    (world, game)
}

#[tokio::test]
async fn boards_that_a_player_queues_in_their_own_chat_do_not_stop_their_clock() {
    for others in ["/solo easy", "/invite 1d"] {
        let (world, game) = behind_own_backlog(others).await;
        world.wait(61 * SECOND).await;
        assert!(is_overdue(&world, game).await, "{others}");
    }
}

#[tokio::test]
async fn a_board_that_was_queued_and_then_cannot_be_sent_stops_its_clock() {
    let (world, game) = behind_own_backlog("/invite 1d").await;
    world.wait(12 * SECOND).await;
    world.net().barred.insert(private(OMAR), Failure::Unsure("502".into()));
    world.wait(5 * MINUTE).await;
    let (left, standstill) = clock(&world, game).await;
    assert!(left >= 30 && standstill == Some(Standstill::Unseen), "{left} s, {standstill:?}");

    world.net().barred.clear();
    world.wait(2 * MINUTE).await;
    assert!(is_overdue(&world, game).await);
}

#[tokio::test]
async fn changes_that_come_faster_than_the_timers_look_do_not_put_a_deadline_off() {
    let world = World::new().await;
    let game = both_private(&world, "30s").await;
    for _ in 0..62 {
        set_page(&world, private_turn(&world).0, game, true).await;
        world.wait(SECOND / 2).await;
    }
    assert!(is_overdue(&world, game).await);
}

#[tokio::test]
async fn a_board_that_fails_in_mid_turn_costs_none_of_the_last_seconds() {
    let world = World::new().await;
    let game = both_private(&world, "30s").await;
    let (mover, _) = private_turn(&world);
    world.wait(25 * SECOND).await;
    world.net().barred.insert(private(mover), Failure::Unsure("502".into()));
    world.say(private(mover), mover, "/roll").await;
    world.wait(MINUTE).await;
    assert_eq!(clock(&world, game).await, (5, Some(Standstill::Unseen)));
}

#[tokio::test]
async fn tapping_or_moving_a_board_faster_than_it_is_drawn_stops_no_clock() {
    for is_moving_it in [true, false] {
        let mut world = World::new().await;
        let game = both_private(&world, "30s").await;
        let (mover, _) = private_turn(&world);
        let step = format!("/move {}", world.rolled(private(mover)).await.screen.moves[0].label);
        world.service.handle(world.message(GROUP, mover, &step, None)).await;
        for command in if is_moving_it { ["/private"; 2] } else { ["/undo", &step] }.repeat(16) {
            world.skip_to(world.now() + SECOND).await;
            world.service.handle(world.message(GROUP, mover, command, None)).await;
            world.service.timers.fire().await.unwrap();
        }
        assert!(is_overdue(&world, game).await);
    }
}

#[tokio::test]
async fn a_game_with_a_clock_goes_to_private_boards_when_its_group_is_shut() {
    for failure in [Failure::Shut("kicked".into()), Failure::TopicGone] {
        let world = World::new().await;
        let game = session_of(&world.begin(GROUP, "10m").await);
        let (mover, other) = world.turn(GROUP);
        world.net().barred.insert(GROUP, failure);
        world.say(GROUP, mover, "/roll").await;
        assert!(world.board(private(mover)).notified());
        world.wait(10 * MINUTE).await;
        assert!(is_overdue(&world, game).await && world.board(private(other)).button("Claim").is_some());
    }
}

#[tokio::test]
async fn with_no_way_to_a_player_a_shared_group_stops_the_clock_and_their_own_does_not() {
    for is_shared in [true, false] {
        let mut world = World::new().await;
        let game = if is_shared {
            session_of(&world.begin(GROUP, "10m").await)
        } else {
            let code = invitation_code(&world.say(private(SALMA), SALMA, "/invite 10m").await.text()).unwrap();
            world.say(GROUP, OMAR, &format!("/join {code}")).await;
            if world.board(GROUP).mentions().is_empty() {
                world.play_until(private(SALMA), |board| board.mentions().is_empty()).await;
            }
            session_of(&world.board(GROUP))
        };
        shut(&world, private(world.turn(GROUP).0));
        world.wait(4 * MINUTE).await;
        shut(&world, GROUP);
        world.send(world.input(GROUP, ADMIN, Event::Removed)).await;
        world.wait(HOUR).await;
        assert_eq!(is_overdue(&world, game).await, !is_shared);
        if is_shared {
            world.net().barred.clear();
            world.send(world.input(GROUP, ADMIN, Event::Added)).await;
            assert!(clock(&world, game).await == (360, None) && world.board(GROUP).notified());
        }
    }
}
