//! Looks ahead over the dice. One ply judges the plays as they stand; each further ply averages over the next 21 rolls.

use std::ops::Range;

use super::judge::Judge;
use super::odds::Odds;
use super::{Rated, Stakes, Weights, bearoff, dice};
use crate::rules::{Play, Position, Roll};

/// How deep the expert looks when plays are close.
pub(super) const DEEPEST: usize = 3;
/// Which plays get a second ply, and which of those a third, which costs 21 times as much.
const SECOND_PLY: Pruning = Pruning { most: 10, margin: 0.16 };
const THIRD_PLY: Pruning = Pruning { most: 3, margin: 0.04 };
/// The winning chances at which a third ply gains enough to be worth its time.
const UNDECIDED: Range<f32> = 0.05..0.95;

/// Keeps at most so many plays, and none that is further behind the best than the margin.
#[derive(Clone, Copy)]
struct Pruning {
    most: usize,
    margin: f32,
}

impl Pruning {
    fn contenders(self, ranked: &[Candidate]) -> usize {
        ranked.iter().take(self.most).filter(|next| next.worth >= ranked[0].worth - self.margin).count()
    }
}

/// A play and what the search has made of it so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) play: Play,
    pub(super) odds: Odds,
    /// The odds under the payoff of the match score.
    pub(super) worth: f32,
}

impl Candidate {
    pub(super) fn rated(self) -> Rated {
        Rated { play: self.play, win: self.odds.win(), points: self.odds.points() }
    }
}

/// A search for the side that is to move.
pub(super) struct Search<'a> {
    /// The mover's judge, then the other side's.
    judges: [Judge<'a>; 2],
}

impl<'a> Search<'a> {
    pub(super) fn new(weights: &'a Weights, stakes: Stakes) -> Search<'a> {
        let payoff = stakes.payoff();
        Search { judges: [payoff, payoff.flipped()].map(|payoff| Judge::new(weights, stakes.rules, payoff)) }
    }

    /// Every play, best first, looking at most `plies` deep. There is always one. The first `shown` are searched
    /// further even when they are not contenders, so that their figures can be compared.
    pub(super) fn rank(&mut self, position: Position, roll: Roll, plies: usize, shown: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if let Some(ending) = position.flipped().ending(self.judges[0].rules) {
            // The game was over before this roll.
            position.for_each_play(roll, |play| candidates.push(self.candidate(play, Odds::of(ending).flipped())));
            return candidates;
        }
        position.for_each_play(roll, |play| candidates.push(self.search(play, 1)));
        sort(&mut candidates);

        let contenders = SECOND_PLY.contenders(&candidates);
        if plies < 2 || (contenders < 2 && shown == 0) {
            return candidates;
        }
        let kept = contenders.max(shown).min(candidates.len());
        self.deepen(&mut candidates[..kept], 2);

        let contenders = THIRD_PLY.contenders(&candidates[..kept]);
        if plies > 2 && contenders > 1 && !position.is_race() && UNDECIDED.contains(&candidates[0].odds.win()) {
            let kept = contenders.max(shown).min(kept).min(SECOND_PLY.most);
            self.deepen(&mut candidates[..kept], 3);
        }
        candidates
    }

    fn deepen(&mut self, candidates: &mut [Candidate], plies: usize) {
        for candidate in candidates.iter_mut() {
            *candidate = self.search(candidate.play, plies);
        }
        sort(candidates);
    }

    /// One play, searched to this depth.
    pub(super) fn search(&mut self, play: Play, plies: usize) -> Candidate {
        let odds =
            if plies > 1 { self.ahead(0, &play.position, plies - 1) } else { self.judges[0].after(&play.position) };
        self.candidate(play, odds)
    }

    fn candidate(&self, play: Play, odds: Odds) -> Candidate {
        Candidate { play, odds, worth: self.judges[0].payoff.of(odds) }
    }

    /// The odds of `side`, which has just played to this position, over the next `rolls` rolls. Each is answered with
    /// the play that looks best at one ply.
    fn ahead(&mut self, side: usize, position: &Position, rolls: usize) -> Odds {
        if position.ending(self.judges[side].rules).is_some() || bearoff::covers(position) {
            return self.judges[side].after(position);
        }
        let (next, other) = (position.flipped(), 1 - side);
        let mean = Roll::all().fold(Odds::default(), |mean, roll| {
            let (reply, odds) = self.judges[other].best(&next, roll);
            mean.plus(dice::chance(roll), if rolls > 1 { self.ahead(other, &reply, rolls - 1) } else { odds })
        });
        mean.flipped()
    }
}

fn sort(candidates: &mut [Candidate]) {
    // Where the result is certain every play ties, and the one that ends the game soonest looks least odd.
    let key = |candidate: &Candidate| {
        let position = &candidate.play.position;
        let rolls = if bearoff::covers(position) { bearoff::mean_rolls(position.mover()) } else { None };
        candidate.worth - 1e-4 * rolls.unwrap_or(0.0)
    };
    candidates.sort_by(|one, two| key(two).total_cmp(&key(one)));
}
