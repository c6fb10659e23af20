//! The door to a lesson or a puzzle, for a chat and for a page.

use rand::RngExt;

use super::reviews::{costliest_habit, review_all};
use super::{Acted, Games, JobSize, Refused, Transaction, zones};
use crate::coach::{
    Day, Exercise, ExerciseAction, ExerciseId, ExerciseRefusal, GameId, Kind, Lesson, Problem, Source, TurnId,
    is_reserved, is_some_groups,
};
use crate::session::{Match, Place, PlayerId, TurnKey};
use crate::store::{self, Entry, Mark, Player, Role, StoredExercise, Subject, ViewKey, Write, retry_conflicts};

/// How many of a player's last games a puzzle waits to have reviewed.
const GAMES_SEARCHED: i64 = 2;

/// Whose board it is, and where.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub player: PlayerId,
    pub place: Place,
    /// See [`Exercise::ephemeral`].
    pub ephemeral: bool,
}

/// Posts a board with this problem, in place of the player's last of its kind in that chat.
pub async fn pose(
    tx: &mut Transaction<'_>,
    solver: Solver,
    source: Source,
    problem: Problem,
) -> store::Result<Exercise> {
    let stored = posed(tx, solver, source, problem).await?;
    Ok(save(tx, stored, Mark::REPOST))
}

/// The same board, not yet saved.
pub(super) async fn posed(
    tx: &Transaction<'_>,
    solver: Solver,
    source: Source,
    problem: Problem,
) -> store::Result<StoredExercise> {
    let mut stored = match tx.store.exercises().of_kind(solver.player, solver.place.chat, source.kind()).await? {
        Some(mut stored) => {
            stored.exercise.pose(source, problem);
            stored
        }
        None => {
            let id = ExerciseId(tx.random.draw(|random| random.random_range(1..i64::MAX)));
            let exercise = Exercise::new(id, solver.player, solver.place, source, problem);
            StoredExercise { exercise, revision: 0, touched: tx.now }
        }
    };
    (stored.exercise.place, stored.exercise.ephemeral) = (solver.place, solver.ephemeral);
    Ok(stored)
}

/// The problem of any turn of a finished game.
pub async fn turn_to_try(tx: &mut Transaction<'_>, id: TurnId) -> Acted<Problem> {
    let session = tx.session(id.game.session).await?.ok_or(Refused::NoSuchSubject)?;
    let at_turn = |the_match: &Match| {
        Problem::at_turn(id.turn, the_match.finished_game(id.game.number)?, the_match, &session.terms)
    };
    let problem = session.as_match().and_then(at_turn).ok_or(ExerciseRefusal::Stale)?;
    let searched = tx.games.jobs().compute(JobSize::Quick, move || problem.searched()).await;
    Ok(searched.ok_or(ExerciseRefusal::Stale)?)
}

/// Posts this lesson, or else the one at which the player left off.
pub async fn pose_lesson(tx: &mut Transaction<'_>, solver: Solver, lesson: Option<Lesson>) -> store::Result<Exercise> {
    let mut stored = tx.store.learners().get(solver.player).await?;
    let lesson = lesson.or(stored.learner.lesson).unwrap_or(Lesson::ALL[0]);
    stored.learner.lesson = Some(lesson);
    tx.write(Write::Learner(stored));
    pose(tx, solver, Source::Lesson(lesson), lesson.problem()).await
}

/// Posts the player's next puzzle, which stays the same until they answer it.
pub async fn pose_puzzle(tx: &mut Transaction<'_>, solver: Solver, mark: Mark) -> store::Result<Exercise> {
    let (source, problem) = next_puzzle(tx, solver.player).await?;
    let stored = posed(tx, solver, source, problem).await?;
    Ok(save(tx, stored, mark))
}

/// The player's last games that are to be reviewed before their next puzzle.
pub async fn games_to_search(tx: &Transaction<'_>, player: PlayerId) -> store::Result<Vec<GameId>> {
    tx.store.reviews().unreviewed(player, GAMES_SEARCHED).await
}

/// Reviews those games, and then commits [`pose_puzzle`]. `None` if the player has been forgotten since they asked.
pub async fn find_puzzle(games: &Games, solver: Solver, mark: Mark) -> store::Result<Option<Exercise>> {
    review_all(games, games_to_search(&games.begin(), solver.player).await?).await;
    let attempt = || async {
        let mut tx = games.begin();
        let Some(_) = tx.player(solver.player).await? else { return Ok(None) };
        let exercise = pose_puzzle(&mut tx, solver, mark).await?;
        tx.commit().await.map(|()| Some(exercise))
    };
    retry_conflicts(attempt).await
}

/// `key` says which board the player was looking at. A refusal adds nothing to the transaction.
pub async fn act(
    tx: &mut Transaction<'_>,
    player: &Player,
    mut stored: StoredExercise,
    action: ExerciseAction,
    key: Option<TurnKey>,
    mark: Mark,
) -> Acted<Exercise> {
    let exercise = &mut stored.exercise;
    if exercise.player != player.id {
        return Err(ExerciseRefusal::NotYours.into());
    }
    let was_open = exercise.first_answer.is_none();
    if was_open {
        check_still_open(tx, exercise).await?;
    }
    let (turn, lesson) = (exercise.solution.turn(), exercise.lesson_to_resume());
    let (mut changed, confirms, now) = (exercise.clone(), player.preferences.confirm, tx.now);
    let seed = tx.random.draw(|random| random.random());
    let work = move || changed.act(action, key, confirms, now, seed).map(|()| changed);
    let acted = tx.games.jobs().compute(JobSize::Quick, work).await.unwrap_or(Err(ExerciseRefusal::Stale));
    *exercise = acted.map_err(|refusal| match (refusal, action) {
        (ExerciseRefusal::Illegal(why), ExerciseAction::Move(hops)) => Refused::Move(why, Box::new(turn), hops),
        _ => refusal.into(),
    })?;
    if let Some(solved) = exercise.first_answer.filter(|_| was_open) {
        count_answer(tx, player, exercise, solved).await?;
    }
    if exercise.lesson_to_resume() != lesson {
        let mut stored = tx.store.learners().get(player.id).await?;
        stored.learner.lesson = exercise.lesson_to_resume();
        tx.write(Write::Learner(stored));
    }
    if action == ExerciseAction::Next && exercise.source.kind() == Kind::Puzzle {
        let (source, problem) = next_puzzle(tx, player.id).await?;
        exercise.pose(source, problem);
    }
    Ok(save(tx, stored, mark))
}

/// Stores the exercise, and has its message brought up to date.
pub fn save(tx: &mut Transaction<'_>, stored: StoredExercise, mark: Mark) -> Exercise {
    let exercise = stored.exercise.clone();
    if !exercise.ephemeral {
        tx.mark(
            ViewKey { subject: Subject::Exercise(exercise.id), chat: exercise.place.chat, role: Role::Board },
            mark,
        );
    }
    tx.write(Write::Exercise(Box::new(stored)));
    exercise
}

async fn next_puzzle(tx: &mut Transaction<'_>, player: PlayerId) -> store::Result<(Source, Problem)> {
    let today = Day::of(tx.now);
    let due = tx.store.learners().due_mistakes(player, today).await?;
    if let Some((turn, problem)) = due.into_iter().find(|(_, problem)| !is_reserved(problem, today)) {
        return Ok((Source::Mistake(turn), problem));
    }
    let mut stored = tx.store.learners().get(player).await?;
    if stored.learner.drills_habit()
        && let Some((habit, _)) = costliest_habit(tx.games, player).await?
        && let Some(puzzle) = stored.learner.habit_puzzle(habit, player, today)
    {
        return Ok(puzzle);
    }
    let puzzle = stored.learner.stock_puzzle(player, today);
    tx.write(Write::Learner(stored));
    Ok(puzzle)
}

/// The day's puzzle may have been answered on another board, and a puzzle left for a week may have become the day's.
async fn check_still_open(tx: &Transaction<'_>, exercise: &Exercise) -> Acted {
    let refusal = match exercise.source {
        Source::Daily(day) if exercise.is_secret(tx.now) => {
            match tx.store.dailies().entry(day, exercise.player).await? {
                Some(Entry::Open) => return Ok(()),
                Some(Entry::Answered) => ExerciseRefusal::Answered,
                None => ExerciseRefusal::Gone,
            }
        }
        Source::Stock { .. } if is_some_groups(&exercise.solution.problem, Day::of(tx.now)) => ExerciseRefusal::Gone,
        _ => return Ok(()),
    };
    Err(refusal.into())
}

async fn count_answer(
    tx: &mut Transaction<'_>,
    player: &Player,
    exercise: &mut Exercise,
    solved: bool,
) -> store::Result<()> {
    let zone = zones::zone_of(tx, player, exercise.group.unwrap_or(exercise.place.chat)).await?;
    let player = player.id;
    match exercise.source {
        Source::Stock { .. } => {}
        Source::Mistake(turn) => exercise.returns = reschedule(tx, player, turn, solved).await?,
        Source::Daily(day) if exercise.is_secret(tx.now) => tx.write(Write::DailyAnswer { day, player, solved }),
        // The answer to each of these has been shown.
        Source::Daily(_) | Source::Lesson(_) | Source::Review(_) => return Ok(()),
    }
    let mut stored = tx.store.learners().get(player).await?;
    stored.learner.record(exercise.source, solved, tx.now, zone);
    exercise.streak = solved.then(|| stored.learner.streak.days(tx.now, zone));
    tx.write(Write::Learner(stored));
    Ok(())
}

/// Says when the mistake comes back, if it does.
async fn reschedule(
    tx: &mut Transaction<'_>,
    player: PlayerId,
    turn: TurnId,
    solved: bool,
) -> store::Result<Option<Day>> {
    let before = tx.store.learners().schedule(player, turn).await?;
    let schedule = before.filter(|_| !solved).map(|schedule| schedule.after_miss(Day::of(tx.now)));
    tx.write(Write::Reschedule { player, turn, schedule });
    Ok(schedule.map(|schedule| schedule.due))
}
