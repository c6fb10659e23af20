use serde::{Deserialize, Serialize};

use super::day::Day;
use super::exercise::Source;
use super::habit::Habit;
use super::lessons::Lesson;
use super::problem::Problem;
use super::stock::{self, GRADES};
use super::streak::Streak;
use crate::session::{PlayerId, Time, Zone};

/// How many more right answers than wrong ones lead to the next grade.
const ANSWERS_A_GRADE: u8 = 4;

/// A player's record with puzzles. Its serialised form is what the store keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learner {
    pub answered: u32,
    pub solved: u32,
    pub streak: Streak,
    /// Where `/learn` goes on, if not at the start.
    pub lesson: Option<Lesson>,
    /// Rises with each stock puzzle solved, and falls with each missed.
    skill: u8,
    /// How many stock puzzles of each grade have been answered or passed over.
    taken: [u32; GRADES],
}

impl Learner {
    /// Whether the next stock puzzle is about the player's costliest habit, as every other one is.
    pub fn drills_habit(&self) -> bool {
        self.answered.is_multiple_of(2)
    }

    /// One of any grade, since a habit has few.
    pub fn habit_puzzle(&self, habit: Habit, player: PlayerId, today: Day) -> Option<(Source, Problem)> {
        let free = |(_, problem): &(Source, Problem)| !stock::is_reserved(problem, today);
        let puzzles: Vec<(Source, Problem)> = stock::of_habit(habit).collect();
        let start = (player.0.unsigned_abs() + u64::from(self.answered / 2)).checked_rem(puzzles.len() as u64)?;
        puzzles.iter().skip(start as usize).chain(&puzzles).find(|puzzle| free(puzzle)).cloned()
    }

    /// The stock puzzle that is this player's until they answer it. Those that groups are about to get are passed over.
    pub fn stock_puzzle(&mut self, player: PlayerId, today: Day) -> (Source, Problem) {
        let index = usize::from(self.skill / ANSWERS_A_GRADE).min(GRADES - 1);
        let grade = index as u8 + 1;
        loop {
            // Each player starts at a place of their own, so that friends do not get the same puzzles.
            let problem = stock::of_grade(grade, player.0.unsigned_abs() + u64::from(self.taken[index]));
            if !stock::is_reserved(&problem, today) {
                return (Source::Stock { grade }, problem);
            }
            self.taken[index] += 1;
        }
    }

    /// Counts the first answer to a puzzle.
    pub fn record(&mut self, source: Source, solved: bool, now: Time, zone: Zone) {
        self.answered += 1;
        if solved {
            self.solved += 1;
            self.streak.add(now, zone);
        }
        if let Source::Stock { grade } = source {
            self.taken[usize::from(grade).clamp(1, GRADES) - 1] += 1;
            let highest = GRADES as u8 * ANSWERS_A_GRADE - 1;
            self.skill = if solved { highest.min(self.skill + 1) } else { self.skill.saturating_sub(1) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::computer::puzzles;

    #[test]
    fn puzzles_grow_harder_do_not_repeat_and_are_never_the_days() {
        let (mut learner, today) = (Learner::default(), Day(20_000));
        let (mut served, mut grades) = (Vec::<Problem>::new(), Vec::new());
        for answer in 0..1_000 {
            let (source, problem) = learner.stock_puzzle(PlayerId(7), today);
            assert_eq!(learner.stock_puzzle(PlayerId(7), today).1, problem);
            assert!(!problem.asks_the_same_as(&stock::of_the_day(today)));
            let Source::Stock { grade } = source else { panic!("{source:?}") };
            let stocked = puzzles().iter().filter(|puzzle| puzzle.grade == grade).count();
            let has_gone_round = learner.taken[usize::from(grade) - 1] as usize >= stocked;
            assert!(has_gone_round || !served.contains(&problem));
            // Runs of right and wrong answers go through every grade's whole stock.
            learner.record(source, answer / 14 % 2 == 0, today.start(), Zone::UTC);
            grades.push(source);
            served.push(problem);
        }
        assert_eq!([0, 4, 8, 27].map(|answer| grades[answer]), [1, 2, 3, 1].map(|grade| Source::Stock { grade }));
    }
}
