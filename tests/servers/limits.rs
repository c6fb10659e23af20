//! The platforms' limits on sends and edits.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// So many calls in so many seconds.
pub type Limit = (usize, u64);

pub struct Limits {
    in_chat: fn(i64) -> Limit,
    in_all: Limit,
    calls: VecDeque<(Instant, i64)>,
}

impl Limits {
    pub fn new(in_chat: fn(i64) -> Limit, in_all: Limit) -> Limits {
        Limits { in_chat, in_all, calls: VecDeque::new() }
    }

    /// Counts a call, and complains if it would get a 429.
    pub fn count(&mut self, chat: i64) -> Option<String> {
        self.calls.retain(|(at, _)| at.elapsed() < Duration::from_mins(1));
        self.calls.push_back((Instant::now(), chat));
        [((self.in_chat)(chat), Some(chat)), (self.in_all, None)].into_iter().find_map(|((most, seconds), only)| {
            let is_counted =
                |&&(at, to): &&(Instant, i64)| at.elapsed().as_secs() < seconds && only.is_none_or(|chat| chat == to);
            (self.calls.iter().filter(is_counted).count() > most)
                .then(|| format!("over {most} calls in {seconds} s to {only:?}"))
        })
    }
}
