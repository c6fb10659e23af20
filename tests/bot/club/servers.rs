use sqlx::{AnyConnection, Connection, Executor};

use super::*;
use crate::session::DAY;
use crate::store::{Location, copy};
use crate::whole_bot::postgres::Postgres;

const THIRD_CHANNEL: Address = Address { id: 702, ..CHANNEL };

async fn chat_settings(world: &World, chat: Address) -> Post {
    world.tap(&world.say(chat, ADMIN, "/settings").await, ADMIN, "This chat").await
}

#[tokio::test]
async fn channels_bring_their_results_to_the_server() {
    channels_join(World::new().await).await;
}

#[tokio::test]
async fn channels_bring_their_results_to_the_server_in_postgresql() {
    let Some(server) = Postgres::start() else { return };
    channels_join(World::at(Some(server.url().parse().unwrap()), 1).await).await;
}

#[tokio::test]
async fn released_channels_join_with_their_results_and_settings() {
    let folder = scratch_folder();
    released_channels_join(released_channels(&folder).await).await;
}

#[tokio::test]
async fn released_channels_join_with_their_results_and_settings_in_postgresql() {
    let Some(server) = Postgres::start() else { return };
    let (folder, location) = (scratch_folder(), server.url().parse().unwrap());
    copy(&released_channels(&folder).await, &location).await.unwrap();
    released_channels_join(location).await;
}

/// The file of schema 1, with the two groups in which Salma has beaten Omar made into channels of no known server.
async fn released_channels(folder: &tempfile::TempDir) -> Location {
    let path = folder.path().join("old.db");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/schema-1.db"), &path).unwrap();
    sqlx::any::install_default_drivers();
    let mut file = AnyConnection::connect(&format!("sqlite://{}", path.display())).await.unwrap();
    let changes = "UPDATE players SET external = 22, handle = NULL WHERE platform = 'discord'; \
         UPDATE players SET platform = 'discord'; \
         UPDATE chats SET platform = 'discord', external = 701 WHERE external = -8; \
         UPDATE chats SET platform = 'discord', external = 702, settings = REPLACE(settings, 'damascus', 'night') \
         WHERE external = -9";
    file.execute(changes).await.unwrap();
    file.close().await.unwrap();
    Location::Sqlite(path)
}

async fn released_channels_join(location: Location) {
    let world = World::at(Some(location), 2).await;
    world.skip_to(START + 31 * DAY + MINUTE).await;
    world.net().last_id = 1_000_000;
    let new = Address { id: 703, ..CHANNEL };
    says(&world.say(new, NOUR, "/top").await, "No rated game");
    says(&world.say(OTHER_CHANNEL, NOUR, "/top").await, "1. Salma: 1662?, won 1 of 1");
    says(&world.say(THIRD_CHANNEL, NOUR, "/games").await, "Salma beat Omar");
    says(&world.say(new, OMAR, "/top").await, "1. Salma: 1662?, won 2 of 2\n2. Omar: 1338?, won 0 of 2");
    says(&world.say(new, OMAR, "/top month").await, "won 2 of 2");
    says(&world.say(new, NOUR, "/stats @salma").await, "Salma in this group\nGames: 2, won 2, lost 0");

    assert!(chat_settings(&world, THIRD_CHANNEL).await.button("Night").is_some());
    assert!(chat_settings(&world, OTHER_CHANNEL).await.button("Damascus").is_some());
    says(&world.say(CHANNEL, NOUR, "/top").await, "ترتيب الخادم");
    says(&world.say(new, NOUR, "/top").await, "This server's table");
}

async fn channels_join(mut world: World) {
    world.server = None;
    beat(&mut world, CHANNEL, SALMA, OMAR, "").await;
    beat(&mut world, OTHER_CHANNEL, NOUR, SALMA, "").await;
    begin(&world, OTHER_CHANNEL, NOUR, OMAR, "").await;
    world.both_move(OTHER_CHANNEL).await;
    let resignation = world.say(OTHER_CHANNEL, OMAR, "/resign").await;

    world.server = Some(5);
    let first = world.say(CHANNEL, SALMA, "/top").await;
    says(&first, "This server's table\n1. Salma: 1662?, won 1 of 1");
    omits(&first, "Nour");
    // The very tap with which the channel joins ends a game.
    world.tap(&resignation, OMAR, "Confirm").await;
    for command in ["/top", "/top month"] {
        let table = world.say(THIRD_CHANNEL, SALMA, command).await.text();
        let line = |name: &str| table.lines().find(|line| line.contains(name)).unwrap();
        let lines = [("1. Nour", "2 of 2"), (". Salma", "1 of 2"), (". Omar", "0 of 2")];
        assert!(lines.iter().all(|(name, record)| line(name).ends_with(record)), "{table}");
    }
    says(&world.say(CHANNEL, SALMA, "/top").await, "Salma: 1500?");
    assert_eq!(world.number("SELECT COUNT(*) FROM ratings").await, 3);

    world.wait(MINUTE).await;
    world.tap(&world.say(CHANNEL, ADMIN, "/season new").await, ADMIN, "Yes").await;
    says(&world.say(OTHER_CHANNEL, OMAR, "/season").await, "🥇 Nour");
    says(&world.say(CHANNEL, 10, "/stats @nour").await, "Games: 2, won 2, lost 0");
    says(&world.say(OTHER_CHANNEL, 10, "/games").await, "2. Nour beat Salma");
    world.tap(&chat_settings(&world, CHANNEL).await, ADMIN, "Single game").await;
    assert!(chat_settings(&world, THIRD_CHANNEL).await.button("Match to 3").is_some());
    assert!(world.service.metrics().await.contains("mahbousa_chats 3\n"));

    world.server = Some(6);
    says(&world.say(Address { id: 800, ..CHANNEL }, SALMA, "/top all").await, "No rated game");
}

#[tokio::test]
async fn a_server_has_one_set_of_settings_and_a_released_channel_keeps_its_own() {
    let mut world = World::new().await;
    world.server = None;
    world.tap(&chat_settings(&world, CHANNEL).await, ADMIN, "Damascus").await;
    world.tap(&chat_settings(&world, CHANNEL).await, ADMIN, "Single game").await;

    world.server = Some(5);
    says(&chat_settings(&world, CHANNEL).await, "keeps some settings of its own");
    let mut page = chat_settings(&world, OTHER_CHANNEL).await;
    omits(&page, "of its own");
    for label in ["Damascus", "Night", "Mahbousa rules"] {
        page = world.tap(&page, ADMIN, label).await;
    }
    let has = |page: &Post, labels: [&str; 3]| labels.iter().all(|label| page.button(label).is_some());
    assert!(has(&chat_settings(&world, THIRD_CHANNEL).await, ["High contrast", "Single game", "Plakoto"]));
    let own = chat_settings(&world, CHANNEL).await;
    assert!(has(&own, ["Night", "Match to 3", "Plakoto"]));

    // Changing an override makes it the server's, and leaves the other.
    let own = world.tap(&own, ADMIN, "Match to 3").await;
    world.restart(MINUTE).await;
    assert!(has(&chat_settings(&world, OTHER_CHANNEL).await, ["High contrast", "Match to 5", "Plakoto"]));
    assert!(has(&chat_settings(&world, CHANNEL).await, ["Night", "Match to 5", "Plakoto"]));
    says(&world.tap(&own, OMAR, "server's settings").await, "admins");
    let shared = world.tap(&own, ADMIN, "server's settings").await;
    assert!(has(&shared, ["High contrast", "Match to 5", "Plakoto"]) && shared.button("server's").is_none());
    begin(&world, CHANNEL, SALMA, OMAR, "").await;
    let scene = world.board(CHANNEL).scene().unwrap().clone();
    assert_eq!((scene.theme, scene.score), (crate::board::Theme::Contrast, Some(([0, 0], 5))));
}

#[tokio::test]
async fn an_admins_language_holds_in_every_channel_against_members() {
    let mut world = World::new().await;
    world.server = None;
    world.say(CHANNEL, OMAR, "/lang en").await;
    world.server = Some(5);
    world.say(THIRD_CHANNEL, NOUR, "/help").await;
    world.say(OTHER_CHANNEL, ADMIN, "/lang ar").await;
    for chat in [CHANNEL, THIRD_CHANNEL] {
        world.say(chat, OMAR, "/lang").await;
    }
    says(&world.say(THIRD_CHANNEL, NOUR, "/top").await, "ترتيب الخادم");
    says(&world.say(CHANNEL, NOUR, "/top").await, "This server's table");
}
