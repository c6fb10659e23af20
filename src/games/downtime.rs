//! How long each platform has been out of reach, whether through its fault or the bot's. Turn clocks leave that out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;

use crate::platform::Platform;
use crate::session::Time;
use crate::store::{Heartbeat, Result, Store};
use crate::sync::locked;

const BEAT_EVERY: Duration = Duration::from_secs(5);
/// A longer gap between beats is downtime. What we know of another process's beats is up to two of them old.
const TOLERANCE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Downtime(Mutex<State>);

#[derive(Default)]
struct State {
    /// Whether inputs are arriving from each platform that this process serves.
    reachable: BTreeMap<Platform, bool>,
    /// Those that have been within reach ever since the last beat.
    steady: BTreeSet<Platform>,
    heartbeats: BTreeMap<Platform, Heartbeat>,
    last_beat: Option<Time>,
    last_beat_failed: bool,
}

impl Downtime {
    /// A platform counts as within reach until it is said not to be.
    pub fn add_platform(&self, platform: Platform) {
        locked(&self.0).reachable.entry(platform).or_insert(true);
    }

    pub fn remove_platform(&self, platform: Platform) {
        let mut state = locked(&self.0);
        state.reachable.remove(&platform);
        state.steady.remove(&platform);
    }

    pub fn set_reachable(&self, platform: Platform, reachable: bool) {
        let mut state = locked(&self.0);
        state.reachable.insert(platform, reachable);
        if !reachable {
            state.steady.remove(&platform);
        }
    }

    pub fn unreachable(&self) -> Vec<Platform> {
        locked(&self.0).reachable.iter().filter(|(_, reachable)| !**reachable).map(|(&platform, _)| platform).collect()
    }

    pub fn last_beat_failed(&self) -> bool {
        locked(&self.0).last_beat_failed
    }

    /// In all, with an outage that is still going on.
    pub fn of(&self, platform: Platform, now: Time) -> Duration {
        let state = locked(&self.0);
        let Heartbeat { alive, downtime } = state.heartbeats.get(&platform).copied().unwrap_or_default();
        let is_interrupted = state.reachable.contains_key(&platform) && !state.steady.contains(&platform);
        let gap = now.since(alive);
        if alive > Time(0) && (is_interrupted || gap > TOLERANCE) { downtime + gap } else { downtime }
    }

    pub(super) async fn beat_if_due(&self, store: &Store, now: Time) -> Result<()> {
        let is_due = {
            let state = locked(&self.0);
            let has_come_back = state.reachable.iter().any(|(platform, &is)| is && !state.steady.contains(platform));
            let is_recent = state.last_beat.is_some_and(|last| last <= now && now.since(last) < BEAT_EVERY);
            has_come_back || state.last_beat_failed || !is_recent
        };
        if is_due { self.beat(store, now, TOLERANCE).await } else { Ok(()) }
    }

    /// Notes which platforms are within reach. For one that has been all along, a gap up to `tolerance` is no downtime.
    pub async fn beat(&self, store: &Store, now: Time, tolerance: Duration) -> Result<()> {
        let reachable: Vec<(Platform, Duration)> = {
            let state = locked(&self.0);
            let tolerance = |platform| if state.steady.contains(&platform) { tolerance } else { Duration::ZERO };
            state
                .reachable
                .iter()
                .filter(|(_, is)| **is)
                .map(|(&platform, _)| (platform, tolerance(platform)))
                .collect()
        };
        let heartbeats = store.uptime().beat(&reachable, now).await;
        let mut state = locked(&self.0);
        state.last_beat_failed = heartbeats.is_err();
        state.steady.clear();
        state.heartbeats = heartbeats?.into_iter().collect();
        let still_reachable = |platform: &Platform| state.reachable.get(platform) == Some(&true);
        state.steady = reachable.into_iter().map(|(platform, _)| platform).filter(still_reachable).collect();
        state.last_beat = Some(now);
        Ok(())
    }
}
