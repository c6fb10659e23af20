//! A problem being played a step at a time, like a turn.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::rules::{Illegal, Step, Steps, Turn};
use crate::session::stored;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub problem: Problem,
    #[serde(with = "stored::text")]
    steps: Steps,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// If the turn is complete, it is waiting to be confirmed.
    Playing,
    /// Still to be played, with the best play drawn on the board.
    Shown,
    Right,
    Wrong,
}

impl Attempt {
    pub fn new(problem: Problem) -> Attempt {
        Attempt { problem, steps: Steps::NONE, stage: Stage::Playing }
    }

    pub fn turn(&self) -> Turn {
        self.problem.turn_after(self.steps)
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_judged(&self) -> bool {
        matches!(self.stage, Stage::Right | Stage::Wrong)
    }

    /// Plays part of the turn or all of it. A complete turn is judged, unless its player confirms their turns.
    pub(super) fn play(&mut self, hops: &[Step], confirms: bool) -> Result<(), Illegal> {
        let mut turn = self.turn();
        turn.play_hops(hops)?;
        // As in a game, pinning the mother needs no further step.
        turn = turn.winning_finish(self.problem.rules).unwrap_or(turn);
        (self.steps, self.stage) = (turn.steps(), Stage::Playing);
        if turn.is_complete() && !confirms {
            self.judge();
        }
        Ok(())
    }

    pub(super) fn judge(&mut self) {
        self.stage = if self.problem.is_solved_by(self.steps) { Stage::Right } else { Stage::Wrong };
    }

    pub(super) fn undo(&mut self) {
        (self.steps, self.stage) = (self.turn().undone().map_or(Steps::NONE, |turn| turn.steps()), Stage::Playing);
    }

    pub(super) fn restart(&mut self) {
        (self.steps, self.stage) = (Steps::NONE, Stage::Playing);
    }

    pub(super) fn show_answer(&mut self) {
        (self.steps, self.stage) = (Steps::NONE, Stage::Shown);
    }
}
