//! A tournament's match that is still running when its time is up.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Match, MatchChange, State};
use crate::rules::Color;
use crate::session::Context;

/// Someone who looks in six times a day uses twice the time of one who looks in twelve times, and is not stalling.
const STALLING_RATIO: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cut {
    /// The expert plays all the rest of the match, so that holding on to a lead gains nothing.
    PlayedOut,
    /// The player who used far more of the time has lost.
    Stalled,
}

/// To be called before any change, while the wait is still the mover's.
pub fn count_time_used(the_match: &mut Match, cx: &Context) {
    let mover = the_match.game.mover();
    if let (State::Running(wait), Some(_)) = (&mut the_match.state, the_match.tournament) {
        the_match.seats[mover].time_used += wait.take_time_used(cx.moment(mover));
    }
}

pub fn cut_short(change: &mut MatchChange, least_stalling: Duration) {
    let the_match = &mut *change.the_match;
    if the_match.cut.is_some() || the_match.wait().is_none() {
        return;
    }
    let used = the_match.seats.map(|seat| seat.time_used);
    let has_stalled = |&color: &Color| used[color] > least_stalling.max(STALLING_RATIO * used[!color]);
    match Color::BOTH.into_iter().find(has_stalled) {
        Some(staller) => {
            the_match.cut = Some(Cut::Stalled);
            change.forfeit_on_time(staller);
        }
        None => {
            the_match.cut = Some(Cut::PlayedOut);
            the_match.start_without_waiting();
        }
    }
}
