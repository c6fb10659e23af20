//! The guided first game: one short position for each rule, in the order in which a game meets them, and one on timing.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::rules::{Play, Point, Position, Situation, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Lesson {
    Direction,
    BothDice,
    Double,
    ClosedPoint,
    Pin,
    Cover,
    GuardMother,
    PinMother,
    BearOff,
    LargerDie,
    Timing,
}

impl Lesson {
    pub const ALL: &[Lesson] = <Lesson as strum::VariantArray>::VARIANTS;

    /// From 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Lesson> {
        Lesson::ALL.get(self.number()).copied()
    }

    pub fn problem(self) -> Problem {
        let Ok(Situation { position, roll: Some(roll) }) = self.situation().parse() else {
            unreachable!("every lesson has a position and a roll")
        };
        let plays = position.plays(roll).into_iter();
        let mut good = plays.filter(|play| self.is_met(&play.position)).map(|Play { steps, .. }| steps);
        let best = good.next().unwrap_or_default();
        Problem { also_good: good.collect(), ..Problem::new(position, roll, best, Steps::NONE) }
    }

    fn situation(self) -> &'static str {
        match self {
            Lesson::Direction => "24:15 / 24:15 ; 6-3",
            Lesson::BothDice => "24:15 / 24:13 18:2 ; 5-3",
            Lesson::Double => "24:15 / 24:13 18:2 ; 4-4",
            Lesson::ClosedPoint => "24:14 13:1 / 24:11 19:2 17:2 ; 5-3",
            Lesson::Pin => "24:12 16:2 11:1 / 24:12 20:1 12:2 ; 6-2",
            Lesson::Cover => "24:12 20:1 15:2 / 24:11 14:2 11:2 ; 3-1",
            Lesson::GuardMother => "24:1 18:7 13:7 / 24:9 10:4 5:2 ; 6-2",
            Lesson::PinMother => "24:6 13:8 8:1 / 24:1 16:7 10:7 ; 4-3",
            Lesson::BearOff => "8:1 4:6 2:8 / 9:2 6:6 4:7 ; 4-3",
            Lesson::LargerDie => "5:1 3:2 1:2 / 4:2 2:3 ; 6-4",
            Lesson::Timing => "13:2 8:1 6:4 5:4 4:4 / 17:1p 6:4 5:4 4:3 3:3 ; 2-1",
        }
    }

    /// Whether a play with this result does what the lesson asks.
    fn is_met(self, after: &Position) -> bool {
        let (own, other) = (after.mover(), after.other());
        let count = |number| Point::new(number).map_or(0, |point| own.count(point));
        match self {
            Lesson::Direction => true,
            Lesson::BothDice => count(16) == 1,
            Lesson::Double => count(16) == 2,
            Lesson::ClosedPoint => count(5) == 1,
            Lesson::Pin => other.points().any(|point| other.is_pinned(point)),
            Lesson::Cover => own.points().all(|point| own.count(point) > 1),
            Lesson::GuardMother => own.count(Point::START) == 0,
            Lesson::PinMother => other.is_pinned(Point::START),
            Lesson::BearOff => own.borne_off() > 0,
            Lesson::LargerDie => own.borne_off() == 12,
            Lesson::Timing => count(13) == 2 && count(8) == 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Illegal, Threats};

    #[test]
    fn every_lesson_can_be_solved_and_all_but_the_first_can_be_missed() {
        for &lesson in Lesson::ALL {
            let problem = lesson.problem();
            let plays = problem.position.plays(problem.roll);
            let solving = plays.iter().filter(|play| problem.is_solved_by(play.steps)).count();
            assert!(solving > 0 && (solving < plays.len()) == (lesson != Lesson::Direction), "{lesson:?}");
        }
    }

    #[test]
    fn the_positions_bear_out_what_the_lessons_say() {
        let mut blocked = Lesson::ClosedPoint.problem().turn_after(Steps::NONE);
        assert!(matches!(blocked.play("13/8".parse().unwrap()), Err(Illegal::Closed(_))));
        assert!(Threats::against(Lesson::Cover.problem().position).throws() > 0);
        assert!(Threats::against(Lesson::GuardMother.problem().position).throws_at(Point::START) > 0);
    }

    #[test]
    fn only_the_right_plays_of_the_timing_lesson_can_hold_the_pin_against_six_six() {
        let problem = Lesson::Timing.problem();
        let holds = |play: &Play| play.position.other().points().any(|point| play.position.other().is_pinned(point));
        for play in problem.position.plays(problem.roll) {
            let can_hold = holds(&play) && play.position.plays("6-6".parse().unwrap()).iter().any(holds);
            assert_eq!(can_hold, problem.is_solved_by(play.steps), "{}", play.steps);
        }
    }
}
