//! How long each platform has been out of reach, whether through its fault or the bot's. Clocks leave that out.
//!
//! Health is evidence: time counts only between two answers from the platform that came close together, with the
//! process awake and its database working. So an outage is dated from the last answer, however it shows.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use rand::RngExt;

use crate::platform::Platform;
use crate::session::Time;
use crate::store::{Findings, Heartbeat, Report, Result, Shards, Store, Stretch};
use crate::sync::{Random, locked};

/// How often an adapter has its platform answer, even with nothing to say.
pub const PROBE_EVERY: Duration = Duration::from_secs(3);
/// A longer gap between two answers is downtime.
const LONGEST_GAP: Duration = Duration::from_secs(5);
/// An answer to another process is up to two beats older still when we learn of it.
const LONGEST_GAP_ELSEWHERE: Duration = Duration::from_secs(12);
/// After this much silence the bot says that it is not ready.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const BEAT_EVERY: Duration = Duration::from_secs(3);
pub const PULSE_EVERY: Duration = Duration::from_millis(250);
/// A longer gap between two pulses means that the process was frozen, or waiting for its database.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Enough to tell apart processes that start together.
const NAMES_A_MILLISECOND: i64 = 1_000_000;

pub struct Downtime {
    /// This process's name among those that share the database. One that started earlier has a lower one.
    pub process: i64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// With each platform that this process serves.
    contacts: BTreeMap<Platform, Contact>,
    /// Set if it has only some of a platform's.
    shards: Option<(Platform, Shards)>,
    findings: Findings,
    last_pulse: Time,
    last_beat: Time,
    last_beat_failed: bool,
}

#[derive(Clone, Copy, Default)]
struct Contact {
    /// The last answer, unless a failure has followed it.
    heard: Option<Time>,
    stretch: Option<Stretch>,
    /// Whether the next answer may lengthen that stretch.
    is_steady: bool,
}

impl Downtime {
    pub fn new(started: Time, random: &Random) -> Downtime {
        let among_its_peers = random.draw(|random| random.random_range(1..NAMES_A_MILLISECOND));
        Downtime { process: started.0 * NAMES_A_MILLISECOND + among_its_peers, state: Mutex::default() }
    }

    /// The platform showed this long `ago` that inputs can arrive from it.
    pub fn heard(&self, platform: Platform, ago: Duration, now: Time) {
        let mut state = locked(&self.state);
        state.pulse(now);
        let (at, can_save) = (now - ago, !state.last_beat_failed);
        let contact = state.contacts.entry(platform).or_default();
        let goes_on =
            |stretch: &Stretch| contact.is_steady && at >= stretch.from && at.since(stretch.to) <= LONGEST_GAP;
        let from = contact.stretch.filter(goes_on).map_or(at, |stretch| stretch.from);
        *contact = Contact { heard: Some(at), stretch: can_save.then_some(Stretch { from, to: at }), is_steady: true };
    }

    /// Inputs cannot arrive from the platform.
    pub fn lost(&self, platform: Platform) {
        let mut state = locked(&self.state);
        let contact = state.contacts.entry(platform).or_default();
        (contact.heard, contact.is_steady) = (None, false);
    }

    /// No input could have been obeyed just now.
    pub fn interrupt(&self) {
        locked(&self.state).interrupt();
    }

    pub fn remove_platform(&self, platform: Platform) {
        locked(&self.state).contacts.remove(&platform);
    }

    /// The platform's other shards are for other processes to vouch for.
    pub fn serve_only(&self, platform: Platform, shards: Shards) {
        locked(&self.state).shards = (shards.last - shards.first + 1 < shards.total).then_some((platform, shards));
    }

    /// Those that this process serves.
    pub fn platforms(&self) -> Vec<Platform> {
        locked(&self.state).contacts.keys().copied().collect()
    }

    /// The oldest running process does what only one should, so that a newcomer never repeats its work.
    pub fn is_oldest(&self) -> bool {
        locked(&self.state).findings.processes.iter().all(|&other| other > self.process)
    }

    pub fn unreachable(&self, now: Time) -> Vec<Platform> {
        let is_silent = |contact: &Contact| contact.heard.is_none_or(|heard| now.since(heard) > LONGEST_SILENCE);
        locked(&self.state).contacts.iter().filter(|(_, it)| is_silent(it)).map(|(&platform, _)| platform).collect()
    }

    pub fn last_beat_failed(&self) -> bool {
        locked(&self.state).last_beat_failed
    }

    pub fn is_running(&self, process: i64) -> bool {
        process == self.process || locked(&self.state).findings.processes.contains(&process)
    }

    /// Whether the platform's clocks are standing still.
    pub fn is_out(&self, platform: Platform, now: Time) -> bool {
        locked(&self.state).is_out(platform, now)
    }

    /// In all, with an outage that is known to be going on. Clocks are started and shown by this.
    pub fn of(&self, platform: Platform, now: Time) -> Duration {
        let state = locked(&self.state);
        let heartbeat = state.heartbeat(platform);
        heartbeat.downtime + if state.is_out(platform, now) { heartbeat.gap_until(now) } else { Duration::ZERO }
    }

    /// With the time since the last answer, which may yet turn out to be an outage. Time runs out only by this.
    pub fn at_most(&self, platform: Platform, now: Time) -> Duration {
        let heartbeat = locked(&self.state).heartbeat(platform);
        heartbeat.downtime + heartbeat.gap_until(now)
    }

    /// Notes that the process is awake, and says whether a beat is due.
    pub fn pulse(&self, now: Time) -> bool {
        let mut state = locked(&self.state);
        state.pulse(now);
        let pause = if state.last_beat_failed { LONGEST_PAUSE } else { BEAT_EVERY };
        now < state.last_beat || now.since(state.last_beat) >= pause
    }

    /// Stores what this process knows, and learns what the others do.
    pub async fn beat(&self, store: &Store, now: Time) -> Result<()> {
        let report = locked(&self.state).report(self.process);
        let findings = store.beat(&report, now).await;
        let mut state = locked(&self.state);
        (state.last_beat, state.last_beat_failed) = (now, findings.is_err());
        if findings.is_err() {
            state.contacts.values_mut().for_each(|contact| contact.stretch = None);
        }
        state.findings = findings?;
        Ok(())
    }

    /// Stands for all the pulses, and all the answers of these platforms, that a leap in a test's time leaves out.
    #[cfg(test)]
    pub fn leap(&self, answering: &[Platform], now: Time) {
        let mut state = locked(&self.state);
        state.last_pulse = now;
        let steady = state.contacts.iter_mut().filter(|(platform, it)| answering.contains(platform) && it.is_steady);
        steady.filter_map(|(_, contact)| contact.stretch.as_mut()).for_each(|stretch| stretch.to = now);
    }
}

impl State {
    fn pulse(&mut self, now: Time) {
        if self.was_frozen(now) {
            self.interrupt();
        }
        self.last_pulse = now;
    }

    fn was_frozen(&self, now: Time) -> bool {
        now.since(self.last_pulse) > LONGEST_PAUSE
    }

    fn interrupt(&mut self) {
        self.contacts.values_mut().for_each(|contact| contact.is_steady = false);
    }

    fn has_only_part_of(&self, platform: Platform) -> bool {
        self.shards.is_some_and(|(sharded, _)| sharded == platform)
    }

    /// What is stored, with what this process has seen since.
    fn heartbeat(&self, platform: Platform) -> Heartbeat {
        let stored = self.findings.heartbeats.iter().find(|(of, _)| *of == platform);
        let stored = stored.map(|&(_, heartbeat)| heartbeat).unwrap_or_default();
        match self.contacts.get(&platform).and_then(|contact| contact.stretch) {
            // A part can show that the whole was down, but not that it was up.
            Some(Stretch { from, .. }) if self.has_only_part_of(platform) => stored.after(Stretch { from, to: from }),
            Some(stretch) => stored.after(stretch),
            None => stored,
        }
    }

    fn is_out(&self, platform: Platform, now: Time) -> bool {
        let (alive, own) = (self.heartbeat(platform).alive, self.contacts.get(&platform).copied().unwrap_or_default());
        let is_our_word = own.stretch.is_some_and(|stretch| stretch.to >= alive);
        let is_first_hand = is_our_word && !self.has_only_part_of(platform);
        let longest_gap = if is_first_hand { LONGEST_GAP } else { LONGEST_GAP_ELSEWHERE };
        self.last_beat_failed || self.was_frozen(now) || is_our_word && !own.is_steady || now.since(alive) > longest_gap
    }

    fn report(&self, process: i64) -> Report {
        let stretches = self.contacts.iter().filter_map(|(&platform, contact)| Some((platform, contact.stretch?)));
        Report { process, stretches: stretches.collect(), shards: self.shards }
    }
}
