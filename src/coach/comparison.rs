use crate::computer::{self, CLEAR_LEAD, Reason, Stakes};
use crate::rules::Turn;
use crate::session::RatedPlay;

/// The best play of a turn beside another, which may be the same one.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub turn: Turn,
    pub stakes: Stakes,
    pub best: RatedPlay,
    pub other: RatedPlay,
}

impl Comparison {
    pub fn is_one_play(&self) -> bool {
        self.best == self.other
    }

    /// Of the other play, in points.
    pub fn cost(&self) -> f32 {
        self.best.worth - self.other.worth
    }

    pub fn is_close(&self) -> bool {
        self.cost() < CLEAR_LEAD
    }

    pub fn reason(&self) -> Option<Reason> {
        let (start, roll) = (self.turn.start(), self.turn.roll());
        let result = |play: RatedPlay| Turn::replayed(start, roll, play.steps).ok().map(|turn| turn.position());
        let (best, other) = result(self.best).zip(result(self.other)).filter(|_| !self.is_close())?;
        computer::reason_for(start, best, other, self.stakes)
    }
}
