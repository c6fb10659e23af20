//! Two players in two chats.

use super::net::Post;
use super::world::*;
use crate::chat::{Address, Platform, invitation_code};
use crate::rules::Color;
use crate::session::DAY;

fn code(invitation: &Post) -> String {
    invitation_code(&invitation.text()).unwrap()
}

#[tokio::test]
async fn a_telegram_user_plays_a_discord_user_each_on_their_own_board_and_language() {
    let mut world = World::new().await;
    let (salma, omar) = (private(SALMA), Address { platform: Platform::Discord, id: OMAR });
    let invitation = world.say(salma, SALMA, "/newgame").await;
    says(&invitation, &format!("https://t.me/our_bot?start=join_{}", code(&invitation)));
    says(&invitation, "https://discord.com/oauth2/authorize?client_id=999");
    world.say(omar, OMAR, "/lang ar").await;
    world.say(omar, OMAR, &format!("/join {}", code(&invitation).to_lowercase())).await;
    assert_eq!([salma, omar].map(|chat| world.board(chat).scene().unwrap().viewer), Color::BOTH.map(Some));
    assert_eq!((world.count(salma, "Salt"), world.count(omar, "كلمة الخلط")), (1, 1));

    while world.step(salma).await || world.step(omar).await {
        let [one, two] = [salma, omar].map(|chat| world.board(chat));
        assert_eq!(one.scene().unwrap().position, two.scene().unwrap().position);
        assert!(one.screen.moves.is_empty() || two.screen.moves.is_empty());
    }
    says(&world.board(salma), "beats");
    says(&world.board(omar), "فوز");
    assert!(world.record(omar, OMAR).await.games[0].secret.is_some());

    world.tap(&world.board(omar), OMAR, "🔁").await;
    says(&world.tap(&world.board(salma), SALMA, "Rematch").await, "already been offered");
    let offer = world.posts(salma).pop().unwrap();
    assert!(offer.notified() && world.posts(omar).pop().unwrap().button("قبول").is_none());
    world.tap(&offer, SALMA, "Accept").await;
    assert_eq!(world.board(omar).scene().unwrap().viewer, Some(Color::White));
}

#[tokio::test]
async fn a_code_works_once_for_someone_else_within_a_week() {
    let world = World::new().await;
    let (first, second) =
        (code(&world.say(GROUP, SALMA, "/invite 3").await), code(&world.say(GROUP, SALMA, "/invite").await));
    assert_ne!(first, second);
    says(&world.say(private(SALMA), SALMA, &format!("/join {first}")).await, "against yourself");
    says(&world.say(CHANNEL, NOUR, "/accept").await, "no challenge");
    says(&world.say(private(NOUR), NOUR, "/join 123").await, "whole code");
    assert_eq!(
        world.say(private(OMAR), OMAR, &format!("/start join_{first}")).await.scene().unwrap().score,
        Some(([0, 0], 3))
    );
    says(&world.say(private(NOUR), NOUR, &format!("/join {first}")).await, "unknown, used or expired");
    world.wait(7 * DAY).await;
    says(&world.say(CHANNEL, NOUR, &format!("/join {second}")).await, "unknown, used or expired");
}

#[tokio::test]
async fn running_ones_own_private_chat_is_no_way_out_of_a_game() {
    let mut world = World::new().await;
    let code = code(&world.say(private(SALMA), SALMA, "/invite").await);
    world.say(private(OMAR), OMAR, &format!("/join {code}")).await;
    for _ in 0..12 {
        let _ = world.step(private(SALMA)).await || world.step(private(OMAR)).await;
    }
    let menu = world.say(private(OMAR), OMAR, "/end").await;
    says(&world.tap(&menu, OMAR, "1").await, "/resign");
}
