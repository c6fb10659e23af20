use crate::computer::{self, CLEAR_LEAD, Reason, Stakes};
use crate::rules::Turn;
use crate::session::RatedPlay;

/// The best play of a turn beside another, which may be the same one.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub best: RatedPlay,
    pub other: RatedPlay,
    /// Close plays have none.
    pub reason: Option<Reason>,
}

impl Comparison {
    pub fn new(turn: Turn, stakes: Stakes, [best, other]: [RatedPlay; 2]) -> Comparison {
        let (start, comparison) = (turn.start(), Comparison { best, other, reason: None });
        let result = |play: RatedPlay| Turn::replayed(start, turn.roll(), play.steps).ok().map(|turn| turn.position());
        let results = result(best).zip(result(other)).filter(|_| !comparison.is_close());
        Comparison {
            reason: results.and_then(|(best, other)| computer::reason_for(start, best, other, stakes)),
            ..comparison
        }
    }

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
}
