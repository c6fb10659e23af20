//! What the courier owes each chat: views that are behind, and the outbox.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Result, Store, Tx};
use crate::chat::{Address, MessageId, Platform};
use crate::session::{ChatId, Notice, SessionId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The challenge, which stays in the chat with the commitment and then the salt.
    Offer,
    Board,
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        match self {
            Role::Offer => "offer",
            Role::Board => "board",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewKey {
    pub session: SessionId,
    pub chat: ChatId,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub key: ViewKey,
    pub message: Option<MessageId>,
    pub has_picture: bool,
    /// The number of its latest change.
    pub wanted: i64,
    /// Whether a change not yet shown asked for a new message.
    pub repost: bool,
    /// Whether one asked for a new message that notifies.
    pub ping: bool,
    /// Since when it has been behind.
    pub due: Option<Time>,
}

impl View {
    fn from_row(row: &AnyRow) -> Result<View> {
        let number = |column: &str| row.try_get::<i64, _>(column);
        let role = if row.try_get::<String, _>("role")? == Role::Offer.name() { Role::Offer } else { Role::Board };
        Ok(View {
            key: ViewKey { session: SessionId(number("session")?), chat: ChatId(number("chat")?), role },
            message: row.try_get("message")?,
            has_picture: number("has_picture")? != 0,
            wanted: number("wanted")?,
            repost: number("repost")? > number("shown")?,
            ping: number("ping")? > number("shown")?,
            due: row.try_get::<Option<i64>, _>("due")?.map(Time),
        })
    }
}

/// A row of the outbox.
#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub id: i64,
    pub chat: ChatId,
    pub session: SessionId,
    pub made: Time,
    pub item: Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Say(Notice),
    /// Deletes a board that is no longer the view's, or strips it if that has failed.
    Remove {
        message: MessageId,
        strip: bool,
    },
    /// Stands for a row that cannot be read, so that it can be thrown away.
    #[serde(skip)]
    Unreadable,
}

impl Store {
    pub async fn view(&self, key: ViewKey) -> Result<Option<View>> {
        let query = sqlx::query("SELECT * FROM views WHERE session = $1 AND chat = $2 AND role = $3");
        let row =
            query.bind(key.session.0).bind(key.chat.0).bind(key.role.name()).fetch_optional(&self.readers).await?;
        row.as_ref().map(View::from_row).transpose()
    }

    /// The session whose board or challenge this message is.
    pub async fn session_shown_by(&self, chat: ChatId, message: MessageId) -> Result<Option<SessionId>> {
        let query = sqlx::query_scalar("SELECT session FROM views WHERE chat = $1 AND message = $2");
        Ok(query.bind(chat.0).bind(message).fetch_optional(&self.readers).await?.map(SessionId))
    }

    /// The chat's views that are behind and its letters, each oldest first.
    pub async fn mail(&self, chat: ChatId) -> Result<(Vec<View>, Vec<Letter>)> {
        let query =
            sqlx::query("SELECT * FROM views WHERE chat = $1 AND due IS NOT NULL ORDER BY due, role DESC, session");
        let views =
            query.bind(chat.0).fetch_all(&self.readers).await?.iter().map(View::from_row).collect::<Result<_>>()?;
        let query =
            sqlx::query_as("SELECT id, session, made, item FROM outbox WHERE chat = $1 ORDER BY made, id LIMIT 50");
        let rows: Vec<(i64, i64, i64, String)> = query.bind(chat.0).fetch_all(&self.readers).await?;
        let letter = |(id, session, made, item): (i64, i64, i64, String)| {
            let item = serde_json::from_str(&item).unwrap_or(Item::Unreadable);
            Letter { id, chat, session: SessionId(session), made: Time(made), item }
        };
        Ok((views, rows.into_iter().map(letter).collect()))
    }

    /// Chats that are owed something, and that nothing holds back now.
    pub async fn chats_owed(&self, platform: Platform, now: Time, limit: i64) -> Result<Vec<Address>> {
        // CROSS JOIN keeps SQLite from starting at `chats`, which would read every chat of the platform.
        let query = sqlx::query_scalar(
            "SELECT external FROM (SELECT chat FROM views WHERE due IS NOT NULL UNION SELECT chat FROM outbox) AS owed \
             CROSS JOIN chats WHERE chats.id = owed.chat AND platform = $1 AND external IS NOT NULL AND parked = 0 \
             AND not_before <= $2 AND leased_until <= $2 ORDER BY paced_until, chats.id LIMIT $3",
        );
        let ids = query.bind(platform.name()).bind(now.0).bind(limit).fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(|id| Address { platform, id }).collect())
    }
}

/// Notes that a view is behind, creating it if need be. `repost` is whether a new message is wanted, and notifies.
pub(super) async fn mark(tx: &mut Tx, key: ViewKey, repost: Option<bool>, now: Time) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO views (session, chat, role, wanted, repost, ping, due) VALUES ($1, $2, $3, 1, $4, $5, $6) \
         ON CONFLICT (session, chat, role) DO UPDATE SET wanted = views.wanted + 1, due = COALESCE(views.due, $6), \
         repost = CASE WHEN $4 = 1 THEN views.wanted + 1 ELSE views.repost END, \
         ping = CASE WHEN $5 = 1 THEN views.wanted + 1 ELSE views.ping END",
    );
    let query = query.bind(key.session.0).bind(key.chat.0).bind(key.role.name());
    query
        .bind(i64::from(repost.is_some()))
        .bind(i64::from(repost == Some(true)))
        .bind(now.0)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// Notes what a view now shows. It stays behind if it has changed again meanwhile, and goes to the back of the queue.
/// A message sent to an id that the chat has since left behind is not noted.
pub(super) async fn shown(tx: &mut Tx, view: &View, chat: i64, now: Time) -> Result<()> {
    let query = sqlx::query(
        "UPDATE views SET shown = $4, message = $5, has_picture = $6, due = CASE WHEN wanted > $4 THEN $7 END \
         WHERE session = $1 AND chat = $2 AND role = $3 AND shown <= $4 AND $8 = (SELECT external FROM chats WHERE id = $2)",
    );
    let query = query.bind(view.key.session.0).bind(view.key.chat.0).bind(view.key.role.name()).bind(view.wanted);
    let query = query.bind(view.message).bind(i64::from(view.has_picture)).bind(now.0).bind(chat);
    if query.execute(&mut **tx).await?.rows_affected() == 0 {
        // A process that had lost its lease may just have drawn over a newer board, so that is posted anew.
        let query = sqlx::query(
            "UPDATE views SET wanted = wanted + 1, repost = wanted + 1, due = COALESCE(due, $5) \
             WHERE session = $1 AND chat = $2 AND role = $3 AND shown > $4",
        );
        let query = query.bind(view.key.session.0).bind(view.key.chat.0).bind(view.key.role.name());
        query.bind(view.wanted).bind(now.0).execute(&mut **tx).await?;
    }
    Ok(())
}

/// A parked chat's views stay behind, but leave the index that the courier sweeps.
pub(super) async fn park(tx: &mut Tx, chat: ChatId, parked: bool, now: Time) -> Result<()> {
    let query = sqlx::query("UPDATE chats SET parked = $2, no_pictures_until = 0 WHERE id = $1");
    query.bind(chat.0).bind(i64::from(parked)).execute(&mut **tx).await?;
    let query = sqlx::query("UPDATE views SET due = $2 WHERE chat = $1 AND wanted > shown");
    query.bind(chat.0).bind((!parked).then_some(now.0)).execute(&mut **tx).await?;
    Ok(())
}
