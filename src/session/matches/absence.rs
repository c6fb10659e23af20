//! A player who is no longer in the group where they play.

use super::Flow;
use crate::rules::Color;
use crate::session::{Absence, Event};

/// `None` is a return. The first word on a departure stands, since a platform may report one twice.
pub fn set_absence(flow: &mut Flow, color: Color, absence: Option<Absence>) {
    let before = flow.the_match.seats[color].absence;
    if before.is_some() == absence.is_some() {
        return;
    }
    flow.the_match.seats[color].absence = absence;
    flow.cx.events.push(Event::AbsenceChanged(color));
    // Time that ran while they were kept out is not theirs to lose.
    let is_awaited = flow.the_match.game.mover() == color && flow.the_match.wait().is_some();
    if before == Some(Absence::Removed) && is_awaited {
        flow.restart_turn(!color);
    }
}
