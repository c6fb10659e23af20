//! Two processes on one PostgreSQL, with each input going to either.

use std::time::Duration;

use serde_json::{Value, json};

use crate::endpoints::over_http;
use crate::servers::postgres::Postgres;
use crate::servers::{Bot, Discord, Platform, Setup, Table, Telegram, database, eventually};

struct Cluster {
    telegram: &'static Telegram,
    discord: &'static Discord,
    setup: Setup,
    bots: Vec<Bot>,
    postgres: Postgres,
}

impl Cluster {
    fn start(pacing: &str) -> Option<Cluster> {
        let (postgres, telegram, discord) = (Postgres::start()?, Telegram::start(), Discord::start());
        let setup = over_http(telegram, discord).with("DATABASE_URL", &postgres.url()).with("MAHBOUSA_PACING", pacing);
        // Together, so that both find the database empty.
        let mut bots = vec![setup.spawn(&["serve"]), setup.spawn(&["serve"])];
        bots.iter_mut().for_each(|bot| bot.wait_for_readiness(200, "ready"));
        let addresses: Vec<_> = bots.iter_mut().map(Bot::address).collect();
        telegram.balancer.lead_to(&addresses);
        discord.balancer.lead_to(&addresses);
        Some(Cluster { telegram, discord, setup, bots, postgres })
    }

    fn tables(&self) -> [Table; 4] {
        [self.telegram as &dyn Platform, self.telegram, self.discord, self.discord].map(Table::begun)
    }

    /// Waits until no deadline is due and nothing is left to deliver.
    fn settle(&self) {
        let (url, due) = (self.postgres.url(), "SELECT COUNT(*) FROM sessions WHERE deadline = 1");
        eventually("quiet", || (database::number(&url, due) == 0 && database::is_delivered(&url)).then_some(()));
    }
}

/// Does `trouble` while every table is in the middle of its taps. A table fails if a tap is acknowledged and its board
/// never follows.
fn play_through(tables: &mut [Table], trouble: impl FnOnce()) {
    let (under_way, started) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for table in tables {
            let under_way = under_way.clone();
            scope.spawn(move || {
                table.play(2);
                let _ = under_way.send(());
                table.play(8);
            });
        }
        drop(under_way);
        started.recv().unwrap();
        trouble();
    });
}

#[test]
fn no_acknowledged_move_is_lost_when_postgresql_restarts_or_a_process_is_killed() {
    let Some(mut cluster) = Cluster::start("off") else { return };
    let mut tables = cluster.tables();
    play_through(&mut tables, || cluster.postgres.restart());
    for bot in &mut cluster.bots {
        bot.wait_for_readiness(200, "ready");
        assert!(bot.metric("mahbousa_input_seconds_count") > Some(0.0), "one process took every input");
    }
    // The balancer goes on sending inputs to where the dead process was.
    play_through(&mut tables, || drop(cluster.bots.pop()));
    for table in &mut tables {
        cluster.setup.verify(&table.audited_record());
    }
}

#[test]
fn a_nudge_and_a_reminder_are_sent_once_though_both_processes_see_them_fall_due() {
    let Some(cluster) = Cluster::start("off") else { return };
    let tables = cluster.tables();
    let seven_hours_ago = jiff::Timestamp::now().as_millisecond() - 7 * 60 * 60 * 1000;
    let alarms: [(&str, Value, &str); 2] =
        [("nudge_at", json!(1), " to roll"), ("idle_since", json!(seven_hours_ago), "it is your turn")];
    for (field, time, words) in alarms {
        cluster.settle();
        // The last ring was as long ago as the turn is made out to be.
        database::execute(&cluster.postgres.url(), "DELETE FROM waits");
        let seen = tables.each_ref().map(|table| table.posts().len());
        database::rewrite_matches(&cluster.postgres.url(), |contest| contest["state"]["running"][field] = time.clone());
        cluster.settle();
        for (table, seen) in tables.iter().zip(seen) {
            table.wait(words, |chats| chats.posts[&table.chat].get(seen).map(drop));
        }
        // Time for each process to look at the deadlines and the outbox once more.
        std::thread::sleep(Duration::from_millis(1200));
        for (table, seen) in tables.iter().zip(seen) {
            let new = table.posts().split_off(seen);
            assert!(matches!(&new[..], [only] if only.pinged && only.text.contains(words)), "{new:#?}");
        }
    }
}

#[test]
fn the_processes_share_a_chats_allowance() {
    let Some(mut cluster) = Cluster::start("on") else { return };
    let table = Table::new(cluster.telegram);
    // A reply is sent by the process that was asked. Each would send its two at once if it counted only its own.
    for process in [0, 1, 0, 1] {
        cluster.telegram.balancer.lead_to(&[cluster.bots[process].address()]);
        cluster.telegram.say(table.chat, &table.host, "/help", None);
    }
    let posts = table.wait("four replies", |chats| Some(chats.posts[&table.chat].clone()).filter(|all| all.len() == 4));
    // Two may go at once, and 20 a minute is one every three seconds.
    assert!(posts[3].changed - posts[0].changed >= Duration::from_secs(6));
}
