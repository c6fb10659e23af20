//! Going on against the computer from a play that has been judged. It is no session, so it counts for nothing.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::solution::Solution;
use crate::computer::{self, Level};
use crate::rules::{Position, Roll, Steps};
use crate::session::text_form;

/// What has happened since the player last moved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayOn {
    /// The player's last turn, unless its verdict has been shown already.
    pub last: Option<Solution>,
    /// The computer's last turn, unless the player's play ended the game.
    pub reply: Option<Reply>,
    /// The player's turns that were passed for want of a move.
    pub passes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// With the player first.
    #[serde(with = "text_form::text")]
    pub before: Position,
    #[serde(with = "text_form::text")]
    pub roll: Roll,
    #[serde(with = "text_form::text")]
    pub steps: Steps,
}

impl PlayOn {
    /// Plays as far as the player's next move, or the end of the game, and gives that board too.
    pub(super) fn after(played: &Solution, seed: u64) -> (PlayOn, Solution) {
        let mut random = StdRng::seed_from_u64(seed);
        let mut throw = || Roll::random(&mut random);
        let (position, stakes) = (played.turn().position(), played.problem.stakes().flipped());
        let mut next = Problem { position, best: Steps::NONE, worse: Steps::NONE, ..played.problem.clone() };
        let mut since = PlayOn::default();
        while next.outcome().is_none() {
            if since.reply.is_some() {
                if !next.turn_after(Steps::NONE).is_complete() {
                    let next = next.searched();
                    return (since, Solution::new(Problem { worse: next.best, ..next }));
                }
                since.passes += 1;
            }
            let (before, roll) = (next.position, throw());
            let play = computer::choose(before.flipped(), roll, Level::Expert, stakes, 0).play;
            since.reply = Some(Reply { before, roll, steps: play.steps });
            (next.position, next.roll) = (play.position.flipped(), throw());
        }
        (since, Solution::finished(next))
    }
}
