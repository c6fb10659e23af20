//! What the players, the computer and an admin can do to a match.

use super::flow::Table;
use super::{End, Match, State, dice};
use crate::computer::{Level, Stakes};
use crate::rules::{Color, Position, Reason, Roll, Steps};
use crate::session::wait::Wait;
use crate::session::{Context, Effect, Phase, Refusal, Session, Stage, Time, TurnKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Roll,
    /// Hops, each of one die or several.
    Move(Steps),
    Undo,
    Confirm,
    Resign {
        whole_match: bool,
    },
    Cancel,
    Claim,
    MoreTime,
    Resume,
    /// Hands the rest of the race to the computer, or takes it back.
    Autopilot(bool),
}

/// All that the computer is told. The secret is not in it, so it cannot see coming dice.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub position: Position,
    pub roll: Roll,
    pub level: Level,
    pub stakes: Stakes,
}

impl Session {
    /// Does what a player asks, or changes nothing. `key` says which board a tapped button was drawn on.
    pub fn act(&mut self, color: Color, action: Action, key: Option<TurnKey>, cx: &mut Context) -> Result<(), Refusal> {
        let Stage::Match(the_match) = &mut self.stage else { return Err(Refusal::NotSeated) };
        match (the_match.state, action) {
            (State::Ended { .. }, _) => return Err(Refusal::Over),
            (State::Running(_), Action::Resume) => return Err(Refusal::NotShelved),
            (State::Running(_), _) | (State::Shelved, Action::Resume | Action::Resign { .. } | Action::Cancel) => {}
            (State::Shelved, _) => return Err(Refusal::Shelved),
        }
        if key.is_some_and(|key| !the_match.is_current(key, action)) {
            return Err(Refusal::Stale);
        }
        let (turn, mut table) = (the_match.turn_serial(), Table { terms: &self.terms, secret: &self.secret, cx });
        the_match.apply(color, action, &mut table)?;
        the_match.seats[color].acted = table.cx.now.at;
        self.touched = table.cx.now.at;
        the_match.carry_on(color, turn, &mut table);
        Ok(())
    }

    /// Ends the match unscored. Games already finished keep their results.
    pub fn end_by_admin(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        match &mut self.stage {
            Stage::Match(the_match) if !matches!(the_match.state, State::Ended { .. }) => {
                the_match.end(End::ByAdmin, !the_match.game.mover(), cx);
                self.touched = cx.now.at;
                Ok(())
            }
            _ => Err(Refusal::Over),
        }
    }

    /// The turn that the computer is due to play.
    pub fn computer_task(&self, now: Time) -> Option<Task> {
        let the_match = self.as_match()?;
        let (_, level) = the_match.computer_due().filter(|&(due, _)| due <= now)?;
        let game = &the_match.game;
        let roll = game.roll_in_hand(dice(&self.secret, &the_match.salt, game.number));
        Some(Task {
            position: game.position(),
            roll,
            level,
            stakes: the_match.stakes(&self.terms, game.number, game.mover()),
        })
    }

    /// Plays the computer's answer to [`Session::computer_task`].
    pub fn play_for_computer(&mut self, steps: Steps, cx: &mut Context) -> Result<(), Refusal> {
        let Stage::Match(the_match) = &mut self.stage else { return Err(Refusal::NotSeated) };
        the_match.computer_due().ok_or(Refusal::NotYourTurn)?;
        let (mover, turn) = (the_match.game.mover(), the_match.turn_serial());
        the_match.game.play_automatically(dice(&self.secret, &the_match.salt, the_match.game.number), steps)?;
        the_match.carry_on(mover, turn, &mut Table { terms: &self.terms, secret: &self.secret, cx });
        Ok(())
    }
}

impl Match {
    fn is_current(&self, key: TurnKey, action: Action) -> bool {
        let since = self.game.played_since(key);
        match action {
            Action::Move(steps) => since.is_some_and(|since| steps.first().is_some_and(|first| !since.contains(first))),
            // An Undo drawn before any step was for the last turn's player, not for the steps that followed.
            Action::Undo => since.is_some_and(|since| key.steps > 0 || since.is_empty()),
            Action::Roll | Action::Confirm | Action::Claim | Action::MoreTime => since.is_some(),
            Action::Resign { .. } | Action::Cancel | Action::Resume | Action::Autopilot(_) => {
                key.game == self.game.number
            }
        }
    }

    fn apply(&mut self, color: Color, action: Action, table: &mut Table) -> Result<(), Refusal> {
        let (now, on_turn) = (table.cx.now, self.game.mover() == color);
        let may_claim = !on_turn && self.wait().is_some_and(Wait::is_overdue);
        match action {
            Action::Roll | Action::Move(_) | Action::Confirm if !on_turn => return Err(Refusal::NotYourTurn),
            Action::Roll | Action::Move(_) | Action::Confirm | Action::Undo if self.seats[color].autopilot => {
                return Err(Refusal::OnAutopilot);
            }
            Action::Roll => self.game.roll_by_hand(dice(table.secret, &self.salt, self.game.number))?,
            Action::Move(hops) => self.game.play(&hops, table.cx.preferences[color].confirm)?,
            Action::Confirm => self.game.confirm()?,
            Action::Undo => self.game.undo(color)?,
            Action::Resign { whole_match } => {
                self.game.phase = Phase::Over(self.game.forfeit_outcome(color, Reason::Resign));
                if whole_match && self.score()[!color] < table.terms.points {
                    self.score_game(table);
                    self.end(End::Conceded, color, table.cx);
                }
            }
            Action::Cancel if !self.can_cancel() => return Err(Refusal::TooLateToCancel),
            Action::Cancel => self.end(End::Cancelled, color, table.cx),
            Action::Claim | Action::MoreTime if !may_claim => return Err(Refusal::NotOverdue),
            Action::Claim => self.game.phase = Phase::Over(self.game.forfeit_outcome(!color, Reason::Timeout)),
            Action::MoreTime | Action::Resume => {
                // There is no earlier time to give back to an undo, now that the clock has started afresh.
                (self.state, self.last_wait) = (State::Running(Wait::new(now)), None);
                table.cx.effects.push(Effect::Repost { color: self.game.mover(), notify: !on_turn });
            }
            Action::Autopilot(true) if !self.game.position().is_race() => return Err(Refusal::NotARace),
            Action::Autopilot(true) if self.seats[color].autopilot => return Err(Refusal::OnAutopilot),
            Action::Autopilot(false) if !self.seats[color].autopilot => return Err(Refusal::NotOnAutopilot),
            Action::Autopilot(true) if on_turn && self.game.key().steps > 0 => return Err(Refusal::MidTurn),
            Action::Autopilot(on) => self.seats[color].autopilot = on,
        }
        Ok(())
    }
}
