use serde::Serialize;
use sqlx::any::AnyQueryResult;

use super::{
    Chat, Error, GameResult, Letter, Pace, Player, Result, Store, Stored, Tx, View, ViewKey, chats, mail, players,
    sessions, standings,
};
use crate::chat::{Address, Platform};
use crate::session::{ChatId, PlayerId, Preferences, SessionId, Time};

const DISCARD: &str = "DELETE FROM outbox WHERE id = $1";

/// One part of a transaction.
#[derive(Clone, Debug)]
pub enum Write {
    /// Fails the transaction with [`Error::Duplicate`] if this input has been seen.
    Input(Platform, String),
    NewChat(Chat),
    /// Its title and server.
    ChatName(Chat),
    ChatSettings(Chat),
    /// `absorbed` is a row that the new id already has.
    Migrate {
        chat: ChatId,
        to: i64,
        absorbed: Option<ChatId>,
    },
    Park(ChatId, bool),
    NoPicturesUntil(ChatId, Time),
    Pace(ChatId, Pace),
    /// Gives up this holder's lease.
    Release(ChatId, i64),
    NewPlayer(Player),
    Rename(Player),
    Preferences(PlayerId, Preferences),
    Forget(Address),
    /// The session at its next revision. `reindex` says that its status, players or chats have changed.
    Session {
        stored: Stored,
        deadline: Option<Time>,
        reindex: bool,
    },
    /// Moves the deadline of this revision without reading the session.
    Postpone(SessionId, i64, Time),
    Result(GameResult),
    /// The view is behind. `Some` asks for a new message, and says whether it notifies.
    Mark(ViewKey, Option<bool>),
    /// The view as it now stands in the chat with this platform id.
    Shown(View, i64),
    Post(Letter),
    /// Takes a letter out of the outbox, if it is still there.
    Discard(i64),
    /// Takes a letter out of the outbox, and fails with [`Error::Conflict`] if someone else has.
    Claim(i64),
}

impl Store {
    /// Makes all of the writes durable, or none. Sessions go into the cache of `chat`.
    pub async fn commit(&self, writes: &[Write], chat: Option<Address>, now: Time) -> Result<()> {
        let mut tx = self.begin().await?;
        for write in writes {
            apply(&mut tx, write, now).await?;
        }
        #[cfg(test)]
        if let Some(sabotage) = self.saboteur.as_ref().and_then(|saboteur| saboteur(writes)) {
            if sabotage == Sabotage::LoseReply {
                tx.commit().await?;
            }
            return Err(Error::Database(sqlx::Error::WorkerCrashed));
        }
        tx.commit().await?;
        for write in writes {
            if let (Write::Session { stored, .. }, Some(chat)) = (write, chat) {
                self.cache.put(chat, stored.clone());
            }
        }
        Ok(())
    }
}

async fn apply(tx: &mut Tx, write: &Write, now: Time) -> Result<()> {
    let query = match write {
        Write::Input(platform, id) => {
            let query =
                sqlx::query("INSERT INTO inputs (platform, id, seen) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
            let done = query.bind(platform.name()).bind(id).bind(now.0).execute(&mut **tx).await?;
            return changed(done).map_err(|_| Error::Duplicate);
        }
        Write::NewChat(chat) => return chats::insert(tx, chat).await,
        Write::Migrate { chat, to, absorbed } => return chats::migrate(tx, *chat, *to, *absorbed, now).await,
        Write::Park(chat, parked) => return mail::park(tx, *chat, *parked, now).await,
        Write::NewPlayer(player) => return players::insert(tx, player).await,
        Write::Rename(player) => return players::rename(tx, player).await,
        Write::Forget(user) => return players::forget(tx, *user).await,
        Write::Session { stored, deadline, reindex } => return sessions::save(tx, stored, *deadline, *reindex).await,
        Write::Result(result) => return standings::record(tx, result, now).await,
        Write::Mark(key, repost) => return mail::mark(tx, *key, *repost, now).await,
        Write::Shown(view, chat) => return mail::shown(tx, view, *chat, now).await,
        Write::Claim(id) => return changed(sqlx::query(DISCARD).bind(id).execute(&mut **tx).await?),
        Write::ChatName(chat) => sqlx::query("UPDATE chats SET title = $2, server = $3 WHERE id = $1")
            .bind(chat.id.0)
            .bind(&chat.title)
            .bind(chat.server),
        Write::ChatSettings(chat) => {
            sqlx::query("UPDATE chats SET settings = $2 WHERE id = $1").bind(chat.id.0).bind(json(&chat.settings))
        }
        Write::NoPicturesUntil(chat, until) => {
            sqlx::query("UPDATE chats SET no_pictures_until = $2 WHERE id = $1").bind(chat.0).bind(until.0)
        }
        Write::Pace(chat, pace) => sqlx::query("UPDATE chats SET paced_until = $2, not_before = $3 WHERE id = $1")
            .bind(chat.0)
            .bind(pace.until.0)
            .bind(pace.not_before.0),
        Write::Release(chat, holder) => {
            sqlx::query("UPDATE chats SET leased_until = 0 WHERE id = $1 AND leased_by = $2").bind(chat.0).bind(holder)
        }
        Write::Preferences(player, preferences) => {
            sqlx::query("UPDATE players SET habits = $2 WHERE id = $1 AND external IS NOT NULL")
                .bind(player.0)
                .bind(json(preferences))
        }
        Write::Postpone(session, revision, until) => {
            sqlx::query("UPDATE sessions SET deadline = $3 WHERE id = $1 AND revision = $2")
                .bind(session.0)
                .bind(revision)
                .bind(until.0)
        }
        Write::Post(letter) => sqlx::query(
            "INSERT INTO outbox (id, chat, session, made, item) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
        )
        .bind(letter.id)
        .bind(letter.chat.0)
        .bind(letter.session.0)
        .bind(letter.made.0)
        .bind(json(&letter.item)),
        Write::Discard(id) => sqlx::query(DISCARD).bind(id),
    };
    query.execute(&mut **tx).await?;
    Ok(())
}

/// A write that found its row not as expected has lost a race.
pub(super) fn changed(done: AnyQueryResult) -> Result<()> {
    if done.rows_affected() == 0 { Err(Error::Conflict) } else { Ok(()) }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored has only string keys")
}

/// How a test makes a commit fail.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    RollBack,
    /// The commit is made, but reported as failed.
    LoseReply,
}

#[cfg(test)]
pub(super) type Saboteur = Box<dyn Fn(&[Write]) -> Option<Sabotage> + Send + Sync>;
