//! A lesson or a puzzle as a page is sent it.

use super::moves::{self, listed};
use super::protocol::{self, EXERCISE_ACTIONS, Onward, Reply};
use super::state;
use super::words::in_each_language;
use crate::bot::Service;
use crate::chat::{PageTarget, screens};
use crate::coach::{Exercise, ExerciseId, Kind, SolutionStatus};
use crate::rules::Steps;
use crate::session::PlayerId;
use crate::store::{self, Revision, StoredExercise};

/// With its revision. `None` unless it is this player's.
pub async fn show(service: &Service, player: PlayerId, id: ExerciseId) -> store::Result<Option<(Reply, Revision)>> {
    let mut tx = service.games.begin();
    let stored = tx.store.exercises().get(id).await?.filter(|stored| stored.exercise.player == player);
    let Some((StoredExercise { exercise, revision, .. }, player)) = stored.zip(tx.player(player).await?) else {
        return Ok(None);
    };
    let settings = tx.chat(exercise.place.chat).await?.map(|chat| chat.settings).unwrap_or_default();
    let (solution, turn) = (&exercise.solution, exercise.solution.turn());
    let allowed = EXERCISE_ACTIONS.iter().filter(|&&(action, _)| exercise.allows(action, tx.now));
    let (color, reply) = (solution.problem.color, exercise.play_on.as_ref().and_then(|since| since.reply));
    let shown = protocol::Exercise {
        exercise: PageTarget::Exercise(id).to_string(),
        lang: settings.lang.unwrap_or(service.default_lang()).code(),
        theme: settings.theme.name(),
        color: state::index(color),
        heading: in_each_language(|words| screens::exercise_heading(words, &exercise, words.quote(&player.name))),
        text: in_each_language(|words| screens::exercise_text(words, &exercise, tx.now, words.quote(&player.name))),
        position: turn.start().to_string(),
        turn: state::throw(turn.roll(), turn.steps()),
        key: exercise.key(),
        taps: solution.taps.clone(),
        mirrored: player.preferences.mirrored,
        moves: moves::until_won(turn, solution.problem.rules),
        answer: listed(if solution.status() == SolutionStatus::Shown { solution.problem.best } else { Steps::NONE }),
        reply: reply
            .map(|reply| (reply.before.to_string(), listed(screens::in_numbers_of(color, !color, reply.steps)))),
        is_over: solution.problem.outcome().is_some(),
        solved: solution.is_judged().then(|| solution.status() == SolutionStatus::Right),
        allowed: allowed.map(|&(_, name)| name).collect(),
        onward: onward(&exercise),
        score: solution.problem.score,
    };
    Ok(Some((Reply::Exercise(Box::new(shown)), revision)))
}

fn onward(exercise: &Exercise) -> Onward {
    match exercise.source.kind() {
        Kind::Lesson if exercise.ends_lessons() => Onward::PlayEasy,
        Kind::Lesson => Onward::NextLesson,
        Kind::Puzzle => Onward::NextPuzzle,
        Kind::Review | Kind::Daily => Onward::Games,
    }
}
