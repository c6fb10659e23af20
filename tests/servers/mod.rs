//! Telegram and Discord on loopback, and what it takes to run the real program against them and play it.
//!
//! The servers answer on a runtime of their own, so a test is plain blocking code. They are strict: a call that the
//! real platform would refuse or punish is noted, and fails the test when its [`Bot`] is dropped.

mod bot;
mod chats;
pub mod database;
pub mod discord;
mod faults;
pub mod http;
mod limits;
mod listener;
pub mod page;
pub mod port;
mod post;
pub mod postgres;
pub mod relay;
pub mod socks;
mod table;
pub mod telegram;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

pub use bot::{Bot, Setup};
pub use chats::{Chats, Stage};
pub use discord::Discord;
pub use faults::Twist;
pub use post::{Button, File, Person, Post};
pub use table::Table;
pub use telegram::Telegram;

/// The longest that anything is waited for. Only a failing test gets near it.
pub const PATIENCE: Duration = Duration::from_secs(60);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// What people can do on either platform.
pub trait Platform: Sync {
    fn name(&self) -> &'static str;

    fn stage(&self) -> &Stage;

    /// The variable for the token, and the token that this server accepts.
    fn token(&self) -> (&'static str, &'static str);

    /// The variable that leads the bot to this server, and its value.
    fn api_url(&self) -> (&'static str, String);

    fn new_group(&self) -> i64;

    /// Of every group.
    fn make_admin(&self, person: &Person);

    /// From every group, without a word to the bot, which learns of it only by asking.
    fn ban_unreported(&self, person: &Person);

    /// A new group, to which someone has just added the bot.
    fn add_bot(&self) -> i64;

    /// From now on a call that the platform would answer with a 429 is an offence.
    fn enforce_limits(&self);

    fn private_chat(&self, with: &Person) -> i64;

    /// A chat between friends, which the bot is not in.
    fn new_own_chat(&self) -> i64 {
        let chat = self.new_group();
        self.stage().change(|chats| chats.without_bot.insert(chat));
        chat
    }

    /// Sends a challenge with these options there, as a user would.
    fn challenge_inline(&self, chat: i64, from: &Person, options: &str);

    /// Types a command, with a mention of `naming` if there is one.
    fn say(&self, chat: i64, from: &Person, command: &str, naming: Option<&Person>);

    /// Returns the tap's id in [`Chats::answers`], or `None` if the tap failed to reach the bot and is dropped.
    fn tap(&self, post: &Post, from: &Person, button: &Button) -> Option<i64>;
}

/// Polls until there is something to return.
#[track_caller]
pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2).max(began.elapsed() / 50).min(Duration::from_millis(50)));
    }
}

/// A test that has failed while holding a lock still has a log and a chat to print.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
