//! `/learn`, `/puzzle`, and a group's puzzle of the day.

use super::exercises;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{clean_name, number_in, read_switch, say};
use crate::coach::{DailyId, ExerciseRefusal, Kind, Lesson};
use crate::games::exercises::{Solver, find_puzzle, games_to_search, pose_lesson, pose_puzzle};
use crate::games::{dailies, reopened_private_place};
use crate::store::Mark;

pub async fn learn(request: &mut Request<'_>, words: &str) -> Handled {
    let numbered = |number| Lesson::ALL.iter().copied().find(|lesson| lesson.number() == number);
    let unknown = || say!(request.words(), "lesson-unknown", count = Lesson::ALL.len());
    let lesson = number_in(words).map(|number| numbered(number).ok_or_else(unknown)).transpose()?;
    let solver = exercises::solver(request, Kind::Lesson)?;
    pose_lesson(&mut request.tx, solver, lesson).await?;
    Ok(Reply::silent())
}

pub async fn puzzle(request: &mut Request<'_>, words: &str) -> Handled {
    if !words.is_empty() {
        let quoted = request.words().quote(&clean_name(words));
        let on = read_switch(words).ok_or_else(|| say!(request.words(), "puzzle-option", word = quoted))?;
        return set_every_day(request, on).await;
    }
    if !request.chat().private {
        let place = request.place();
        dailies::post(&mut request.tx, place).await?;
        return Ok(Reply::silent());
    }
    let solver = exercises::solver(request, Kind::Puzzle)?;
    if let Some(reply) = after_reviews(request, solver, Mark::REPOST).await? {
        return Ok(reply);
    }
    pose_puzzle(&mut request.tx, solver, Mark::REPOST).await?;
    Ok(Reply::silent())
}

/// The job that finds the next puzzle, if the player's last games must be reviewed first.
pub async fn after_reviews(request: &mut Request<'_>, solver: Solver, mark: Mark) -> Handled<Option<Reply>> {
    let (games, unreviewed) = (request.service.games.clone(), games_to_search(&request.tx, solver.player).await?);
    let job = async move { Ok(find_puzzle(&games, solver, mark).await.map(|_| None)?) };
    Ok((!unreviewed.is_empty()).then(|| Reply::job(job)))
}

/// The link under a group's puzzle has opened the private chat.
pub async fn solve_by_link(request: &mut Request<'_>, id: &str) -> Handled {
    let id = i64::from_str_radix(id, 16).map_err(|_| ExerciseRefusal::Gone)?;
    solve(request, DailyId(id)).await
}

pub async fn solve(request: &mut Request<'_>, id: DailyId) -> Handled {
    let mut solver = exercises::solver(request, Kind::Daily)?;
    let is_in_public = !request.chat().private && !solver.ephemeral;
    if is_in_public {
        let player = request.sender()?;
        solver.place = reopened_private_place(&mut request.tx, &player, solver.place.lang).await?;
    }
    let exercise = dailies::enter(&mut request.tx, id, solver).await?;
    if is_in_public {
        Ok(Reply::note(say!(request.words(), "puzzle-in-private")))
    } else {
        exercises::shown(request, &exercise)
    }
}

pub async fn set_every_day(request: &mut Request<'_>, on: bool) -> Handled {
    if request.chat().private {
        return Err(say!(request.words(), "puzzle-groups-only").into());
    }

    let place = request.place();
    dailies::set_every_day(&mut request.tx, place, on).await?;
    Ok(Reply::note(say!(request.words(), if on { "daily-on" } else { "daily-off" })))
}
