//! A tiny network that guesses which plays are worth judging, far faster than they can be judged.
//!
//! It reads only what stands on each point, so a play changes its sums by a row or two for each step.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use rand::RngExt;

use super::dice::Random;
use super::shots::bits;
use crate::rules::{Position, Roll};

const UNITS: usize = 64;
/// The ways that a point can stand, as [`row`] numbers them.
const STATES: usize = 32;
/// More checkers on a point than this look the same.
const MOST_COUNTED: usize = 7;
/// The row of the output's weights. There is no point 0, so its rows are free.
const OUTPUT: usize = 0;
/// The largest of the first weights.
const SPREAD: f32 = 0.1;
const RATE: f32 = 0.015;
/// The points by which a play is worse than another when it should be guessed `e` times less often.
const TEMPERATURE: f32 = 0.02;
const LONGEST_SHORTLIST: usize = 8;

type Row = [f32; UNITS];

/// How many plays are passed on, and how far behind the best guess their scores may be.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    most: usize,
    margin: f32,
}

impl Breadth {
    /// For a mean over many rolls, in which an oversight counts for little.
    pub(super) const NARROW: Breadth = Breadth { most: 4, margin: 2.5 };
    pub(super) const WIDE: Breadth = Breadth { most: LONGEST_SHORTLIST, margin: 4.5 };
}

/// The points that each play of a roll was judged to be worth, in the order of [`Position::plays`].
pub(super) struct Judgement {
    pub(super) position: Position,
    pub(super) roll: Roll,
    pub(super) points: Vec<f32>,
}

/// The weights: a row for each state of each point.
#[derive(Clone, Debug)]
pub(super) struct Guide(Vec<Row>);

/// A guide that is ready for the plays from one position.
pub(super) struct Guesser<'a> {
    rows: &'a [Row],
    position: Position,
    /// For each point, its row and the row that it would have with none of the mover's checkers.
    point_rows: [(usize, usize); 25],
    sums: Row,
    vectors: fearless_simd::Level,
}

impl Guide {
    pub(super) fn zero() -> Guide {
        Guide(vec![[0.0; UNITS]; 25 * STATES])
    }

    pub(super) fn random(random: &mut Random) -> Guide {
        let mut guide = Guide::zero();
        guide.0.as_flattened_mut().fill_with(|| random.random_range(-SPREAD..SPREAD));
        guide
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.0.iter().map(Row::as_slice)
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.0.iter_mut().map(Row::as_mut_slice)
    }

    pub(super) fn at(&self, position: Position) -> Guesser<'_> {
        let mut sums = [0.0; UNITS];
        (1..=24).for_each(|point| add(&mut sums, 1.0, &self.0[row(&position, point)]));
        let point_rows = std::array::from_fn(|point| row(&position, point)).map(|row| (row, row & !MOST_COUNTED));
        Guesser { rows: &self.0, position, point_rows, sums, vectors: fearless_simd::Level::new() }
    }

    /// One step of descent on the cross-entropy between the softmax of the scores and that of the judged points.
    pub(super) fn learn(&mut self, Judgement { position, roll, points }: &Judgement) {
        let (guesser, plays, output) = (self.at(*position), position.plays(*roll), self.0[OUTPUT]);
        let hidden: Vec<Row> = plays.iter().map(|play| guesser.hidden(&play.position)).collect();
        let guessed = softmax(plays.iter().map(|play| guesser.score(&play.position)).collect());
        let wanted = softmax(points.iter().map(|points| points / TEMPERATURE).collect());

        let mut shared = [0.0; UNITS];
        for (number, play) in plays.iter().enumerate() {
            let (step, hidden) = (RATE * (wanted[number] - guessed[number]), &hidden[number]);
            let slopes: Row = std::array::from_fn(|unit| if hidden[unit] > 0.0 { output[unit] } else { 0.0 });
            for point in changed_points(position, &play.position) {
                add(&mut self.0[row(&play.position, point)], step, &slopes);
                add(&mut self.0[row(position, point)], -step, &slopes);
            }
            add(&mut shared, step, &slopes);
            add(&mut self.0[OUTPUT], step, hidden);
        }
        (1..=24).for_each(|point| add(&mut self.0[row(position, point)], 1.0, &shared));
    }
}

impl Guesser<'_> {
    /// The results of the few plays that are likeliest to be the best.
    pub(super) fn shortlist(&self, roll: Roll, breadth: Breadth) -> impl Iterator<Item = Position> + use<> {
        let mut kept = [(f32::NEG_INFINITY, self.position); LONGEST_SHORTLIST];
        self.position.for_each_play(roll, |play| {
            let score = self.score(&play.position);
            if score > kept[breadth.most - 1].0 {
                let place = kept.iter().take_while(|&&(other, _)| other >= score).count();
                kept.copy_within(place..breadth.most - 1, place + 1);
                kept[place] = (score, play.position);
            }
        });
        let least = kept[0].0 - breadth.margin;
        kept.into_iter().take_while(move |&(score, _)| score >= least).map(|(_, position)| position)
    }

    /// Higher for a play that is likelier to be the best.
    #[inline]
    fn score(&self, after: &Position) -> f32 {
        dispatch!(self.vectors, simd => {
            let (hidden, output) = (self.hidden_vectors(simd, after), load(simd, &self.rows[OUTPUT]));
            (hidden[0].mul_add(output[0], hidden[1] * output[1]) + hidden[2].mul_add(output[2], hidden[3] * output[3]))
                .reduce_sum()
        })
    }

    fn hidden(&self, after: &Position) -> Row {
        let mut hidden = [0.0; UNITS];
        dispatch!(self.vectors, simd => {
            for (vector, units) in self.hidden_vectors(simd, after).into_iter().zip(hidden.as_chunks_mut().0) {
                vector.store_array(units);
            }
        });
        hidden
    }

    #[inline(always)]
    fn hidden_vectors<S: Simd>(&self, simd: S, after: &Position) -> [f32x16<S>; 4] {
        let (mut sums, counts) = (load(simd, &self.sums), after.mover().counts.to_le_bytes());
        for point in changed_points(&self.position, after) {
            let (before, empty) = self.point_rows[point];
            let own = usize::from(counts[point / 2] >> (4 * (point % 2)) & 0xf).min(MOST_COUNTED);
            let (new, old) = (load(simd, &self.rows[empty + own]), load(simd, &self.rows[before]));
            for index in 0..4 {
                sums[index] += new[index] - old[index];
            }
        }
        [sums[0].max(0.0), sums[1].max(0.0), sums[2].max(0.0), sums[3].max(0.0)]
    }
}

/// The row for what stands on one of the mover's points.
#[inline]
fn row(position: &Position, point: usize) -> usize {
    let count = |counts: u128, point: usize| ((counts >> (4 * point)) as usize & 0xf).min(MOST_COUNTED);
    let (own, other) = (count(position.mover().counts, point), count(position.other().counts, 25 - point));
    let state = match other {
        _ if position.mover().pinned >> point & 1 == 1 => 24 + other,
        0 | 1 => 8 * other + own,
        _ => 16 + other,
    };
    STATES * point + state
}

#[inline]
fn changed_points(before: &Position, after: &Position) -> impl Iterator<Item = usize> + use<> {
    // The lowest bit of each point's four says whether any differs. Points 16 to 24 move into the gaps between them.
    let differences = before.mover().counts ^ after.mover().counts;
    let any = |half: u64| (half | half >> 1 | half >> 2 | half >> 3) & 0x1111_1111_1111_1111;
    bits(any(differences as u64) | any((differences >> 64) as u64) << 1).map(|bit| bit / 4 + 16 * (bit % 4))
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> [f32x16<S>; 4] {
    let parts = row.as_chunks().0;
    let part = |index: usize| f32x16::load_array_ref(simd, &parts[index]);
    [part(0), part(1), part(2), part(3)]
}

#[inline]
fn add(sums: &mut Row, factor: f32, row: &Row) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let most = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // The floor keeps subnormal numbers out, on which arithmetic is slow.
    scores.iter_mut().for_each(|score| *score = (*score - most).max(-20.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::dice::{self, Purpose};

    #[test]
    fn a_plays_sums_are_those_of_its_result_from_nothing() {
        let guide = Guide::random(&mut dice::stream(Purpose::FirstWeights, 1, 0));
        let position: Position = "24:11 20:1 19:1p 14:1 2:1 / 24:8 23:1p 21:1 20:2 19:1 18:1 6:1".parse().unwrap();
        for play in Roll::all().flat_map(|roll| position.plays(roll)) {
            let [by_change, afresh] = [position, play.position].map(|from| guide.at(from).hidden(&play.position));
            assert!(by_change.iter().zip(afresh).all(|(one, two)| (one - two).abs() < 1e-5), "{}", play.steps);
        }
    }

    #[test]
    fn a_guide_learns_to_pass_on_only_the_best_play() {
        let mut guide = Guide::random(&mut dice::stream(Purpose::FirstWeights, 1, 0));
        let (position, roll) = (Position::START, "2-2".parse().unwrap());
        let plays = position.plays(roll);
        let points = (0..plays.len()).map(|number| f32::from(number == 2)).collect();
        let judgement = Judgement { position, roll, points };
        assert_eq!(guide.at(position).shortlist(roll, Breadth::NARROW).count(), 4);
        (0..300).for_each(|_| guide.learn(&judgement));
        assert_eq!(guide.at(position).shortlist(roll, Breadth::NARROW).collect::<Vec<_>>(), [plays[2].position]);
    }
}
