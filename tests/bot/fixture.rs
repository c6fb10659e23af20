//! `tests/data` has a database of each released schema, written by that release's own code and never changed. The bot
//! must open each, take the buttons that were posted then, and play each of its games on.

use std::path::PathBuf;

use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use super::net::Post;
use super::postgres::Postgres;
use super::world::*;
use crate::chat::{Address, Event, Tap, Target};
use crate::session::{DAY, HOUR, MINUTE};
use crate::store::{Location, copy};

/// Each schema, with how many buttons were kept of it.
const RELEASED: [(usize, usize); 2] = [(1, 13), (7, 18)];

fn data_file(schema: usize, ending: &str) -> PathBuf {
    format!("{}/tests/data/schema-{schema}{ending}", env!("CARGO_MANIFEST_DIR")).into()
}

fn chat(number: i64) -> Address {
    Address { id: -number, ..GROUP }
}

#[tokio::test]
async fn released_games_and_buttons_play_on_from_their_file() {
    for (schema, buttons) in RELEASED {
        let folder = scratch_folder();
        plays_on(released_file(&folder, schema), schema, buttons).await;
    }
}

#[tokio::test]
async fn released_games_and_buttons_play_on_from_a_copy_of_their_file() {
    for (schema, buttons) in RELEASED {
        let folder = scratch_folder();
        let new = Location::Sqlite(folder.path().join("new.db"));
        copy(&released_file(&folder, schema), &new).await.unwrap();
        plays_on(new, schema, buttons).await;
    }
}

/// A copy fills the released schema with the released rows, and then migrates that.
#[tokio::test]
async fn released_games_and_buttons_play_on_in_postgresql() {
    for (schema, buttons) in RELEASED {
        let Some(server) = Postgres::start() else { return };
        let (folder, location) = (scratch_folder(), server.url().parse().unwrap());
        copy(&released_file(&folder, schema), &location).await.unwrap();
        plays_on(location, schema, buttons).await;
    }
}

#[tokio::test]
async fn either_private_setting_of_a_release_becomes_the_one_of_today() {
    let server = Postgres::start();
    for copy_to in [None, server.as_ref().map(|server| server.url().parse::<Location>().unwrap())] {
        let folder = scratch_folder();
        let old = released_file(&folder, 7);
        let mut file = SqliteConnection::connect(folder.path().join("old.db").to_str().unwrap()).await.unwrap();
        for (name, setting) in [("Salma", "private_alerts"), ("Omar", "private_boards")] {
            let query = "UPDATE players SET preferences = REPLACE(preferences, $1 || '\":false', $1 || '\":true') WHERE name = $2";
            sqlx::query(query).bind(setting).bind(name).execute(&mut file).await.unwrap();
        }
        file.close().await.unwrap();
        if let Some(new) = &copy_to {
            copy(&old, new).await.unwrap();
        }
        let world = World::starting(copy_to.or(Some(old)), 2, START + 31 * DAY).await;
        for (user, calls, confirms) in [(SALMA, Some(true), false), (OMAR, Some(true), true), (NOUR, None, false)] {
            let preferences = world.store().players().at(private(user)).await.unwrap().unwrap().preferences;
            assert_eq!((preferences.private_calls, preferences.confirm), (calls, confirms));
        }
    }
}

fn released_file(folder: &TempDir, schema: usize) -> Location {
    let path = folder.path().join("old.db");
    std::fs::copy(data_file(schema, ".db"), &path).unwrap();
    Location::Sqlite(path)
}

async fn plays_on(location: Location, schema: usize, button_count: usize) {
    let mut world = World::starting(Some(location), 2, START + 31 * DAY + HOUR).await;
    world.net().last_id = 1_000_000;
    world.restart(MINUTE).await;

    let buttons = std::fs::read_to_string(data_file(schema, "-buttons.tsv")).unwrap();
    assert_eq!(buttons.lines().count(), button_count);
    for line in buttons.lines() {
        let [state, at, user, message, data, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (at, user) = (chat(at.parse().unwrap()), user.parse().unwrap());
        let tap = Tap { from: person(user), message: message.parse().unwrap(), data: data.into() };
        let seen = world.send(world.input(at, user, Event::Tap(tap))).await;
        assert!(seen.text().contains(expected), "{state}: {:?}", seen.text());
        let is_game = !data.starts_with("1.l.") && seen.scene().is_some();
        if is_game && seen.button("🔁").is_none() && !seen.mentions().is_empty() {
            assert!(world.step(at).await, "{state}");
            world.record(at, SALMA).await;
        }
    }
    says(&world.say(chat(9), NOUR, "/top").await, "Salma: 1662?");
    says(&world.say(chat(9), NOUR, "/settings").await, "Nour");
    assert!(world.say(chat(9), OMAR, "/settings").await.button("✅ Check my turn").is_some());
    world.restart(MINUTE).await;
    assert_eq!(world.record(chat(8), SALMA).await.games.len(), 2, "a match keeps its earlier games");
    assert_eq!(world.record(chat(15), SALMA).await.games[0].names, ["Salma", "Anonymous"]);
    says(&world.say(CHANNEL, OMAR, "/board").await, "الدور على");
    world.wait(MINUTE).await;
    says(&world.board(chat(12)), "Computer (easy) played");
    if schema == 7 {
        the_released_league_finishes(&world).await;
    }
}

/// It has 12 hours a turn and a day a round. Omar and Nour begin their match, and no one comes to any other.
async fn the_released_league_finishes(world: &World) {
    world.tap(&world.say(chat(16), OMAR, "/tournament").await, OMAR, "Ready").await;

    world.wait(3 * DAY).await;
    assert_eq!([world.count(chat(16), "Round 3 of 3"), world.count(chat(16), "🏆 The champion")], [1, 1]);
}

/// Writes the files for the schema that this code has.
#[tokio::test]
#[ignore = "writes into tests/data"]
async fn write_the_fixture() {
    let (mut world, mut lines) = (World::new().await, String::new());
    let schema = world.number("SELECT value FROM meta WHERE name = 'version'").await as usize;
    assert!(!data_file(schema, ".db").exists(), "a released fixture is never rewritten");
    let mut note = |state: &str, post: &Post, user: i64, label: &str, expected: &str| {
        let Target::Data(data) = &post.button(label).unwrap().target else { panic!("a link") };
        lines += &format!("{state}\t{}\t{user}\t{}\t{data}\t{expected}\n", -post.chat.id, post.id);
    };
    world.begin(chat(1), "").await;
    world.wait(30 * DAY).await;
    note("put away", &world.board(chat(1)), SALMA, "Resume", "to roll");
    note("expired", &world.say(chat(2), SALMA, "/newgame").await, OMAR, "Accept", "no longer open");
    world.begin(chat(3), "1h").await;
    world.wait(DAY + HOUR).await;
    note("overdue", &world.board(chat(3)), world.turn(chat(3)).1, "Claim", "out of time");
    note("named challenge", &world.say(chat(4), SALMA, "/newgame @omar 3 plakoto").await, OMAR, "Accept", "to roll");
    note("open challenge", &world.say(chat(5), SALMA, "/newgame hints").await, NOUR, "Accept", "to roll");
    note("solo offer", &world.say(chat(6), SALMA, "/solo").await, SALMA, "Medium", "to roll");
    note("invitation", &world.say(chat(7), SALMA, "/invite").await, NOUR, "Withdraw", "someone else");

    world.begin(chat(8), "5").await;
    world.resign(chat(8), OMAR).await;
    world.rolled(chat(8)).await;
    let mid_turn = world.play_until(chat(8), |board| board.text().contains("So far")).await;
    note(
        "mid-turn in a match",
        &mid_turn,
        mid_turn.mentions()[0],
        "/",
        mid_turn.button("/").unwrap().label.split('/').next().unwrap(),
    );
    world.begin(chat(9), "").await;
    world.both_move(chat(9)).await;
    let finished = world.resign(chat(9), OMAR).await;
    note("finished", &finished, OMAR, "Rematch", "offers a rematch");
    note("to review", &finished, OMAR, "Review", "won by Salma");
    note("table", &world.say(chat(9), NOUR, "/top").await, NOUR, "Seasons", "Season 1");
    note("lesson", &world.say(chat(17), NOUR, "/learn").await, NOUR, "Show me", "Nour");
    note("daily puzzle", &world.say(chat(18), NOUR, "/puzzle").await, ADMIN, "very day", "every day");
    let sign_up = world.say(chat(16), ADMIN, "/tournament league week").await;
    for user in [SALMA, OMAR, NOUR, ADMIN] {
        world.tap(&sign_up, user, "Join").await;
    }
    note("league", &world.tap(&sign_up, ADMIN, "Start").await, NOUR, "Ready", "You are ready");
    world.begin(chat(10), "").await;
    note("handed over", &world.hand_over(chat(10)).await, world.turn(chat(10)).1, "Undo", "So far");
    world.begin(chat(11), "plakoto").await;
    let race = world
        .play_until(chat(11), |board| board.button("Finish for me").is_some() && board.button("Roll").is_some())
        .await;
    let waiting = world.turn(chat(11)).1;
    world.say(chat(11), waiting, "/finish").await;
    note("race on autopilot", &race, race.mentions()[0], "Finish for me", "finishing the race");
    world.begin(chat(13), "").await;
    note("cancelled", &world.say(chat(13), SALMA, "/cancel").await, SALMA, "Rematch", "offers a rematch");
    world.tap(&world.say(chat(14), OMAR, "/settings").await, OMAR, "Check my turn").await;
    world.begin(chat(14), "").await;
    note(
        "to confirm",
        &world.play_until(chat(14), |board| board.button("Confirm").is_some()).await,
        OMAR,
        "Confirm",
        "Salma to roll",
    );
    world.tap(&world.say(chat(15), SALMA, "/newgame").await, 77, "Accept").await;
    world.tap(&world.say(chat(15), 77, "/forget").await, 77, "Yes").await;
    let code = crate::chat::invitation_code(&world.say(private(SALMA), SALMA, "/invite").await.text()).unwrap();
    world.say(CHANNEL, OMAR, "/lang ar").await;
    world.say(CHANNEL, OMAR, &format!("/join {code}")).await;

    world.tap(&world.say(chat(12), SALMA, "/solo").await, SALMA, "Easy").await;
    let scene = world.rolled(chat(12)).await.scene().unwrap().clone();
    let steps = scene.position.plays(scene.roll.unwrap())[0].steps;
    world.service.handle(world.message(chat(12), SALMA, &format!("/move {steps}"), None)).await;
    copy(&world.location, &Location::Sqlite(data_file(schema, ".db"))).await.unwrap();
    std::fs::write(data_file(schema, "-buttons.tsv"), lines).unwrap();
}
