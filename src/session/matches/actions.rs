//! What each action of a player or the computer does to a match.

use super::state::Proposal;
use super::{MatchChange, Permissions, play_out, set_absence, warning};
use crate::record::dice::Dice;
use crate::rules::{Color, Outcome, Reason, Steps};
use crate::session::{Action, End, Event, Game, Phase, Refusal, TurnKey};

pub fn act(change: &mut MatchChange, color: Color, action: Action, key: Option<TurnKey>) -> Result<(), Refusal> {
    let permissions = Permissions { the_match: change.the_match, terms: change.terms, color };
    permissions.check_state(action)?;
    if key.is_some_and(|key| !is_current(&change.the_match.game, color, key, action)) {
        return Err(Refusal::Stale);
    }
    permissions.check(action)?;
    let turn = change.the_match.turn_serial();
    let seat = &mut change.the_match.seats[color];
    (seat.acted, seat.looked_away) = (change.cx.now, false);
    change.the_match.inline.menu = None;
    set_absence(change, color, None);
    apply(change, color, action)?;
    if change.cx.events.contains(&Event::TurnEnded(color)) {
        change.the_match.play_out.note_turn_played(color);
    }
    // Asking to play it out is no move, and changes no clock.
    if action != Action::PlayOut && (change.the_match.has_started() || change.the_match.game.outcome().is_some()) {
        change.carry_on(color, turn);
    }
    Ok(())
}

/// `plays` has the turn in hand, or every turn to the end of a game that is being played out.
pub fn play_for_computer(change: &mut MatchChange, plays: &[Steps]) -> Result<(), Refusal> {
    let the_match = &mut *change.the_match;
    the_match.computer_due().ok_or(Refusal::NotYourTurn)?;
    let (mover, turn, agreed_by) = (the_match.game.mover(), the_match.turn_serial(), the_match.played_out_by());
    let dice = Dice { secrets: change.secrets, salt: &the_match.salt, game: the_match.game.number };
    the_match.game.played_out = agreed_by.map(|_| the_match.game.turns.len());
    for &steps in plays {
        the_match.game.play_automatically(dice, steps)?;
    }
    change.cx.events.push(Event::TurnEnded(mover));
    change.close_point_offer(mover);
    change.carry_on(agreed_by.unwrap_or(mover), turn);
    Ok(())
}

/// Whether an action chosen on the board with this key still means what it did then.
fn is_current(game: &Game, color: Color, key: TurnKey, action: Action) -> bool {
    let since = game.played_since(key);
    match action {
        Action::Move(steps) => since.is_some_and(|since| steps.first().is_some_and(|first| !since.contains(first))),
        // An Undo drawn before any step was for the last turn's player, not for the steps that followed.
        Action::Undo => since.is_some_and(|since| key.steps > 0 || since.is_empty()),
        Action::Roll | Action::Confirm | Action::Claim | Action::MoreTime => since.is_some(),
        // The opponent's move while the question stands does not spoil it. The player's own does, and so does an undo,
        // which may change the price.
        Action::Resign { .. } | Action::OfferPoint => {
            (key.game, key.undos) == (game.number, game.key().undos)
                && (key.turn as usize..game.turns.len()).all(|turn| game.color_at(turn) != color)
        }
        Action::AnswerPoint(_) | Action::PlayOut | Action::Cancel | Action::Resume | Action::Autopilot(_) => {
            key.game == game.number
        }
    }
}

fn apply(change: &mut MatchChange, color: Color, action: Action) -> Result<(), Refusal> {
    let is_opponent_absent = change.the_match.seats[!color].absence.is_some();
    let (game, events) = (&mut change.the_match.game, &mut change.cx.events);
    match action {
        Action::Roll => change.roll(true),
        Action::Move(hops) => {
            warning::play(change.the_match, &hops, change.cx.preferences[color].confirm)?;
            change.cx.events.push(Event::Moved(color));
            change.cx.events.extend(change.the_match.game.turn().is_none().then_some(Event::TurnEnded(color)));
            change.close_point_offer(color);
        }
        Action::Confirm => {
            game.confirm()?;
            events.push(Event::TurnEnded(color));
        }
        Action::Undo => {
            game.undo()?;
            events.push(Event::Undone(color));
            // The computer finishes only races, and the turn that made this one may now be played another way.
            if !game.position().is_race() {
                change.the_match.seats.iter_mut().for_each(|seat| seat.autopilot = false);
            }
        }
        Action::Resign { whole_match } => resign(change, color, whole_match),
        Action::OfferPoint => {
            events.push(Event::PointOffered(color));
            change.the_match.point_offer =
                Some(Proposal { by: color, turn: change.the_match.turn_serial(), open: true });
        }
        Action::AnswerPoint(true) => {
            game.phase = Phase::Over(Outcome::Won { winner: color, points: 1, reason: Reason::Resign })
        }
        Action::AnswerPoint(false) => {
            events.push(Event::PointRefused { by: color });
            change.close_point_offer(!color);
        }
        Action::PlayOut => play_out::ask(change.the_match, color, events),
        Action::Cancel => change.end(End::Cancelled, color),
        Action::Claim if is_opponent_absent => resign(change, !color, true),
        Action::Claim => game.phase = Phase::Over(game.forfeit_outcome(!color, Reason::Timeout)),
        Action::MoreTime | Action::Resume => change.restart_turn(color),
        Action::Autopilot(on) => {
            change.the_match.seats[color].autopilot = on;
            events.push(Event::AutopilotChanged(color));
        }
    }
    Ok(())
}

fn resign(change: &mut MatchChange, color: Color, whole_match: bool) {
    let game = &mut change.the_match.game;
    game.phase = Phase::Over(game.forfeit_outcome(color, Reason::Resign));
    if whole_match && change.the_match.score()[!color] < change.terms.points {
        change.score_game();
        change.end(End::Conceded, color);
    }
}
