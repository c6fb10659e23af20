//! The challenge that is offered to someone who types the bot's name in a chat. It is asked for anew at each letter, so
//! it is no input: it waits in no queue, and stores only a newcomer's name.

use super::Service;
use super::request::known_as;
use crate::chat::{Draft, Options, Person, Text, Words, say, screens, tidy};
use crate::games::challenges;
use crate::platform::{Address, Platform};
use crate::store::{self, retry_conflicts};

/// What someone has typed after the bot's name.
pub struct Query<'a> {
    pub platform: Platform,
    pub from: &'a Person,
    pub words: &'a str,
    /// Whether the chat is between two people.
    pub is_pair: bool,
}

impl Service {
    /// The challenge, or why there is none.
    pub async fn draft(&self, query: Query<'_>) -> Result<Draft, Text> {
        retry_conflicts(|| self.try_draft(&query)).await.unwrap_or_else(|error| {
            tracing::error!(%error, "a query could not be answered");
            Err(say!(Words::new(self.default_lang()), "failed-to-save"))
        })
    }

    /// The language and the default terms are those of the sender's private chat.
    async fn try_draft(&self, query: &Query<'_>) -> store::Result<Result<Draft, Text>> {
        let mut tx = self.games.begin();
        let own = tx.chat_at(Address { platform: query.platform, id: query.from.id }).await?;
        let settings = own.map(|chat| chat.settings).unwrap_or_default();
        let lang = settings.lang.unwrap_or(self.default_lang());
        let terms = match Options::parse(&tidy(query.words), settings.terms, false) {
            Ok(options) => options.terms,
            Err(bad) => return Ok(Err(screens::bad_draft(Words::new(lang), &bad))),
        };
        let host = known_as(&mut tx, query.platform, None, query.from).await?;
        if host.banned {
            return tx.verify().await.map(|()| Err(say!(Words::new(lang), "banned")));
        }
        if host.revision == 0 {
            tx.save_player(&host);
        }
        let (challenge, commitment) = challenges::make(&mut tx, host.id, terms, lang, query.is_pair).await?;
        if tx.savepoint().count() > 0 {
            tx.commit().await?
        } else {
            tx.verify().await?
        }
        Ok(Ok(screens::draft(challenge, &host.name, commitment)))
    }
}
