//! PostgreSQL at the other end of a network.

use std::time::Instant;

use crate::servers::postgres::Postgres;
use crate::servers::relay::Relay;
use crate::servers::{Platform, Setup, Table, Telegram, eventually};

#[test]
fn a_tap_asks_the_database_at_most_fifteen_times_from_its_update_to_its_board() {
    /// The timers, the sweep and the heartbeat, with no one playing.
    const IDLE_A_SECOND: f64 = 4.5;
    let Some(postgres) = Postgres::start() else { return };
    let (telegram, relay) = (Telegram::start(), Relay::start(&postgres.url()));
    let _bot = Setup::new(&[telegram]).with("DATABASE_URL", relay.url()).start();
    let mut table = Table::begun(telegram);
    table.play(12);
    // The best of several rounds, since a new connection first has to prepare its statements.
    let mut round = || {
        let (before, began) = (relay.round_trips(), Instant::now());
        table.play(8);
        ((relay.round_trips() - before) as f64 - IDLE_A_SECOND * began.elapsed().as_secs_f64()) / 8.0
    };
    let each = [round(), round(), round()].into_iter().filter(|&each| each > 5.0).fold(f64::MAX, f64::min);
    assert!(each <= 15.0, "{each:.1} round trips a tap");
}

#[test]
fn connections_that_go_silent_are_given_up_and_the_tap_is_played() {
    let Some(postgres) = Postgres::start() else { return };
    let (telegram, relay) = (Telegram::start(), Relay::start(&postgres.url()));
    let mut bot = Setup::new(&[telegram]).with("DATABASE_URL", relay.url()).start();
    let table = Table::begun(telegram);
    let board = table.board();
    relay.silence();
    telegram.tap(&board, table.on_turn(&board), board.button("Roll").unwrap());
    table.wait_for("the dice", |post| post.is_board() && post.text.contains("to play"));
    eventually("the tap to be confirmed", || telegram.account().unconfirmed.is_empty().then_some(()));
    bot.wait_for_readiness(200, "ready");
}
