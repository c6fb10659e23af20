//! The few rolls in which, by the search, a difference lies.

use super::board::throws;
use super::pair::{Outlook, Pair, Reply};
use super::{Reason, ReasonKind};
use crate::computer::evaluator::Neural;
use crate::computer::guide::Breadth;
use crate::computer::scorer::Scorer;
use crate::rules::Roll;

const MOST_ROLLS: usize = 4;
/// The points by which a roll must come out better after this play to be named.
const LEAST_SWING: f32 = 0.12;
/// What the named rolls must be worth: in points over all 36 throws, and as a share of the whole difference.
const LEAST_WORTH: f32 = 0.015;
const LEAST_SHARE: f32 = 0.45;

/// The player's expected points once a roll has been played, after this play and after that one.
struct Outcome {
    roll: Roll,
    points: [f32; 2],
}

impl Outcome {
    fn swing(&self) -> f32 {
        self.points[0] - self.points[1]
    }

    fn worth(&self) -> f32 {
        self.swing() * f32::from(self.roll.throws()) / 36.0
    }
}

pub(super) fn opponents_rolls(pair: Pair) -> Option<Reason> {
    let outcome = |(this, that): (&Reply, &Reply)| Outcome { roll: this.roll, points: [this.points, that.points] };
    telling(ReasonKind::Replies, pair.this.replies.iter().zip(&pair.that.replies).map(outcome).collect())
}

/// It looks a ply further than all the other reasons, so it is tried last.
pub(super) fn own_rolls(pair: Pair, player: &mut Scorer<Neural<'_>>) -> Option<Reason> {
    let mut points = |outlook: &Outlook, roll| {
        let mut after = |reply: &Reply| match reply.board.0.flipped().ending(player.rules) {
            Some(_) => reply.points,
            None => {
                let (_, odds) = player.best(&reply.board.0, roll, Breadth::WIDE);
                player.payoff.of(odds)
            }
        };
        outlook.replies.iter().map(|reply| after(reply) * f32::from(reply.roll.throws()) / 36.0).sum()
    };
    let outcome = |roll| Outcome { roll, points: [points(pair.this, roll), points(pair.that, roll)] };
    telling(ReasonKind::NextRoll, Roll::all().map(outcome).collect())
}

fn telling(kind: ReasonKind, mut outcomes: Vec<Outcome>) -> Option<Reason> {
    let difference: f32 = outcomes.iter().map(Outcome::worth).sum();
    outcomes.retain(|outcome| outcome.swing() >= LEAST_SWING);
    outcomes.sort_by(|one, two| two.worth().total_cmp(&one.worth()));
    outcomes.truncate(MOST_ROLLS);
    let named: f32 = outcomes.iter().map(Outcome::worth).sum();
    if difference <= 0.0 || named < LEAST_WORTH.max(LEAST_SHARE * difference) {
        return None;
    }
    let rolls: Vec<Roll> = outcomes.iter().map(|outcome| outcome.roll).collect();
    let total = |play: usize| outcomes.iter().map(|it| it.points[play] * f32::from(it.roll.throws())).sum::<f32>();
    let means = [0, 1].map(|play| total(play) / f32::from(throws(&rolls)));
    Some(Reason { rolls, ..Reason::new(kind).counting(means) })
}
