//! One player's board for a lesson or a puzzle.

use serde::{Deserialize, Serialize};

use super::day::Day;
use super::ids::{ExerciseId, TurnId};
use super::lessons::Lesson;
use super::problem::Problem;
use super::solution::{Solution, SolutionStatus};
use crate::rules::{Illegal, Steps};
use crate::session::{ChatId, Place, PlayerId, Time, TurnKey, Zone};

/// Where an exercise's problem came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Lesson(Lesson),
    Stock {
        grade: u8,
    },
    /// One of the player's own mistakes, which has come due.
    Mistake(TurnId),
    /// A play from a review, whose answer the player has just seen, so it counts for nothing.
    Review(TurnId),
    Daily(Day),
}

/// A player has at most one exercise of each kind in a chat, so a new one takes the old one's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Lesson,
    Puzzle,
    Review,
    Daily,
}

impl Source {
    pub fn kind(self) -> Kind {
        match self {
            Source::Lesson(_) => Kind::Lesson,
            Source::Stock { .. } | Source::Mistake(_) => Kind::Puzzle,
            Source::Review(_) => Kind::Review,
            Source::Daily(_) => Kind::Daily,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExerciseAction {
    Move(Steps),
    Undo,
    Confirm,
    Restart,
    ShowAnswer,
    /// The next lesson or puzzle.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(prefix = "puzzle-", serialize_all = "kebab-case")]
pub enum ExerciseRefusal {
    NotYours,
    /// Its day is over, or it has been cleared away.
    Gone,
    Stale,
    Illegal(Illegal),
    NothingToUndo,
    /// The play is complete, and has been judged.
    Judged,
    /// The day's puzzle takes one answer.
    Answered,
}

/// Its serialised form is what the store keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub id: ExerciseId,
    pub player: PlayerId,
    pub place: Place,
    /// Whether its board is a reply that only its player sees, which can be changed only in answer to a tap.
    pub ephemeral: bool,
    pub source: Source,
    #[serde(rename = "attempt")]
    pub solution: Solution,
    /// Whether the first answer to this problem was right. Asking to see the answer is a wrong one.
    pub first_answer: Option<bool>,
    /// The player's streak in days, if that answer was right and counted.
    pub streak: Option<u32>,
    /// When the problem comes back, if that answer was wrong and it does.
    pub returns: Option<Day>,
    /// For a day's puzzle: the group that it came from, and when that is shown the answer.
    pub group: Option<ChatId>,
    pub closes: Option<Time>,
    /// Counts the changes other than a step forward, after which earlier buttons are out of date.
    resets: u32,
}

impl Exercise {
    pub fn new(id: ExerciseId, player: PlayerId, place: Place, source: Source, problem: Problem) -> Exercise {
        let (solution, ephemeral) = (Solution::new(problem), false);
        Exercise {
            id,
            player,
            place,
            ephemeral,
            source,
            solution,
            first_answer: None,
            streak: None,
            returns: None,
            group: None,
            closes: None,
            resets: 0,
        }
    }

    /// Puts another problem on this board.
    pub fn pose(&mut self, source: Source, problem: Problem) {
        let fresh = Exercise::new(self.id, self.player, self.place, source, problem);
        *self = Exercise { ephemeral: self.ephemeral, resets: self.resets + 1, ..fresh };
    }

    pub fn key(&self) -> TurnKey {
        TurnKey { game: 0, turn: 0, undos: self.resets, steps: self.solution.turn().steps().len() as u8 }
    }

    /// Whether the best play is being kept from the player, because others may still be trying to find it.
    pub fn is_secret(&self, now: Time) -> bool {
        matches!(self.source, Source::Daily(day) if now < self.closes.unwrap_or(day.end_in(Zone::UTC)))
    }

    /// Whether the last lesson has been tried, so that a game is next.
    pub fn ends_lessons(&self) -> bool {
        matches!(self.source, Source::Lesson(lesson) if lesson.next().is_none()) && self.first_answer.is_some()
    }

    pub fn allows(&self, action: ExerciseAction, now: Time) -> bool {
        let (turn, status, is_judged) = (self.solution.turn(), self.solution.status(), self.solution.is_judged());
        match (action, self.source) {
            (ExerciseAction::Move(_), _) => !is_judged,
            (ExerciseAction::Confirm, _) => !is_judged && turn.is_complete(),
            (ExerciseAction::Undo, Source::Lesson(_)) => status != SolutionStatus::Right && !turn.steps().is_empty(),
            (ExerciseAction::Undo, _) => !is_judged && !turn.steps().is_empty(),
            (ExerciseAction::Restart, _) => status == SolutionStatus::Wrong && !self.is_secret(now),
            (ExerciseAction::ShowAnswer, _) => {
                !self.is_secret(now) && (status == SolutionStatus::Wrong || !is_judged && turn.steps().is_empty())
            }
            (ExerciseAction::Next, Source::Lesson(lesson)) => lesson.next().is_some() && self.first_answer.is_some(),
            (ExerciseAction::Next, source) => source.kind() == Kind::Puzzle && self.first_answer.is_some(),
        }
    }

    /// Does what the player asks, or changes nothing. `key` says which board a tapped button was drawn on. After
    /// `Next` in a puzzle, the caller poses the one that follows.
    pub fn act(
        &mut self,
        action: ExerciseAction,
        key: Option<TurnKey>,
        confirms: bool,
        now: Time,
    ) -> Result<(), ExerciseRefusal> {
        if key.is_some_and(|key| !self.is_current(key, action)) {
            return Err(ExerciseRefusal::Stale);
        }
        if !self.allows(action, now) {
            return Err(self.refusal(action, now));
        }
        match action {
            // A second tap on Show me must not put the board's other buttons out of date.
            ExerciseAction::ShowAnswer if self.solution.status() == SolutionStatus::Shown => return Ok(()),
            ExerciseAction::Move(hops) => self.solution.play(&hops, confirms).map_err(ExerciseRefusal::Illegal)?,
            ExerciseAction::Confirm => self.solution.judge(),
            ExerciseAction::Undo => self.solution.undo(),
            ExerciseAction::Restart => self.solution.restart(),
            ExerciseAction::ShowAnswer => self.solution.show_answer(),
            ExerciseAction::Next => self.next_lesson(),
        }
        self.resets += u32::from(!matches!(action, ExerciseAction::Move(_)));
        if self.solution.status() != SolutionStatus::Playing {
            self.first_answer.get_or_insert(self.solution.status() == SolutionStatus::Right);
        }
        Ok(())
    }

    fn next_lesson(&mut self) {
        if let Source::Lesson(lesson) = self.source
            && let Some(next) = lesson.next()
        {
            self.pose(Source::Lesson(next), next.problem());
        }
    }

    /// As in a game, a second step may be tapped before the board has been redrawn, but not the same one twice.
    pub fn is_current(&self, key: TurnKey, action: ExerciseAction) -> bool {
        let steps = self.solution.turn().steps();
        let since = steps.get(usize::from(key.steps)..).filter(|_| key.undos == self.resets);
        since.is_some_and(|since| match action {
            ExerciseAction::Move(hops) => hops.first().is_some_and(|first| !since.contains(first)),
            _ => true,
        })
    }

    fn refusal(&self, action: ExerciseAction, now: Time) -> ExerciseRefusal {
        match action {
            _ if self.solution.is_judged() && self.is_secret(now) => ExerciseRefusal::Answered,
            ExerciseAction::Move(_) | ExerciseAction::Undo if self.solution.is_judged() => ExerciseRefusal::Judged,
            ExerciseAction::Undo => ExerciseRefusal::NothingToUndo,
            _ => ExerciseRefusal::Stale,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ExerciseAction::{Confirm, Next, Restart, ShowAnswer, Undo};
    use super::*;
    use crate::session::{DAY, Lang};

    const TODAY: Day = Day(100);
    const NOW: Time = Time(100 * DAY.as_millis() as i64);

    /// Its best play is 24/18 24/21, and 24/15 counts too.
    fn exercise(source: Source) -> Exercise {
        let (position, steps) = ("24:14 13:1 / 24:15".parse().unwrap(), |text: &str| text.parse().unwrap());
        let problem = Problem::new(position, "6-3".parse().unwrap(), steps("24/18 24/21"), steps("13/7 7/4"));
        let problem = Problem { also_good: vec![steps("24/18 18/15")], ..problem };
        let place = Place::new(ChatId(1), None, Lang::En);
        Exercise::new(ExerciseId(1), PlayerId(1), place, source, problem)
    }

    fn play(hops: &str) -> ExerciseAction {
        ExerciseAction::Move(hops.parse().unwrap())
    }

    fn allowed(exercise: &Exercise, now: Time) -> Vec<ExerciseAction> {
        [Confirm, Undo, Restart, ShowAnswer, Next].into_iter().filter(|&action| exercise.allows(action, now)).collect()
    }

    fn after(source: Source, actions: &[ExerciseAction]) -> Exercise {
        let mut exercise = exercise(source);
        actions.iter().for_each(|&action| exercise.act(action, None, false, NOW).unwrap());
        exercise
    }

    #[test]
    fn a_play_counts_by_its_result_and_only_the_first_answer_is_kept() {
        let first_answer = |actions: &[ExerciseAction]| after(Source::Stock { grade: 1 }, actions).first_answer;
        assert_eq!(first_answer(&[play("24/21"), play("24/18")]), Some(true));
        assert_eq!(first_answer(&[play("24/21 21/15")]), Some(true));
        assert_eq!(first_answer(&[play("13/7"), Undo, play("24/15")]), Some(true));
        assert_eq!(first_answer(&[play("13/7")]), None);
        assert_eq!(first_answer(&[play("13/4"), Restart, play("24/15")]), Some(false));
        assert_eq!(first_answer(&[ShowAnswer, play("24/15")]), Some(false));
    }

    #[test]
    fn the_days_puzzle_gives_no_second_try_and_no_answer_until_it_is_over() {
        assert_eq!(allowed(&exercise(Source::Daily(TODAY)), NOW), []);
        let mut missed = after(Source::Daily(TODAY), &[play("13/4")]);
        for action in [Undo, Restart, ShowAnswer, Next, play("24/15")] {
            assert_eq!(missed.act(action, None, false, NOW), Err(ExerciseRefusal::Answered));
        }
        assert_eq!(allowed(&missed, NOW + DAY), [Restart, ShowAnswer]);
    }

    #[test]
    fn a_player_who_checks_their_turns_is_judged_on_confirming() {
        let mut exercise = exercise(Source::Daily(TODAY));
        exercise.act(play("24/15"), None, true, NOW).unwrap();
        assert_eq!((exercise.first_answer, allowed(&exercise, NOW)), (None, vec![Confirm, Undo]));
        exercise.act(Confirm, None, true, NOW).unwrap();
        assert_eq!(exercise.first_answer, Some(true));
    }

    #[test]
    fn a_double_tap_plays_once_but_two_steps_may_come_from_one_board() {
        let mut exercise = exercise(Source::Lesson(Lesson::Direction));
        let mut tap = |action, key| exercise.act(action, Some(key), false, NOW).map(|()| exercise.key());
        let first = TurnKey { game: 0, turn: 0, undos: 0, steps: 0 };
        assert!(tap(play("24/18"), first).is_ok());
        assert_eq!(tap(play("24/18"), first), Err(ExerciseRefusal::Stale));
        let judged = tap(play("24/21"), first).unwrap();
        assert!(tap(Next, judged).is_ok());
        assert_eq!(tap(Next, judged), Err(ExerciseRefusal::Stale));
        assert_eq!((exercise.source, exercise.first_answer), (Source::Lesson(Lesson::BothDice), None));
    }
}
