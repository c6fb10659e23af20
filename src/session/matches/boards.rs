//! Where each player plays: on the shared board, a private one or a page. A live game waits for both to be set up.

use std::time::Duration;

use super::{MatchChange, State};
use crate::rules::Color;
use crate::session::{Event, OpenPage, Place};

/// Long enough for a page to reload without a ping.
const NUDGE_AFTER_LEAVING: Duration = Duration::from_secs(15);
/// A live clock leaves no time for that.
const LIVE_NUDGE_AFTER_LEAVING: Duration = Duration::from_secs(3);

/// Moves a player's board to their private chat, or with `None` back. `chosen` is false if its chat was shut.
pub fn move_board(change: &mut MatchChange, color: Color, to: Option<Place>, chosen: bool) {
    let (now, has_clock) = (change.cx.now, change.terms.clock().is_some());
    let seat = &mut change.the_match.seats[color];
    let from = seat.board_chat();
    (seat.private_board, seat.also_in_group) = (to, to.is_some() && seat.place.inline);
    // Someone who has just asked for a private board is told why there is none. That may not do under a clock.
    let needs_calling = !chosen && (has_clock || now.since(seat.acted) > NUDGE_AFTER_LEAVING);
    seat.looked_away |= needs_calling;
    if chosen {
        seat.acted = now;
    }
    let has_page = seat.page().is_some();
    change.cx.events.push(Event::BoardMoved { color, from, chosen });
    if !change.the_match.has_started() {
        change.the_match.unready[color] = !has_page;
    } else if needs_calling && !has_page && is_waited_for(change, color) {
        change.ping();
    } else if chosen && change.the_match.game.mover() == color {
        // Or a board that is moved again and again would never be shown, and the clock never start.
        if let Some(wait) = change.the_match.started_wait().filter(|wait| wait.awaits_showing()) {
            wait.note_activity(change.terms, change.cx.moment(color));
        }
    }
}

/// `None` once the player has left their page.
pub fn set_page(change: &mut MatchChange, color: Color, page: Option<OpenPage>) {
    let seat = &mut change.the_match.seats[color];
    let was_open = seat.page().is_some();
    seat.set_page(page);
    if page.is_some() {
        mark_ready(change, color);
    } else if was_open {
        seat.looked_away = true;
        // A live game must not start, and run their clock, while they are away.
        if seat.private_board.is_none() && !change.the_match.has_started() {
            change.the_match.unready[color] = true;
        }
        change.cx.events.push(Event::PageClosed(color));
        call_back(change, color);
    }
}

pub fn mark_ready(change: &mut MatchChange, color: Color) {
    if !std::mem::take(&mut change.the_match.unready[color]) {
        return;
    }
    change.cx.events.push(Event::Ready(color));
    if change.the_match.has_started() {
        change.carry_on(color, 0);
    } else if std::mem::take(&mut change.the_match.seats[!color].looked_away) {
        // The other came first and gave up waiting.
        change.cx.events.push(Event::PlayerAway { color: !color });
    }
}

fn is_waited_for(change: &MatchChange, color: Color) -> bool {
    let the_match = &change.the_match;
    let keeps_no_one_waiting = the_match.is_solo() && change.terms.clock().is_none();
    the_match.game.mover() == color && the_match.has_started() && the_match.wait().is_some() && !keeps_no_one_waiting
}

/// Calls a player who has left their page to the chat, if it is their turn.
fn call_back(change: &mut MatchChange, color: Color) {
    if !is_waited_for(change, color) || change.the_match.is_called(color) {
        return;
    }
    // The chat's board is about to start their clock, and must not do that in silence.
    if change.the_match.awaits_showing() {
        return change.ping();
    }
    let after = if change.terms.is_live() { LIVE_NUDGE_AFTER_LEAVING } else { NUDGE_AFTER_LEAVING };
    if let State::Running(wait) = &mut change.the_match.state {
        wait.nudge_at = Some(change.cx.now + after.min(change.cx.nudge_after));
    }
}
