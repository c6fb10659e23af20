//! An owner's view, whom they turn away, and what they are told. Nour owns the bot.

mod alerts;
mod bans;
mod groups;

use std::time::Duration;

use super::net::Post;
use super::postgres::Postgres;
use super::world::*;
use crate::store::Location;

async fn owned_at(location: Option<Location>) -> World {
    let mut world = World::at(location, 1).await;
    world.settings.owners = vec![private(NOUR)];
    world.restart(Duration::ZERO).await;
    world
}

async fn owned() -> World {
    owned_at(None).await
}

/// Sends the command, and taps each button on the page that the one before leads to.
async fn choose(world: &World, command: &str, labels: &[&str]) -> Post {
    let mut page = world.say(private(NOUR), NOUR, command).await;
    for label in labels {
        page = world.tap(&page, NOUR, label).await;
    }
    page
}

#[tokio::test]
async fn for_anyone_but_an_owner_in_private_there_is_no_status() {
    let world = owned().await;
    for (chat, user) in [(private(SALMA), SALMA), (GROUP, NOUR), (crate::chat::Address { id: NOUR, ..CHANNEL }, NOUR)] {
        for suffix in ["", "@our_bot"] {
            let unknown = world.say(chat, user, &format!("/nonsense{suffix}")).await.text();
            assert_eq!(world.say(chat, user, &format!("/status{suffix}")).await.text(), unknown);
        }
    }
    let question = choose(&world, "/status 2", &["1"]).await;
    let forged = world.put(private(SALMA), question.screen);
    says(&world.tap(&forged, SALMA, "Ban").await, "does not work here");
    says(&world.say(private(OMAR), OMAR, "/help").await, "Mahbousa");
}

#[tokio::test]
async fn status_counts_lists_and_finds_on_both_databases() {
    let server = Postgres::start();
    for location in [None].into_iter().chain(server.as_ref().map(|server| server.url().parse().ok())) {
        let mut world = owned_at(location).await;
        for user in 10..20 {
            world.say(private(user), user, "/start alerts").await;
        }
        let mut input = world.message(private(30), 30, "/start alerts", None);
        if let crate::chat::Event::Message(message) = &mut input.event {
            message.from.as_mut().unwrap().name = "أحمد 100%".into();
        }
        world.send(input).await;
        world.begin(GROUP, "").await;
        world.say(GROUP, SALMA, "/cancel").await;
        world.wait(Duration::from_secs(1)).await;
        world.begin(CHANNEL, "").await;
        world.say(crate::chat::Address { id: 701, ..CHANNEL }, SALMA, "/help").await;

        let status = choose(&world, "/status", &[]).await;
        for line in [
            "1 running, 1 over",
            "Players: 15",
            "Groups: 2",
            "sent: 0",
            "Discord is connected",
            env!("CARGO_PKG_VERSION"),
        ] {
            says(&status, line);
        }
        says(&choose(&world, "/status", &["Groups"]).await, "1. Friends, discord:5\n2. Friends, telegram:-100");
        let (first, second) =
            (choose(&world, "/status", &["Players"]).await, choose(&world, "/status", &["Players", "Next"]).await);
        assert!(
            first.text().lines().nth(2).unwrap().contains("discord:")
                && second.button("15").is_some()
                && second.button("Next").is_none()
        );
        for (words, found) in [
            ("احمد", 1),
            ("%", 1),
            ("@OMAR", 2),
            ("#17", 1),
            ("telegram:١٧", 1),
            ("frie", 2),
            ("_", 0),
            ("discord:555", 1),
        ] {
            assert_eq!(choose(&world, &format!("/status {words}"), &[]).await.buttons().count(), found + 1, "{words}");
        }
        choose(&world, "/status discord:5", &["1", "Leave"]).await;
        choose(&world, "/status user17", &["1", "Ban"]).await;
        world.restart(Duration::ZERO).await;
        says(
            &choose(&world, "/status", &["Barred"]).await,
            "1. ⛔ User17, @user17, telegram:17\n2. ⛔ Friends, discord:5\n",
        );
        says(&choose(&world, "/status", &["Keep to", "Status"]).await, "Players: 14\nGroups: 1, and closed");
    }
}
