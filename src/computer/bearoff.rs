//! The exact table for the pure bear-off, when every checker is in its last quarter.
//!
//! For each of the 54,264 ways one side can stand it holds the chance of needing more than each number of rolls,
//! when played to need the fewest on average. The two sides no longer meet, so their odds follow from their two rows.

use std::sync::LazyLock;

use super::odds::Odds;
use crate::rules::{CHECKERS, Position, Roll, Side};

/// The chance of needing more rolls than this is under one in a million from anywhere.
const ROLLS: usize = 20;

/// The checkers on points 1 to 6.
type Quarter = [u8; 6];
/// Entry `n` is the chance of needing more than `n` rolls.
type Unfinished = [f32; ROLLS];

/// `WAYS[k][n]` is the number of ways to put fewer than `n` checkers on `k + 1` points.
const WAYS: [[u16; CHECKERS as usize + 2]; 6] = {
    let (mut ways, mut points) = ([[0; CHECKERS as usize + 2]; 6], 0);
    while points < 6 {
        let mut checkers = 1;
        while checkers < ways[0].len() {
            ways[points][checkers] =
                ways[points][checkers - 1] + if points == 0 { 1 } else { ways[points - 1][checkers] };
            checkers += 1;
        }
        points += 1;
    }
    ways
};
/// The index of the first quarter with all 15 checkers, and the number of quarters.
const FULL: usize = WAYS[5][CHECKERS as usize] as usize;
const QUARTERS: usize = WAYS[5][CHECKERS as usize + 1] as usize;

/// The rolls to bear off every checker.
static ALL_OFF: LazyLock<Vec<Unfinished>> = LazyLock::new(|| solve(0));
/// The rolls to bear off the first and so save the gammon, from the last quarter that has lost one.
static FIRST_OFF: LazyLock<Vec<Unfinished>> = LazyLock::new(|| solve(FULL - 1));

/// The mover's odds, if this is a pure bear-off.
#[inline]
pub(super) fn odds(position: &Position) -> Option<Odds> {
    covers(position).then(|| race(index(quarter(position.mover())), index(quarter(position.other()))))
}

#[inline]
pub(super) fn covers(position: &Position) -> bool {
    (position.mover().held | position.other().held) >> 7 == 0
}

/// The rolls that a side needs on average, if all its checkers are in its last quarter.
pub(super) fn mean_rolls(side: &Side) -> Option<f32> {
    (side.held >> 7 == 0).then(|| ALL_OFF[index(quarter(side))].iter().sum())
}

fn race(mover: usize, other: usize) -> Odds {
    // The chance that `first`, which rolls first, gets there before `second`.
    let ahead = |first: &Unfinished, second: &Unfinished| -> f32 {
        (1..ROLLS).map(|rolls| (first[rolls - 1] - first[rolls]) * second[rolls - 1]).sum::<f32>().clamp(0.0, 1.0)
    };
    let first_off = |index: usize| (index >= FULL).then(|| &FIRST_OFF[index - (FULL - 1)]);
    let win = ahead(&ALL_OFF[mover], &ALL_OFF[other]);
    let double_win = first_off(other).map_or(0.0, |other| ahead(&ALL_OFF[mover], other).min(win));
    let double_loss = first_off(mover).map_or(0.0, |mover| 1.0 - ahead(mover, &ALL_OFF[other]).max(win));
    Odds([double_win, win - double_win, 0.0, 1.0 - win - double_loss, double_loss])
}

fn quarter(side: &Side) -> Quarter {
    std::array::from_fn(|point| (side.counts >> (4 * point + 4)) as u8 & 0xf)
}

/// Orders quarters by their checkers, then by those above point 1, and so on. Every step leads to a lower index.
fn index(quarter: Quarter) -> usize {
    let (mut index, mut checkers) = (0, 0);
    for (ways, count) in WAYS.iter().zip(quarter.into_iter().rev()) {
        checkers += usize::from(count);
        index += usize::from(ways[checkers]);
    }
    index
}

/// The quarter with this [`index`].
fn quarter_at(mut index: usize) -> Quarter {
    let mut from_here_up = [0; 7];
    for (total, ways) in from_here_up.iter_mut().zip(WAYS.iter().rev()) {
        *total = ways.partition_point(|&ways| usize::from(ways) <= index) - 1;
        index -= usize::from(ways[*total]);
    }
    std::array::from_fn(|point| (from_here_up[point] - from_here_up[point + 1]) as u8)
}

/// The table for reaching index `goal` or a lower one. Its entry 0 is the goal's.
fn solve(goal: usize) -> Vec<Unfinished> {
    let size = QUARTERS - goal;
    let (mut table, mut means) = (vec![[0.0; ROLLS]; size], vec![0.0_f32; size]);
    // `best[entry][n][die]` is the best entry that `n + 1` steps of that die lead to. It lets a roll be solved by
    // trying only its first step.
    let mut best = vec![[[0_u16; 6]; 3]; size];
    for entry in 1..size {
        let quarter = quarter_at(goal + entry);
        let highest = quarter.iter().rposition(|&count| count > 0).unwrap_or(0);
        // `by_two[a][b]` is the best end of die `a` and then die `b`.
        let (mut by_two, mut repeated) = ([[entry as u16; 6]; 6], [[entry as u16; 6]; 4]);
        means[entry] = f32::INFINITY;
        let better = |one: u16, two: u16| if means[usize::from(two)] < means[usize::from(one)] { two } else { one };
        for die in 0..6 {
            for from in (die.min(highest)..=highest).filter(|&from| quarter[from] > 0) {
                let mut after = quarter;
                after[from] -= 1;
                if from > die {
                    after[from - die - 1] += 1;
                }
                let next = index(after).saturating_sub(goal);
                for (end, &candidate) in by_two[die].iter_mut().zip(&best[next][0]) {
                    *end = better(*end, candidate);
                }
                repeated[0][die] = better(repeated[0][die], next as u16);
                for steps in 1..4 {
                    repeated[steps][die] = better(repeated[steps][die], best[next][steps - 1][die]);
                }
            }
        }
        let mut unfinished = [0.0; ROLLS];
        for roll in Roll::all() {
            let (high, low) = (usize::from(roll.high().pips() - 1), usize::from(roll.low().pips() - 1));
            let (throws, end) = if high == low {
                (1.0, repeated[3][high])
            } else {
                (2.0, better(by_two[high][low], by_two[low][high]))
            };
            for (chance, after) in unfinished.iter_mut().zip(&table[usize::from(end)]) {
                *chance += throws * after;
            }
        }
        table[entry] = std::array::from_fn(|rolls| if rolls == 0 { 1.0 } else { unfinished[rolls - 1] / 36.0 });
        means[entry] = table[entry].iter().sum();
        best[entry].copy_from_slice(&repeated[..3]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_36ths(position: &str) -> [f32; 5] {
        odds(&position.parse().unwrap()).unwrap().0.map(|chance| (chance * 36_000.0).round() / 1000.0)
    }

    #[test]
    fn last_roll_positions_have_their_known_chances() {
        assert_eq!(in_36ths("6:1 / 1:1"), [0.0, 27.0, 0.0, 9.0, 0.0]);
        assert_eq!(in_36ths("5:1 2:1 / 1:1"), [0.0, 19.0, 0.0, 17.0, 0.0]);
        assert_eq!(in_36ths("6:2 / 1:1"), [0.0, 4.0, 0.0, 32.0, 0.0]);
        assert_eq!(in_36ths("1:4 / 1:2"), [0.0, 6.0, 0.0, 30.0, 0.0]);
    }

    #[test]
    fn a_gammon_is_saved_by_the_first_checker_off() {
        assert_eq!(in_36ths("6:1 / 1:15")[0], 27.0);
        // A six, 5-1, 4-2, 3-3 or 2-2 bears one off, but 4-4 and 5-5 do not.
        assert_eq!(in_36ths("6:15 / 1:1"), [0.0, 0.0, 0.0, 17.0, 19.0]);
    }

    #[test]
    fn the_table_agrees_with_the_rules_about_the_best_plays() {
        for entry in (1..QUARTERS).step_by(211) {
            assert_eq!(index(quarter_at(entry)), entry);
            let points = (1..).zip(quarter_at(entry)).filter(|&(_, count)| count > 0);
            let side: String = points.map(|(point, count)| format!("{point}:{count} ")).collect();
            let position: Position = format!("{side}/ 1:1").parse().unwrap();
            let after = |roll: Roll| {
                let ends = position.plays(roll).into_iter().filter_map(|play| mean_rolls(play.position.mover()));
                ends.fold(f32::INFINITY, f32::min) * if roll.is_double() { 1.0 } else { 2.0 }
            };
            let expected = 1.0 + Roll::all().map(after).sum::<f32>() / 36.0;
            assert!((mean_rolls(position.mover()).unwrap() - expected).abs() < 1e-4, "{position}");
        }
    }
}
