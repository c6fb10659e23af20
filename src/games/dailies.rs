//! A group's puzzle of the day: posting it, opening it for one player, and showing its answer the next day.

use rand::RngExt;

use super::exercises::{self, Solver};
use super::{Acted, Transaction, zones};
use crate::coach::{Daily, DailyId, Exercise, ExerciseRefusal, Kind, Source};
use crate::session::{ChatId, Place};
use crate::store::{Entry, Item, Mark, Priority, Result, Role, StoredDaily, Subject, ViewKey, Wait, Write};

/// Posts today's puzzle at the bottom of the chat, in this topic.
pub async fn post(tx: &mut Transaction<'_>, place: Place) -> Result<()> {
    let mut stored = up_to_date(tx, place.chat).await?;
    stored.daily.topic = place.topic;
    stored.daily.open(tx.now, zones::zone_of_chat(tx, place.chat).await?);
    save(tx, stored, Mark::REPOST);
    Ok(())
}

/// Starts or stops a puzzle every day. One that is open runs to its end either way.
pub async fn set_every_day(tx: &mut Transaction<'_>, place: Place, on: bool) -> Result<()> {
    let mut stored = up_to_date(tx, place.chat).await?;
    let is_new = on && (stored.daily.round.is_none() || stored.daily.topic != place.topic);
    stored.daily.every_day = on;
    if is_new {
        stored.daily.topic = place.topic;
        stored.daily.open(tx.now, zones::zone_of_chat(tx, place.chat).await?);
    }
    save(tx, stored, if is_new { Mark::REPOST } else { Mark::EDIT });
    Ok(())
}

/// Gives a player a board of their own for the group's open puzzle.
pub async fn enter(tx: &mut Transaction<'_>, id: DailyId, solver: Solver) -> Acted<Exercise> {
    let stored = tx.store.dailies().get(id).await?.ok_or(ExerciseRefusal::Gone)?;
    let round = stored.daily.round.filter(|round| round.ends() > tx.now).ok_or(ExerciseRefusal::Gone)?;
    let user = tx.player(solver.player).await?.ok_or(ExerciseRefusal::Gone)?.address;
    if tx.store.waits().until(user, Wait::Daily(round.day), tx.now).await?.is_some() {
        return Err(ExerciseRefusal::Answered.into());
    }
    tx.write(Write::DailyEntry { day: round.day, player: solver.player, chat: stored.chat });
    let source = Source::Daily(round.day);
    let board = tx.store.exercises().of_kind(solver.player, solver.place.chat, Kind::Daily).await?;
    if let Some(mut board) = board.filter(|board| board.exercise.source == source) {
        // Whichever of their groups has its midnight first shows them the answer.
        if !board.exercise.is_secret(tx.now) {
            return Err(ExerciseRefusal::Gone.into());
        }
        board.exercise.closes = board.exercise.closes.min(Some(round.ends()));
        return Ok(exercises::save(tx, board, Mark::REPOST));
    }
    if tx.store.dailies().entry(round.day, solver.player).await? == Some(Entry::Answered) {
        return Err(ExerciseRefusal::Answered.into());
    }
    let closes = round.ends();
    let mut board = exercises::posed(tx, solver, source, round.problem).await?;
    (board.exercise.group, board.exercise.closes) = (Some(stored.chat), Some(closes));
    Ok(exercises::save(tx, board, Mark::REPOST))
}

/// The day is over.
pub async fn fire(mut tx: Transaction<'_>, id: DailyId) -> Result<()> {
    if let Some(mut stored) = tx.store.dailies().get(id).await? {
        tick(&mut tx, &mut stored).await?;
        tx.write(Write::Daily(Box::new(stored)));
    }
    tx.commit().await
}

async fn up_to_date(tx: &mut Transaction<'_>, chat: ChatId) -> Result<StoredDaily> {
    let Some(mut stored) = tx.store.dailies().of_chat(chat).await? else {
        let id = DailyId(tx.random.draw(|random| random.random_range(1..i64::MAX)));
        return Ok(StoredDaily { id, chat, daily: Daily::default(), revision: 0, touched: tx.now });
    };
    tick(tx, &mut stored).await?;
    Ok(stored)
}

/// The new puzzle follows the old one's answer. A chat that has shut the bot out is owed no pile of answers.
async fn tick(tx: &mut Transaction<'_>, stored: &mut StoredDaily) -> Result<()> {
    let zone = zones::zone_of_chat(tx, stored.chat).await?;
    let Some(ended) = stored.daily.tick(tx.now, zone) else { return Ok(()) };
    if tx.chat(stored.chat).await?.is_some_and(|chat| !chat.parked) {
        tx.enqueue(stored.chat, Subject::Daily(stored.id), Item::DailyAnswer(Box::new(ended)), Priority::Result);
    }
    if stored.daily.round.is_some() {
        tx.mark(view(stored), Mark::REPOST.with_priority(Priority::Reminder));
    }
    Ok(())
}

fn save(tx: &mut Transaction<'_>, stored: StoredDaily, mark: Mark) {
    tx.mark(view(&stored), mark);
    tx.write(Write::Daily(Box::new(stored)));
}

fn view(stored: &StoredDaily) -> ViewKey {
    ViewKey { subject: Subject::Daily(stored.id), chat: stored.chat, role: Role::Board }
}
