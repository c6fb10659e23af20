//! Databases that must be left alone, and copies of those in use.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::servers::postgres::Postgres;
use crate::servers::{Discord, Setup, Table, Telegram, database};

/// A folder whose database has a game in it, and no process using it.
fn used_once() -> Setup {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    let bot = setup.start();
    Table::begun(telegram);
    drop(bot);
    database::execute(&setup.database_url(), "PRAGMA wal_checkpoint(TRUNCATE)");
    setup
}

#[track_caller]
fn assert_refused_untouched(setup: &Setup, why: &str) {
    let before = fs::read(setup.path("mahbousa.db")).unwrap();
    for command in [&["serve"][..], &["doctor"], &["copy-db", "mahbousa.db", "copy.db"]] {
        let (status, output) = setup.run(command);
        assert_eq!(status, Some(1), "{output}");
        assert!(output.contains(why) && output.contains("mahbousa.db"), "{output}");
        assert!(fs::read(setup.path("mahbousa.db")).unwrap() == before, "{command:?} changed the file");
    }
}

#[test]
fn a_database_from_a_newer_version_is_refused_untouched() {
    let setup = used_once();
    database::execute(&setup.database_url(), "UPDATE meta SET value = value + 1 WHERE name = 'version'");
    assert_refused_untouched(&setup, "newer version");
}

#[test]
fn a_damaged_database_is_refused_untouched() {
    let setup = used_once();
    let sound = fs::read(setup.path("mahbousa.db")).unwrap();
    let half = sound.len() / 2;
    let overwritten = [&sound[..half], &vec![0xa5; sound.len() - half]].concat();
    for damaged in [&overwritten[..], &sound[..half], b"These are my notes, and not a database at all.\n"] {
        fs::write(setup.path("mahbousa.db"), damaged).unwrap();
        assert_refused_untouched(&setup, "is damaged");
    }
}

#[test]
fn another_programs_database_is_refused_untouched() {
    let setup = Setup::new(&[Telegram::start()]);
    database::execute(
        &setup.database_url(),
        "CREATE TABLE recipes (name TEXT); INSERT INTO recipes VALUES ('fattoush')",
    );
    assert_refused_untouched(&setup, "belongs to another program");
}

#[test]
fn a_second_process_on_the_same_file_is_refused_and_the_first_plays_on() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]);
    let _first = setup.start();
    let mut table = Table::begun(telegram);
    let (status, output) = setup.run(&["serve"]);
    assert_eq!(status, Some(1), "{output}");
    assert!(output.contains("in use by another mahbousa process") && output.contains("PostgreSQL"), "{output}");
    table.play(2);
}

/// Copies the database while one game is being played and another waits in mid-turn, then restores the copy.
fn a_copy_of_a_running_bot_plays_on(target: impl Fn(&Setup) -> String) {
    let discord = Discord::start();
    let setup = Setup::new(&[discord]);
    let (bot, target) = (setup.start(), target(&setup));
    let (mut waiting, mut busy) = (Table::begun(discord), Table::begun(discord));
    let board = waiting.play_until("So far");
    // The reply waits until the board is saved as shown. One that the copy still owed would go ahead of the notice.
    waiting.position();

    let copied = AtomicBool::new(false);
    let (status, output) = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !copied.load(Ordering::Relaxed) && busy.board().is_playable() {
                busy.play(1);
            }
        });
        let result = setup.run(&["copy-db", "mahbousa.db", &target]);
        copied.store(true, Ordering::Relaxed);
        result
    });
    assert_eq!(status, Some(0), "{output}");
    busy.play(2);
    let original = busy.audited_record();
    drop(bot);

    let (status, output) = setup.run(&["copy-db", "mahbousa.db", &target]);
    assert!(status == Some(1) && output.contains("already has data"), "{output}");

    let _bot = setup.with("DATABASE_URL", &target).start();
    let earlier = busy.record();
    // The first two tags change if the busy game happens to end after the copy.
    let lasting = |line: &&str| !["[Result ", "[Secret ", "[Renewed "].iter().any(|tag| line.starts_with(tag));
    let [later, copied] = [&original, &earlier].map(|record| record.lines().filter(lasting).collect::<Vec<_>>());
    assert!(later.starts_with(&copied), "{original}\ndoes not continue\n{earlier}");
    let notice = waiting.wait_for("the notice", |post| post.text.contains("restored from a backup"));
    let reposted = waiting.wait_for("the board under it", |post| post.is_board() && post.id > notice.id);
    assert_eq!((reposted.text, reposted.buttons), (board.text, board.buttons));
    waiting.play(4);
    let verdict = setup.verify(&waiting.audited_record());
    let (_, commitment) = verdict.split_once("after a restored backup: commitment ").expect(&verdict);
    assert!(notice.text.contains(&commitment[..64]), "{verdict}\n{notice:#?}");
}

#[test]
fn a_backup_of_a_running_bot_plays_on() {
    a_copy_of_a_running_bot_plays_on(|setup| format!("sqlite://{}", setup.path("backup.db").display()));
}

#[test]
fn a_backup_in_postgresql_plays_on() {
    let Some(postgres) = Postgres::start() else { return };
    a_copy_of_a_running_bot_plays_on(|_| postgres.url());
}
