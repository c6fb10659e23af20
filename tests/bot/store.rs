//! The same store tests on SQLite and on PostgreSQL.

use std::time::Duration;

use super::postgres::Postgres;
use super::world::*;
use crate::chat::{Event, Platform};
use crate::session::{DAY, HOUR, MINUTE, Session, Status};
use crate::store::{Error, Location, Scope, Store, copy};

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
    assert_eq!(world.count(private(world.turn(GROUP).0), "⏰"), 1);
    world.both_move(GROUP).await;
    world.resign(GROUP, OMAR).await;
    world.both_move(GROUP).await;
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
    let games = &world.service.games;
    let chat = world.store().chats().at(CHANNEL).await.unwrap().unwrap();
    let before = games.begin().sessions(Scope::Chat(chat.id), &[Status::Playing], 9).await.unwrap().remove(0);
    let commit = async |input: &str, saves: bool| {
        let mut tx = games.begin();
        tx.record_input(Platform::Discord, input);
        if saves {
            tx.save_session(Some(&before), Session::clone(&before), None);
        }
        tx.commit().await
    };
    commit("a", true).await.unwrap();
    assert!(matches!(commit("b", true).await, Err(Error::Conflict)));
    assert!(matches!(commit("a", false).await, Err(Error::Duplicate)));
    commit("b", false).await.expect("a failed commit keeps none of its writes");

    let save_settings = async |points| {
        let (mut tx, mut chat) = (games.begin(), chat.clone());
        chat.settings.terms.points = points;
        tx.save_chat(&chat);
        tx.commit().await
    };
    save_settings(3).await.unwrap();
    assert!(matches!(save_settings(5).await, Err(Error::Conflict)), "settings read before a change overwrite nothing");
}

/// As when another process has changed a row that this one holds.
async fn trusts_no_cached_row(world: &World) {
    let board = world.begin(GROUP, "").await;
    world.say(GROUP, SALMA, "/position").await;
    world.execute("UPDATE players SET revision = revision + 1, preferences = '{\"text_board\":true}'").await;
    says(&world.tap(&board, board.mentions()[0], "Roll").await, "15 on 24");
    world.execute("UPDATE chats SET revision = revision + 1, settings = '{\"lang\":\"ar\"}'").await;
    says(&world.say(GROUP, NOUR, "/top").await, "لعبة");
}

#[tokio::test]
async fn on_sqlite() {
    let mut world = World::new().await;
    keeps_everything(&mut world).await;
    commits_whole_and_once(&world).await;
    trusts_no_cached_row(&world).await;
    let pragmas = sqlx::query("SELECT journal_mode || synchronous FROM pragma_journal_mode, pragma_synchronous");
    let found: Vec<(String,)> = world.store().database.writer().await.unwrap().rows(pragmas).await.unwrap();
    assert_eq!(found[0].0, "wal2");
}

#[tokio::test]
async fn on_postgresql() {
    let Some(server) = Postgres::start() else { return };
    let mut world = World::at(Some(server.url().parse().unwrap()), 1).await;
    keeps_everything(&mut world).await;
    server.restart();
    commits_whole_and_once(&world).await;
    trusts_no_cached_row(&world).await;
    let now = world.now();
    let lease =
        async |holder, at| world.store().leases().claim(CHANNEL, holder, at, at + MINUTE).await.unwrap().is_some();
    let claims = [lease(1, now).await, lease(2, now).await, lease(1, now).await, lease(2, now + MINUTE).await];
    assert_eq!(claims, [true, false, true, true]);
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
    assert!(!folder.path().join("back.db.lock").exists());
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
        let (store, was_new) = Store::open(&location, None, START).await.unwrap();
        store.close().await;
        assert!(was_new == new && path.metadata().unwrap().len() > 0);
    }
}

#[tokio::test]
async fn a_pooler_that_loses_prepared_statements_is_named_with_its_setting() {
    let Some(postgres) = Postgres::start() else { return };
    let world = World::at(Some(postgres.url().parse().unwrap()), 1).await;
    let mut connection = world.store().database.writer().await.unwrap();
    // A pooler hands out a server connection that still has another client's statements, under the same names.
    let leftovers = "DEALLOCATE ALL; DO $$ BEGIN FOR n IN 1..500 LOOP \
                     EXECUTE format('PREPARE sqlx_s_%s AS SELECT 1', n); END LOOP; END $$";
    connection.run(leftovers).await.unwrap();
    let error = connection.execute(sqlx::query("SELECT $1").bind(1_i64)).await.unwrap_err();
    assert!(error.to_string().contains("pool_mode to session"), "{error}");
}

#[tokio::test]
async fn a_finished_game_is_written_once_and_a_match_that_has_lost_one_is_not_played_on() {
    let mut world = World::new().await;
    world.begin(GROUP, "25").await;
    let mut sizes = Vec::new();
    for _ in 0..6 {
        world.both_move(GROUP).await;
        world.resign(GROUP, OMAR).await;
        sizes.push(world.number("SELECT LENGTH(state) FROM sessions").await);
    }
    assert!(sizes[5] < sizes[0] + 100, "{sizes:?}");
    assert_eq!(world.number("SELECT COUNT(*) FROM earlier_games").await, 6);
    let record = world.record(GROUP, SALMA).await.to_string();
    world.restart(Duration::ZERO).await;
    assert_eq!(world.record(GROUP, SALMA).await.to_string(), record);
    let id = crate::session::SessionId(world.number("SELECT id FROM sessions").await);
    world.execute("DELETE FROM earlier_games WHERE number = 2").await;
    assert!(matches!(world.store().sessions().get(id).await, Err(Error::Unreadable(_))));
}
