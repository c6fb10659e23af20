use std::collections::HashMap;
use std::mem::discriminant;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::{Die, Roll, Situation};

/// A board read from a position's text, so that the check shares no masks or counting with what it checks.
struct Plain {
    /// The mover's checkers and the other side's, both by the mover's numbers.
    counts: [[u8; 25]; 2],
    pinned: [[bool; 25]; 2],
}

impl Plain {
    fn of(position: Position) -> Plain {
        let mut plain = Plain { counts: [[0; 25]; 2], pinned: [[false; 25]; 2] };
        for (side, text) in position.to_string().split(" / ").enumerate() {
            for (point, count) in text.split(' ').filter_map(|stack| stack.split_once(':')) {
                let point: usize = point.parse().unwrap();
                let point = if side == 0 { point } else { 25 - point };
                plain.counts[side][point] = count.trim_end_matches('p').parse().unwrap();
                plain.pinned[side][point] = count.ends_with('p');
            }
        }
        plain
    }

    fn on_board(&self) -> u8 {
        self.counts[0].iter().sum()
    }

    fn has_won(&self, rules: RuleSet) -> bool {
        let start_allows = rules == RuleSet::Mahbousa || self.counts[0][24] == 0;
        self.on_board() == 0 || self.pinned[1][1] && !self.pinned[0][24] && start_allows
    }
}

/// Throws all 36 pairs of dice, and tries each reply a step at a time.
fn throws_that_pin(after: Position, points: &[usize]) -> u8 {
    fn can_pin(turn: Turn, is_new_pin: &impl Fn(Position) -> bool) -> bool {
        if turn.is_complete() {
            return is_new_pin(turn.position().flipped());
        }
        // The steps of a double can always be taken from the highest point down.
        let in_order = |from| !turn.roll().is_double() || turn.steps().last().is_none_or(|last| from <= last.from);
        turn.next_steps().into_iter().filter(|step| in_order(step.from)).any(|step| {
            let mut next = turn;
            next.play(step).is_ok() && can_pin(next, is_new_pin)
        })
    }
    let before = Plain::of(after);
    let is_new_pin = |position| {
        let now = Plain::of(position);
        points.iter().any(|&point| now.pinned[0][point] && !before.pinned[0][point])
    };
    let throws = Die::ALL.into_iter().flat_map(|one| Die::ALL.map(|two| Roll::new(one, two)));
    throws.filter(|&roll| can_pin(Turn::new(after.flipped(), roll), &is_new_pin)).count() as u8
}

fn is_true(reason: Reason, positions: [Position; 3], rules: RuleSet) -> bool {
    let [start, better, worse] = positions.map(Plain::of);
    let (at, everywhere) = (|point: Point| usize::from(point.number()), Vec::from_iter(1..=24));
    let throws = |points: &[usize]| [positions[1], positions[2]].map(|after| throws_that_pin(after, points));
    let pins = |point| [&start, &better, &worse].map(|board| board.pinned[1][at(point)]);
    let counts = |point| [&start, &better, &worse].map(|board| board.counts[0][at(point)]);
    match reason {
        Reason::Wins => better.has_won(rules) && !worse.has_won(rules),
        Reason::GuardsMother { throws: claimed } => claimed > 0 && throws(&[24]) == [0, claimed],
        Reason::Pins(point) => pins(point) == [false, true, false],
        Reason::KeepsPin(point) => pins(point) == [true, true, false],
        Reason::Escapes { from, throws: claimed } => {
            counts(from) == [1, 0, 1] && throws(&everywhere)[0] == 0 && throws(&[at(from)])[1] == claimed
        }
        Reason::FewerThrows { better, worse } => better < worse && throws(&everywhere) == [better, worse],
        Reason::Closes(point) => {
            let is_ahead_of_a_checker = start.counts[1][..at(point)].iter().any(|&count| count > 0);
            matches!(counts(point), [0..2, 2..=15, 0..2])
                && matches!(pins(point), [false, _, false])
                && is_ahead_of_a_checker
        }
        Reason::BearsOff { better: more, worse: fewer } => {
            more > fewer && [&better, &worse].map(|board| start.on_board() - board.on_board()) == [more, fewer]
        }
    }
}

/// Random play goes on from each of these for a few turns, so that every kind of reason comes up.
const STARTS: [&str; 5] = [
    "24:15 / 24:15",
    "24:9 16:2 13:2 11:1 8:1 / 24:9 20:1 18:2 15:1 11:2",
    "24:2 18:4 13:9 / 24:2 10:6 6:5 3:2",
    "14:1 6:7 5:7 / 13:2 4:13",
    "6:2 4:1 3:1 2:1 / 6:2 5:1 1:2",
];

#[test]
fn every_reason_is_true_of_its_position() {
    let (mut random, mut checked) = (StdRng::seed_from_u64(14), HashMap::new());
    let (mut start, mut rules) = (Position::START, RuleSet::Mahbousa);
    for _ in 0..2_500 {
        let roll = Roll::new(Die::ALL[random.random_range(0..6)], Die::ALL[random.random_range(0..6)]);
        let plays = start.plays(roll);
        let [better, worse] = [(); 2].map(|()| plays.choose(&mut random).unwrap().position);
        if let Some(reason) = reason(start, better, worse, rules) {
            // Counting throws the slow way would take most of the time, so each kind has its share of checks.
            let count = checked.entry(discriminant(&reason)).or_insert(0);
            if *count < 40 {
                *count += 1;
                assert!(is_true(reason, [start, better, worse], rules), "{reason:?}: {start} to {better}, not {worse}");
            }
        }
        start = better.flipped();
        if better.ending(rules).is_some() || random.random_bool(0.12) {
            start = STARTS.choose(&mut random).unwrap().parse().unwrap();
            rules = *[RuleSet::Mahbousa, RuleSet::Plakoto].choose(&mut random).unwrap();
        }
    }
    assert!(checked.len() == 8 && checked.values().all(|&count| count >= 5), "{checked:?}");
}

fn reason_for(situation: &str, better: &str, worse: &str) -> Option<Reason> {
    let Situation { position, roll } = situation.parse().unwrap();
    let [better, worse] = [better, worse].map(|steps| {
        let mut turn = Turn::new(position, roll.unwrap());
        turn.play_hops(&steps.parse::<Steps>().unwrap()).unwrap();
        turn.position()
    });
    reason(position, better, worse, RuleSet::Mahbousa)
}

#[test]
fn the_difference_that_matters_most_is_named() {
    let point = |number| Point::new(number).unwrap();
    assert_eq!(reason_for("24:13 9:2 / 24:14 20:1 ; 4-1", "9/5 9/8", "24/19"), Some(Reason::Pins(point(5))));
    assert_eq!(reason_for("24:14 5:1 / 24:14 20:1p ; 2-1", "24/21", "5/2"), Some(Reason::KeepsPin(point(5))));
    assert_eq!(
        reason_for("24:2 12:13 / 24:14 2:1 ; 6-5", "12/6 12/7", "24/13"),
        Some(Reason::GuardsMother { throws: 11 })
    );
}

#[test]
fn nothing_is_said_when_nothing_stands_out() {
    assert_eq!(reason_for("12:5 9:5 8:5 / 6:15 ; 2-1", "12/9", "9/6"), None);
    assert_eq!(reason_for("24:13 9:2 / 24:14 20:1 ; 4-1", "9/5 9/8", "9/5 9/8"), None);
}
