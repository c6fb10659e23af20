use std::ops::Deref;
use std::sync::Arc;

use sqlx::AssertSqlSafe;

use super::write::{changed, json};
use super::{Error, Result, Store, Tx};
use crate::chat::{Address, Platform};
use crate::rules::Color;
use crate::session::{ChatId, Invitee, PlayerId, Session, SessionId, Status, Time};

/// A session as the store has it. Revision 0 is one that is not stored yet.
#[derive(Clone, Debug)]
pub struct Stored {
    pub session: Arc<Session>,
    pub revision: i64,
}

impl Deref for Stored {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

/// Which sessions a search covers. One that is in two chats is in the scope of both.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Chat(ChatId),
    Player(PlayerId),
    PlayerIn(PlayerId, ChatId),
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Offered => "offered",
        Status::Playing => "playing",
        Status::Shelved => "shelved",
        Status::Closed => "closed",
        Status::Over => "over",
    }
}

/// A condition on `$1` and `$2`, and their values. Each half of the OR repeats the statuses so that it has an index.
fn condition(scope: Scope, statuses: &[Status]) -> (String, i64, i64) {
    let statuses: Vec<_> = statuses.iter().map(|&status| format!("'{}'", status_name(status))).collect();
    let either = |white, black| {
        format!("(({white} = $1 AND status IN ({0})) OR ({black} = $1 AND status IN ({0})))", statuses.join(", "))
    };
    match scope {
        Scope::Chat(chat) => (either("white_chat", "black_chat") + " AND $2 = 0", chat.0, 0),
        Scope::Player(player) => (either("white", "black") + " AND $2 = 0", player.0, 0),
        Scope::PlayerIn(player, chat) => (
            either("white", "black") + " AND $2 = CASE WHEN white = $1 THEN white_chat ELSE black_chat END",
            player.0,
            chat.0,
        ),
    }
}

impl Store {
    /// The session as it is stored now. The chat's cached copy is used if its revision is still the stored one.
    pub async fn session(&self, id: SessionId, chat: Option<Address>) -> Result<Option<Stored>> {
        let cached = chat.and_then(|chat| self.cache.get(chat, id));
        let query = sqlx::query_as(
            "SELECT revision, CASE WHEN revision = $2 THEN '' ELSE state END FROM sessions WHERE id = $1",
        );
        let query = query.bind(id.0).bind(cached.as_ref().map_or(0, |cached| cached.revision));
        let Some((revision, state)): Option<(i64, String)> = query.fetch_optional(&self.readers).await? else {
            return Ok(None);
        };
        if let Some(cached) = cached.filter(|cached| cached.revision == revision) {
            return Ok(Some(cached));
        }
        let session: Option<Session> = serde_json::from_str(&state).ok();
        let session = session.filter(|session| session.id == id).ok_or(Error::Unreadable(id))?;
        let stored = Stored { session: Arc::new(session), revision };
        chat.inspect(|&chat| self.cache.put(chat, stored.clone()));
        Ok(Some(stored))
    }

    /// The most recently touched first. One that cannot be read is logged and left out.
    pub async fn sessions(
        &self,
        scope: Scope,
        statuses: &[Status],
        limit: i64,
        chat: Option<Address>,
    ) -> Result<Vec<Stored>> {
        let (condition, first, second) = condition(scope, statuses);
        let sql = format!("SELECT id FROM sessions WHERE {condition} ORDER BY touched DESC, id LIMIT $3");
        let ids = sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(first)
            .bind(second)
            .bind(limit)
            .fetch_all(&self.readers)
            .await?;
        let mut found = Vec::new();
        for id in ids {
            match self.session(SessionId(id), chat).await {
                Err(error @ Error::Unreadable(_)) => tracing::error!(%error),
                session => found.extend(session?),
            }
        }
        Ok(found)
    }

    /// How many have been touched since then.
    pub async fn count_sessions(&self, scope: Scope, status: Status, since: Time) -> Result<i64> {
        let (condition, first, second) = condition(scope, &[status]);
        let sql = format!("SELECT COUNT(*) FROM sessions WHERE {condition} AND touched >= $3");
        Ok(sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(first)
            .bind(second)
            .bind(since.0)
            .fetch_one(&self.readers)
            .await?)
    }

    /// The open challenges that this player has made. Those made to them bind them to nothing.
    pub async fn count_offers_by(&self, host: PlayerId) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM sessions WHERE white = $1 AND status = 'offered'");
        Ok(query.bind(host.0).fetch_one(&self.readers).await?)
    }

    /// The open challenges on a platform that name this username. It reads every running session, which only being
    /// forgotten calls for.
    pub async fn offers_to_handle(&self, platform: Platform, handle: &str) -> Result<Vec<SessionId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM sessions WHERE deadline IS NOT NULL AND status = 'offered' AND LOWER(state) LIKE $2 \
             AND $1 = (SELECT platform FROM chats WHERE chats.id = white_chat)",
        );
        let query = query.bind(platform.name()).bind(format!("%{{\"handle\":\"{handle}\"}}%"));
        Ok(query.fetch_all(&self.readers).await?.into_iter().map(SessionId).collect())
    }

    pub async fn invitation(&self, code: &str) -> Result<Option<SessionId>> {
        let query = sqlx::query_scalar("SELECT id FROM sessions WHERE code = $1");
        Ok(query.bind(code).fetch_optional(&self.readers).await?.map(SessionId))
    }

    /// The earliest deadlines, whether or not they have come, each with the revision that it belongs to.
    pub async fn deadlines(&self, limit: i64) -> Result<Vec<(SessionId, i64, Time)>> {
        let query = sqlx::query_as(
            "SELECT id, revision, deadline FROM sessions WHERE deadline IS NOT NULL ORDER BY deadline LIMIT $1",
        );
        let rows: Vec<(i64, i64, i64)> = query.bind(limit).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, revision, deadline)| (SessionId(id), revision, Time(deadline))).collect())
    }
}

/// Writes `stored` over the revision before it.
pub(super) async fn save(tx: &mut Tx, stored: &Stored, deadline: Option<Time>, reindex: bool) -> Result<()> {
    let sql = match (stored.revision, reindex) {
        (1, _) => {
            "INSERT INTO sessions (id, revision, deadline, touched, state, status, white, black, white_chat, black_chat, code) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING"
        }
        (_, true) => {
            "UPDATE sessions SET revision = $2, deadline = $3, touched = $4, state = $5, status = $6, white = $7, black = $8, \
             white_chat = $9, black_chat = $10, code = $11 WHERE id = $1 AND revision = $2 - 1"
        }
        // Naming an indexed column makes SQLite rewrite its index, even with the same value.
        (_, false) => {
            "UPDATE sessions SET revision = $2, deadline = $3, touched = $4, state = $5 WHERE id = $1 AND revision = $2 - 1"
        }
    };
    let mut query = sqlx::query(sql).bind(stored.id.0).bind(stored.revision).bind(deadline.map(|at| at.0));
    query = query.bind(stored.touched.0).bind(json(&*stored.session));
    if stored.revision == 1 || reindex {
        let [white, black] = Color::BOTH.map(|color| stored.player(color).map(|player| player.0));
        let [white_chat, black_chat] = stored.places().map(|place| place.chat.0);
        let code = stored
            .open_offer()
            .and_then(|offer| if let Invitee::Code(code) = &offer.to { Some(code.clone()) } else { None });
        query = query
            .bind(status_name(stored.status()))
            .bind(white)
            .bind(black)
            .bind(white_chat)
            .bind(black_chat)
            .bind(code);
    }
    changed(query.execute(&mut **tx).await?)
}
