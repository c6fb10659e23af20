use super::*;
use crate::chat::{Address, Event};
use crate::delivery::Failure;

async fn add_bot(world: &World, group: Address) -> Post {
    world.wait(Duration::from_mins(5)).await;
    world.send(world.input(group, ADMIN, Event::Joined)).await
}

#[tokio::test]
async fn the_bot_leaves_a_group_whenever_it_is_added_until_that_is_undone() {
    let mut world = owned().await;
    let board = world.begin(GROUP, "").await;
    choose(&world, "/status", &["Groups", "1", "Leave"]).await;
    says(&add_bot(&world, GROUP).await, "taken it out");
    says(&world.tap(&board, world.turn(GROUP).0, "🎲").await, "taken it out");
    assert_eq!(world.net().left, [GROUP; 3]);

    assert!(choose(&world, "/status", &["Barred", "1", "Let it"]).await.button("Add the bot").is_some());
    add_bot(&world, GROUP).await;
    world.both_move(GROUP).await;
    assert_eq!(world.net().left.len(), 3);
}

#[tokio::test]
async fn it_leaves_a_group_in_which_it_is_muted_and_a_server_by_any_of_its_channels() {
    let (world, other_channel) = (owned().await, Address { id: 701, ..CHANNEL });
    world.say(CHANNEL, SALMA, "/help").await;
    world.net().barred.insert(GROUP, Failure::Shut("muted".into()));
    world.say(GROUP, SALMA, "/newgame").await;
    for number in ["1", "2"] {
        choose(&world, "/status", &["Groups", number, "Leave"]).await;
    }
    says(&world.say(other_channel, SALMA, "/newgame").await, "taken it out");
    assert_eq!(world.net().left, [GROUP, CHANNEL, other_channel]);
}

#[tokio::test]
async fn kept_to_its_groups_it_turns_away_only_new_ones() {
    let (world, [unheard_from, invited, new]) =
        (owned().await, [1, 2, 3].map(|number| Address { id: -number, ..GROUP }));
    add_bot(&world, GROUP).await;
    choose(&world, "/status", &["Keep to"]).await;
    for group in [invited, new] {
        says(&add_bot(&world, group).await, "no new groups");
    }
    for chat in [GROUP, unheard_from, private(SALMA)] {
        says(&world.say(chat, SALMA, "/newgame").await, "Salma");
    }
    choose(&world, "/status -2", &["1", "Let it"]).await;
    says(&add_bot(&world, invited).await, "Hello");
    says(&add_bot(&world, new).await, "no new groups");
    choose(&world, "/status", &["Take new"]).await;
    says(&add_bot(&world, new).await, "Hello");
    assert_eq!(world.net().left, [invited, new, new]);
}
