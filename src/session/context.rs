//! What goes into a change of a session beside the action itself, and what comes out.

use std::time::Duration;

use super::{Event, Moment, Nights, Preferences, Time};
use crate::rules::Color;

pub struct Context {
    pub now: Time,
    /// How long White's and Black's platforms have been out of reach in all.
    pub downtime: [Duration; 2],
    /// The same, with the time that they have yet to vouch for.
    pub downtime_at_most: [Duration; 2],
    /// White's and Black's.
    pub preferences: [Preferences; 2],
    /// The nights that they have now, for which reminders wait.
    pub nights: [Option<Nights>; 2],
    /// The match's own: [`super::Match::nights`].
    pub clock_nights: [Option<Nights>; 2],
    /// How long a quiet hand-over waits before it becomes a ping.
    pub nudge_after: Duration,
    pub events: Vec<Event>,
}

impl Context {
    /// Now, as this player's clock counts it.
    pub fn moment(&self, color: Color) -> Moment {
        Moment { at: self.now, downtime: self.downtime[color], nights: self.clock_nights[color] }
    }

    /// How far this player's clock is sure to have run. No one loses for time beyond that.
    pub fn sure_moment(&self, color: Color) -> Moment {
        Moment { downtime: self.downtime_at_most[color], ..self.moment(color) }
    }
}
