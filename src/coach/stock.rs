//! Which of the shipped puzzles comes when.

use super::day::Day;
use super::exercise::Source;
use super::habit::Habit;
use super::problem::Problem;
use crate::computer::{self, Puzzle};

pub(super) const GRADES: usize = 3;
/// For so many days before it is the groups' puzzle, a puzzle is not served in private.
const RESERVED_DAYS: i64 = 7;

fn problem(puzzle: &Puzzle) -> Problem {
    Problem::new(puzzle.position, puzzle.roll, puzzle.best, puzzle.second)
}

/// The puzzles of a grade, from 1, go round in the stock's order.
pub(super) fn of_grade(grade: u8, number: u64) -> Problem {
    let graded: Vec<&Puzzle> = computer::puzzles().iter().filter(|puzzle| puzzle.grade == grade).collect();
    problem(graded[(number % graded.len() as u64) as usize])
}

pub(super) fn of_habit(habit: Habit) -> impl Iterator<Item = (Source, Problem)> {
    let puzzles = computer::puzzles().iter().filter(move |puzzle| Habit::of(puzzle.reason) == Some(habit));
    puzzles.map(|puzzle| (Source::Stock { grade: puzzle.grade }, problem(puzzle)))
}

/// Every group gets the same one, so that a player who is in two has one answer to give.
pub fn of_the_day(day: Day) -> Problem {
    let puzzles = computer::puzzles();
    problem(&puzzles[day.0.rem_euclid(puzzles.len() as i64) as usize])
}

/// Whether a group in some zone may have this puzzle now. `today` is in UTC.
pub fn is_some_groups(problem: &Problem, today: Day) -> bool {
    (-1..=1).any(|days| of_the_day(today.plus(days)).asks_the_same_as(problem))
}

/// The same, now or soon.
pub fn is_reserved(problem: &Problem, today: Day) -> bool {
    (-1..=RESERVED_DAYS).any(|days| of_the_day(today.plus(days)).asks_the_same_as(problem))
}
