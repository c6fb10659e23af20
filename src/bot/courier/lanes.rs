//! Whose turn it is: a queue of chats for each platform, and what is remembered of each chat between trips.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use super::Reply;
use super::pacing::platform_rate;
use crate::chat::{Address, Platform};
use crate::session::Time;
use crate::store::{Pace, Write};

/// Past this many, a chat waits for a later sweep.
const MOST_LANES: usize = 20_000;
/// For each platform, so that one which hangs leaves the other its share.
const MOST_TRIPS: usize = 128;
const REPLIES_A_CHAT: usize = 8;

pub(super) struct Lanes {
    lanes: HashMap<Address, Lane>,
    roads: BTreeMap<Platform, Road>,
    pacing: bool,
}

#[derive(Default)]
struct Road {
    /// The lanes that are due and have no trip.
    queue: BTreeSet<(Time, i64)>,
    trips: usize,
    paced_until: Time,
}

#[derive(Default)]
struct Lane {
    due: Option<Time>,
    on_trip: bool,
    memory: Memory,
}

#[derive(Default)]
pub(super) struct Memory {
    /// Also in the store, but a chat must be paced while that is down too.
    pub pace: Pace,
    /// Failed calls in a row.
    pub failures: u32,
    /// What the last trip did and could not commit. Until it is, nothing stored is sent again.
    pub unsaved: Vec<Write>,
    /// Each with the time since which it has waited, the minor ones last.
    pub replies: VecDeque<(Time, Reply)>,
    pub last_reply: Time,
}

impl Memory {
    /// When the queue is full, its last is dropped.
    fn queue(&mut self, reply: (Time, Reply)) {
        let place = self.replies.iter().position(|(_, other)| other.minor && !reply.1.minor);
        self.replies.insert(place.unwrap_or(self.replies.len()), reply);
        self.replies.truncate(REPLIES_A_CHAT);
    }
}

impl Lanes {
    pub fn new(pacing: bool) -> Lanes {
        Lanes { lanes: HashMap::new(), roads: BTreeMap::new(), pacing }
    }

    fn lane(&mut self, chat: Address) -> Option<&mut Lane> {
        (self.lanes.len() < MOST_LANES || self.lanes.contains_key(&chat)).then(|| self.lanes.entry(chat).or_default())
    }

    pub fn wake(&mut self, chat: Address, at: Time) {
        let Some(lane) = self.lane(chat) else { return };
        let at = at.max(lane.memory.pace.not_before);
        let (before, due, waiting) = (lane.due, lane.due.map_or(at, |due| due.min(at)), !lane.on_trip);
        lane.due = Some(due);
        if waiting {
            let queue = &mut self.roads.entry(chat.platform).or_default().queue;
            before.map(|before| queue.remove(&(before, chat.id)));
            queue.insert((due, chat.id));
        }
    }

    pub fn wake_if_idle(&mut self, chat: Address, now: Time) {
        if self.lanes.get(&chat).is_none_or(|lane| lane.due.is_none() && !lane.on_trip) {
            self.wake(chat, now);
        }
    }

    pub fn queue_reply(&mut self, chat: Address, reply: Reply, now: Time) {
        if let Some(lane) = self.lane(chat) {
            lane.memory.queue((now, reply));
        }
    }

    fn opens(&self, platform: Platform) -> Option<Time> {
        let road = self.roads.get(&platform).filter(|road| road.trips < MOST_TRIPS)?;
        let allowed = platform_rate(platform).filter(|_| self.pacing).map(|rate| rate.opens(road.paced_until, 0));
        road.queue.first().map(|&(due, _)| due.max(allowed.unwrap_or(due)))
    }

    pub fn deadline(&self, platforms: &[Platform]) -> Option<Time> {
        platforms.iter().filter_map(|&platform| self.opens(platform)).min()
    }

    pub fn take(&mut self, platforms: &[Platform], now: Time) -> Option<Address> {
        let platform = *platforms.iter().find(|&&platform| self.opens(platform).is_some_and(|at| at <= now))?;
        let road = self.roads.get_mut(&platform)?;
        let chat = Address { platform, id: road.queue.pop_first()?.1 };
        road.trips += 1;
        if let Some(rate) = platform_rate(platform).filter(|_| self.pacing) {
            road.paced_until = rate.charged(road.paced_until, now);
        }
        let lane = self.lanes.entry(chat).or_default();
        (lane.due, lane.on_trip) = (None, true);
        Some(chat)
    }

    /// Lends the lane's memory to its trip.
    pub fn memory(&mut self, chat: Address) -> Memory {
        self.lanes.get_mut(&chat).map(|lane| std::mem::take(&mut lane.memory)).unwrap_or_default()
    }

    /// Takes the memory back, with any replies that came meanwhile. A trip that made no call gets its charge back.
    pub fn finish(&mut self, chat: Address, mut memory: Memory, next: Option<Time>, called: bool) {
        let road = self.roads.entry(chat.platform).or_default();
        road.trips -= 1;
        if let Some(rate) = platform_rate(chat.platform).filter(|_| self.pacing && !called) {
            road.paced_until = road.paced_until - rate.every;
        }
        let lane = self.lanes.entry(chat).or_default();
        lane.memory.replies.drain(..).for_each(|reply| memory.queue(reply));
        (lane.memory, lane.on_trip) = (memory, false);
        if let Some(at) = lane.due.take().into_iter().chain(next).min() {
            self.wake(chat, at);
        }
    }

    /// What is stored for a platform that is not connected is found again by a sweep once it is.
    pub fn trim(&mut self, connected: &[Platform], now: Time) {
        self.roads
            .iter_mut()
            .filter(|(platform, _)| !connected.contains(platform))
            .for_each(|(_, road)| road.queue.clear());
        let is_paced = |pace: Pace| pace.until.max(pace.not_before) > now;
        let is_wanted = |lane: &Lane| lane.due.is_some() || is_paced(lane.memory.pace);
        self.lanes.retain(|chat, lane| lane.on_trip || connected.contains(&chat.platform) && is_wanted(lane));
    }
}
