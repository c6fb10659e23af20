//! Backups, restores and migrations by the real program, also when it is killed or the disk fills in the middle.
//!
//! A limit on file size does both at a chosen byte: its signal kills as `kill -9` does, and without that the write fails.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use crate::servers::postgres::Postgres;
use crate::servers::{Platform, Post, Setup, Table, Telegram, database, eventually};

const RELEASED: &[u8] = include_bytes!("../data/schema-1.db");
const VERSION: &str = "SELECT value FROM meta WHERE name = 'version'";
/// It changes if any match is lost or cut. Challenges are left out, since the bot clears old ones away.
const CONTENTS: &str =
    "SELECT SUM(id % 1000003) + COUNT(*) FROM sessions WHERE json_valid(state) AND status NOT IN ('offered', 'closed')";

fn backups(setup: &Setup, occasion: &str) -> Vec<String> {
    let names = fs::read_dir(setup.path("backups")).into_iter().flatten().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).filter(|it| it.ends_with(occasion)).collect();
    names.sort();
    names
}

/// The file's schema, once every page of it has been found sound and its matches to be these.
#[track_caller]
fn whole(setup: &Setup, file: &str, contents: i64) -> i64 {
    let url = format!("sqlite://{}", setup.path(file).display());
    assert_eq!(database::texts(&url, "PRAGMA integrity_check"), ["ok"], "{file}");
    assert_eq!(database::number(&url, CONTENTS), contents, "{file}");
    database::number(&url, VERSION)
}

/// With the first release's database, and what [`CONTENTS`] gives for that. No platform answers, so nothing is played.
fn released() -> (Setup, i64) {
    let telegram = Telegram::start();
    telegram.stage().set_down(true);
    let setup = Setup::new(&[telegram]);
    fs::write(setup.path("mahbousa.db"), RELEASED).unwrap();
    let contents = database::number(&setup.database_url(), CONTENTS);
    (setup, contents)
}

fn upgraded() -> (Setup, i64) {
    let (setup, contents) = released();
    setup.spawn(&["serve"]).wait_for_log("took a backup");
    database::execute(&setup.database_url(), "PRAGMA wal_checkpoint(TRUNCATE)");
    (setup, contents)
}

fn size(setup: &Setup, file: &str) -> u64 {
    setup.path(file).metadata().unwrap().len()
}

#[test]
fn a_migration_that_is_killed_or_fills_the_disk_leaves_the_old_database_and_one_backup() {
    for kills in [true, false] {
        let (setup, contents) = released();
        let (status, log) = setup.with_file_size(RELEASED.len() as u64 / 2, kills).run(&["serve"]);
        assert!(if kills { status.is_none() } else { log.contains("does not start without a backup") }, "{log}");
        assert!(backups(&setup, ".db").is_empty() && fs::read(setup.path("mahbousa.db")).unwrap() == RELEASED);

        // The first leaves room for the backup, and for part of the migration.
        for limit in [RELEASED.len() as u64 + 8192, 40_000, 100_000] {
            let (status, log) = setup.with_file_size(limit, kills).run(&["serve"]);
            assert!(log.contains("has been backed up") && !log.contains("opened the existing"), "{log}");
            assert_eq!((status, whole(&setup, "mahbousa.db", contents)), ((!kills).then_some(1), 1), "{log}");
        }
        setup.spawn(&["serve"]).wait_for_log("opened the existing");
        let [backup] = &backups(&setup, "upgrade.db")[..] else { panic!("{:?}", backups(&setup, "")) };
        assert_eq!(whole(&setup, &format!("backups/{backup}"), contents), 1);
        assert!(whole(&setup, "mahbousa.db", contents) > 1);
    }
}

#[test]
fn a_daily_backup_that_is_killed_or_fills_the_disk_costs_only_itself() {
    let (setup, contents) = upgraded();
    let today = setup.path("backups").join(&backups(&setup, "daily.db")[0]);
    let (older, bytes) = (setup.path("backups/mahbousa-2020-01-01-000000-daily.db"), fs::read(&today).unwrap());
    fs::rename(today, &older).unwrap();
    // Far more than start-up writes.
    let ballast =
        "INSERT INTO inputs VALUES ('demo', hex(zeroblob(1000000)), 9000000000000); PRAGMA wal_checkpoint(TRUNCATE)";
    database::execute(&setup.database_url(), ballast);
    let before = backups(&setup, "");

    let (status, log) = setup.with_file_size(1_000_000, true).run(&["serve"]);
    assert!(status.is_none() && backups(&setup, ".partial").len() == 1, "{log}");
    let mut bot = setup.with_file_size(3_000_000, false).spawn(&["serve"]);
    bot.wait_for_log("backup failed");
    bot.wait_for_readiness(503, "telegram is not connected");
    drop(bot);
    assert!(backups(&setup, "") == before && fs::read(&older).unwrap() == bytes);
    whole(&setup, "mahbousa.db", contents);

    setup.spawn(&["serve"]).wait_for_log("took a backup");
    let newest = format!("backups/{}", backups(&setup, "daily.db").pop().unwrap());
    whole(&setup, &newest, contents);
    let mode = |file| setup.path(file).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("backups"), mode(&newest)], [0o700, 0o600]);
}

#[test]
fn a_restore_that_is_killed_or_fills_the_disk_leaves_the_database_as_it_was() {
    let (setup, contents) = upgraded();
    let change =
        "DELETE FROM sessions WHERE status = 'over'; INSERT INTO inputs VALUES ('demo', hex(zeroblob(300000)), 0)";
    database::execute(&setup.database_url(), change);
    let (changed, backup) = (database::number(&setup.database_url(), CONTENTS), &backups(&setup, "upgrade.db")[0]);
    assert_ne!(changed, contents);

    // They end it while it copies the backup, while it migrates that, and while it keeps the database.
    let limits = [40_000, RELEASED.len() as u64 + 8192, size(&setup, "mahbousa.db") - 8192];
    for (limit, kills) in limits.into_iter().flat_map(|limit| [(limit, true), (limit, false)]) {
        let (status, output) = setup.with_file_size(limit, kills).run(&["restore", backup]);
        assert_eq!(status, (!kills).then_some(1), "{output}");
        whole(&setup, "mahbousa.db", changed);
        assert!(backups(&setup, "replaced.db").is_empty());
    }
    assert_eq!(setup.run(&["restore", backup]).0, Some(0));
    whole(&setup, "mahbousa.db", contents);
    let replaced = &backups(&setup, "replaced.db")[0];
    assert_eq!(setup.run(&["restore", replaced]).0, Some(0));
    whole(&setup, "mahbousa.db", changed);
    assert!(backups(&setup, "replaced.db").len() == 2 && backups(&setup, ".partial").is_empty());
}

#[test]
fn a_restore_waits_for_the_bot_to_stop_and_brings_back_the_games_but_no_one_who_was_forgotten() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    let bot = setup.with("MAHBOUSA_BACKUPS", "off").start();
    let (mut kept, left) = (Table::begun(telegram), Table::begun(telegram));
    let position = kept.position();
    drop(bot);
    assert!(!setup.path("backups").exists());
    let bot = setup.start();
    let backup = eventually("the day's backup", || backups(&setup, "daily.db").pop());
    kept.play(4);
    let question = left.ask("/forget", |post| post.button("Yes").is_some());
    left.tap(&question, &left.host, question.button("Yes").unwrap());

    assert!(setup.run(&["restore"]).1.contains(&backup));
    for (name, why) in [(&*backup, "Stop the bot"), ("yesterday.db", "there is no backup yesterday.db")] {
        let (status, output) = setup.run(&["restore", name]);
        assert!(status == Some(1) && output.contains(why), "{output}");
    }
    drop(bot);
    let (status, output) = setup.run(&["restore", &backup]);
    assert!(status == Some(0) && output.ends_with("stay forgotten: 1.\n"), "{output}");
    let bytes = fs::read(setup.path("mahbousa.db")).unwrap();
    let has = |table: &Table| String::from_utf8_lossy(&bytes).contains(table.host.handle.as_ref().unwrap());
    assert!(has(&kept) && !has(&left));

    let bot = setup.start();
    kept.wait_for("the notice", |post: &Post| post.text.contains("restored from a backup"));
    assert_eq!(kept.position(), position);
    drop(bot);

    // The backup of the replaced database can still tell who was forgotten.
    fs::write(setup.path("mahbousa.db"), b"Not a database any more.").unwrap();
    let _ = fs::remove_file(setup.path("mahbousa.db-wal"));
    let (status, output) = setup.run(&["restore", &backup]);
    assert!(
        status == Some(0) && output.contains("stay forgotten: 1. The replaced database could not be read"),
        "{output}"
    );
    let damaged = backups(&setup, "replaced.db").pop().unwrap();
    assert_eq!(fs::read(setup.path("backups").join(&damaged)).unwrap(), b"Not a database any more.");
    assert!(setup.run(&["restore", &damaged]).1.contains("is damaged"));
}

#[test]
fn a_restore_by_root_leaves_all_to_the_bots_user_even_when_it_is_killed() {
    const USER: u32 = 12_345;
    let (setup, _) = released();
    fs::rename(setup.path("mahbousa.db"), setup.path("copy.db")).unwrap();
    if chown(setup.path(""), Some(USER), None).is_err() {
        return eprintln!("left out: only root can give a file away");
    }
    let assert_given = |files: &[&str]| {
        for file in files {
            assert_eq!(setup.path(file).metadata().unwrap().uid(), USER, "{file}");
        }
    };
    setup.with_file_size(40_000, true).run(&["restore", "copy.db"]);
    assert_given(&["mahbousa.db", "mahbousa.db.lock", "mahbousa.db.restoring"]);
    for _twice in 0..2 {
        assert_eq!(setup.run(&["restore", "copy.db"]).0, Some(0));
    }
    assert_given(&["mahbousa.db", "backups", &format!("backups/{}", backups(&setup, "replaced.db")[0])]);
}

#[test]
fn on_postgresql_a_migration_says_that_it_takes_no_backup() {
    let Some(postgres) = Postgres::start() else { return };
    let setup = Setup::new(&[Telegram::start()]).with("DATABASE_URL", &postgres.url());
    let first_release = include_str!("../../src/store/migrations/0001_start.sql");
    database::execute(&postgres.url(), &format!("{first_release}; UPDATE meta SET value = 1 WHERE name = 'version'"));
    let log = setup.start().log();
    assert!(log.find("taking no backup").unwrap() < log.find("opened the existing").unwrap(), "{log}");
    assert!(!setup.start().log().contains("taking no backup") && setup.run(&["restore"]).1.contains("pg_restore"));
}
