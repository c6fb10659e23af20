//! A group's puzzle of the day, and its answer.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Reader};
use crate::chat::screens;
use crate::coach::DailyId;
use crate::games::{Acted, Games, JobSize, dailies};
use crate::store::{Deadline, Item, OutboxEntry, StoredDaily, View};

#[async_trait]
impl Behaviour for DailyId {
    async fn view(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, _: View) -> Drawing {
        let Some(StoredDaily { daily, revision, .. }) = tx.store.dailies().get(*self).await? else { return Ok(None) };
        let screen = |round| screens::daily(&presenter.context(chat, tx.now), *self, round, daily.every_day);
        Ok(daily.round.as_ref().map(|round| Drawn::new(screen(round), daily.topic, revision)))
    }

    /// The finders are read now rather than kept in the outbox, so that no name outlives `/forget`.
    async fn notice(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, entry: &OutboxEntry) -> Drawing {
        let Item::DailyAnswer(round) = &entry.item else { return Ok(None) };
        let Some(stored) = tx.store.dailies().of_chat(chat.id).await? else { return Ok(None) };
        let answers = tx.store.dailies().answers(round.day, chat.id).await?;
        let (cx, round) = (presenter.context(chat, tx.now), round.clone());
        let screen =
            tx.games.jobs().compute(JobSize::Quick, move || screens::daily_answer(&cx, &round, &answers)).await;
        Ok(screen.map(|screen| Drawn::new(screen, stored.daily.topic, stored.revision)))
    }

    async fn fire(&self, games: &Arc<Games>, _: Deadline) -> Acted {
        Ok(dailies::fire(games.begin(), *self).await?)
    }
}
