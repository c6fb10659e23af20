//! Lessons and puzzles on the page. One that is started here belongs to the player's private chat, like a solo game.

use std::sync::Arc;

use super::analysis::Job;
use super::moves::{self, listed};
use super::protocol::{self, Denial, ExerciseAct, Key, Refusal, Reply, read_steps};
use super::words::in_each_language;
use super::{offers, state};
use crate::bot::Service;
use crate::chat::{PageTarget, screens};
use crate::coach::{Day, Exercise, ExerciseAction, ExerciseRefusal, Kind, Lesson, Problem, Source, Stage, TurnId};
use crate::games::exercises::{self, ExerciseError, Solver};
use crate::games::{ActError, Games, reopened_private_place, reviews};
use crate::rules::Steps;
use crate::session::{self, PlayerId};
use crate::store::{self, Error, Mark, Player, StoredExercise, Transaction, retry_conflicts};

/// Each action's name. A move stands for any.
const ACTIONS: &[(ExerciseAction, &str)] = &[
    (ExerciseAction::Move(Steps::NONE), "move"),
    (ExerciseAction::Undo, "undo"),
    (ExerciseAction::Confirm, "confirm"),
    (ExerciseAction::Restart, "restart"),
    (ExerciseAction::ShowAnswer, "showAnswer"),
    (ExerciseAction::Next, "next"),
];

pub async fn learn(service: &Service, visitor: &Player) -> Result<Reply, ActError> {
    let first = Lesson::ALL[0];
    pose(service, visitor, Source::Lesson(first), first.problem()).await
}

pub async fn try_again(service: &Service, visitor: &Player, id: TurnId) -> Result<Reply, ActError> {
    let review = service.games.store.reviews().get(id.game).await?.ok_or(session::Refusal::Stale)?;
    let mistake = review.mistake_at(id.turn).ok_or(session::Refusal::Stale)?;
    pose(service, visitor, Source::Review(id), mistake.problem.clone()).await
}

/// A job, since the player's last games may have to be reviewed first.
pub async fn puzzle(service: Arc<Service>, visitor: &Player) -> Result<Job, ActError> {
    let mut tx = service.games.begin();
    let solver = solver(&service, &mut tx, visitor).await?;
    let unreviewed = exercises::games_to_search(&tx, solver.player).await?;
    tx.commit().await?;
    Ok(Job::new(visitor.address, async move {
        reviews::review_all(&service.games, &service.jobs, unreviewed).await;
        let exercise = exercises::commit_puzzle(&service.games, solver).await.ok()??;
        Some(Reply::going_to(PageTarget::Exercise(exercise.id)))
    }))
}

/// Nothing if the page is showing the exercise as it stands.
pub async fn show(service: &Service, player: PlayerId, name: &str, shown: Option<Key>) -> store::Result<Vec<Reply>> {
    let mut tx = service.games.begin();
    let Some((StoredExercise { exercise, .. }, player)) = owned(&mut tx, player, name).await? else {
        return Ok(vec![Reply::Refused { why: Denial::Exercise }]);
    };
    if shown.is_some_and(|Key(key)| key == exercise.key()) {
        return Ok(Vec::new());
    }
    let settings = tx.chat(exercise.place.chat).await?.map(|chat| chat.settings).unwrap_or_default();
    let (attempt, turn, today) = (&exercise.attempt, exercise.attempt.turn(), Day::of(tx.now));
    let allowed = ACTIONS.iter().filter(|&&(action, _)| exercise.allows(action, today));
    Ok(vec![Reply::Exercise(Box::new(protocol::Exercise {
        exercise: name.into(),
        lang: settings.lang.unwrap_or(service.default_lang()),
        theme: state::theme_name(settings.theme),
        color: state::index(attempt.problem.color),
        heading: in_each_language(|words| screens::exercise_heading(words, exercise.source, words.quote(&player.name))),
        text: in_each_language(|words| screens::exercise_text(words, &exercise, today)),
        position: turn.start().to_string(),
        turn: state::turn(turn.roll(), turn.steps(), false),
        key: Key(exercise.key()),
        moves: moves::until_won(turn, attempt.problem.rules),
        answer: listed(if attempt.stage() == Stage::Shown { attempt.problem.best } else { Steps::NONE }),
        solved: attempt.is_judged().then(|| attempt.stage() == Stage::Right),
        allowed: allowed.map(|&(_, name)| name).collect(),
        onward: onward(&exercise),
        score: attempt.problem.score,
    }))])
}

pub async fn act(service: &Service, player: &Player, request: ExerciseAct) -> store::Result<Vec<Reply>> {
    let refusal = match retry_conflicts(|| commit(&service.games, player, &request)).await {
        Err(Error::Duplicate) => None,
        committed => committed?,
    };
    let mut replies = show(service, player.id, &request.exercise, None).await?;
    replies.push(Reply::Done { id: Some(request.id), refusal, game: None });
    Ok(replies)
}

/// A refusal is committed too, or its repeat might be obeyed.
async fn commit(games: &Games, player: &Player, request: &ExerciseAct) -> store::Result<Option<Refusal>> {
    let mut tx = games.begin();
    let found = owned(&mut tx, player.id, &request.exercise).await?;
    let Some(((stored, player), action)) = found.zip(action(request)) else { return Ok(Some(Refusal::Stale)) };
    tx.record_input(player.address.platform, &format!("page {} {}", player.id.0, request.id.0));
    let refusal = match exercises::act(&mut tx, &player, stored, action, Some(request.key.0), Mark::EDIT).await {
        Ok(_) => None,
        Err(ExerciseError::Store(error)) => return Err(error),
        Err(ExerciseError::Refused(ExerciseRefusal::OneAnswer)) => Some(Refusal::Answered),
        Err(ExerciseError::Refused(ExerciseRefusal::Gone)) => Some(Refusal::Expired),
        Err(ExerciseError::Refused(_)) => Some(Refusal::Stale),
    };
    tx.commit().await.map(|()| refusal)
}

fn action(request: &ExerciseAct) -> Option<ExerciseAction> {
    match ACTIONS.iter().find(|&&(_, name)| name == request.action)?.0 {
        ExerciseAction::Move(_) => read_steps(&request.steps).map(ExerciseAction::Move),
        other => Some(other),
    }
}

/// The exercise and its player as they now stand, if it is this player's.
async fn owned(tx: &mut Transaction<'_>, id: PlayerId, name: &str) -> store::Result<Option<(StoredExercise, Player)>> {
    let Ok(PageTarget::Exercise(exercise)) = name.parse() else { return Ok(None) };
    let stored = tx.store.exercises().get(exercise).await?.filter(|stored| stored.exercise.player == id);
    Ok(stored.zip(tx.player(id).await?))
}

async fn pose(service: &Service, visitor: &Player, source: Source, problem: Problem) -> Result<Reply, ActError> {
    let mut tx = service.games.begin();
    let solver = solver(service, &mut tx, visitor).await?;
    let exercise = exercises::pose(&mut tx, solver, source, problem).await?;
    tx.commit().await?;
    Ok(Reply::going_to(PageTarget::Exercise(exercise.id)))
}

async fn solver(service: &Service, tx: &mut Transaction<'_>, visitor: &Player) -> Result<Solver, ActError> {
    let player = offers::registered(tx, visitor).await?;
    let place = reopened_private_place(tx, &player, service.default_lang()).await?;
    Ok(Solver { player: player.id, place, ephemeral: false })
}

fn onward(exercise: &Exercise) -> &'static str {
    match exercise.source.kind() {
        Kind::Lesson if exercise.ends_lessons() => "play-easy",
        Kind::Lesson => "next-lesson",
        Kind::Puzzle => "next-puzzle",
        Kind::Review | Kind::Daily => "games",
    }
}
