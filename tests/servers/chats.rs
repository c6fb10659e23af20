//! What a platform's chats hold, and waiting for that to change.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::faults::Faults;
use super::limits::Limits;
use super::{PATIENCE, Post, locked};

#[derive(Default)]
pub struct Chats {
    /// Every chat, with its posts from the oldest, deleted ones included.
    pub posts: HashMap<i64, Vec<Post>>,
    /// Each tap or slash command that has been acknowledged, with what its sender alone was told.
    pub answers: HashMap<i64, String>,
    /// What the bot did that the real platform refuses or punishes.
    pub offences: Vec<String>,
    /// Those that the bot is not in. Naming one in a call is an offence.
    pub(super) without_bot: HashSet<i64>,
    /// Those that the bot has left.
    pub left: Vec<i64>,
    pub(super) limits: Option<Limits>,
    throttles: HashMap<i64, Throttle>,
}

enum Throttle {
    Next(Duration),
    Until(Instant),
}

impl Chats {
    pub fn newest(&self, chat: i64, test: impl Fn(&Post) -> bool) -> Option<&Post> {
        self.posts.get(&chat)?.iter().rev().find(|post| !post.deleted && test(post))
    }

    pub fn find(&self, chat: i64, id: i64) -> Option<&Post> {
        self.newest(chat, |post| post.id == id)
    }

    /// Adds a post, or replaces the one with its id.
    pub fn put(&mut self, mut post: Post) {
        post.changed = Instant::now();
        let posts = self.posts.entry(post.chat).or_default();
        match posts.iter_mut().rev().find(|old| old.id == post.id) {
            Some(old) => *old = post,
            None => posts.push(post),
        }
    }

    /// The chat's next send or edit gets a 429, and another before `wait` is over is an offence.
    pub fn throttle(&mut self, chat: i64, wait: Duration) {
        self.throttles.insert(chat, Throttle::Next(wait));
    }

    /// How long a send or edit that comes now is told to wait.
    pub(super) fn wait_owed(&mut self, chat: i64) -> Option<Duration> {
        self.offences.extend(self.limits.as_mut().and_then(|limits| limits.count(chat)));
        let throttle = self.throttles.get_mut(&chat)?;
        match *throttle {
            Throttle::Next(wait) => {
                *throttle = Throttle::Until(Instant::now() + wait);
                Some(wait)
            }
            // The bot's clock counts whole milliseconds.
            Throttle::Until(end) => end
                .checked_duration_since(Instant::now() + Duration::from_millis(2))
                .inspect(|early| self.offences.push(format!("a call came {early:?} before its 429 was over"))),
        }
    }
}

/// The chats, shared between a server and its test.
#[derive(Default)]
pub struct Stage {
    pub faults: Faults,
    chats: Mutex<Chats>,
    changed: Condvar,
    down: AtomicBool,
}

impl Stage {
    pub fn read<T>(&self, read: impl FnOnce(&Chats) -> T) -> T {
        read(&locked(&self.chats))
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Chats) -> T) -> T {
        let result = change(&mut locked(&self.chats));
        self.changed.notify_all();
        result
    }

    /// Waits for something to happen in a chat, and prints its last posts if it never does.
    #[track_caller]
    pub fn wait<T>(&self, chat: i64, what: &str, found: impl Fn(&Chats) -> Option<T>) -> T {
        let (deadline, mut chats) = (Instant::now() + PATIENCE, locked(&self.chats));
        loop {
            if let Some(found) = found(&chats) {
                return found;
            }
            assert!(chats.offences.is_empty(), "while waiting for {what}: {:?}", chats.offences);
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                let last: Vec<_> = chats.posts[&chat].iter().rev().take(4).collect();
                panic!("gave up waiting for {what}; the newest posts are {last:#?}");
            };
            chats = self.changed.wait_timeout(chats, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// While it is down, the platform hangs up on every new connection.
    pub fn set_down(&self, down: bool) {
        self.down.store(down, Ordering::Relaxed);
    }

    pub(super) fn is_down(&self) -> bool {
        self.down.load(Ordering::Relaxed)
    }

    pub(super) fn open_chat(&self, chat: i64) -> i64 {
        self.change(|chats| chats.posts.entry(chat).or_default().len());
        chat
    }
}
