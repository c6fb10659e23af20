//! One unit of work: it reads through the cache, gathers its changes, and commits them whole or not at all.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use rand::RngExt;
use tokio::sync::OwnedMutexGuard;

use super::changes::Changes;
use super::revisions::{self, CachedRow, Table};
use crate::platform::{Address, MessageId, Platform};
use crate::session::{ChatId, ClubId, PlayerId, Session, SessionId, Status, Time, TournamentId};
use crate::store::database::pool::Connection;
use crate::store::play::ratings::RatingChange;
use crate::store::play::sessions::SessionChange;
use crate::store::{
    Chat, ChatSettings, Error, Item, Mark, OutboxEntry, Player, Priority, Rating, Result, Scope, Store, StoredSession,
    StoredTournament, Subject, ViewKey, Write,
};
use crate::sync::Random;

/// The timers look for deadlines at least this often, so only a nearer one needs to wake them.
const NEAR: Duration = Duration::from_secs(1);

/// It holds no connection until it commits. If a row that it took from the cache has changed by then, it fails with
/// [`Error::Conflict`], and the work is done afresh. Its reads see its own changes.
pub struct Transaction<'a, Games> {
    /// The door that began it, of which the store knows nothing.
    pub games: &'a Games,
    pub store: &'a Store,
    pub random: &'a Random,
    pub now: Time,
    cached: Vec<CachedRow>,
    changes: Changes,
    /// At most one, so that no two transactions wait for each other.
    tournament_lock: Option<OwnedMutexGuard<()>>,
}

impl<'a, Games: Sync> Transaction<'a, Games> {
    pub fn new(games: &'a Games, store: &'a Store, random: &'a Random, now: Time) -> Self {
        Self { games, store, random, now, cached: Vec::new(), changes: Changes::default(), tournament_lock: None }
    }

    pub async fn chat(&mut self, id: ChatId) -> Result<Option<Chat>> {
        Ok(self.chat_as_saved(id).await?.map(|chat| self.with_parking(chat)))
    }

    async fn chat_as_saved(&mut self, id: ChatId) -> Result<Option<Chat>> {
        if let Some(changed) = self.changes.chats.get(&id) {
            return Ok(Some(changed.clone()));
        }
        if let Some(chat) = self.store.cache.chat(id, self.now) {
            self.note_cached(Table::Chats, id.0, chat.revision);
            return Ok(Some(chat));
        }
        Ok(self.store.chats().get(id).await?.inspect(|chat| self.store.cache.put_chat(chat, self.now)))
    }

    pub async fn chat_at(&mut self, address: Address) -> Result<Option<Chat>> {
        let changed = self.changes.chats.values().find(|chat| chat.address == address).cloned();
        match changed.or_else(|| self.store.cache.chat_at(address, self.now)) {
            Some(chat) => self.chat(chat.id).await,
            None => {
                let chat = self.store.chats().at(address).await?;
                Ok(chat.inspect(|chat| self.store.cache.put_chat(chat, self.now)).map(|chat| self.with_parking(chat)))
            }
        }
    }

    /// `None` for someone who has been forgotten.
    pub async fn player(&mut self, id: PlayerId) -> Result<Option<Player>> {
        if let Some(changed) = self.changes.players.get(&id) {
            return Ok(Some(changed.clone()));
        }
        if let Some(player) = self.store.cache.player(id, self.now) {
            self.note_cached(Table::Players, id.0, player.revision);
            return Ok(Some(player));
        }
        Ok(self.store.players().get(id).await?.inspect(|player| self.store.cache.put_player(player, self.now)))
    }

    pub async fn player_at(&mut self, user: Address) -> Result<Option<Player>> {
        let changed = self.changes.players.values().find(|player| player.address == user).cloned();
        match changed.or_else(|| self.store.cache.player_at(user, self.now)) {
            Some(player) => self.player(player.id).await,
            None => {
                Ok(self.store.players().at(user).await?.inspect(|player| self.store.cache.put_player(player, self.now)))
            }
        }
    }

    pub async fn session(&mut self, id: SessionId) -> Result<Option<StoredSession>> {
        if let Some(changed) = self.changed_session(id) {
            return Ok(Some(changed));
        }
        if let Some(stored) = self.store.cache.session(id) {
            self.note_cached(Table::Sessions, id.0, stored.revision);
            return Ok(Some(stored));
        }
        Ok(self.store.sessions().get(id).await?.inspect(|stored| self.store.cache.put_session(stored, self.now)))
    }

    /// The most recently touched first. One that cannot be read is logged and left out.
    pub async fn sessions(&mut self, scope: Scope, statuses: &[Status], limit: i64) -> Result<Vec<StoredSession>> {
        let mut found = Vec::new();
        for (id, revision) in self.store.sessions().search(scope, statuses, limit).await? {
            let current = self.store.cache.session(id).filter(|cached| cached.revision == revision);
            if let Some(stored) = self.changed_session(id).or(current) {
                found.push(stored);
                continue;
            }
            self.store.cache.evict_session(id);
            match self.session(id).await {
                Err(error @ Error::Unreadable(_)) => tracing::error!(%error),
                session => found.extend(session?),
            }
        }
        Ok(found)
    }

    /// Waits for this process's other changes of the tournament, which then wait until this transaction is dropped.
    pub async fn tournament_to_change(&mut self, id: TournamentId) -> Result<Option<StoredTournament>> {
        if let Some(changed) = self.changes.tournaments.iter().rfind(|stored| stored.tournament.id == id) {
            return Ok(Some(changed.clone()));
        }
        if self.tournament_lock.is_none() {
            self.tournament_lock = self.store.tournament_locks.lock(id).await;
        }
        self.store.tournaments().get(id).await
    }

    pub async fn club_of(&mut self, chat: ChatId) -> Result<ClubId> {
        Ok(self.chat(chat).await?.map_or(ClubId::of_chat(chat), |chat| chat.club()))
    }

    pub async fn rating(&self, club: ClubId, player: PlayerId) -> Result<Option<Rating>> {
        match self.changes.ratings.iter().rfind(|change| (change.club, change.player) == (club, player)) {
            Some(change) => Ok(Some(change.rating)),
            None => self.store.ratings().get(club, player).await,
        }
    }

    /// Whether the message is, or very lately was, this view's.
    pub async fn is_message_of(&self, key: ViewKey, message: MessageId) -> Result<bool> {
        Ok(self.store.cache.message(key) == Some(message) || self.store.views().message(key).await? == Some(message))
    }

    /// Makes the commit fail with [`Error::Duplicate`] if this input has been seen.
    pub fn record_input(&mut self, platform: Platform, id: &str) {
        self.changes.input = Some((platform, id.into()));
    }

    /// Stores a new chat, or a known one's title, server and settings.
    pub fn save_chat(&mut self, chat: &Chat) {
        self.changes.chats.insert(chat.id, chat.clone());
    }

    /// In a Discord channel, what changes becomes its server's.
    pub fn save_chat_settings(&mut self, chat: &mut Chat, wanted: ChatSettings) {
        if let Some(shared) = chat.change_settings(wanted) {
            self.write(Write::ServerSettings(chat.club(), shared));
        }
        self.save_chat(chat);
    }

    /// Stores a new player, or a known one's name, username, preferences and ban.
    pub fn save_player(&mut self, player: &Player) {
        self.changes.players.insert(player.id, player.clone());
    }

    /// Stores the session as the revision after `before`, or as its first.
    pub fn save_session(
        &mut self,
        before: Option<&StoredSession>,
        session: Session,
        deadline: Option<Time>,
    ) -> StoredSession {
        let indexed = |session: &Session| (session.status(), session.places(), session.board_chats());
        let reindex = before.is_none_or(|before| indexed(before) != indexed(&session));
        let (revision, filed) = before.map_or((0, 0), |before| (before.revision, before.games_filed));
        let games_filed = session.earlier_games().len();
        let stored = StoredSession { session: Arc::new(session), revision: revision + 1, games_filed };
        self.changes.sessions.push(SessionChange { stored: stored.clone(), deadline, reindex, filed });
        stored
    }

    /// Keeps the deadline that this transaction gives the session from coming before then.
    pub fn put_off_deadline(&mut self, id: SessionId, soonest: Time) {
        for change in self.changes.sessions.iter_mut().filter(|change| change.stored.id == id) {
            change.deadline = change.deadline.map(|deadline| deadline.max(soonest));
        }
    }

    pub fn save_tournament(&mut self, stored: StoredTournament) {
        self.changes.tournaments.push(stored);
    }

    /// Stores a rating after one more game.
    pub fn save_rating(&mut self, club: ClubId, player: PlayerId, rating: Rating) {
        self.changes.ratings.push(RatingChange { club, player, rating });
    }

    /// Notes that a view is behind.
    pub fn mark(&mut self, key: ViewKey, mark: Mark) {
        self.changes.marks.entry(key).and_modify(|earlier| *earlier = earlier.merged(mark)).or_insert(mark);
    }

    /// Puts something in the chat's outbox.
    pub fn enqueue(&mut self, chat: ChatId, subject: Subject, item: Item, priority: Priority) {
        self.write(Write::Enqueue(self.outbox_entry(chat, subject, item, priority)));
    }

    pub fn outbox_entry(&self, chat: ChatId, subject: Subject, item: Item, priority: Priority) -> OutboxEntry {
        let id = self.random.draw(|random| random.random_range(1..i64::MAX));
        OutboxEntry { id, chat, subject, made: self.now, priority, item }
    }

    pub fn write(&mut self, write: Write) {
        self.changes.writes.push(write);
    }

    /// The changes so far, which [`Transaction::roll_back_to`] can return to.
    pub fn savepoint(&self) -> Changes {
        self.changes.clone()
    }

    pub fn roll_back_to(&mut self, savepoint: Changes) {
        self.changes = savepoint;
    }

    pub fn has_changed_since(&self, savepoint: &Changes) -> bool {
        self.changes.count() != savepoint.count()
            || self.changes.chats != savepoint.chats
            || self.changes.players != savepoint.players
    }

    pub fn has_enqueued(&self) -> bool {
        self.changes.writes.iter().any(|write| matches!(write, Write::Enqueue(_)))
    }

    /// For work that only reads: fails with [`Error::Conflict`] if the cache was behind.
    pub async fn verify(&self) -> Result<()> {
        if self.cached.is_empty() {
            return Ok(());
        }
        self.check_cached(&mut self.store.database.reader().await?).await
    }

    /// Makes all of the changes durable, or none, and wakes whoever must follow them up.
    pub fn commit(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            let mut connection = self.store.database.begin().await?;
            let mut applied = self.check_cached(&mut connection).await;
            if applied.is_ok() {
                applied = self.changes.apply(&mut connection, self.now, self.store.database.shared).await;
            }
            if applied.is_ok() && self.forgets_someone() && !self.store.database.shared {
                applied = self.store.wiping.request(&mut connection).await;
            }
            #[cfg(test)]
            if let Some(fault) =
                self.store.fault_injector.as_ref().filter(|_| applied.is_ok()).and_then(|inject| inject(&self.changes))
            {
                let failed = || Err(Error::Unavailable("a test's fault".into()));
                let _ = connection
                    .finish(if fault == crate::store::CommitFault::LoseReply { Ok(()) } else { failed() })
                    .await;
                return failed();
            }
            let committed = connection.finish(applied).await;
            self.update_cache(committed.is_ok());
            committed?;
            self.signal().await;
            Ok(())
        })
    }

    fn with_parking(&self, mut chat: Chat) -> Chat {
        for write in &self.changes.writes {
            match *write {
                Write::Park(id) if id == chat.id => chat.parked = true,
                Write::Unpark(id) if id == chat.id => chat.parked = false,
                _ => {}
            }
        }
        chat
    }

    fn forgets_someone(&self) -> bool {
        self.changes.writes.iter().any(|write| matches!(write, Write::Forget(..)))
    }

    fn changed_session(&self, id: SessionId) -> Option<StoredSession> {
        self.changes.sessions.iter().map(|change| &change.stored).rfind(|stored| stored.id == id).cloned()
    }

    fn note_cached(&mut self, table: Table, id: i64, revision: i64) {
        let row = CachedRow { table, id, revision };
        if !self.cached.contains(&row) {
            self.cached.push(row);
        }
    }

    async fn check_cached(&self, connection: &mut Connection) -> Result<()> {
        let stale = revisions::stale(connection, &self.cached).await?;
        stale.iter().for_each(|&row| self.store.cache.evict(row));
        if stale.is_empty() { Ok(()) } else { Err(Error::Conflict) }
    }

    fn update_cache(&self, committed: bool) {
        let (cache, changes) = (&self.store.cache, &self.changes);
        let changed_chats = changes.chats.keys().copied().chain(changes.writes.iter().filter_map(Write::changed_chat));
        changed_chats.for_each(|chat| cache.evict_chat(chat));
        changes.players.keys().for_each(|&player| cache.evict_player(player));
        if !committed {
            return;
        }
        changes.sessions.iter().for_each(|change| cache.put_session(&change.stored, self.now));
        for write in &changes.writes {
            if let Write::ViewShown { view, .. } = write {
                view.message.inspect(|&message| cache.put_message(view.key, message, self.now));
            }
        }
    }

    async fn signal(&self) {
        let signals = &self.store.signals;
        self.changes.revised().for_each(|(subject, revision)| signals.revised(subject.id(), revision));
        let is_near = |change: &SessionChange| change.deadline.is_some_and(|deadline| deadline < self.now + NEAR);
        if self.changes.sessions.iter().any(is_near) || self.forgets_someone() {
            signals.timers.notify_one();
        }
        let results = self.changes.writes.iter().filter(|write| matches!(write, Write::Result(_)));
        signals.games_finished.inc_by(results.count() as u64);
        let mut lookup = Transaction::new(self.games, self.store, self.random, self.now);
        for (chat, priority) in self.changes.owed_chats() {
            // A chat that cannot be looked up now is found by delivery's sweep.
            if let Ok(Some(chat)) = lookup.chat(chat).await {
                signals.chat_owed(chat.address, priority);
            }
        }
    }
}
