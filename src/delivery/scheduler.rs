//! Which chat is served next. Wake-ups and the time go in, and a chat and the next deadline come out.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use super::QueuedReply;
use super::pacing::Rate;
use super::queue::ChatQueue;
use crate::platform::{Address, Platform};
use crate::session::Time;
use crate::store::Priority;

/// Past this many, a chat waits for a later sweep.
const MOST_CHATS: usize = 20_000;
/// For each platform. An attempt counts only for its first second, so that calls which hang hold up no other chat.
const MOST_ATTEMPTS: usize = 128;
const ATTEMPT_COUNTS_FOR: Duration = Duration::from_secs(1);

/// When a chat is to be served, and how urgently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wake {
    pub at: Time,
    pub priority: Priority,
}

impl Wake {
    pub fn merged(self, other: Wake) -> Wake {
        Wake { at: self.at.min(other.at), priority: self.priority.min(other.priority) }
    }
}

#[derive(Default)]
pub(super) struct Scheduler {
    chats: HashMap<Address, ChatEntry>,
    platforms: BTreeMap<Platform, PlatformQueue>,
}

#[derive(Default)]
struct ChatEntry {
    wake: Option<Wake>,
    attempt_began: Option<Time>,
    queue: ChatQueue,
}

/// A chat with a wake-up and no attempt is in `later` or in `due`.
#[derive(Default)]
struct PlatformQueue {
    later: BTreeSet<(Time, Priority, i64)>,
    due: BTreeSet<(Priority, Time, i64)>,
    attempts: BTreeSet<(Time, i64)>,
    rate: Option<Rate>,
    paced_until: Time,
}

impl Scheduler {
    /// Limits all calls to the platform.
    pub fn set_rate(&mut self, platform: Platform, rate: Option<Rate>) {
        self.platforms.entry(platform).or_default().rate = rate;
    }

    /// The chat may be owed something. It is served once its allowance permits.
    pub fn wake(&mut self, chat: Address, priority: Priority, now: Time) {
        if let Some(opens) = self.entry(chat).map(|entry| entry.queue.opens) {
            self.schedule(chat, Wake { at: now.max(opens), priority });
        }
    }

    pub fn wake_if_idle(&mut self, chat: Address, priority: Priority, now: Time) {
        if self.chats.get(&chat).is_none_or(|entry| entry.wake.is_none() && entry.attempt_began.is_none()) {
            self.wake(chat, priority, now);
        }
    }

    pub fn add_reply(&mut self, chat: Address, reply: QueuedReply) {
        let now = reply.queued;
        if let Some(entry) = self.entry(chat) {
            entry.queue.add_reply(reply);
        }
        self.wake(chat, Priority::Reply, now);
    }

    /// When [`Scheduler::next`] will have a chat on one of these platforms.
    pub fn deadline(&self, platforms: &[Platform]) -> Option<Time> {
        platforms.iter().filter_map(|&platform| self.opens(platform)).min()
    }

    /// The most urgent chat that is due, which lends its queue and has no other attempt until [`Scheduler::finish`].
    pub fn next(&mut self, platforms: &[Platform], now: Time) -> Option<(Address, ChatQueue)> {
        let platform = *platforms.iter().find(|&&platform| self.opens(platform).is_some_and(|at| at <= now))?;
        let queue = self.platforms.get_mut(&platform)?;
        while let Some(&(at, priority, id)) = queue.later.first().filter(|&&(at, ..)| at <= now) {
            queue.later.pop_first();
            queue.due.insert((priority, at, id));
        }
        let (.., id) = queue.due.pop_first()?;
        queue.attempts.insert((now, id));
        if let Some(rate) = queue.rate {
            queue.paced_until = rate.charged(queue.paced_until, now);
        }
        let chat = Address { platform, id };
        let entry = self.chats.entry(chat).or_default();
        (entry.wake, entry.attempt_began) = (None, Some(now));
        Some((chat, std::mem::take(&mut entry.queue)))
    }

    /// Takes the queue back, with any replies that came meanwhile. An attempt that made no call gets its charge back.
    pub fn finish(&mut self, chat: Address, mut queue: ChatQueue, next: Option<Wake>, called: bool) {
        let entry = self.chats.entry(chat).or_default();
        let platform = self.platforms.entry(chat.platform).or_default();
        entry.attempt_began.take().map(|began| platform.attempts.remove(&(began, chat.id)));
        if let Some(rate) = platform.rate.filter(|_| !called) {
            platform.paced_until = platform.paced_until - rate.every;
        }
        entry.queue.replies.drain(..).for_each(|reply| queue.add_reply(reply));
        let meanwhile = entry.wake.take().map(|wake| Wake { at: wake.at.max(queue.opens), ..wake });
        entry.queue = queue;
        meanwhile.into_iter().chain(next).for_each(|wake| self.schedule(chat, wake));
    }

    /// What is stored for a platform that is not connected is found again by a sweep once it is.
    pub fn trim(&mut self, connected: &[Platform], now: Time) {
        for (_, queue) in self.platforms.iter_mut().filter(|(platform, _)| !connected.contains(platform)) {
            queue.later.clear();
            queue.due.clear();
        }
        self.chats.retain(|chat, entry| {
            let is_paced = entry.queue.pace.until.max(entry.queue.pace.not_before) > now;
            entry.attempt_began.is_some() || connected.contains(&chat.platform) && (entry.wake.is_some() || is_paced)
        });
    }

    fn entry(&mut self, chat: Address) -> Option<&mut ChatEntry> {
        (self.chats.len() < MOST_CHATS || self.chats.contains_key(&chat)).then(|| self.chats.entry(chat).or_default())
    }

    fn schedule(&mut self, chat: Address, wake: Wake) {
        let entry = self.chats.entry(chat).or_default();
        let (before, wake) = (entry.wake, entry.wake.map_or(wake, |before| before.merged(wake)));
        entry.wake = Some(wake);
        if entry.attempt_began.is_none() {
            let queue = self.platforms.entry(chat.platform).or_default();
            if let Some(Wake { at, priority }) = before {
                queue.later.remove(&(at, priority, chat.id));
                queue.due.remove(&(priority, at, chat.id));
            }
            queue.later.insert((wake.at, wake.priority, chat.id));
        }
    }

    fn opens(&self, platform: Platform) -> Option<Time> {
        let queue = self.platforms.get(&platform)?;
        let first = queue.due.first().map(|&(_, at, _)| at).or(queue.later.first().map(|&(at, ..)| at))?;
        let allowed = queue.rate.map(|rate| rate.opens(queue.paced_until, 0));
        let has_room = queue.attempts.iter().nth_back(MOST_ATTEMPTS - 1).map(|&(began, _)| began + ATTEMPT_COUNTS_FOR);
        [Some(first), allowed, has_room].into_iter().flatten().max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TELEGRAM: &[Platform] = &[Platform::Telegram];

    fn chat(id: i64) -> Address {
        Address { platform: Platform::Telegram, id }
    }

    fn next(scheduler: &mut Scheduler, millis: i64) -> Option<i64> {
        scheduler.next(TELEGRAM, Time(millis)).map(|(chat, _)| chat.id)
    }

    #[test]
    fn a_live_board_goes_before_1200_reminders_that_were_due_earlier() {
        let mut scheduler = Scheduler::default();
        scheduler.set_rate(Platform::Telegram, Some(Rate::new(40, 4)));
        (1..=1_200).for_each(|id| scheduler.wake(chat(id), Priority::Reminder, Time(0)));
        while next(&mut scheduler, 0).is_some() {}
        scheduler.wake(chat(-2), Priority::Reply, Time(10));
        scheduler.wake(chat(-1), Priority::Live, Time(20));
        assert_eq!(scheduler.deadline(TELEGRAM), Some(Time(40)));
        assert_eq!([40, 80, 120].map(|millis| next(&mut scheduler, millis)), [Some(-1), Some(-2), Some(5)]);
    }

    #[test]
    fn calls_that_hang_hold_up_other_chats_for_a_second_at_most() {
        let mut scheduler = Scheduler::default();
        (1..=140).for_each(|id| scheduler.wake(chat(id), Priority::Live, Time(0)));
        assert_eq!(std::iter::from_fn(|| next(&mut scheduler, 0)).count(), MOST_ATTEMPTS);
        scheduler.wake(chat(-1), Priority::Live, Time(500));
        assert!(std::iter::from_fn(|| next(&mut scheduler, 1_000)).any(|id| id == -1));
    }

    #[test]
    fn a_chat_has_one_attempt_at_a_time_and_is_served_again_for_what_came_meanwhile() {
        let mut scheduler = Scheduler::default();
        scheduler.wake(chat(1), Priority::Live, Time(0));
        let (_, queue) = scheduler.next(TELEGRAM, Time(0)).unwrap();
        scheduler.wake(chat(1), Priority::Live, Time(5));
        assert_eq!(next(&mut scheduler, 10), None);
        scheduler.finish(chat(1), ChatQueue { opens: Time(3_600), ..queue }, None, true);
        assert_eq!(scheduler.deadline(TELEGRAM), Some(Time(3_600)));
    }
}
