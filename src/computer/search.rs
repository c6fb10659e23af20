//! Looks ahead over the dice. One ply judges the plays as they stand; each further ply averages over the next 21 rolls.

use std::ops::Range;

use super::evaluator::Evaluator;
use super::guide::Breadth;
use super::odds::Odds;
use super::scorer::Scorer;
use super::{Rated, Stakes, bearoff, dice, ties};
use crate::rules::{Play, Position, Roll};

/// How deep the expert looks when plays are close.
pub(super) const DEEPEST: usize = 3;
/// Which plays get a second ply, and which of those a third, which costs many times as much.
const SECOND_PLY: Pruning = Pruning { most: 10, margin: 0.16 };
const THIRD_PLY: Pruning = Pruning { most: 4, margin: 0.05 };
/// By how much a third ply may change what the second made of a play.
const THIRD_PLY_DOUBT: f32 = 0.04;
/// A network judges the last rolls of a race against a gammon poorly, so the best play may seem well behind.
const GAMMON_THIRD_PLY: Pruning = Pruning { most: 6, margin: 0.1 };
/// The chances of a gammon at which there is one to save.
const GAMMON_IN_DOUBT: Range<f32> = 0.002..0.998;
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
        let Candidate { play, odds, worth } = self;
        Rated { play, win: odds.win(), points: odds.points(), chances: odds.0, worth }
    }
}

/// A search for the side that is to move.
pub(super) struct Search<E> {
    /// The mover's scorer, then the other side's.
    scorers: [Scorer<E>; 2],
}

impl<E: Evaluator> Search<E> {
    pub(super) fn new(evaluator: E, stakes: Stakes) -> Search<E> {
        Search { scorers: Scorer::pair(evaluator, stakes) }
    }

    /// Every play, best first, looking at most `plies` deep. There is always one. The first `shown` are searched
    /// further even when they are not contenders, so that their figures can be compared.
    pub(super) fn rank(&mut self, position: Position, roll: Roll, plies: usize, shown: usize) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if let Some(ending) = position.flipped().ending(self.scorers[0].rules) {
            // The game was over before this roll.
            position.for_each_play(roll, |play| candidates.push(self.candidate(play, Odds::of(ending).flipped())));
            return candidates;
        }
        position.for_each_play(roll, |play| candidates.push(self.search(play, 1)));
        self.sort(&mut candidates);

        let contenders = SECOND_PLY.contenders(&candidates);
        if plies < 2 || (contenders < 2 && shown == 0) {
            return candidates;
        }
        let kept = contenders.max(shown).min(candidates.len());
        self.deepen(&mut candidates[..kept], 2);
        if ties::is_settled(candidates[0].odds) {
            self.add_soonest(&mut candidates, kept);
        }

        let third_ply = third_ply(&position, candidates[0].odds);
        let contenders = third_ply.map_or(0, |pruning| pruning.contenders(&candidates[..kept]));
        if plies > 2 && contenders > 1 {
            let kept = contenders.max(shown).min(kept).min(SECOND_PLY.most);
            self.deepen(&mut candidates[..kept], 3);
        }
        candidates
    }

    fn deepen(&mut self, candidates: &mut [Candidate], plies: usize) {
        for candidate in candidates.iter_mut() {
            *candidate = self.search(candidate.play, plies);
        }
        self.sort(candidates);
    }

    /// Gives a second ply to the play that finishes soonest among those after the first `kept`. In a settled game
    /// the first ply's order is only the network's error, which may have left it out.
    fn add_soonest(&mut self, candidates: &mut [Candidate], kept: usize) {
        let rules = self.scorers[0].rules;
        let result = |index: &usize| &candidates[*index].play.position;
        let soonest = (kept..candidates.len()).min_by(|one, two| ties::sooner(result(one), result(two), rules));
        if let Some(soonest) = soonest {
            candidates[kept..=soonest].rotate_right(1);
            candidates[kept] = self.search(candidates[kept].play, 2);
            self.sort(&mut candidates[..=kept]);
        }
    }

    /// Puts the best first, and of several best the one that finishes soonest.
    fn sort(&self, candidates: &mut [Candidate]) {
        candidates.sort_by(|one, two| two.worth.total_cmp(&one.worth));
        let least = candidates[0].worth - ties::tolerance(&candidates[0].play.position, candidates[0].odds);
        let equal = candidates.partition_point(|candidate| candidate.worth >= least);
        candidates[..equal]
            .sort_by(|one, two| ties::sooner(&one.play.position, &two.play.position, self.scorers[0].rules));
    }

    /// The expert's play, then the others that are less than `margin` behind it at the deepest search.
    pub(super) fn within(&mut self, position: Position, roll: Roll, margin: f32) -> Vec<Play> {
        let best = self.rank(position, roll, DEEPEST, 1)[0].play;
        let mut others = self.rank(position, roll, 1, 0);
        others.retain(|other| other.play != best);
        for (plies, doubt) in [(1, SECOND_PLY.margin), (2, THIRD_PLY_DOUBT), (DEEPEST, 0.0)] {
            let least = self.search(best, plies).worth - margin - doubt;
            others.iter_mut().for_each(|other| *other = self.search(other.play, plies));
            others.retain(|other| other.worth > least);
        }
        others.sort_by(|one, two| two.worth.total_cmp(&one.worth));
        std::iter::once(best).chain(others.iter().map(|other| other.play)).collect()
    }

    /// One play, searched to this depth.
    pub(super) fn search(&mut self, play: Play, plies: usize) -> Candidate {
        let odds = if plies > 1 {
            self.ahead(0, &play.position, plies - 1, Breadth::WIDE)
        } else {
            self.scorers[0].after(&play.position)
        };
        self.candidate(play, odds)
    }

    fn candidate(&self, play: Play, odds: Odds) -> Candidate {
        Candidate { play, odds, worth: self.scorers[0].payoff.of(odds) }
    }

    /// The odds of `side`, which has just played to this position, over the next `rolls` rolls. Each is answered with
    /// the play that looks best at one ply.
    fn ahead(&mut self, side: usize, position: &Position, rolls: usize, breadth: Breadth) -> Odds {
        if position.ending(self.scorers[side].rules).is_some() || bearoff::covers(position) {
            return self.scorers[side].after(position);
        }
        let (next, other) = (position.flipped(), 1 - side);
        let mean = dice::average(|roll| {
            let (reply, odds) = self.scorers[other].best(&next, roll, breadth);
            if rolls > 1 { self.ahead(other, &reply, rolls - 1, Breadth::NARROW) } else { odds }
        });
        mean.flipped()
    }
}

/// Which plays are worth a third ply, if any are, given the odds after the best.
fn third_ply(position: &Position, odds: Odds) -> Option<Pruning> {
    if position.is_race() {
        return GAMMON_IN_DOUBT.contains(&odds.double_loss()).then_some(GAMMON_THIRD_PLY);
    }
    UNDECIDED.contains(&odds.win()).then_some(THIRD_PLY)
}
