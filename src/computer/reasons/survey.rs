//! Measures the reasons on self-play: how often there is one, and how often each kind picks the better play.

use std::collections::BTreeMap;

use rand::Rng;

use super::{ReasonKind, reason_for};
use crate::computer::dice::{self, Purpose};
use crate::computer::{Level, Rated, Stakes, best_plays, choose, parallel, rate};
use crate::rules::{Position, Roll};

/// Two plays that clearly differ.
struct Sample {
    /// Whether the worse one is the second best.
    is_second: bool,
    /// What speaks for the better play, and for the worse.
    kinds: [Option<ReasonKind>; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// Of the best plays that clearly lead the second, those with a reason and all of them.
    pub(crate) best_plays: [usize; 2],
    /// The same of all pairs, which also set the best play against Medium's or Easy's.
    pub(crate) pairs: [usize; 2],
    /// How often each kind was given for the better play, and for the worse.
    pub(crate) kinds: BTreeMap<ReasonKind, [usize; 2]>,
}

/// Over so many games of the expert against itself, calling `progress` after each.
pub(crate) fn survey(games: u64, seed: u64, progress: impl Fn() + Sync) -> Survey {
    let samples = parallel::map(0..games, |number| {
        let samples = game(seed, number);
        progress();
        samples
    });
    let mut survey = Survey::default();
    for Sample { is_second, kinds } in samples.into_iter().flatten() {
        let count = |[explained, all]: [usize; 2]| [explained + usize::from(kinds[0].is_some()), all + 1];
        survey.pairs = count(survey.pairs);
        if is_second {
            survey.best_plays = count(survey.best_plays);
        }
        for (side, kind) in kinds.into_iter().enumerate() {
            if let Some(kind) = kind {
                survey.kinds.entry(kind).or_default()[side] += 1;
            }
        }
    }
    survey
}

fn game(seed: u64, number: u64) -> Vec<Sample> {
    let (mut random, stakes) = (dice::stream(Purpose::Reasons, seed, number), Stakes::default());
    let (mut position, mut samples) = (Position::START, Vec::new());
    for level in [Level::Medium, Level::Medium, Level::Easy].into_iter().cycle() {
        let roll = Roll::random(&mut random);
        let plays = best_plays(position, roll, stakes, 2);
        samples.extend(plays.get(1).and_then(|second| sample(position, &plays[0], second, true)));
        let weak = choose(position, roll, level, stakes, random.next_u64()).play;
        if plays.iter().all(|rated| rated.play != weak) {
            samples.extend(sample(position, &rate(plays[0].play, stakes), &rate(weak, stakes), false));
        }
        if plays[0].play.position.ending(stakes.rules).is_some() {
            break;
        }
        position = plays[0].play.position.flipped();
    }
    samples
}

fn sample(start: Position, better: &Rated, worse: &Rated, is_second: bool) -> Option<Sample> {
    let kind = |this: &Rated, that: &Rated| {
        reason_for(start, this.play.position, that.play.position, Stakes::default()).map(|reason| reason.kind)
    };
    better.clearly_beats(worse).then(|| Sample { is_second, kinds: [kind(better, worse), kind(worse, better)] })
}
