//! The active chats with their sessions, and the active players, as last read or written.
//!
//! Nothing here is trusted: a transaction checks the revision of whatever it took from here.

use std::collections::HashMap;
use std::time::Duration;

use dashmap::DashMap;

use super::revisions::{CachedRow, Table};
use crate::platform::{Address, MessageId};
use crate::session::{ChatId, PlayerId, SessionId, Time};
use crate::store::{Chat, Player, StoredSession, ViewKey};

const IDLE: Duration = Duration::from_mins(10);
const MOST_CHATS: usize = 5_000;
const MOST_SESSIONS: usize = 5_000;
const MOST_PLAYERS: usize = 10_000;

#[derive(Default)]
pub struct Cache {
    chats: DashMap<ChatId, ActiveChat>,
    players: DashMap<PlayerId, Used<Player>>,
    // These three only lead into the two above.
    chat_ids: DashMap<Address, ChatId>,
    player_ids: DashMap<Address, PlayerId>,
    session_chats: DashMap<SessionId, ChatId>,
}

#[derive(Default)]
struct ActiveChat {
    row: Option<Chat>,
    /// Those that began in this chat.
    sessions: HashMap<SessionId, Used<StoredSession>>,
    messages: HashMap<ViewKey, Used<MessageId>>,
    used: Time,
}

struct Used<T> {
    value: T,
    at: Time,
}

impl Cache {
    pub fn active_chats(&self) -> usize {
        self.chats.len()
    }

    /// The chat as it was last seen, which will do for the language of an apology.
    pub fn chat_at(&self, address: Address, now: Time) -> Option<Chat> {
        let id = *self.chat_ids.get(&address)?;
        self.chat(id, now).filter(|chat| chat.address == address)
    }

    pub(in crate::store) fn chat(&self, id: ChatId, now: Time) -> Option<Chat> {
        let mut active = self.chats.get_mut(&id)?;
        active.used = now;
        active.row.clone()
    }

    pub(in crate::store) fn player_at(&self, address: Address, now: Time) -> Option<Player> {
        let id = *self.player_ids.get(&address)?;
        self.player(id, now)
    }

    pub(in crate::store) fn player(&self, id: PlayerId, now: Time) -> Option<Player> {
        let mut used = self.players.get_mut(&id)?;
        used.at = now;
        Some(used.value.clone())
    }

    pub(in crate::store) fn session(&self, id: SessionId) -> Option<StoredSession> {
        let chat = *self.session_chats.get(&id)?;
        Some(self.chats.get(&chat)?.sessions.get(&id)?.value.clone())
    }

    pub(in crate::store) fn message(&self, key: ViewKey) -> Option<MessageId> {
        Some(self.chats.get(&key.chat)?.messages.get(&key)?.value)
    }

    pub(in crate::store) fn put_chat(&self, chat: &Chat, now: Time) {
        self.in_chat(chat.id, now, |active| active.row = Some(chat.clone()));
        self.chat_ids.insert(chat.address, chat.id);
    }

    pub(in crate::store) fn put_player(&self, player: &Player, now: Time) {
        self.players.insert(player.id, Used { value: player.clone(), at: now });
        self.player_ids.insert(player.address, player.id);
    }

    pub(in crate::store) fn put_session(&self, stored: &StoredSession, now: Time) {
        let chat = stored.places()[0].chat;
        self.in_chat(chat, now, |active| {
            if active.sessions.get(&stored.id).is_none_or(|known| known.value.revision <= stored.revision) {
                active.sessions.insert(stored.id, Used { value: stored.clone(), at: now });
            }
        });
        self.session_chats.insert(stored.id, chat);
    }

    pub(in crate::store) fn put_message(&self, key: ViewKey, message: MessageId, now: Time) {
        self.in_chat(key.chat, now, |active| {
            active.messages.insert(key, Used { value: message, at: now });
        });
    }

    pub(in crate::store) fn evict_chat(&self, id: ChatId) {
        if let Some(mut active) = self.chats.get_mut(&id) {
            active.row = None;
        }
    }

    pub(in crate::store) fn evict_player(&self, id: PlayerId) {
        self.players.remove(&id);
    }

    pub(in crate::store) fn evict_session(&self, id: SessionId) {
        if let Some(mut active) = self.session_chats.remove(&id).and_then(|(_, chat)| self.chats.get_mut(&chat)) {
            active.sessions.remove(&id);
        }
    }

    pub(in crate::store) fn evict(&self, row: CachedRow) {
        match row.table {
            Table::Chats => self.evict_chat(ChatId(row.id)),
            Table::Players => self.evict_player(PlayerId(row.id)),
            Table::Sessions => self.evict_session(SessionId(row.id)),
        }
    }

    /// Forgets what is idle, and the longest idle of the rest while there is too much.
    pub fn trim(&self, now: Time) {
        let mut idle = IDLE;
        loop {
            self.keep_used_since(now - idle);
            let fits = self.chats.len() <= MOST_CHATS
                && self.session_chats.len() <= MOST_SESSIONS
                && self.players.len() <= MOST_PLAYERS;
            if fits || idle.is_zero() {
                return;
            }
            idle = Duration::from_secs(idle.as_secs() / 2);
        }
    }

    fn keep_used_since(&self, since: Time) {
        self.chats.retain(|_, active| {
            active.sessions.retain(|_, used| used.at > since);
            active.messages.retain(|_, used| used.at > since);
            active.used > since
        });
        self.players.retain(|_, used| used.at > since);
        self.chat_ids.retain(|_, id| self.chats.contains_key(id));
        self.player_ids.retain(|_, id| self.players.contains_key(id));
        self.session_chats
            .retain(|id, chat| self.chats.get(chat).is_some_and(|active| active.sessions.contains_key(id)));
    }

    fn in_chat(&self, id: ChatId, now: Time, change: impl FnOnce(&mut ActiveChat)) {
        let mut active = self.chats.entry(id).or_default();
        active.used = now;
        change(&mut active);
    }
}
