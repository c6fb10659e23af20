//! What admins can do, and being forgotten.

use super::world::*;
use crate::store::Location;

#[tokio::test]
async fn only_admins_set_the_chats_defaults_and_an_option_overrides_them() {
    let world = World::new().await;
    let menu = world.tap(&world.say(GROUP, NOUR, "/settings").await, NOUR, "This chat").await;
    let admins = world.tap(&world.say(GROUP, ADMIN, "/settings").await, ADMIN, "This chat").await;
    for setting in ["Single game", "Mahbousa rules", "No time limit"] {
        says(&world.tap(&menu, NOUR, setting).await, "Only this chat's admins");
        world.tap(&admins, ADMIN, setting).await;
    }
    says(&world.say(GROUP, SALMA, "/newgame").await, "A match to 3 points, Plakoto rules, ⏱ 10 minutes a turn");
    says(&world.say(GROUP, SALMA, "/newgame 1 mahbousa noclock").await, "Who will play?\n🔐");
}

#[tokio::test]
async fn an_admin_ends_a_game_unscored_and_its_secret_is_shown() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    says(&world.say(GROUP, SALMA, "/end").await, "Only this chat's admins");
    let menu = world.say(GROUP, ADMIN, "/end").await;
    says(&world.tap(&menu, SALMA, "1").await, "Only this chat's admins");
    says(&world.tap(&super::net::Post { chat: CHANNEL, ..menu.clone() }, ADMIN, "1").await, "does not work here");
    world.tap(&menu, ADMIN, "1").await;
    says(&world.board(GROUP), "An admin ended the game");
    let game = world.record(GROUP, SALMA).await.games.remove(0);
    assert!(game.secret.is_some() && game.outcome.is_none());
}

#[tokio::test]
async fn forgetting_leaves_no_trace_in_the_file_and_the_opponent_keeps_an_anonymous_record() {
    const LEAVER: i64 = 0x5eed_c0ff_ee42;
    let mut world = World::new().await;
    let start = async |world: &World| world.tap(&world.say(GROUP, SALMA, "/newgame").await, LEAVER, "Accept").await;
    start(&world).await;
    world.both_move(GROUP).await;
    world.resign(GROUP, SALMA).await;
    world.wait(crate::session::MINUTE).await;
    start(&world).await;
    world.hand_over(GROUP).await;
    world.hand_over(GROUP).await;
    world.say(GROUP, OMAR, &format!("/newgame @user{LEAVER}")).await;
    world.say(private(LEAVER), LEAVER, "/start alerts").await;

    let question = world.say(GROUP, LEAVER, "/forget").await;
    says(&world.tap(&question, SALMA, "Yes").await, "someone else");
    says(&world.say(GROUP, NOUR, "/top").await, "User");
    world.tap(&question, LEAVER, "Yes").await;
    says(&world.board(GROUP), "Anonymous resigns");
    assert!(!world.say(GROUP, NOUR, "/top").await.text().contains("User"));
    says(&world.say(GROUP, SALMA, "/stats").await, "Games: 2, won 1, lost 1");
    says(&world.say(GROUP, LEAVER, "/stats").await, "not finished a game");
    assert_eq!(world.record(GROUP, SALMA).await.games[0].names, ["Salma", "Anonymous"]);

    world.store().close().await;
    let Location::Sqlite(path) = &world.location else { unreachable!() };
    let file = std::fs::read(path).unwrap();
    let holds = |bytes: &[u8]| file.windows(bytes.len()).any(|window| window == bytes);
    assert!(holds(b"Salma") && !holds(LEAVER.to_string().as_bytes()) && !holds(&LEAVER.to_be_bytes()[2..]));
}

#[tokio::test]
async fn a_forged_menu_button_cannot_replace_the_commitment() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    let (menu, challenge) = (world.say(GROUP, NOUR, "/settings").await, world.posts(GROUP).remove(0));
    says(&world.send(world.tapping(&challenge, NOUR, menu.button("This chat").unwrap())).await, "does not work here");
    says(&world.posts(GROUP)[0], "Commitment");
}
