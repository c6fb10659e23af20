//! Gathers from the store what a screen needs.

use super::Service;
use crate::chat::screens::{Profile, Viewing};
use crate::chat::{Lang, Words, message_link};
use crate::rules::Color;
use crate::session::{ChatId, Session};
use crate::store::{Chat, Result, Role, ViewKey};

impl Service {
    pub(super) fn lang_of(&self, chat: &Chat) -> Lang {
        chat.settings.lang.unwrap_or(self.settings.lang)
    }

    pub(super) async fn viewing<'a>(&self, session: &'a Session, chat: &Chat) -> Result<Viewing<'a>> {
        let players = self.store.players(Color::BOTH.map(|color| session.player(color))).await?;
        let (now, place) = (self.moment(), session.place_in(chat.id));
        let lang = place.map(|place| place.lang).or(chat.settings.lang).unwrap_or(session.places()[0].lang);
        Ok(Viewing {
            session,
            people: players.map(|player| {
                player.map(|player| Profile {
                    user: player.address,
                    name: player.name,
                    text_board: player.preferences.text_board,
                })
            }),
            chat: chat.id,
            platform: chat.address.platform,
            private: chat.private,
            theme: chat.settings.theme,
            pictures: chat.no_pictures_until <= now.at,
            words: Words::new(lang),
            now,
            bots: self.bots(),
        })
    }

    /// The title of a chat that shows the session, and a link to its message there.
    pub(super) async fn whereabouts(&self, session: &Session, chat: ChatId) -> Result<(String, Option<String>)> {
        let Some(chat) = self.store.chat(chat).await? else { return Ok(Default::default()) };
        let message = self.store.view(main_view(session, chat.id)).await?.and_then(|view| view.message);
        Ok((chat.title, message.and_then(|message| message_link(chat.address, chat.server, message))))
    }
}

/// The board once there is one, and until then the challenge.
pub(super) fn main_view(session: &Session, chat: ChatId) -> ViewKey {
    ViewKey { session: session.id, chat, role: if session.as_match().is_some() { Role::Board } else { Role::Offer } }
}
