//! What is said to a chat or a server itself: a season's podium, the question of a time zone, or a goodbye.

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Reader};
use crate::chat::screens;
use crate::session::ClubId;
use crate::store::{Item, OutboxEntry};

#[async_trait]
impl Behaviour for ClubId {
    async fn notice(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, entry: &OutboxEntry) -> Drawing {
        let words = presenter.words(chat);
        Ok(match entry.item {
            Item::Podium { season, topic } => {
                let season = tx.store.seasons().past(chat.club(), season).await?;
                season.map(|season| Drawn::new(screens::podium(words, &season, chat.server), topic, 0))
            }
            Item::ZoneQuestion => Some(Drawn::new(screens::zone_question(words, chat.address.id), None, 0)),
            Item::Leave { .. } => screens::owner::goodbye(words, chat).map(|screen| Drawn::new(screen, None, 0)),
            _ => None,
        })
    }
}
