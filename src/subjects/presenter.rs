//! Gathers what a chat's screens are made from.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Drawing, Reader, behaviour};
use crate::chat::screens::ChatContext;
use crate::chat::{Identity, PublicUrl, Words};
use crate::games::{BoardState, Games, Transaction, Viewer};
use crate::platform::Platform;
use crate::session::{ChatId, Lang, Session, Time};
use crate::store::{Chat, Error, OutboxEntry, Result, StoredSession, View, ViewKey, retry_conflicts};
use crate::sync::locked;

pub struct Presenter {
    pub games: Arc<Games>,
    /// A chat's language until someone there picks one.
    pub default_lang: Lang,
    /// Set at start-up if there is a touch board.
    pub public_url: OnceLock<PublicUrl>,
    /// Who the bot is on each platform whose token has been accepted.
    pub bots: Mutex<BTreeMap<Platform, Arc<Identity>>>,
}

impl Presenter {
    pub fn lang_of(&self, chat: &Chat) -> Lang {
        chat.settings.lang.unwrap_or(self.default_lang)
    }

    pub fn words(&self, chat: &Chat) -> Words {
        Words { lang: self.lang_of(chat), zone: chat.settings.zone.unwrap_or(self.games.zone) }
    }

    pub fn bot(&self, platform: Platform) -> Option<Arc<Identity>> {
        locked(&self.bots).get(&platform).cloned()
    }

    pub fn context(&self, chat: &Chat, now: Time) -> ChatContext {
        ChatContext {
            words: self.words(chat),
            theme: chat.settings.theme,
            pictures: chat.no_pictures_until <= now,
            private: chat.private,
            inline: chat.address.is_inline(),
            platform: chat.address.platform,
            bots: locked(&self.bots).values().cloned().collect(),
            public_url: self.public_url.get().cloned(),
        }
    }

    /// The session as this chat may know it, with its players under the names that they have there.
    pub async fn board(&self, tx: &mut Transaction<'_>, session: &StoredSession, chat: &Chat) -> Result<BoardState> {
        let mut board = tx.view(Viewer::Chat(chat.id), session).await?;
        for player in &mut board.info_mut().players {
            *player = player.take().map(|player| player.as_known_in(chat.server));
        }
        Ok(board)
    }

    /// The title of a chat that shows the session, and a link to its message there.
    pub async fn whereabouts(
        &self,
        tx: &mut Transaction<'_>,
        session: &Session,
        chat: ChatId,
    ) -> Result<(String, Option<String>)> {
        let Some(chat) = tx.chat(chat).await? else { return Ok(Default::default()) };
        let message = tx.store.views().message(ViewKey::main(session, chat.id)).await?;
        let bot = self.bot(chat.address.platform).filter(|_| !chat.address.is_inline());
        Ok((
            chat.title,
            message.zip(bot).and_then(|(message, bot)| bot.links.message(chat.address.id, chat.server, message)),
        ))
    }

    /// A view's newest content. `None` for a subject that is gone or cannot be read, so that it holds up no other.
    pub async fn view(&self, chat: &Chat, view: View) -> Drawing {
        let attempt = || async {
            let mut reader = Reader { presenter: self, tx: self.games.begin(), chat };
            let drawn = behaviour(&view.key.subject).view(&mut reader, view).await;
            verified(&reader.tx, drawn).await
        };
        retry_conflicts(attempt).await
    }

    /// What an entry of the outbox says. `None` also once that is out of date.
    pub async fn notice(&self, chat: &Chat, entry: &OutboxEntry) -> Drawing {
        let attempt = || async {
            let mut reader = Reader { presenter: self, tx: self.games.begin(), chat };
            let drawn = behaviour(&entry.subject).notice(&mut reader, entry).await;
            verified(&reader.tx, drawn).await
        };
        retry_conflicts(attempt).await
    }
}

async fn verified(tx: &Transaction<'_>, drawn: Drawing) -> Drawing {
    tx.verify().await?;
    drawn.or_else(|error| {
        let Error::Unreadable(_) = error else { return Err(error) };
        tracing::error!(%error);
        Ok(None)
    })
}
