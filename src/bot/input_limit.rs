//! How many taps and commands one person may send.

use dashmap::DashMap;

use crate::delivery::Rate;
use crate::platform::Address;
use crate::session::Time;

/// 120 a minute.
const INPUTS: Rate = Rate::new(500, 30);
const MOST_SENDERS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Admitted,
    /// The first refusal of a flood, which is explained.
    Warned,
    Ignored,
}

/// Each recent sender's allowance, and whether they have been told that it ran out.
#[derive(Default)]
pub struct InputLimit(DashMap<Address, (Time, bool)>);

impl InputLimit {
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
