//! Boards in the players' own chats, and on their pages.

use std::time::Duration;

use super::net::Post;
use super::world::*;
use crate::chat::{Address, ButtonData, Event};
use crate::delivery::Failure;
use crate::games;
use crate::rules::Color;
use crate::session::{HOUR, MINUTE, SessionId};

const SECOND: Duration = Duration::from_secs(1);

pub async fn both_private(world: &World, options: &str) -> SessionId {
    let board = world.begin(GROUP, options).await;
    world.say(GROUP, SALMA, "/private").await;
    world.say(GROUP, OMAR, "/private").await;
    session_of(&board)
}

pub fn session_of(board: &Post) -> SessionId {
    let of_button = |data| match data {
        ButtonData::Play { session, .. } | ButtonData::Session(session, _) => Some(session),
        _ => None,
    };
    board.button_data().find_map(of_button).unwrap()
}

/// Whose private board calls them, and the other player.
pub fn private_turn(world: &World) -> (i64, i64) {
    let on_turn = [SALMA, OMAR].into_iter().find(|&user| !world.board(private(user)).mentions().is_empty()).unwrap();
    (on_turn, SALMA + OMAR - on_turn)
}

pub async fn private_hand_over(world: &mut World) {
    let on_turn = private(private_turn(world).0);
    world.play_until(on_turn, |board| board.mentions().is_empty()).await;
}

pub fn notifications(world: &World, chat: Address) -> usize {
    world.net().deliveries.iter().filter(|(_, post)| post.chat == chat && post.notified()).count()
}

pub async fn set_page(world: &World, user: i64, session: SessionId, open: bool) {
    let player = world.store().players().at(private(user)).await.unwrap().unwrap().id;
    games::set_page_open(&world.service.games, player, session, open).await.unwrap();
    world.settle().await;
}

#[tokio::test]
async fn a_slow_game_on_private_boards_stays_the_groups_and_barely_disturbs_it() {
    let mut world = World::new().await;
    both_private(&world, "").await;
    let sides = [SALMA, OMAR].map(|user| world.board(private(user)).scene().unwrap().viewer);
    assert_eq!(sides, [Some(Color::White), Some(Color::Black)]);
    let mut turns = 0;
    while world.board(private(SALMA)).button("Rematch").is_none() {
        private_hand_over_or_end(&mut world).await;
        world.wait(10 * MINUTE).await;
        turns += 1;
    }
    says(&world.board(GROUP), "🏆");
    assert!(notifications(&world, GROUP) <= 4 && notifications(&world, private(OMAR)) > turns / 3);
    says(&world.say(GROUP, NOUR, "/top").await, "Salma");
}

async fn private_hand_over_or_end(world: &mut World) {
    let on_turn = private(private_turn(world).0);
    world.play_until(on_turn, |board| board.mentions().is_empty() || board.button("Rematch").is_some()).await;
}

#[tokio::test]
async fn the_groups_board_is_redrawn_for_spectators_once_a_minute_and_has_no_buttons() {
    let mut world = World::new().await;
    both_private(&world, "").await;
    let seen = world.net().deliveries.len();
    for _ in 0..30 {
        world.step(private(private_turn(&world).0)).await;
        world.wait(5 * SECOND).await;
    }
    let redrawn = world.net().deliveries[seen..].iter().filter(|(_, post)| post.chat == GROUP).count();
    let board = world.board(GROUP);
    assert!(
        redrawn == 2 && board.mentions().is_empty() && board.screen.moves.is_empty() && board.button("Roll").is_none()
    );
}

#[tokio::test]
async fn a_player_switches_in_mid_turn_types_there_and_comes_back() {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    let shared = world.rolled(GROUP).await;
    let (mover, _) = world.turn(GROUP);
    world.say(GROUP, mover, "/private").await;
    let own = world.board(private(mover));
    assert!(own.screen.moves == shared.screen.moves && world.board(GROUP).screen.moves.is_empty());
    says(&world.say(private(mover), mover, &own.screen.moves[0].label).await, "So far");

    says(&world.say(private(mover), mover, "/private").await, "back in the group");
    assert!(world.posts(private(mover)).iter().all(|post| post.scene().is_none()));
    assert!(world.board(GROUP).id > shared.id && world.board(GROUP).mentions() == [mover]);
    says(&world.say(GROUP, NOUR, "/private").await, "no game");
}

#[tokio::test]
async fn a_game_comes_back_to_the_group_when_the_private_chat_is_shut() {
    for is_reported in [true, false] {
        let mut world = World::new().await;
        both_private(&world, "").await;
        let (_, next) = private_turn(&world);
        world.wait(HOUR).await;
        world.net().barred.insert(private(next), Failure::Shut("blocked".into()));
        if is_reported {
            world.send(world.input(private(next), next, Event::Removed)).await;
        }
        world.play_until(private(SALMA + OMAR - next), |board| board.mentions().is_empty()).await;
        world.wait(5 * MINUTE).await;
        assert!(world.board(GROUP).mentions() == [next] && world.board(GROUP).notified());
        world.hand_over(GROUP).await;
    }
}

#[tokio::test]
async fn the_link_leads_only_its_player_to_the_board() {
    let world = World::new().await;
    let start = format!("/start board_{:x}", session_of(&world.begin(GROUP, "").await).0);
    says(&world.say(private(NOUR), NOUR, &start).await, "not");
    assert!(world.posts(private(NOUR)).iter().all(|post| post.scene().is_none()));
    assert_eq!(world.say(private(OMAR), OMAR, &start).await.scene().unwrap().viewer, Some(Color::Black));
}

#[tokio::test]
async fn they_are_suggested_once_to_a_group_whose_boards_queue() {
    let world = World::paced().await;
    for host in [10, 20, 30, 40] {
        world.say(GROUP, host, "/newgame").await;
        world.wait(15 * SECOND).await;
        world.say(GROUP, host + 1, "/accept").await;
        world.wait(15 * SECOND).await;
    }
    assert_eq!(world.count(GROUP, "A private board is faster"), 0);
    for _ in 0..20 {
        for host in [10, 20, 30, 40] {
            world.say(GROUP, host, "/board").await;
        }
        world.wait(5 * SECOND).await;
    }
    assert_eq!(world.count(GROUP, "A private board is faster"), 1);
    let suggestion = world.posts(GROUP).into_iter().find(|post| post.button("Private board").is_some()).unwrap();
    world.tap(&suggestion, 21, "Private board").await;
    assert!(world.board(private(21)).scene().is_some());
}

#[tokio::test]
async fn a_player_whose_page_is_open_is_not_pinged_until_they_leave() {
    let mut world = World::of_strangers().await;
    let session = session_of(&world.begin(GROUP, "").await);
    let (_, next) = world.turn(GROUP);
    world.wait(HOUR).await;
    set_page(&world, next, session, true).await;
    let before = notifications(&world, GROUP);
    world.hand_over(GROUP).await;
    for _ in 0..3 {
        world.wait(games::PAGE_RENEWAL).await;
        set_page(&world, next, session, true).await;
    }
    assert_eq!(notifications(&world, GROUP), before);
    set_page(&world, next, session, false).await;
    world.wait(20 * SECOND).await;
    assert!(notifications(&world, GROUP) == before + 1 && world.board(GROUP).mentions() == [next]);
}

#[tokio::test]
async fn a_page_that_is_no_longer_vouched_for_stops_counting() {
    let mut world = World::of_strangers().await;
    let session = session_of(&world.begin(GROUP, "").await);
    set_page(&world, world.turn(GROUP).1, session, true).await;
    let quiet = world.hand_over(GROUP).await;
    world.wait(6 * MINUTE).await;
    assert!(world.board(GROUP).id > quiet.id && world.board(GROUP).notified());
}

#[tokio::test]
async fn a_live_game_waits_for_someone_who_opened_their_page_and_left_and_calls_them_back_once() {
    let world = World::new().await;
    let session = session_of(&world.begin(GROUP, "30s").await);
    for open in [true, false] {
        set_page(&world, SALMA, session, open).await;
    }
    let before = notifications(&world, GROUP);
    set_page(&world, OMAR, session, true).await;
    world.wait(MINUTE).await;
    set_page(&world, OMAR, session, true).await;
    assert!(notifications(&world, GROUP) == before + 1 && world.board(GROUP).mentions() == [SALMA]);
    says(&world.say(GROUP, OMAR, "/roll").await, "starts once both");
    set_page(&world, SALMA, session, true).await;
    world.wait(MINUTE).await;
    assert!(world.board(GROUP).button("Roll").is_some());
}
