//! The same store tests on SQLite and on PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use super::postgres::Postgres;
use super::world::*;
use crate::chat::{Event, Platform};
use crate::session::{DAY, HOUR, MINUTE, Status};
use crate::store::{Error, Location, Scope, Store, Stored, Write, copy};

/// Runs every query that the store has, through the bot.
async fn keeps_everything(world: &mut World) {
    world.say(private(OMAR), OMAR, "/start alerts").await;
    world
        .tap(&world.tap(&world.say(GROUP, ADMIN, "/settings").await, ADMIN, "This chat").await, ADMIN, "Single game")
        .await;
    world.begin(GROUP, "").await;
    world.rolled(GROUP).await;
    let position = world.position(GROUP).await;
    world.restart(HOUR).await;
    assert_eq!(world.position(GROUP).await, position);
    world.hand_over(GROUP).await;
    world.wait(7 * HOUR).await;
    assert_eq!(world.count(GROUP, "⏰"), 1);
    world.resign(GROUP, OMAR).await;
    says(&world.resign(GROUP, OMAR).await, "Salma wins the match");
    says(&world.say(GROUP, SALMA, "/stats").await, "Against Omar: won 2, lost 0");
    says(&world.say(GROUP, OMAR, "/stats @salma").await, "Against Salma: won 0, lost 2");
    says(&world.say(GROUP, NOUR, "/top").await, "won 2 of 2");

    let code = crate::chat::invitation_code(&world.say(GROUP, SALMA, "/invite").await.text()).unwrap();
    world.say(CHANNEL, NOUR, &format!("/join {code}")).await;
    says(&world.say(private(SALMA), SALMA, "/games").await, "Against Nour");
    let upgraded = crate::chat::Address { id: -77, ..GROUP };
    world.say(upgraded, NOUR, "/newgame").await;
    world.send(world.input(GROUP, SALMA, Event::Removed)).await;
    world.send(world.input(GROUP, SALMA, Event::Migrated(upgraded.id))).await;
    assert_eq!(world.board(upgraded).scene().unwrap().names, ["Salma", "Nour"]);
    world.tap(&world.say(upgraded, SALMA, "/forget").await, SALMA, "Yes").await;
    says(&world.board(CHANNEL), "cancelled by Anonymous");
    world.wait(40 * DAY).await;
    assert!(world.service.metrics().await.contains("mahbousa_delivery_backlog 0"));
}

async fn commits_whole_and_once(world: &World) {
    world.begin(CHANNEL, "").await;
    let (store, now) = (world.service.store(), world.now());
    let chat = store.chat_at(CHANNEL).await.unwrap().unwrap();
    let read =
        async || store.sessions(Scope::Chat(chat.id), &[Status::Playing], 9, Some(CHANNEL)).await.unwrap().remove(0);
    let before = read().await;
    let session = Arc::new(crate::session::Session::clone(&before));
    let next =
        Write::Session { stored: Stored { session, revision: before.revision + 1 }, deadline: None, reindex: false };
    let input = |id: &str| Write::Input(Platform::Discord, id.into());

    store.commit(&[input("a"), next.clone()], None, now).await.unwrap();
    assert_eq!(read().await.revision, before.revision + 1, "the cache is checked against the stored revision");
    assert!(matches!(store.commit(&[input("b"), next], None, now).await, Err(Error::Conflict)));
    assert!(matches!(store.commit(&[input("a")], None, now).await, Err(Error::Duplicate)));
    store.commit(&[input("b")], None, now).await.expect("a failed commit keeps none of its writes");

    let lease = async |holder, at| store.lease(chat.id, holder, at, at + MINUTE).await.unwrap().is_some();
    assert_eq!(
        [lease(1, now).await, lease(2, now).await, lease(1, now).await, lease(2, now + MINUTE).await],
        [true, false, true, true]
    );
}

#[tokio::test]
async fn on_sqlite() {
    let mut world = World::new().await;
    keeps_everything(&mut world).await;
    commits_whole_and_once(&world).await;
    let pragma =
        async |sql| sqlx::query_scalar::<_, String>(sql).fetch_one(world.service.store().pool()).await.unwrap();
    assert_eq!(pragma("SELECT journal_mode || synchronous FROM pragma_journal_mode, pragma_synchronous").await, "wal2");
}

#[tokio::test]
async fn on_postgresql() {
    let Some(server) = Postgres::start() else { return };
    let mut world = World::at(Some(server.url().parse().unwrap()), 1).await;
    keeps_everything(&mut world).await;
    server.restart();
    commits_whole_and_once(&world).await;
}

#[tokio::test]
async fn a_copy_through_postgresql_and_back_plays_on_and_never_overwrites() {
    let Some(server) = Postgres::start() else { return };
    let (mut world, folder) = (World::new().await, scratch_folder());
    world.begin(GROUP, "").await;
    world.rolled(GROUP).await;
    let (position, remote) = (world.position(GROUP).await, server.url().parse().unwrap());
    let back = Location::Sqlite(folder.path().join("back.db"));
    assert_eq!(copy(&world.location, &remote).await.unwrap(), copy(&remote, &back).await.unwrap());
    assert!(copy(&back, &remote).await.unwrap_err().to_string().contains("already has data"));
    world.location = back;
    world.restart(Duration::ZERO).await;
    assert_eq!(world.position(GROUP).await, position);
    world.hand_over(GROUP).await;
}

#[tokio::test]
async fn a_path_may_hold_any_character() {
    let folder = scratch_folder();
    let path = folder.path().join("ألعاب 100% #1.db");
    let location = format!("sqlite://{}", path.display()).parse().unwrap();
    for new in [true, false] {
        let (store, was_new) = Store::open(&location).await.unwrap();
        store.close().await;
        assert!(was_new == new && path.metadata().unwrap().len() > 0);
    }
}
