//! The stock of puzzles: positions from self-play in which one play is clearly the best.

mod generator;
mod puzzle;

use std::sync::LazyLock;

pub(crate) use self::generator::generate;
pub(crate) use self::puzzle::Puzzle;

static STOCK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let lines = include_str!("../data/puzzles.tsv").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Puzzle::read(line).expect("the compiled-in puzzles were written by `puzzles`")).collect()
});

/// The compiled-in puzzles, for the Mahbousa rule set and played for points. Phases and grades alternate.
pub(crate) fn puzzles() -> &'static [Puzzle] {
    &STOCK
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::puzzle::Phase;
    use super::*;
    use crate::computer::{Stakes, best_plays, reason_for};
    use crate::rules::Turn;

    #[test]
    fn every_puzzle_is_distinct_and_legal_and_has_a_clear_best_play() {
        let positions: HashSet<_> = puzzles().iter().map(|puzzle| puzzle.position).collect();
        assert_eq!(positions.len(), puzzles().len());
        assert!(puzzles().len() >= 365);
        for puzzle in puzzles() {
            let plays: Vec<_> = puzzle.position.plays(puzzle.roll).iter().map(|play| play.steps).collect();
            assert!(plays.contains(&puzzle.best) && plays.contains(&puzzle.second), "{puzzle}");
            assert!(puzzle.best != puzzle.second && puzzle.lead.least() > 0.059, "{puzzle}");
            assert_eq!(puzzle.phase, Phase::of(&puzzle.position));
        }
    }

    #[test]
    fn the_stock_is_spread_over_phases_and_grades() {
        let share =
            |has: &dyn Fn(&Puzzle) -> bool| 100 * puzzles().iter().filter(|one| has(one)).count() / puzzles().len();
        for phase in [Phase::Opening, Phase::Middle, Phase::Endgame, Phase::Race] {
            assert!(share(&|puzzle| puzzle.phase == phase) >= 9, "{phase}");
        }
        for grade in 1..=3 {
            assert!(share(&|puzzle| puzzle.grade == grade) >= 25, "{grade}");
        }
    }

    #[test]
    fn every_puzzle_has_its_reason() {
        for puzzle in puzzles() {
            let result = |steps| Turn::replayed(puzzle.position, puzzle.roll, steps).unwrap().position();
            let reason = reason_for(puzzle.position, result(puzzle.best), result(puzzle.second), Stakes::default());
            assert_eq!(reason.map(|reason| reason.kind), Some(puzzle.reason), "{puzzle}");
        }
    }

    #[test]
    fn a_hint_agrees_with_the_answer() {
        for puzzle in puzzles().iter().step_by(37) {
            let hint = best_plays(puzzle.position, puzzle.roll, Stakes::default(), 1);
            assert_eq!(hint[0].play.steps, puzzle.best, "{puzzle}");
        }
    }

    #[test]
    fn the_seeded_command_makes_the_stocks_first_puzzle() {
        let (made, stocked) = (generate(1, 1, || ())[0], puzzles()[0]);
        assert_eq!((made.position, made.roll, made.best), (stocked.position, stocked.roll, stocked.best));
    }
}
