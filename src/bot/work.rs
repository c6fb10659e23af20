//! One transaction in the making: it turns a session's effects into writes, and wakes whoever must follow them up.

use std::sync::Arc;

use rand::RngExt;

use super::Service;
use crate::chat::Address;
use crate::rules::Color;
use crate::session::Status::{Closed, Offered, Over, Playing, Shelved};
use crate::session::{ChatId, Context, Effect, Moment, Notice, Refusal, Session, SessionId};
use crate::store::{Chat, ChatSettings, GameResult, Item, Letter, Player, Result, Role, Scope, Stored, ViewKey, Write};

pub(super) struct Work<'a> {
    pub service: &'a Service,
    pub now: Moment,
    pub writes: Vec<Write>,
}

impl<'a> Work<'a> {
    pub fn new(service: &'a Service) -> Work<'a> {
        Work { service, now: service.moment(), writes: Vec::new() }
    }

    /// Applies `change` to a copy of the session and notes all that follows. `newcomer` is taking Black's seat.
    pub async fn change(
        &mut self,
        stored: &Stored,
        newcomer: Option<&Player>,
        change: impl FnOnce(&mut Session, &mut Context) -> std::result::Result<(), Refusal>,
    ) -> Result<std::result::Result<(), Refusal>> {
        let mut players = self.service.store.players(Color::BOTH.map(|color| stored.player(color))).await?;
        if newcomer.is_some() {
            players[Color::Black] = newcomer.cloned();
        }
        let preferences =
            players.each_ref().map(|player| player.as_ref().map(|player| player.preferences).unwrap_or_default());
        let mut cx =
            Context { now: self.now, preferences, nudge_after: self.service.settings.nudge_after, effects: Vec::new() };
        let mut session = Session::clone(stored);
        if let Err(refusal) = change(&mut session, &mut cx) {
            return Ok(Err(refusal));
        }
        let reindex = session.status() != stored.status() || session.places() != stored.places();
        let session = self.save(session, stored.revision, reindex);
        // A guest who joins from a third chat leaves the challenge behind in the one that it was made in.
        let mut offered_in: Vec<ChatId> =
            stored.places().iter().chain(&session.places()).map(|place| place.chat).collect();
        offered_in.sort();
        offered_in.dedup();
        for effect in cx.effects {
            match effect {
                Effect::OfferChanged => {
                    offered_in.iter().for_each(|&chat| self.mark(session.id, chat, Role::Offer, None))
                }
                effect => self.follow(&session, &players, effect).await?,
            }
        }
        Ok(Ok(()))
    }

    /// Stores the session as the revision after `revision`.
    pub fn save(&mut self, session: Session, revision: i64, reindex: bool) -> Stored {
        let (deadline, stored) =
            (session.deadline(self.now), Stored { session: Arc::new(session), revision: revision + 1 });
        self.writes.push(Write::Session { stored: stored.clone(), deadline, reindex });
        stored
    }

    async fn follow(&mut self, session: &Session, players: &[Option<Player>; 2], effect: Effect) -> Result<()> {
        let chats = session.places().map(|place| place.chat);
        match effect {
            Effect::OfferChanged => {}
            Effect::BoardChanged => chats.iter().for_each(|&chat| self.mark(session.id, chat, Role::Board, None)),
            Effect::Repost { color, notify } => self.mark(session.id, chats[color], Role::Board, Some(notify)),
            Effect::Say(color, notice @ Notice::YourTurn { .. }) => {
                let just_acted =
                    session.as_match().is_some_and(|the_match| the_match.seats[color].acted >= self.now.at);
                if let Some(player) =
                    players[color].as_ref().filter(|player| player.preferences.private_alerts && !just_acted)
                    && let Some(private) = self.service.store.chat_at(player.address).await?
                    && private.id != chats[color]
                    && !private.parked
                {
                    self.post(private.id, session.id, Item::Say(notice));
                }
            }
            Effect::Say(color, notice) => self.post(chats[color], session.id, Item::Say(notice)),
            Effect::Scored(scored) => {
                let players = Color::BOTH.map(|color| session.player(color));
                self.writes.push(Write::Result(GameResult { session: session.id, scored, players, chat: chats[0] }));
            }
        }
        Ok(())
    }

    /// Notes that a view is behind. `repost` asks for a new message, and says whether it notifies.
    pub fn mark(&mut self, session: SessionId, chat: ChatId, role: Role, repost: Option<bool>) {
        let key = ViewKey { session, chat, role };
        match self.writes.iter_mut().find(|write| matches!(write, Write::Mark(marked, _) if *marked == key)) {
            Some(Write::Mark(_, earlier)) => *earlier = repost.max(*earlier),
            _ => self.writes.push(Write::Mark(key, repost)),
        }
    }

    pub fn post(&mut self, chat: ChatId, session: SessionId, item: Item) {
        let id = self.service.draw(|random| random.random_range(1..i64::MAX));
        self.writes.push(Write::Post(Letter { id, chat, session, made: self.now.at, item }));
    }

    /// `here` is the chat that the work is for, if it is for one.
    pub async fn commit(&self, here: Option<&Chat>) -> Result<()> {
        let service = self.service;
        service.store.commit(&self.writes, here.map(|chat| chat.address), self.now.at).await?;
        let mut chats = Vec::new();
        for write in &self.writes {
            match write {
                Write::Mark(ViewKey { chat, .. }, _) | Write::Post(Letter { chat, .. }) | Write::Park(chat, false) => {
                    chats.push(*chat)
                }
                Write::Session { deadline: Some(deadline), .. } => service.timers.expect(*deadline, self.now.at),
                Write::Result(_) => drop(service.metrics.games_finished.inc()),
                _ => {}
            }
        }
        chats.sort();
        chats.dedup();
        for chat in chats {
            // A chat that cannot be looked up now is found by the courier's sweep.
            if let Some(address) = self.address_of(chat, here).await {
                service.courier.wake(address, self.now.at);
            }
        }
        Ok(())
    }

    async fn address_of(&self, chat: ChatId, here: Option<&Chat>) -> Option<Address> {
        match here {
            Some(here) if here.id == chat => Some(here.address),
            _ => Some(self.service.store.chat(chat).await.ok()??.address),
        }
    }

    /// Moves a chat to the id that its platform now gives it. A second report of the same move finds nothing to do.
    pub async fn migrate(&mut self, from: Address, to: i64) -> Result<()> {
        let (store, new_address) = (&self.service.store, Address { id: to, ..from });
        let Some(chat) = store.chat_at(from).await?.filter(|_| from.id != to) else { return Ok(()) };
        // The new id has a row of its own if someone spoke there before the move was reported.
        let absorbed = store.chat_at(new_address).await?.map(|other| other.id);
        if let Some(absorbed) = absorbed {
            let all_in = |chat, limit| {
                store.sessions(Scope::Chat(chat), &[Offered, Playing, Shelved, Closed, Over], limit, None)
            };
            // An input that was late from the old id has made an empty row, after the real one had moved.
            if chat.settings == ChatSettings::default() && all_in(chat.id, 1).await?.is_empty() {
                return Ok(());
            }
            for stored in all_in(absorbed, i64::MAX).await? {
                let mut session = Session::clone(&stored);
                session.change_places(absorbed, |place| place.chat = chat.id);
                self.save(session, stored.revision, true);
            }
        }
        self.writes.extend([Write::Migrate { chat: chat.id, to, absorbed }, Write::Park(chat.id, false)]);
        Ok(())
    }
}
