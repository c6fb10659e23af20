//! Against Easy, a play that leaves the mother open to a pin waits to be confirmed, once in a turn.

use super::Match;
use crate::computer::Level;
use crate::rules::{Point, Position, Step, Threats, Turn};
use crate::session::{Refusal, Who};

/// How many throws in 36 would pin the mother, if the turn in hand is waiting with a warning about that.
pub fn mother_warning(the_match: &Match) -> Option<u8> {
    the_match.game.turn().filter(|_| the_match.warned_turn == Some(the_match.turn_serial())).and_then(needless_risk)
}

/// Plays steps of the turn in hand. A complete turn ends, unless its player confirms their turns or is warned.
pub(super) fn play(the_match: &mut Match, hops: &[Step], confirms: bool) -> Result<(), Refusal> {
    if !may_warn(the_match) {
        return the_match.game.play(hops, confirms);
    }
    the_match.game.play(hops, true)?;
    let Some(turn) = the_match.game.turn().filter(Turn::is_complete) else { return Ok(()) };
    if needless_risk(turn).is_some() {
        the_match.warned_turn = Some(the_match.turn_serial());
    } else if !confirms {
        the_match.game.confirm()?;
    }
    Ok(())
}

fn may_warn(the_match: &Match) -> bool {
    let against_easy = the_match.seats[!the_match.game.mover()].who == Who::Computer(Level::Easy);
    against_easy && the_match.warned_turn != Some(the_match.turn_serial())
}

/// The throws that pin the mother after a complete turn, if another play would have left fewer.
fn needless_risk(turn: Turn) -> Option<u8> {
    let throws = |after: Position| {
        if after.mover().count(Point::START) == 1 { Threats::against(after).throws_at(Point::START) } else { 0 }
    };
    let risk = turn.is_complete().then(|| throws(turn.position())).filter(|&risk| risk > 0)?;
    turn.start().plays(turn.roll()).iter().any(|play| throws(play.position) < risk).then_some(risk)
}
