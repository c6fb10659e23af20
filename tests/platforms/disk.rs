//! A disk that stops taking writes under a running bot. A limit on file size stands in for it, since that needs no
//! mount and binds root too.

use std::process::Command;

use crate::servers::{Bot, Platform, Post, Setup, Table, database, eventually};

on_each_platform!(
    on_a_full_disk_a_move_is_refused_whole_and_play_resumes,
    on_a_read_only_disk_a_move_is_refused_whole_and_play_resumes,
);

/// There is room for a page and a half, so the commit is torn in the middle.
fn on_a_full_disk_a_move_is_refused_whole_and_play_resumes(platform: &'static dyn Platform) {
    refused_whole_and_resumed(platform, |setup| setup.path("mahbousa.db-wal").metadata().unwrap().len() + 6000);
}

fn on_a_read_only_disk_a_move_is_refused_whole_and_play_resumes(platform: &'static dyn Platform) {
    refused_whole_and_resumed(platform, |_| 0);
}

fn refused_whole_and_resumed(platform: &'static dyn Platform, limit: fn(&Setup) -> u64) {
    let setup = Setup::new(&[platform]);
    let bot = setup.start();
    let mut table = Table::begun(platform);
    let board = table.play_until("to play");
    let (url, position) = (setup.database_url(), table.position());
    eventually("the deliveries so far", || database::is_delivered(&url).then_some(()));
    let changes = || database::number(&url, "SELECT revision + (SELECT SUM(wanted) FROM views) FROM sessions");
    let before = changes();

    limit_files(&bot, &limit(&setup).to_string());
    let apology = table.try_press(&board, table.on_turn(&board), Table::choose(&board).unwrap()).unwrap_err();
    assert!(apology.contains("Your game is safe"), "{apology}");
    assert_eq!((table.position(), changes()), (position, before));

    limit_files(&bot, "unlimited");
    let reposted = table.ask("/board", Post::is_board);
    assert_eq!((reposted.text, reposted.buttons), (board.text, board.buttons));
    table.play(4);
    setup.verify(&table.audited_record());
    drop(bot);
    let (_, findings) = setup.run(&["doctor"]);
    assert!(findings.contains("is sound"), "{findings}");
}

/// Only the soft limit, which anyone may raise again.
fn limit_files(bot: &Bot, bytes: &str) {
    let status = Command::new("prlimit").arg(format!("--pid={}", bot.pid())).arg(format!("--fsize={bytes}:")).status();
    assert!(status.expect("prlimit, from util-linux, is not installed").success());
}
