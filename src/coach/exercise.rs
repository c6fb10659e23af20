//! One player's board for a lesson or a puzzle.

use serde::{Deserialize, Serialize};

use super::day::Day;
use super::ids::{ExerciseId, TurnId};
use super::lessons::Lesson;
use super::play_on::PlayOn;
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
    /// A turn from a review, whose answer the player has just seen, so it counts for nothing.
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
    /// Goes on against the computer from the play that has been judged.
    PlayOn,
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
    /// Set while the player goes on against the computer. `solution` is then the turn in hand.
    #[serde(default)]
    pub play_on: Option<Box<PlayOn>>,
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
            play_on: None,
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

    /// The lesson that `/learn` should give after this one. `None` is the first.
    pub fn lesson_to_resume(&self) -> Option<Lesson> {
        let Source::Lesson(lesson) = self.source else { return None };
        let is_done = self.solution.status() == SolutionStatus::Right || self.ends_lessons();
        if is_done { lesson.next() } else { Some(lesson) }
    }

    pub fn allows(&self, action: ExerciseAction, now: Time) -> bool {
        let (turn, status, is_judged) = (self.solution.turn(), self.solution.status(), self.solution.is_judged());
        let may_go_back = is_judged && !self.is_secret(now) && self.play_on.is_none();
        match (action, self.source) {
            (ExerciseAction::Move(_), _) => !is_judged,
            (ExerciseAction::Confirm, _) => !is_judged && turn.is_complete(),
            (ExerciseAction::Undo, Source::Lesson(_)) => status != SolutionStatus::Right && !turn.steps().is_empty(),
            (ExerciseAction::Undo, _) => !is_judged && !turn.steps().is_empty(),
            (ExerciseAction::Restart, Source::Lesson(_)) => status == SolutionStatus::Wrong,
            (ExerciseAction::Restart, _) => may_go_back || turn.steps().is_empty() && self.last_turn().is_some(),
            (ExerciseAction::ShowAnswer, _) if is_judged => may_go_back && status == SolutionStatus::Wrong,
            (ExerciseAction::ShowAnswer, _) => !self.is_secret(now) && turn.steps().is_empty(),
            (ExerciseAction::PlayOn, Source::Lesson(_)) => false,
            (ExerciseAction::PlayOn, _) => may_go_back && turn.position().ending(self.solution.problem.rules).is_none(),
            (ExerciseAction::Next, Source::Lesson(lesson)) => lesson.next().is_some() && self.first_answer.is_some(),
            (ExerciseAction::Next, source) => source.kind() == Kind::Puzzle && self.first_answer.is_some(),
        }
    }

    /// Does what the player asks, or changes nothing. `key` says which board a tapped button was drawn on. After
    /// `Next` in a puzzle, the caller poses the one that follows. `seed` gives the dice of playing on.
    ///
    /// It may search, so it is for a job's thread.
    pub fn act(
        &mut self,
        action: ExerciseAction,
        key: Option<TurnKey>,
        confirms: bool,
        now: Time,
        seed: u64,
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
            ExerciseAction::Restart => self.restart(),
            ExerciseAction::ShowAnswer => self.solution.show_answer(),
            ExerciseAction::PlayOn => self.go_on(None, seed),
            ExerciseAction::Next => self.next_lesson(),
        }
        self.resets += u32::from(!matches!(action, ExerciseAction::Move(_)));
        if self.solution.status() != SolutionStatus::Playing {
            self.first_answer.get_or_insert(self.solution.status() == SolutionStatus::Right);
        }
        if self.source.kind() != Kind::Lesson && !matches!(action, ExerciseAction::PlayOn | ExerciseAction::Next) {
            self.solution.keep_comparison();
            if self.play_on.is_some() && self.solution.is_judged() {
                self.go_on(Some(self.solution.clone()), seed);
                self.resets += 1;
            }
        }
        Ok(())
    }

    fn last_turn(&self) -> Option<&Solution> {
        self.play_on.as_ref()?.last.as_ref()
    }

    /// While playing on it is the last turn that is played again, so a slip of the finger costs nothing.
    fn restart(&mut self) {
        if let Some(last) = self.last_turn().cloned() {
            (self.solution, self.play_on) = (last, Some(Box::default()));
        }
        self.solution.restart();
    }

    fn go_on(&mut self, last: Option<Solution>, seed: u64) {
        let (since, next) = PlayOn::after(&self.solution, seed);
        (self.play_on, self.solution) = (Some(Box::new(PlayOn { last, ..since })), next);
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
mod tests;
