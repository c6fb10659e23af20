//! What one person or one chat may use. Each limit is well above real use.

use std::time::Duration;

use dashmap::DashMap;

use crate::chat::Address;
use crate::session::Time;

pub const OFFERS_A_PERSON: i64 = 10;
pub const OFFERS_A_CHAT: i64 = 30;
pub const GAMES_A_PERSON: i64 = 50;
/// Counts only games played in the last day, so that abandoned ones block no one.
pub const GAMES_A_CHAT: i64 = 100;

/// 120 taps and commands a minute.
const INPUTS: Rate = Rate { every: Duration::from_millis(500), burst: 30 };
const MOST_SENDERS: usize = 100_000;

/// A steady rate with a small burst. Its whole state is one time: when the allowance will be whole again.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub every: Duration,
    pub burst: u32,
}

impl Rate {
    /// The first time at which one more may go and leave `spare` in hand.
    pub fn opens(self, until: Time, spare: u32) -> Time {
        until - self.every * self.burst.saturating_sub(1 + spare)
    }

    pub fn charged(self, until: Time, now: Time) -> Time {
        until.max(now) + self.every
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Admitted,
    /// The first refusal of a flood, which is explained.
    Warned,
    Ignored,
}

/// Each recent sender's allowance, and whether they have been told that it ran out.
#[derive(Default)]
pub struct Senders(DashMap<Address, (Time, bool)>);

impl Senders {
    pub fn admit(&self, user: Address, now: Time) -> Admission {
        if self.0.len() >= MOST_SENDERS && !self.0.contains_key(&user) {
            return Admission::Admitted;
        }
        let mut entry = self.0.entry(user).or_default();
        let (until, warned) = &mut *entry;
        if INPUTS.opens(*until, 0) <= now {
            *until = INPUTS.charged(*until, now);
            Admission::Admitted
        } else if std::mem::replace(warned, true) {
            Admission::Ignored
        } else {
            Admission::Warned
        }
    }

    pub fn trim(&self, now: Time) {
        self.0.retain(|_, (until, _)| *until > now);
    }
}
