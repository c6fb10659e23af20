//! Playing a friend, from a private chat with the bot.

use super::net::Post;
use super::world::*;
use crate::chat::{Button, ButtonData, Event, Lang, Target, invitation_code};
use crate::delivery::Failure;
use crate::session::{PlayerId, Terms};

async fn after_a_game() -> World {
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    world.resign(GROUP, OMAR).await;
    world
}

#[tokio::test]
async fn start_and_invite_open_the_picker_and_challenge_a_recent_opponent_in_one_tap() {
    let world = after_a_game().await;
    let start = world.say(private(SALMA), SALMA, "/start").await;
    assert_eq!(start.button("Play a friend").unwrap().target, Target::PickChat(String::new()));
    for _ in 0..2 {
        world.tap(&start, SALMA, "Omar").await;
    }
    let [offer] = &world.posts(private(OMAR))[..] else { panic!("one tap or two make one challenge") };
    assert!(offer.notified() && world.tap(offer, OMAR, "Accept").await.scene().is_some());

    world
        .execute(r#"UPDATE chats SET revision = revision + 1, settings = '{"terms":{"points":5,"clock_minutes":60}}'"#)
        .await;
    for options in ["3 plakoto hints 45s", "3+10", "2d", "1 noclock hints"] {
        let invitation = world.say(private(SALMA), SALMA, &format!("/invite {options}")).await;
        let Target::PickChat(words) = &invitation.button("Play a friend").unwrap().target else { panic!() };
        let terms = |post: &Post| post.text().lines().nth(1).unwrap().to_owned();
        assert_eq!(terms(&world.put(GROUP, world.draft(SALMA, words).await.unwrap())), terms(&invitation));
        world.tap(&invitation, SALMA, "Omar").await;
        assert_eq!(terms(&world.posts(private(OMAR)).pop().unwrap()), terms(&invitation));
    }
}

#[tokio::test]
async fn a_stranger_gets_no_challenge_and_a_friend_out_of_reach_is_not_said_to_have_one() {
    let world = after_a_game().await;
    let start = world.say(private(NOUR), NOUR, "/start").await;
    let omar = PlayerId(world.number("SELECT id FROM players WHERE name = 'Omar'").await);
    let forged = Button::new("Omar", ButtonData::Friend(omar, Terms::default()));
    says(&world.send(world.tapping(&start, NOUR, &forged)).await, "cannot write");
    assert!(start.button("Omar").is_none() && world.posts(private(OMAR)).is_empty());

    world.net().barred.insert(private(OMAR), Failure::Shut("never opened".into()));
    let start = world.say(private(SALMA), SALMA, "/start").await;
    world.tap(&start, SALMA, "Omar").await;
    says(&world.tap(&start, SALMA, "Omar").await, "cannot write");
    assert!(world.say(private(SALMA), SALMA, "/start").await.button("Omar").is_none());
}

#[tokio::test]
async fn a_name_after_invite_is_challenged_or_said_to_have_been_sent_nothing() {
    let world = after_a_game().await;
    world.say(private(SALMA), SALMA, "/invite @omar").await;
    says(&world.posts(private(OMAR)).pop().unwrap(), "challenges you");
    says(&world.say(private(SALMA), SALMA, "/invite @nour").await, "Nothing was sent to nour");
    assert_eq!(world.count(private(SALMA), "/join"), 1);
    says(&world.say(GROUP, SALMA, "/invite @nour").await, "challenges you");
}

#[tokio::test]
async fn a_guest_is_spoken_to_in_the_inviters_language_until_they_choose() {
    let world = World::new().await;
    world.say(private(SALMA), SALMA, "/lang ar").await;
    world.say(private(NOUR), NOUR, "/lang en").await;
    for (guest, roll, help) in [(OMAR, "المزيد", "القواعد"), (NOUR, "More", "Rules")] {
        let code = invitation_code(&world.say(private(SALMA), SALMA, "/invite").await.text()).unwrap();
        let mut following = world.message(private(guest), guest, &format!("/start join_{code}"), None);
        let Event::Message(message) = &mut following.event else { panic!() };
        message.from.as_mut().unwrap().lang = Some(Lang::En);
        assert!(world.send(following).await.button(roll).is_some());
        assert!(world.say(private(guest), guest, "/help").await.button(help).is_some());
    }
}
