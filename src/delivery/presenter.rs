//! Gathers what a session's screens need, and draws a screen's picture.

use std::sync::{Arc, OnceLock};

use super::Connections;
use crate::board::Scene;
use crate::chat::screens::Viewing;
use crate::chat::{Lang, Outgoing, PublicUrl, Screen, Words, message_link};
use crate::games::{Games, Viewer};
use crate::session::{ChatId, Session};
use crate::store::{Chat, Result, Stored, Transaction, ViewKey};

pub struct Presenter {
    pub games: Arc<Games>,
    pub connections: Arc<Connections>,
    /// A chat's language until someone there picks one.
    pub default_lang: Lang,
    /// Set at start-up if there is a touch board.
    pub public_url: OnceLock<PublicUrl>,
}

impl Presenter {
    pub fn lang_of(&self, chat: &Chat) -> Lang {
        chat.settings.lang.unwrap_or(self.default_lang)
    }

    pub async fn viewing(&self, tx: &mut Transaction<'_>, session: &Stored, chat: &Chat) -> Result<Viewing> {
        let own_lang = session.place_in(chat.id).map(|place| place.lang);
        let mut state = self.games.view_in(tx, Viewer::Chat(chat.id), session).await?;
        state.players = state.players.map(|player| player.map(|player| player.as_known_in(chat.server)));
        Ok(Viewing {
            state,
            revealed_secret: session.revealed_secret(),
            platform: chat.address.platform,
            private: chat.private,
            theme: chat.settings.theme,
            pictures: chat.no_pictures_until <= tx.now,
            words: Words::new(own_lang.or(chat.settings.lang).unwrap_or(session.places()[0].lang)),
            bots: self.connections.identities(),
            public_url: self.public_url.get().cloned(),
            watch_key: session.place_in(chat.id).map(|_| session.watch_key()),
        })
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
        Ok((chat.title, message.and_then(|message| message_link(chat.address, chat.server, message))))
    }
}

/// The whole-bot tests send many thousands of boards, and look at their scenes rather than at their pixels.
pub fn render(screen: Screen) -> Outgoing {
    Outgoing::new(screen, if cfg!(test) { |_| Vec::new() } else { Scene::png })
}
