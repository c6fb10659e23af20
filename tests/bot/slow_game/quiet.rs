//! A turn calls its own player, and no one else.

use super::super::net::Post;
use super::super::private_boards::{notifications, session_of};
use super::super::world::*;
use super::play_turn;
use crate::chat::{Address, Target};
use crate::delivery::Alert;
use crate::rules::Color;
use crate::session::{HOUR, MINUTE};

fn boards(world: &World, chat: Address) -> Vec<Post> {
    world.posts(chat).into_iter().filter(|post| post.scene().is_some()).collect()
}

#[tokio::test]
async fn a_turn_that_waits_comes_in_private_and_either_board_plays_it() {
    let world = World::new().await;
    let (shared, rung) = (world.begin(GROUP, "").await, notifications(&world, GROUP));
    assert!(world.posts(private(SALMA)).is_empty() && world.posts(private(OMAR)).is_empty());
    for round in 0..6 {
        world.wait(HOUR).await;
        let user = world.turn(GROUP).0;
        let [own] = &boards(&world, private(user))[..] else { panic!("not one board") };
        let side = if user == SALMA { Color::White } else { Color::Black };
        assert!(own.notified() && own.mentions() == [user] && own.scene().unwrap().viewer == Some(side));
        play_turn(&world, if round % 3 == 0 { GROUP } else { private(user) }).await;
        assert_eq!(world.board(private(user)).scene().unwrap().position, world.board(GROUP).scene().unwrap().position);
    }
    assert!(world.board(GROUP).id == shared.id && notifications(&world, GROUP) == rung);
}

#[tokio::test]
async fn only_someone_out_of_reach_is_pinged_in_the_group_with_a_button_that_ends_that() {
    let world = World::of_strangers().await;
    world.begin(GROUP, "").await;
    world.wait(HOUR).await;
    let (ping, user) = (world.board(GROUP), world.turn(GROUP).0);
    assert!(ping.notified() && boards(&world, GROUP).len() == 1);
    assert_eq!(
        ping.button("Call me in private").unwrap().target,
        Target::Url("https://t.me/our_bot?start=alerts".into())
    );
    world.net().barred.clear();
    world.say(private(user), user, "/start alerts").await;
    play_turn(&world, private(user)).await;
    world.wait(HOUR).await;
    let rung = notifications(&world, GROUP);
    play_turn(&world, GROUP).await;
    assert!(notifications(&world, GROUP) == rung && world.board(private(user)).notified());
    assert!(world.board(GROUP).button("Call me").is_none());
}

#[tokio::test]
async fn a_notice_that_cannot_go_in_private_goes_to_the_group() {
    let world = World::of_strangers().await;
    world.begin(GROUP, "10m").await;
    world.wait(11 * MINUTE).await;
    assert_eq!([world.count(GROUP, "left for this turn"), world.count(GROUP, "is out of time")], [1, 1]);
}

#[tokio::test]
async fn discord_mentions_in_the_channel_and_one_setting_turns_either_platform_round() {
    for (group, by_default_in_private) in [(GROUP, true), (CHANNEL, false)] {
        let world = World::new().await;
        world.begin(group, "").await;
        world.wait(HOUR).await;
        let user = world.turn(group).0;
        let own = Address { id: user, ..group };
        assert_eq!(
            (boards(&world, own).len() == 1, world.board(group).notified()),
            (by_default_in_private, !by_default_in_private)
        );
        world.tap(&world.say(group, user, "/settings").await, user, "Call me in private").await;
        play_turn(&world, group).await;
        world.wait(HOUR).await;
        let rung = notifications(&world, group);
        play_turn(&world, group).await;
        assert_eq!(boards(&world, own).len(), usize::from(!by_default_in_private));
        assert_eq!(notifications(&world, group) - rung, usize::from(by_default_in_private));
    }
}

#[tokio::test]
async fn five_waiting_games_ring_once_and_each_finished_turn_leads_to_the_next() {
    let (world, own) = (World::new().await, private(SALMA));
    for friend in 10..15 {
        let group = Address { id: GROUP.id - friend, ..GROUP };
        world.tap(&world.say(group, SALMA, "/newgame").await, friend, "Accept").await;
        if world.board(group).mentions() != [SALMA] {
            play_turn(&world, group).await;
        }
    }
    world.wait(10 * MINUTE).await;
    assert_eq!((boards(&world, own).len(), notifications(&world, own)), (5, 1));
    let mut played = Vec::new();
    for _ in 0..5 {
        let lowest = world.board(own);
        assert!(lowest.mentions() == [SALMA] && !played.contains(&session_of(&lowest)));
        played.push(session_of(&lowest));
        play_turn(&world, own).await;
    }
    assert_eq!((boards(&world, own).len(), notifications(&world, own)), (5, 1));
    // She has answered that ring, so the next turn gets its own, even within the minute.
    world.wait(3 * MINUTE).await;
    play_turn(&world, private(10)).await;
    assert_eq!(notifications(&world, own), 2);
}

#[tokio::test]
async fn an_admin_can_silence_the_bots_posts_and_a_mention_still_shows() {
    let world = World::new().await;
    let page = async |user| world.tap(&world.say(CHANNEL, user, "/settings").await, user, "chat's settings").await;
    says(&world.tap(&page(SALMA).await, SALMA, "Silent posts").await, "Only this chat's admins");
    world.tap(&page(ADMIN).await, ADMIN, "Silent posts").await;
    world.begin(CHANNEL, "").await;
    world.wait(7 * HOUR).await;
    assert_eq!((notifications(&world, CHANNEL), world.count(CHANNEL, "⏰")), (0, 1));
    assert_eq!(world.board(CHANNEL).posting.unwrap().alert, Alert::Badge);
}
