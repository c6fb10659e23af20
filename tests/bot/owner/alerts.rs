use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use futures_util::FutureExt;

use super::*;
use crate::bot::Alerts;
use crate::chat::Platform;
use crate::session::{DAY, HOUR, MINUTE};
use crate::store::Backups;

/// An owned bot that takes backups, on a disk whose free megabytes are the text of the file `free` there.
struct Watched {
    world: World,
    alerts: Alerts,
    backups: Backups,
    seen: usize,
}

fn free_space(path: &Path) -> std::io::Result<u64> {
    Ok(std::fs::read_to_string(path.with_file_name("free"))?.parse::<u64>().unwrap() * 1_000_000)
}

impl Watched {
    async fn new() -> Watched {
        let mut world = owned().await;
        let backups = Backups { free_space, ..Backups::new(world.store().file().unwrap(), None) };
        let own = backups.clone();
        world.prepare = Box::new(move |store| store.backups = Some(own.clone()));
        let mut watched = Watched { world, alerts: Alerts::default(), backups, seen: 0 };
        watched.set_free(1_000);
        watched.restart().await;
        watched
    }

    fn set_free(&self, megabytes: u64) {
        std::fs::write(self.backups.folder.with_file_name("free"), megabytes.to_string()).unwrap();
    }

    async fn restart(&mut self) {
        self.world.restart(MINUTE).await;
        self.alerts = Alerts::default();
    }

    /// Each thing that the owner is told now and after this long, with `!` if it rang.
    async fn news_within(&mut self, span: Duration) -> Vec<String> {
        for span in [Duration::ZERO, span / 2, span / 2, Duration::ZERO] {
            self.world.skip_to(self.world.now() + span).await;
            self.world.service.health.back_up_if_due().await;
            self.alerts.check(&self.world.service).await;
            while let Some(attempt) = self.world.service.delivery.next() {
                attempt.await;
            }
        }
        let posts = self.world.posts(private(NOUR));
        let new = &posts[std::mem::replace(&mut self.seen, posts.len())..];
        new.iter().map(|post| format!("{}{}", if post.notified() { "!" } else { "" }, post.text())).collect()
    }

    #[track_caller]
    fn hears(&mut self, span: Duration, expected: &[&str]) -> impl Future<Output = ()> {
        let caller = std::panic::Location::caller();
        async move {
            let news = self.news_within(span).await;
            let fits =
                news.len() == expected.len() && news.iter().zip(expected).all(|(said, start)| said.starts_with(start));
            assert!(fits, "{caller}: {news:#?}");
        }
    }

    fn names(&self) -> Vec<String> {
        let name = |backup: crate::store::Backup| backup.path.file_name().unwrap().display().to_string();
        self.backups.list().unwrap().into_iter().map(name).collect()
    }
}

#[tokio::test]
async fn a_week_of_dailies_and_a_month_of_the_others_are_kept() {
    let mut bot = Watched::new().await;
    bot.hears(MINUTE, &[]).await;
    let (folder, strangers) = (bot.backups.folder.clone(), ["notes.txt", "test-2-2020-01-01-000000-daily.db"]);
    let others = ["test-2026-12-24-000000-upgrade.db", "test-2026-12-01-000000-replaced.db"];
    others.iter().chain(&strangers).for_each(|name| std::fs::write(folder.join(name), "").unwrap());
    for _ in 0..9 {
        bot.hears(DAY, &[]).await;
        bot.restart().await;
    }
    let names = bot.names();
    assert!(
        names.len() == 8 && names[0].starts_with("test-2027-01-03") && names[6].starts_with("test-2026-12-28"),
        "{names:?}"
    );
    assert!(names[7] == others[0] && strangers.iter().all(|name| folder.join(name).exists()));

    bot.world.restart(365 * DAY).await;
    bot.hears(MINUTE, &[]).await;
    assert_eq!(bot.names()[1..], names[..1], "the last from before a long stop, or a wrong clock");
}

#[tokio::test]
async fn a_full_disk_and_the_backup_that_it_costs_are_told_once_and_so_is_their_end() {
    let mut bot = Watched::new().await;
    bot.hears(HOUR, &[]).await;
    let names = bot.names();
    bot.set_free(150);
    bot.world.net().barred.insert(private(NOUR), crate::delivery::Failure::Shut("never opened".into()));
    bot.hears(HOUR, &[]).await;
    bot.world.net().barred.clear();
    bot.hears(HOUR, &["!⚠️ The disk is nearly full: 150 MB"]).await;
    for megabytes in [250, 10] {
        bot.set_free(megabytes);
        bot.hears(HOUR, &[]).await;
    }
    bot.hears(DAY, &["!⚠️ The backup failed"]).await;
    bot.restart().await;
    bot.hears(60 * DAY, &[]).await;
    assert_eq!(bot.names(), names);
    says(&bot.world.say(private(NOUR), NOUR, "/status").await, "the disk has 10 MB free");
    bot.seen += 1;

    bot.set_free(20_000);
    bot.hears(HOUR, &["✅ The disk has 20 GB free", "💾 Last backup: 2027-02"]).await;
    bot.restart().await;
    bot.hears(DAY, &[]).await;
}

#[tokio::test]
async fn a_backup_is_given_up_before_it_takes_the_last_of_a_disk_that_is_filling() {
    static FREE: AtomicU64 = AtomicU64::new(40_000_000);
    let mut world = World::new().await;
    let rows = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000) \
                INSERT INTO waits SELECT n, 0 FROM numbers";
    world.execute(rows).await;
    let free_space = |_: &Path| Ok(FREE.fetch_sub(8_000_000, Ordering::Relaxed));
    let backups = Backups { free_space, ..Backups::new(world.store().file().unwrap(), None) };
    let folder = backups.folder.clone();
    world.prepare = Box::new(move |store| store.backups = Some(backups.clone()));
    world.restart(MINUTE).await;
    let failure = world.store().back_up_if_due(world.now()).await.unwrap_err().to_string();
    assert!(failure.contains("the disk filled up") && folder.read_dir().unwrap().count() == 0, "{failure}");
}

#[tokio::test]
async fn someone_forgotten_during_a_backup_is_answered_at_once_and_the_file_is_wiped_after_it() {
    let world = Watched::new().await.world;
    let wipes_due = || world.number("SELECT COUNT(*) FROM meta WHERE name = 'wipe'");
    world.begin(GROUP, "").await;
    let mut backup = Box::pin(world.store().back_up_if_due(world.now()));
    assert!(backup.as_mut().now_or_never().is_none());
    world.tap(&world.say(private(OMAR), OMAR, "/forget").await, OMAR, "Yes").await;
    assert_eq!(wipes_due().await, 1);
    assert!(backup.await.unwrap().is_some());
    world.settle().await;
    assert_eq!(wipes_due().await, 0);
}

#[tokio::test]
async fn only_a_long_outage_of_the_other_platform_is_told() {
    let mut bot = Watched::new().await;
    for (silent, span) in [(Platform::Discord, 9 * MINUTE), (Platform::Telegram, HOUR)] {
        bot.world.silent = Some(silent);
        bot.hears(span, &[]).await;
        bot.world.silent = None;
        bot.hears(HOUR, &[]).await;
    }
    bot.world.silent = Some(Platform::Discord);
    bot.hears(HOUR, &["!⚠️ Discord has been out of reach for 30 minutes"]).await;
    bot.hears(HOUR, &[]).await;
    for told in [&["!⚠️ Discord is stopped"][..], &[]] {
        bot.world.service.disconnect(Platform::Discord, "Discord rejected DISCORD_TOKEN");
        bot.hears(HOUR, told).await;
        bot.restart().await;
    }
    bot.world.silent = None;
    bot.hears(HOUR, &["✅ Discord is connected"]).await;
}

#[tokio::test]
async fn an_owner_hears_that_nothing_can_be_saved_while_it_cannot() {
    let mut bot = Watched::new().await;
    bot.hears(MINUTE, &[]).await;
    for (is_out, told) in [(true, "!⚠️ The database cannot be written"), (false, "✅ Moves are being saved again")]
    {
        bot.world.store().database.outage.store(is_out, Ordering::SeqCst);
        bot.hears(HOUR, &[told]).await;
        bot.hears(HOUR, &[]).await;
    }
}

#[tokio::test]
async fn of_several_processes_the_oldest_tells_and_the_next_takes_over_when_it_dies() {
    let Some(server) = Postgres::start() else { return };
    let mut processes = Vec::new();
    for seed in 1..=4 {
        let mut world = World::at(server.url().parse().ok(), seed).await;
        (world.settings.owners, world.silent) = (vec![private(NOUR)], Some(Platform::Discord));
        processes.push((world, Alerts::default()));
    }
    // Each starts before the one before it has stored what it told.
    for (place, (world, alerts)) in (0..).zip(&mut processes) {
        world.restart(HOUR + Duration::from_millis(place)).await;
        world.service.disconnect(Platform::Discord, "Discord rejected DISCORD_TOKEN");
        alerts.check(&world.service).await;
        world.settle().await;
    }
    assert_eq!(told_by_each(&mut processes).await, [1, 0, 0, 0]);

    processes.remove(0);
    processes.iter_mut().for_each(|(world, _)| world.silent = None);
    assert_eq!(told_by_each(&mut processes).await, [1, 0, 0]);
    says(&processes[0].0.posts(private(NOUR))[0], "Discord is connected");
}

/// How many messages each has sent the owner, once all have run side by side for a minute and a half more.
async fn told_by_each(processes: &mut [(World, Alerts)]) -> Vec<usize> {
    for _ in 0..18 {
        for (world, alerts) in processes.iter_mut() {
            world.skip_to(world.now() + Duration::from_secs(5)).await;
            alerts.check(&world.service).await;
            world.settle().await;
        }
    }
    processes.iter().map(|(world, _)| world.posts(private(NOUR)).len()).collect()
}
