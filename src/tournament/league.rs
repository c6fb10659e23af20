//! Everyone against everyone: who meets when, and the table.

use std::cmp::Reverse;

use super::pairing::{Pairing, Seed, has_stayed_away};

const WIN: u32 = 2;
const DRAW: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub seed: Seed,
    pub played: u32,
    pub won: u32,
    pub points: u32,
    /// Points scored in games, less those conceded.
    pub difference: i32,
}

/// The circle method. With an odd number, one entrant rests. The best two seeds meet in the last round.
pub(super) fn meetings(entrants: usize, round: usize) -> Vec<[Seed; 2]> {
    let circle = entrants.next_multiple_of(2) - 1;
    let at = |place: usize| 1 + (place + circle - 1 - round) % circle;
    let across = (1..=circle / 2).map(|step| [at(step), at(circle - step)]);
    [[0, at(0)]].into_iter().chain(across).filter(|seeds| seeds.iter().all(|&seed| seed < entrants)).collect()
}

/// Best first: by points, then points in the matches among those tied, then the difference, then the seed. Whoever
/// has stayed away comes after those, and whoever has left comes last.
pub(super) fn table(entrants: usize, pairings: &[Pairing], left: &[Seed]) -> Vec<Standing> {
    let all: Vec<Standing> = (0..entrants).map(|seed| standing(seed, pairings.iter())).collect();
    let is_tied = |one: Seed, other: Seed| all[one].points == all[other].points && !left.contains(&other);
    let among_tied = |seed: Seed| {
        standing(seed, pairings.iter().filter(|pairing| pairing.seeds.iter().all(|&other| is_tied(seed, other)))).points
    };
    let mut table = all.clone();
    table.sort_by_cached_key(|row| {
        let results = (row.points, among_tied(row.seed), row.difference);
        (left.contains(&row.seed), has_stayed_away(row.seed, pairings), Reverse(results), row.seed)
    });
    table
}

fn standing<'a>(seed: Seed, pairings: impl Iterator<Item = &'a Pairing>) -> Standing {
    let mut row = Standing { seed, ..Standing::default() };
    for (color, verdict) in pairings.filter_map(|pairing| pairing.color_of(seed).zip(pairing.verdict())) {
        row.played += 1;
        row.difference += i32::from(verdict.score[color]) - i32::from(verdict.score[!color]);
        if verdict.winner == Some(seed) {
            row.won += 1;
            row.points += WIN;
        } else if verdict.is_draw() {
            row.points += DRAW;
        }
    }
    row
}
