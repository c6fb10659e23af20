//! One attempt at one input: who is asking and where, what they get, and the commit.

use super::{Outcome, Response, Stop};
use crate::bot::Service;
use crate::bot::work::Work;
use crate::chat::screens::Viewing;
use crate::chat::{Address, Event, Identity, Input, Person, Words, clean_name, say};
use crate::session::{ChatId, Place, PlayerId, Preferences, Session, SessionId};
use crate::store::{Chat, Player, Result, Store, Stored, Write};

pub(super) struct Visit<'a> {
    pub service: &'a Service,
    pub input: &'a Input,
    pub work: Work<'a>,
    pub chat: Chat,
    pub words: &'a mut Words,
    /// `None` for an anonymous admin.
    sender: Option<Player>,
    /// The rows that are made only once something needs them, so that asking for help stores nothing of a person.
    unstored: Vec<Write>,
    /// How many of the writes stand even if the input is refused.
    kept: usize,
}

impl<'a> Visit<'a> {
    /// `words` follows the language of the chat, and then of the game, so that a failure can be told in it.
    pub async fn make(service: &'a Service, input: &'a Input, words: &'a mut Words) -> Result<Response> {
        let (origin, mut work) = (&input.origin, Work::new(service));
        work.writes.push(Write::Input(origin.address.platform, input.id.clone()));
        let known = service.store.chat_at(origin.address).await?;
        let person = match &input.event {
            Event::Message(message) => message.from.as_ref(),
            Event::Tap(tap) => Some(&tap.from),
            Event::Migrated(to) => {
                work.migrate(origin.address, *to).await?;
                return work.commit(None).await.map(|()| Response::Silent);
            }
            Event::MemberLeft { .. } | Event::MembersJoined(_) => return Ok(Response::Silent),
            Event::Removed | Event::Added | Event::Joined => {
                work.writes.extend(known.map(|chat| Write::Park(chat.id, matches!(input.event, Event::Removed))));
                return work.commit(None).await.map(|()| Response::Silent);
            }
        };
        if person.is_some_and(|person| person.is_bot) {
            return Ok(Response::Silent);
        }
        let chat =
            known.clone().unwrap_or_else(|| Chat::new(service.draw(ChatId::random), origin.address, origin.private));
        *words = Words::new(service.lang_of(&chat));
        let mut visit = Visit { service, input, work, chat, words, sender: None, unstored: Vec::new(), kept: 0 };
        visit.note_chat(known.is_some());
        if let Some(person) = person {
            visit.sender = Some(visit.player(person).await?);
        }
        visit.keep();
        let response = match visit.respond().await {
            Ok(response) => response,
            Err(Stop::Store(error)) => return Err(error),
            Err(Stop::Reply(response)) => {
                visit.work.writes.truncate(visit.kept);
                *response
            }
        };
        // A refusal is recorded too, or its redelivery might be obeyed. But an answer that changes nothing is still
        // given when the disk is full.
        match visit.work.commit(Some(&visit.chat)).await {
            Err(crate::store::Error::Database(_)) if visit.work.writes.len() == visit.kept => Ok(response),
            committed => committed.map(|()| response),
        }
    }

    async fn respond(&mut self) -> Outcome {
        match &self.input.event {
            _ if self.input.origin.obstacle.is_some() => Err(say!(self.words, "cannot-post").into()),
            Event::Message(message) => self.message(message).await,
            Event::Tap(tap) => self.tap(tap).await,
            _ => Ok(Response::Silent),
        }
    }

    fn note_chat(&mut self, known: bool) {
        let (origin, chat) = (&self.input.origin, &mut self.chat);
        let title = Some(clean_name(&origin.title)).filter(|title| !origin.private && !title.is_empty());
        let renamed = title.as_ref().is_some_and(|title| *title != chat.title) || origin.server != chat.server;
        (chat.title, chat.server) = (title.unwrap_or_else(|| chat.title.clone()), origin.server);
        match (known, origin.private) {
            (false, true) => self.unstored.push(Write::NewChat(chat.clone())),
            (false, false) => self.work.writes.push(Write::NewChat(chat.clone())),
            (true, _) => self.work.writes.extend(renamed.then(|| Write::ChatName(chat.clone()))),
        }
        self.work.writes.extend(chat.parked.then_some(Write::Park(chat.id, false)));
    }

    /// The person's row with their present name, or a new one that [`Visit::enrol`] will store.
    pub async fn player(&mut self, person: &Person) -> Result<Player> {
        let address = Address { id: person.id, ..self.chat.address };
        let (name, handle) =
            (clean_name(&person.name), person.handle.as_deref().map(|handle| clean_name(handle).to_lowercase()));
        let Some(known) = self.store().player_at(address).await? else {
            let player = Player {
                id: self.service.draw(PlayerId::random),
                address,
                name,
                handle,
                preferences: Preferences::default(),
            };
            self.unstored.push(Write::NewPlayer(player.clone()));
            return Ok(player);
        };
        let player = Player { name, handle, ..known.clone() };
        self.work.writes.extend((player != known).then(|| Write::Rename(player.clone())));
        Ok(player)
    }

    /// Stores the chat and the people of this visit, if they are new.
    pub fn enrol(&mut self) {
        self.work.writes.append(&mut self.unstored);
    }

    /// Stores the chat alone, if it is new.
    pub fn enrol_chat(&mut self) {
        self.work.writes.extend(self.unstored.extract_if(.., |write| matches!(write, Write::NewChat(_))));
    }

    /// Makes the writes so far stand even if the input is then refused.
    pub fn keep(&mut self) {
        self.kept = self.work.writes.len();
    }

    pub fn store(&self) -> &'a Store {
        &self.service.store
    }

    pub fn sender(&self) -> Outcome<Player> {
        self.sender.clone().ok_or_else(|| say!(self.words, "anonymous-admin").into())
    }

    pub fn sender_id(&self) -> Option<PlayerId> {
        self.sender.as_ref().map(|player| player.id)
    }

    pub fn require_admin(&self) -> Outcome<()> {
        if self.chat.private || self.input.from_admin { Ok(()) } else { Err(say!(self.words, "admins-only").into()) }
    }

    pub fn bot(&self) -> Option<Identity> {
        self.service.bots().into_iter().find(|bot| bot.platform == self.chat.address.platform)
    }

    pub fn place(&self) -> Place {
        Place { chat: self.chat.id, topic: self.input.origin.topic, lang: self.service.lang_of(&self.chat) }
    }

    pub async fn session(&self, id: SessionId) -> Outcome<Stored> {
        self.store()
            .session(id, Some(self.chat.address))
            .await?
            .ok_or_else(|| say!(self.words, "unknown-button").into())
    }

    pub async fn viewing<'s>(&self, session: &'s Session) -> Result<Viewing<'s>> {
        Ok(Viewing { words: *self.words, ..self.service.viewing(session, &self.chat).await? })
    }
}
