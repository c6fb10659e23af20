//! A problem being played a step at a time, like a turn.

use serde::{Deserialize, Serialize};

use super::comparison::Comparison;
use super::problem::Problem;
use crate::rules::{Illegal, Outcome, Step, Steps, Turn};
use crate::session::{RatedPlay, Taps, text_form};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub problem: Problem,
    #[serde(with = "text_form::text")]
    steps: Steps,
    #[serde(default)]
    pub taps: Taps,
    #[serde(rename = "stage")]
    status: SolutionStatus,
    /// What [`Solution::comparison`] found for this status, so that showing it again needs no search.
    #[serde(default)]
    rated: Option<[RatedPlay; 2]>,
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
        Solution { problem, steps: Steps::NONE, taps: Taps::default(), status: SolutionStatus::Playing, rated: None }
    }

    /// The last board of a game, with nothing left to play.
    pub(super) fn finished(problem: Problem) -> Solution {
        let has_won = problem.outcome().and_then(Outcome::winner) == Some(problem.color);
        Solution {
            status: if has_won { SolutionStatus::Right } else { SolutionStatus::Wrong },
            ..Solution::new(problem)
        }
    }

    /// Whether a play has been judged that is not the best one.
    pub fn is_another_play(&self) -> bool {
        self.is_judged() && !self.problem.is_best(self.steps)
    }

    /// Of the best play with the player's, if that is another, and else with the problem's worse one.
    pub fn comparison(&self) -> Comparison {
        Comparison::new(self.turn(), self.problem.stakes(), self.rated.unwrap_or_else(|| self.rate()))
    }

    pub(super) fn keep_comparison(&mut self) {
        self.rated = (self.status != SolutionStatus::Playing).then(|| self.rate());
    }

    fn rate(&self) -> [RatedPlay; 2] {
        self.problem.rate(if self.is_another_play() { self.steps } else { self.problem.worse })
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
