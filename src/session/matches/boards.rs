//! Where each player plays: on the shared board, a private one or a page. A live game waits for both to be set up.

use std::time::Duration;

use super::{Flow, State};
use crate::rules::Color;
use crate::session::{Event, Place, Time};

/// Long enough for a page to reload without a ping.
const NUDGE_AFTER_LEAVING: Duration = Duration::from_secs(15);

/// Moves a player's board to their private chat, or with `None` back. `chosen` is false if that chat was shut.
pub fn move_board(flow: &mut Flow, color: Color, to: Option<Place>, chosen: bool) {
    let seat = &mut flow.the_match.seats[color];
    let from = seat.board_chat();
    seat.private_board = to;
    if chosen {
        seat.acted = flow.cx.now;
    } else if flow.the_match.game.mover() == color
        && flow.cx.now.since(flow.the_match.seats[color].acted) > NUDGE_AFTER_LEAVING
    {
        // Any ping for this turn went to the chat that is shut.
        flow.the_match.pinged_turn = None;
        nudge_if_on_turn(flow, color, Duration::ZERO);
    }
    flow.cx.events.push(Event::BoardMoved { color, from, chosen });
}

/// `until` is how long the player's page counts as open, or `None` once they have left it.
pub fn set_page(flow: &mut Flow, color: Color, until: Option<Time>) {
    let seat = &mut flow.the_match.seats[color];
    let was_open = seat.has_page_open(flow.cx.now);
    seat.page_until = until;
    if until.is_some() {
        mark_ready(flow, color);
    } else if was_open {
        // Having left, they are not watching, however lately they acted.
        seat.left_page = true;
        // A live game must not start, and run their clock, while they are away.
        if seat.private_board.is_none() && !flow.the_match.has_started() {
            flow.the_match.unready[color] = true;
        }
        nudge_if_on_turn(flow, color, NUDGE_AFTER_LEAVING.min(flow.cx.nudge_after));
        flow.cx.events.push(Event::PageClosed(color));
    }
}

pub fn mark_ready(flow: &mut Flow, color: Color) {
    if !std::mem::take(&mut flow.the_match.unready[color]) {
        return;
    }
    flow.cx.events.push(Event::Ready(color));
    if flow.the_match.has_started() {
        flow.carry_on(color, 0);
    } else if std::mem::take(&mut flow.the_match.seats[!color].left_page) {
        // The other came first and gave up waiting.
        flow.cx.events.push(Event::PlayerAway { color: !color, turn: flow.the_match.turn_serial() });
    }
}

fn nudge_if_on_turn(flow: &mut Flow, color: Color, after: Duration) {
    let the_match = &mut *flow.the_match;
    let is_waited_for = the_match.game.mover() == color && the_match.has_started() && !the_match.is_solo();
    let was_pinged = the_match.pinged_turn == Some(the_match.turn_serial());
    if let State::Running(wait) = &mut the_match.state
        && is_waited_for
        && !was_pinged
    {
        wait.nudge_at = Some(flow.cx.now + after);
    }
}
