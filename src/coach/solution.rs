//! A problem being played a step at a time, like a turn.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::rules::{Illegal, Step, Steps, Turn};
use crate::session::{Taps, text_form};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub problem: Problem,
    #[serde(with = "text_form::text")]
    steps: Steps,
    #[serde(default)]
    pub taps: Taps,
    #[serde(rename = "stage")]
    status: SolutionStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SolutionStatus {
    /// If the turn is complete, it is waiting to be confirmed.
    Playing,
    /// Still to be played, with the best play drawn on the board.
    Shown,
    Right,
    Wrong,
}

impl Solution {
    pub fn new(problem: Problem) -> Solution {
        Solution { problem, steps: Steps::NONE, taps: Taps::default(), status: SolutionStatus::Playing }
    }

    pub fn turn(&self) -> Turn {
        self.problem.turn_after(self.steps)
    }

    pub fn status(&self) -> SolutionStatus {
        self.status
    }

    pub fn is_judged(&self) -> bool {
        matches!(self.status, SolutionStatus::Right | SolutionStatus::Wrong)
    }

    /// Plays part of the turn or all of it. A complete turn is judged, unless its player confirms their turns.
    pub(super) fn play(&mut self, hops: &[Step], confirms: bool) -> Result<(), Illegal> {
        let mut turn = self.turn();
        turn.play_hops(hops)?;
        self.taps.note(self.turn());
        // As in a game, pinning the mother needs no further step.
        turn = turn.winning_finish(self.problem.rules).unwrap_or(turn);
        (self.steps, self.status) = (turn.steps(), SolutionStatus::Playing);
        if turn.is_complete() && !confirms {
            self.judge();
        }
        Ok(())
    }

    pub(super) fn judge(&mut self) {
        self.status = if self.problem.is_solved_by(self.steps) { SolutionStatus::Right } else { SolutionStatus::Wrong };
    }

    pub(super) fn undo(&mut self) {
        (self.steps, self.status) =
            (self.taps.undo(self.turn()).map_or(Steps::NONE, |turn| turn.steps()), SolutionStatus::Playing);
    }

    pub(super) fn restart(&mut self) {
        (self.steps, self.status) = (Steps::NONE, SolutionStatus::Playing);
    }

    pub(super) fn show_answer(&mut self) {
        (self.steps, self.status) = (Steps::NONE, SolutionStatus::Shown);
    }
}
