//! `/learn`, `/puzzle`, and the buttons of lessons, puzzles and reviews.

use super::follow_up::{FollowUp, Then};
use super::reply::{Handled, Reply};
use super::request::Request;
use super::{exercises, offers, reviews};
use crate::chat::screens::ReviewPlace;
use crate::chat::{CoachButton, Tap, clean_name, read_daily_payload, read_every_day, say};
use crate::coach::{DailyId, Kind, Lesson, Source};
use crate::games::exercises::{games_to_search, pose_puzzle};
use crate::games::{dailies, reopened_private_place};

pub(super) async fn tapped(request: &mut Request<'_>, tap: &Tap, button: CoachButton) -> Handled {
    match button {
        CoachButton::Learn => learn(request).await,
        CoachButton::Puzzle => puzzle(request, "").await,
        CoachButton::PlayEasy => offers::solo(request, "easy").await,
        CoachButton::Exercise { id, key, action } => exercises::tapped(request, tap, id, key, action).await,
        CoachButton::Open(id) => exercises::open_tapped(request, id).await,
        CoachButton::ReviewPage { game, reader, page } => {
            reviews::turn_page(request, ReviewPlace { game, reader, page }).await
        }
        CoachButton::TryAgain(turn) => reviews::try_again(request, turn).await,
        CoachButton::Solve(id) => solve(request, id).await,
        CoachButton::EveryDay(on) => set_every_day(request, on).await,
    }
}

pub(super) async fn learn(request: &mut Request<'_>) -> Handled {
    let first = Lesson::ALL[0];
    exercises::pose(request, Source::Lesson(first), first.problem()).await
}

pub(super) async fn puzzle(request: &mut Request<'_>, words: &str) -> Handled {
    if !words.is_empty() {
        let quoted = request.words().quote(&clean_name(words));
        let on = read_every_day(words).ok_or_else(|| say!(request.words(), "puzzle-option", word = quoted))?;
        return set_every_day(request, on).await;
    }
    if !request.chat().private {
        let place = request.place();
        dailies::post(&mut request.tx, place).await?;
        return Ok(Reply::Silent);
    }
    let solver = exercises::solver(request, Kind::Puzzle)?;
    let unreviewed = games_to_search(&request.tx, solver.player).await?;
    if !unreviewed.is_empty() {
        return Ok(Reply::FollowUp(Box::new(FollowUp { first: None, unreviewed, then: Then::Puzzle(solver) })));
    }
    pose_puzzle(&mut request.tx, solver).await?;
    Ok(Reply::Silent)
}

/// The link under a group's puzzle has opened the private chat.
pub(super) async fn solve_by_link(request: &mut Request<'_>, words: &str) -> Handled {
    let id = read_daily_payload(words).ok_or_else(|| say!(request.words(), "puzzle-gone"))?;
    solve(request, id).await
}

async fn solve(request: &mut Request<'_>, id: DailyId) -> Handled {
    let mut solver = exercises::solver(request, Kind::Daily)?;
    let is_in_public = !request.chat().private && !solver.ephemeral;
    if is_in_public {
        let player = request.sender()?;
        solver.place = reopened_private_place(&mut request.tx, &player, solver.place.lang).await?;
    }
    match dailies::enter(&mut request.tx, id, solver).await {
        Ok(_) if is_in_public => Ok(Reply::Note(say!(request.words(), "puzzle-in-private"))),
        Ok(exercise) => exercises::shown(request, &exercise),
        Err(error) => Err(exercises::refused(request, error, None)),
    }
}

async fn set_every_day(request: &mut Request<'_>, on: bool) -> Handled {
    if request.chat().private {
        return Err(say!(request.words(), "puzzle-groups-only").into());
    }
    request.require_admin()?;
    let place = request.place();
    dailies::set_every_day(&mut request.tx, place, on).await?;
    Ok(Reply::Note(say!(request.words(), if on { "daily-on" } else { "daily-off" })))
}
