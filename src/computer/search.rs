//! Looks ahead over the dice. One ply judges the plays as they stand; each further ply averages over the next 21 rolls.

use super::judge::Judge;
use super::odds::Odds;
use super::{Rated, Stakes, Weights, bearoff, dice};
use crate::rules::{Play, Position, Roll};

/// For the second and third plies: the most plays that are searched so deep, and how far behind the best they may be.
const PRUNING: [(usize, f32); 2] = [(8, 0.12), (3, 0.02)];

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

    /// Every play, best first. There is always one. The first `count` have been searched to the same depth: `plies`,
    /// or less if they are the only contenders left.
    pub(super) fn rank(&mut self, position: Position, roll: Roll, plies: usize, count: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if let Some(ending) = position.flipped().ending(self.judges[0].rules) {
            // The game was over before this roll.
            position.for_each_play(roll, |play| candidates.push(self.candidate(play, Odds::of(ending).flipped())));
            return candidates;
        }
        position.for_each_play(roll, |play| candidates.push(self.search(play, 1)));
        sort(&mut candidates);
        let mut contenders = candidates.len();
        for (depth, (most, margin)) in (2..=plies).zip(PRUNING) {
            let cutoff = candidates[0].worth - margin;
            let close = candidates[..contenders].iter().take(most).filter(|next| next.worth >= cutoff).count();
            // When the game is decided, the differences between plays are too small to be worth a third ply.
            if close <= 1 && (count <= 1 || depth > 2) || depth > 2 && candidates[0].worth.abs() > 1.95 {
                break;
            }
            contenders = close.max(count).min(contenders);
            for candidate in &mut candidates[..contenders] {
                *candidate = self.search(candidate.play, depth);
            }
            sort(&mut candidates[..contenders]);
        }
        candidates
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
