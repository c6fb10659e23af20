//! A group or a server, whose one message is a season's podium.

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Reader};
use crate::chat::{Words, screens};
use crate::session::ClubId;
use crate::store::{Item, OutboxEntry};

#[async_trait]
impl Behaviour for ClubId {
    async fn notice(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, entry: &OutboxEntry) -> Drawing {
        let Item::Podium { season, topic } = entry.item else { return Ok(None) };
        let (words, season) =
            (Words::new(presenter.lang_of(chat)), tx.store.seasons().past(chat.club(), season).await?);
        Ok(season.map(|season| Drawn::new(screens::podium(words, &season, chat.server), topic, 0)))
    }
}
