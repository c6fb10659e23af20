//! Starting and stopping, with one platform or both.

use crate::servers::{Discord, Platform, Setup, Table, Telegram};

const WRONG_TOKEN: &str = "1234-revoked";

/// Each platform in turn as the one in trouble, with the other beside it.
fn pairs() -> [[&'static dyn Platform; 2]; 2] {
    [[Telegram::start(), Discord::start()], [Discord::start(), Telegram::start()]]
}

#[test]
fn one_platform_plays_while_the_other_is_down_and_that_one_joins_when_it_is_back() {
    for [down, up] in pairs() {
        down.stage().set_down(true);
        let mut bot = Setup::new(&[down, up]).spawn(&["serve"]);
        bot.wait_for_log("trying again");
        bot.wait_for_readiness(503, &format!("{} is not connected", down.name()));
        let mut table = Table::begun(up);
        table.play(3);

        down.stage().set_down(false);
        bot.wait_for_readiness(200, "ready");
        Table::begun(down).play(1);
        table.play(1);
    }
}

#[test]
fn with_both_platforms_down_readiness_names_both() {
    let [platforms, _] = pairs();
    platforms.iter().for_each(|platform| platform.stage().set_down(true));
    Setup::new(&platforms).spawn(&["serve"]).wait_for_readiness(503, "telegram and discord are not connected");
}

#[test]
fn a_rejected_token_is_named_and_the_other_platform_plays() {
    for [rejecting, accepting] in pairs() {
        let (setting, _) = rejecting.token();
        let bot = Setup::new(&[rejecting, accepting]).with(setting, WRONG_TOKEN).start();
        Table::begun(accepting).play(2);
        assert!(bot.log().lines().any(|line| line.contains("ERROR") && line.contains(setting)), "{}", bot.log());
    }
}

#[test]
fn with_every_token_rejected_the_bot_fails_and_names_each_setting() {
    let setup = Setup::new(&[Telegram::start(), Discord::start()]);
    let (status, log) = setup.with("TELEGRAM_TOKEN", WRONG_TOKEN).with("DISCORD_TOKEN", WRONG_TOKEN).run(&["serve"]);
    let last = log.lines().last().unwrap();
    assert_eq!(status, Some(1), "{log}");
    assert!(last.starts_with("error:") && last.contains("TELEGRAM_TOKEN") && last.contains("DISCORD_TOKEN"), "{log}");
}

#[cfg(unix)]
#[test]
fn sigterm_and_sigint_stop_the_bot_cleanly_and_its_games_go_on_afterwards() {
    let (telegram, discord) = (Telegram::start(), Discord::start());
    let setup = Setup::new(&[telegram, discord]);
    let mut bot = setup.start();
    let mut tables = [Table::begun(telegram), Table::begun(discord)];
    for (signal, database) in [("TERM", "a new database"), ("INT", "the existing database")] {
        tables.iter_mut().for_each(|table| table.play(2));
        bot.signal(signal);
        let (status, log) = bot.exit();
        assert_eq!(status, Some(0), "{log}");
        let first = log.lines().next().unwrap();
        assert!(first.contains(database) && first.contains("/mahbousa.db"), "{log}");
        assert!(log.trim_end().ends_with("stopped") && !log.contains("ERROR"), "{log}");
        bot = setup.start();
    }
    for table in &mut tables {
        setup.verify(&table.audited_record());
    }
}
