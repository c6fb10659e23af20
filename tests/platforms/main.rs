//! The real program against Telegram and Discord on loopback.

// Parts of it serve only the load benchmark, or only one operating system.
#[allow(dead_code)]
#[path = "../servers/mod.rs"]
mod servers;

/// Makes each rule, a function of a platform, into one test for Telegram and one for Discord.
macro_rules! on_each_platform {
    ($($rule:ident),* $(,)?) => {$(
        mod $rule {
            #[test]
            fn on_telegram() {
                super::$rule(crate::servers::Telegram::start());
            }

            #[test]
            fn on_discord() {
                super::$rule(crate::servers::Discord::start());
            }
        }
    )*};
}

#[cfg(unix)]
mod backups;
mod club;
mod cluster;
mod coach;
mod databases;
mod discord;
#[cfg(target_os = "linux")]
mod disk;
mod doctor;
mod endpoints;
mod ephemeral;
mod games;
mod inline;
mod lifecycle;
mod live;
mod monitoring;
mod outages;
mod owner;
mod private_boards;
mod remote_database;
mod telegram;
mod touch;
mod tournaments;
