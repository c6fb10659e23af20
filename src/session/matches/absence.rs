//! A player who is no longer in the group where they play.

use super::MatchChange;
use crate::rules::Color;
use crate::session::{Absence, Event};

/// `None` is a return. The first word on a departure stands, since a platform may report one twice.
pub fn set_absence(change: &mut MatchChange, color: Color, absence: Option<Absence>) {
    let before = change.the_match.seats[color].absence;
    if before.is_some() == absence.is_some() {
        return;
    }
    change.the_match.seats[color].absence = absence;
    change.cx.events.push(Event::AbsenceChanged(color));
    // Time that ran while they were kept out is not theirs to lose.
    let is_awaited = change.the_match.game.mover() == color && change.the_match.wait().is_some();
    if before == Some(Absence::Removed) && is_awaited {
        change.restart_turn(!color);
    }
}
