//! What the players, the computer and an admin can do to a match.

use super::flow::Table;
use super::{End, Match, State, dice};
use crate::computer::{Level, Stakes};
use crate::rules::{Color, Position, Reason, Roll, Steps};
use crate::session::wait::Wait;
use crate::session::{Context, Effect, Phase, Refusal, Session, Stage, Time, TurnKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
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
    pub fn act(&mut self, color: Color, act: Act, key: Option<TurnKey>, cx: &mut Context) -> Result<(), Refusal> {
        let Stage::Match(contest) = &mut self.stage else { return Err(Refusal::NotSeated) };
        match (contest.state, act) {
            (State::Ended { .. }, _) => return Err(Refusal::Over),
            (State::Running(_), Act::Resume) => return Err(Refusal::NotShelved),
            (State::Running(_), _) | (State::Shelved, Act::Resume | Act::Resign { .. } | Act::Cancel) => {}
            (State::Shelved, _) => return Err(Refusal::Shelved),
        }
        if key.is_some_and(|key| !contest.is_current(key, act)) {
            return Err(Refusal::Stale);
        }
        let (turn, mut table) = (contest.turn_serial(), Table { terms: &self.terms, secret: &self.secret, cx });
        contest.apply(color, act, &mut table)?;
        contest.seats[color].acted = table.cx.now.at;
        self.touched = table.cx.now.at;
        contest.carry_on(color, turn, &mut table);
        Ok(())
    }

    /// Ends the match unscored. Games already finished keep their results.
    pub fn end_by_admin(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        match &mut self.stage {
            Stage::Match(contest) if !matches!(contest.state, State::Ended { .. }) => {
                contest.end(End::ByAdmin, !contest.game.mover(), cx);
                self.touched = cx.now.at;
                Ok(())
            }
            _ => Err(Refusal::Over),
        }
    }

    /// The turn that the computer is due to play.
    pub fn computer_task(&self, now: Time) -> Option<Task> {
        let contest = self.contest()?;
        let (_, level) = contest.computer_due().filter(|&(due, _)| due <= now)?;
        let game = &contest.game;
        let roll = game.roll_in_hand(dice(&self.secret, &contest.salt, game.number));
        Some(Task {
            position: game.position(),
            roll,
            level,
            stakes: contest.stakes(&self.terms, game.number, game.mover()),
        })
    }

    /// Plays the computer's answer to [`Session::computer_task`].
    pub fn play_for_computer(&mut self, steps: Steps, cx: &mut Context) -> Result<(), Refusal> {
        let Stage::Match(contest) = &mut self.stage else { return Err(Refusal::NotSeated) };
        contest.computer_due().ok_or(Refusal::NotYourTurn)?;
        let (mover, turn) = (contest.game.mover(), contest.turn_serial());
        contest.game.play_automatically(dice(&self.secret, &contest.salt, contest.game.number), steps)?;
        contest.carry_on(mover, turn, &mut Table { terms: &self.terms, secret: &self.secret, cx });
        Ok(())
    }
}

impl Match {
    fn is_current(&self, key: TurnKey, act: Act) -> bool {
        let since = self.game.played_since(key);
        match act {
            Act::Move(steps) => since.is_some_and(|since| steps.first().is_some_and(|first| !since.contains(first))),
            // An Undo drawn before any step was for the last turn's player, not for the steps that followed.
            Act::Undo => since.is_some_and(|since| key.steps > 0 || since.is_empty()),
            Act::Roll | Act::Confirm | Act::Claim | Act::MoreTime => since.is_some(),
            Act::Resign { .. } | Act::Cancel | Act::Resume | Act::Autopilot(_) => key.game == self.game.number,
        }
    }

    fn apply(&mut self, color: Color, act: Act, table: &mut Table) -> Result<(), Refusal> {
        let (now, on_turn) = (table.cx.now, self.game.mover() == color);
        let may_claim = !on_turn && self.wait().is_some_and(Wait::is_overdue);
        match act {
            Act::Roll | Act::Move(_) | Act::Confirm if !on_turn => return Err(Refusal::NotYourTurn),
            Act::Roll | Act::Move(_) | Act::Confirm | Act::Undo if self.seats[color].autopilot => {
                return Err(Refusal::OnAutopilot);
            }
            Act::Roll => self.game.roll_by_hand(dice(table.secret, &self.salt, self.game.number))?,
            Act::Move(hops) => self.game.play(&hops, table.cx.habits[color].confirm)?,
            Act::Confirm => self.game.confirm()?,
            Act::Undo => self.game.undo(color)?,
            Act::Resign { whole_match } => {
                self.game.phase = Phase::Over(self.game.forfeit_outcome(color, Reason::Resign));
                if whole_match && self.score()[!color] < table.terms.points {
                    self.score_game(table);
                    self.end(End::Conceded, color, table.cx);
                }
            }
            Act::Cancel if !self.can_cancel() => return Err(Refusal::TooLateToCancel),
            Act::Cancel => self.end(End::Cancelled, color, table.cx),
            Act::Claim | Act::MoreTime if !may_claim => return Err(Refusal::NotOverdue),
            Act::Claim => self.game.phase = Phase::Over(self.game.forfeit_outcome(!color, Reason::Timeout)),
            Act::MoreTime | Act::Resume => {
                // There is no earlier time to give back to an undo, now that the clock has started afresh.
                (self.state, self.last_wait) = (State::Running(Wait::new(now)), None);
                table.cx.effects.push(Effect::Repost { color: self.game.mover(), notify: !on_turn });
            }
            Act::Autopilot(true) if !self.game.position().is_race() => return Err(Refusal::NotARace),
            Act::Autopilot(true) if self.seats[color].autopilot => return Err(Refusal::OnAutopilot),
            Act::Autopilot(false) if !self.seats[color].autopilot => return Err(Refusal::NotOnAutopilot),
            Act::Autopilot(true) if on_turn && self.game.key().steps > 0 => return Err(Refusal::MidTurn),
            Act::Autopilot(on) => self.seats[color].autopilot = on,
        }
        Ok(())
    }
}
