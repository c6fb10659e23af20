//! What only a match on an inline message has.

use serde::{Deserialize, Serialize};

use super::MatchChange;
use crate::rules::Color;
use crate::session::{Event, text_form};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inline {
    /// Where no message can be shown to one player, their menu takes the place of the board's buttons.
    pub menu: Option<OpenMenu>,
    /// Whether the offer had a clock, which was dropped because a player could not be reached.
    pub clock_dropped: bool,
    /// The turn in which each player is told how to be called in private.
    pub told_in: [Option<u32>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenMenu {
    #[serde(with = "text_form::color")]
    pub by: Color,
    /// Whether it has got as far as asking them if they resign.
    pub asks_to_resign: bool,
}

impl Inline {
    pub(super) fn is_unused(&self) -> bool {
        *self == Inline::default()
    }
}

/// The terms have lost their clock, so no board is waited for.
pub fn start_without_clock(change: &mut MatchChange) {
    (change.the_match.unready, change.the_match.inline.clock_dropped) = ([false; 2], true);
    change.cx.events.push(Event::Ready(change.the_match.game.mover()));
    change.carry_on(Color::Black, 0);
}
