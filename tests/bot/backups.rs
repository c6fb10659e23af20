//! A restored backup gets new dice, a move keeps its own, and what `/forget` erases leaves the file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::postgres::Postgres;
use super::world::*;
use crate::record::Record;
use crate::rules::Roll;
use crate::session::MINUTE;
use crate::store::{Location, copy};

const NOTICE: &str = "restored from a backup";

fn file_of(world: &World) -> PathBuf {
    let Location::Sqlite(path) = &world.location else { panic!("not a file") };
    path.clone()
}

async fn play_turns(world: &mut World, turns: usize) -> Vec<Roll> {
    for _ in 0..turns {
        world.hand_over(GROUP).await;
    }
    world.record(GROUP, SALMA).await.games[0].turns.iter().map(|turn| turn.roll).collect()
}

async fn restore(world: &mut World, backup: &Path) {
    world.store().close().await;
    std::fs::copy(backup, file_of(world)).unwrap();
    world.restart(MINUTE).await;
    world.settle().await;
}

#[tokio::test]
async fn a_restored_match_keeps_the_dice_that_were_shown_and_gets_new_ones_that_verify() {
    let (mut world, folder) = (World::of_strangers().await, scratch_folder());
    let backup = folder.path().join("backup.db");
    world.begin(GROUP, "3").await;
    let shown = play_turns(&mut world, 2).await.len() + 1;
    world.rolled(GROUP).await;
    copy(&world.location, &Location::Sqlite(backup.clone())).await.unwrap();
    let first_time = play_turns(&mut world, 6).await;

    restore(&mut world, &backup).await;
    let notice = world.posts(GROUP).into_iter().find(|post| post.text().contains(NOTICE)).unwrap();
    says(&notice, &format!("From turn {} ", shown + 1));
    assert!(world.board(GROUP).id > notice.id && world.board(GROUP).notified());
    let second_time = play_turns(&mut world, 6).await;
    assert!(second_time[..shown] == first_time[..shown] && second_time[shown..] != first_time[shown..]);
    assert!(!world.record(GROUP, SALMA).await.to_string().contains("Secret"));

    world.restart(MINUTE).await;
    world.resign(GROUP, OMAR).await;
    world.both_move(GROUP).await;
    assert_eq!(world.resign(GROUP, OMAR).await.text().matches("Secret: ").count(), 2);
    assert_eq!(world.count(GROUP, NOTICE), 1);
    let record = world.record(GROUP, SALMA).await;
    assert!(record.games.len() == 2 && record.verify().unwrap().dice);
    says(&notice, &hex::encode(record.games[1].renewals[0].commitment));

    let (text, start) = (record.to_string(), format!("\"1.{}:", shown + 1));
    let fresh = hex::encode(record.games[0].renewals[0].secret.unwrap());
    let forgeries =
        [text.replace(&start, "\"1.1:"), text.replacen(&start, "\"2.1:", 1), text.replace(&fresh, &"0".repeat(64))];
    for forged in forgeries {
        assert!(forged.parse::<Record>().unwrap().verify().is_err(), "{forged}");
    }
}

#[tokio::test]
async fn a_plain_copy_of_the_file_is_known_as_a_backup_here_and_on_another_machine() {
    for is_elsewhere in [false, true] {
        let (mut world, folder) = (World::new().await, scratch_folder());
        let backup = folder.path().join("backup.db");
        let challenge = world.say(GROUP, NOUR, "/newgame").await;
        world.begin(GROUP, "").await;
        world.store().close().await;
        std::fs::copy(file_of(&world), &backup).unwrap();
        world.restart(MINUTE).await;
        world.wait(MINUTE).await;
        assert_eq!(world.count(GROUP, NOTICE), 0);
        if is_elsewhere {
            world.location = Location::Sqlite(folder.path().join("elsewhere.db"));
        }
        restore(&mut world, &backup).await;
        assert_eq!(world.count(GROUP, NOTICE), 1);
        let redrawn = world.posts(GROUP).into_iter().find(|post| post.id == challenge.id).unwrap();
        assert_ne!(redrawn.screen.small_print, challenge.screen.small_print);
    }
}

#[tokio::test]
async fn a_move_to_postgresql_changes_nothing_but_a_restored_dump_and_the_file_left_behind_are_backups() {
    let Some(server) = Postgres::start() else { return };
    let mut world = World::new().await;
    world.begin(GROUP, "").await;
    world.store().close().await;
    let file = std::mem::replace(&mut world.location, server.url().parse().unwrap());
    copy(&file, &world.location).await.unwrap();
    let notices_after_start = async |world: &mut World| {
        world.restart(Duration::ZERO).await;
        world.settle().await;
        world.count(GROUP, NOTICE)
    };
    assert_eq!([notices_after_start(&mut world).await, notices_after_start(&mut world).await], [0, 0]);
    // A dump is restored by making each table anew.
    let remade = "ALTER TABLE meta RENAME TO dumped; CREATE TABLE meta (LIKE dumped INCLUDING ALL); \
                  INSERT INTO meta SELECT * FROM dumped";
    world.execute(remade).await;
    assert_eq!(notices_after_start(&mut world).await, 1);
    world.location = file;
    assert_eq!(notices_after_start(&mut world).await, 2);
}

#[tokio::test]
async fn a_forgotten_name_is_in_none_of_the_databases_files() {
    let world = World::new().await;
    let files_with = |name: &str| {
        let files = std::fs::read_dir(file_of(&world).parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
        let texts =
            files.filter(|path| !path.to_string_lossy().ends_with("-shm")).map(|path| std::fs::read(path).unwrap());
        texts.filter(|bytes| String::from_utf8_lossy(bytes).to_lowercase().contains(name)).count()
    };
    // Enough to split pages, which is what leaves copies behind.
    for user in 1_000..1_200 {
        world.say(private(user), user, "/start alerts").await;
    }
    for user in (1_000..1_200).step_by(25) {
        let name = format!("user{user}");
        world.tap(&world.say(GROUP, SALMA, &format!("/newgame @{name}")).await, user, "Accept").await;
        assert!(files_with(&name) > 0);
        world.tap(&world.say(private(user), user, "/forget").await, user, "Yes").await;
        assert_eq!(files_with(&name), 0, "{name}");
    }
}
