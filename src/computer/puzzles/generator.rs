//! Finds puzzles in self-play. Cheap tests come first, so that few positions are rolled out in vain.

use std::collections::HashSet;

use rand::Rng;

use super::puzzle::{Phase, Puzzle};
use crate::computer::dice::{self, Purpose, Random};
use crate::computer::evaluator::Neural;
use crate::computer::guide::Breadth;
use crate::computer::rollout::Rollout;
use crate::computer::scorer::Scorer;
use crate::computer::search::{Candidate, Search};
use crate::computer::{Level, Stakes, Weights, heuristic, parallel, rate, reason_for};
use crate::rules::{Play, Position, Roll, RuleSet};

const RULES: RuleSet = RuleSet::Mahbousa;
/// The phase and the grade of each ten puzzles. Races seldom have a clear best play, so any grade will do.
const KINDS: [(Phase, Option<u8>); 10] = [
    (Phase::Opening, Some(1)),
    (Phase::Middle, Some(2)),
    (Phase::Endgame, Some(3)),
    (Phase::Middle, Some(1)),
    (Phase::Opening, Some(2)),
    (Phase::Race, None),
    (Phase::Middle, Some(3)),
    (Phase::Endgame, Some(1)),
    (Phase::Opening, Some(3)),
    (Phase::Endgame, Some(2)),
];
/// With fewer plays than this, guessing does too well.
const FEWEST_PLAYS: usize = 4;
/// The points by which the best play must lead each rival, at the lower end of the rollout's interval.
const LEAST_LEAD: f32 = 0.06;
/// The lead at two plies that makes a rollout worth its time.
const PROMISING_LEAD: f32 = 0.09;
/// Besides the second, a rival is any play this near to the best at two plies. A position with too many is dropped.
const RIVAL_MARGIN: f32 = 0.2;
const MOST_RIVALS: usize = 3;
const TRIALS: u64 = 64;
const TURNS: usize = 16;

/// So many distinct puzzles, calling `progress` after each. A larger count gives the same ones and more.
pub(crate) fn generate(count: usize, seed: u64, progress: impl Fn() + Sync) -> Vec<Puzzle> {
    let (mut puzzles, mut seen, mut next) = (Vec::new(), HashSet::new(), 0);
    while puzzles.len() < count {
        let numbers = next..next + (count - puzzles.len()) as u64;
        next = numbers.end;
        let found = parallel::map(numbers, |number| {
            let puzzle = find(KINDS[number as usize % KINDS.len()], dice::stream(Purpose::Puzzles, seed, number));
            progress();
            puzzle
        });
        puzzles.extend(found.into_iter().filter(|puzzle| seen.insert(puzzle.position)));
    }
    puzzles
}

/// Plays games at one ply until a puzzle of this kind comes up.
fn find((phase, grade): (Phase, Option<u8>), mut random: Random) -> Puzzle {
    let mut scorers = Scorer::pair(Neural::new(Weights::expert()), Stakes::default());
    let mut search = Search::new(Neural::new(Weights::expert()), Stakes::default());
    let (mut position, mut side) = (Position::START, 0);
    loop {
        let roll = Roll::random(&mut random);
        if Phase::of(&position) == phase
            && let Some(puzzle) = examine(&mut search, position, roll, grade, random.next_u64())
        {
            return puzzle;
        }
        let after = scorers[side].best(&position, roll, Breadth::NARROW).0;
        let is_past = after.ending(RULES).is_some() || Phase::of(&after) > phase;
        (position, side) = (if is_past { Position::START } else { after.flipped() }, 1 - side);
    }
}

/// The puzzle that this turn makes, if it makes one of the wanted grade.
fn examine(
    search: &mut Search<Neural<'_>>,
    position: Position,
    roll: Roll,
    wanted: Option<u8>,
    seed: u64,
) -> Option<Puzzle> {
    let ranked = search.rank(position, roll, 1, 0);
    let best = ranked[0].play;
    if ranked.len() < FEWEST_PLAYS || lead(&ranked) < LEAST_LEAD || best.position.ending(RULES).is_some() {
        return None;
    }
    let grade = grade(position, roll, best);
    if wanted.is_some_and(|wanted| wanted != grade) {
        return None;
    }
    let ranked = search.rank(position, roll, 2, 2 * MOST_RIVALS + 2);
    let is_rival =
        |&(place, candidate): &(usize, &Candidate)| place < 2 || candidate.worth > ranked[0].worth - RIVAL_MARGIN;
    let plays: Vec<Play> = ranked.iter().enumerate().filter(is_rival).map(|(_, candidate)| candidate.play).collect();
    if ranked[0].play != best || lead(&ranked) < PROMISING_LEAD || plays.len() > 1 + MOST_RIVALS {
        return None;
    }
    let rollout = Rollout { rules: RULES, trials: TRIALS, turns: TURNS, seed };
    let results = rollout.compare(&Neural::new(Weights::expert()), &plays, || ());
    let is_clear =
        results[0].play == best && results[1..].iter().all(|rival| rival.behind.least() >= LEAST_LEAD.into());
    if !is_clear {
        return None;
    }
    let (second, lead, stakes) = (results[1].play, results[1].behind, Stakes::default());
    // Its verdict will show the search's figures, which must bear the rollout out.
    let rated = rate(best, stakes);
    if !plays[1..].iter().all(|&rival| rated.clearly_beats(&rate(rival, stakes))) {
        return None;
    }
    let reason = reason_for(position, best.position, second.position, stakes)?.kind;
    let (best, second) = (best.steps, second.steps);
    Some(Puzzle { position, roll, best, second, lead, phase: Phase::of(&position), grade, reason })
}

fn lead(ranked: &[Candidate]) -> f32 {
    ranked[0].worth - ranked[1].worth
}

/// 1 if rules of thumb find the best play, 2 if the medium level does in most of five tries, and otherwise 3.
fn grade(position: Position, roll: Roll, best: Play) -> u8 {
    let finds = |&noise: &u64| Level::Medium.choose(position, roll, Stakes::default(), noise).play == best;
    if heuristic::choose(position, roll, RULES) == best.position {
        1
    } else if (0..5).filter(finds).count() >= 3 {
        2
    } else {
        3
    }
}
