//! The messages that show a subject, and how far behind each is.

use std::time::Duration;

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::platform::MessageId;
use crate::session::{ChatId, MINUTE, Session, SessionStage, Time};
use crate::store::database::pool::{Connection, Database, Query};
use crate::store::{Priority, Result, Subject};

/// Its names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    /// The challenge, which stays in the chat with the commitment and then the salt.
    Offer,
    Board,
    SignUp,
    #[strum(to_string = "round {0}")]
    Round(usize),
    /// By its index in the tournament. It stays in the chat, as a challenge does.
    #[strum(to_string = "pairing {0}")]
    Pairing(usize),
    /// A tournament's.
    Result,
}

impl Role {
    /// Whether its message stays in the chat when a new one takes over, for the commitment that it shows.
    pub fn stays(self) -> bool {
        matches!(self, Role::Offer | Role::Pairing(_))
    }

    fn from_stored(name: &str) -> Option<Role> {
        match name.split_once(' ') {
            Some(("round", round)) => round.parse().ok().map(Role::Round),
            Some(("pairing", index)) => index.parse().ok().map(Role::Pairing),
            _ => name.parse().ok(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ViewKey {
    pub subject: Subject,
    pub chat: ChatId,
    pub role: Role,
}

impl ViewKey {
    /// A session's board once there is one, and until then its challenge. An inline chat has one message for both, and
    /// the board of the last match shows the offer of a rematch.
    pub fn main(session: &Session, chat: ChatId) -> ViewKey {
        let (id, role) = match &session.stage {
            SessionStage::Match(_) => (session.id, Role::Board),
            SessionStage::Offer(offer) if session.place_in(chat).is_some_and(|place| place.inline) => {
                (offer.rematch_of.unwrap_or(session.id), Role::Board)
            }
            SessionStage::Offer(_) => (session.id, Role::Offer),
        };
        ViewKey { subject: Subject::Session(id), chat, role }
    }
}

/// How a view that is behind is to be brought up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// As a new message, rather than by an edit.
    pub repost: bool,
    /// Whether the new message notifies.
    pub ping: bool,
    pub priority: Priority,
}

impl Mark {
    pub const EDIT: Mark = Mark { repost: false, ping: false, priority: Priority::Live };
    pub const REPOST: Mark = Mark { repost: true, ..Mark::EDIT };
    pub const PING: Mark = Mark { ping: true, ..Mark::REPOST };

    pub fn with_priority(self, priority: Priority) -> Mark {
        Mark { priority, ..self }
    }

    /// What satisfies both.
    pub(in crate::store) fn merged(self, other: Mark) -> Mark {
        Mark {
            repost: self.repost || other.repost,
            ping: self.ping || other.ping,
            priority: self.priority.min(other.priority),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub key: ViewKey,
    pub message: Option<MessageId>,
    pub has_picture: bool,
    /// The number of its latest change.
    pub wanted: i64,
    /// That of the last one delivered.
    pub shown: i64,
    /// All that the changes not yet shown have asked for.
    pub mark: Mark,
    /// Since when it has been behind.
    pub due: Option<Time>,
    /// How often in a row the platform has refused it.
    pub refusals: u32,
}

fn read(row: &AnyRow) -> sqlx::Result<Option<View>> {
    let number = |column: &str| row.try_get::<i64, _>(column);
    let subject = Subject::new(&row.try_get::<String, _>("kind")?, number("subject")?);
    let Some((subject, role)) = subject.zip(Role::from_stored(&row.try_get::<String, _>("role")?)) else {
        return Ok(None);
    };
    let (shown, priority) = (number("shown")?, Priority::from_stored(number("priority")?));
    Ok(Some(View {
        key: ViewKey { subject, chat: ChatId(number("chat")?), role },
        message: row.try_get("message")?,
        has_picture: number("has_picture")? != 0,
        wanted: number("wanted")?,
        shown,
        mark: Mark { repost: number("repost")? > shown, ping: number("ping")? > shown, priority },
        due: row.try_get::<Option<i64>, _>("due")?.map(Time),
        refusals: number("refusals")?.try_into().unwrap_or(0),
    }))
}

/// A statement whose `$1`, `$2` and `$3` are a view's subject, chat and role.
pub(super) fn of_view(sql: &'static str, key: ViewKey) -> Query<'static> {
    sqlx::query(sql).bind(key.subject.id()).bind(key.chat.0).bind(key.role.to_string())
}

pub struct Views<'a>(pub(in crate::store) &'a Database);

impl Views<'_> {
    pub async fn get(self, key: ViewKey) -> Result<Option<View>> {
        let query = of_view("SELECT * FROM views WHERE subject = $1 AND chat = $2 AND role = $3", key);
        Ok(self.0.read(query, read).await?.pop())
    }

    pub async fn message(self, key: ViewKey) -> Result<Option<MessageId>> {
        Ok(self.get(key).await?.and_then(|view| view.message))
    }

    /// The lowest of the chat's views, or 0.
    pub async fn newest_message(self, chat: ChatId) -> Result<MessageId> {
        self.0.number(sqlx::query("SELECT COALESCE(MAX(message), 0) FROM views WHERE chat = $1").bind(chat.0)).await
    }

    /// The view that this message is, if it is one.
    pub async fn of_message(self, chat: ChatId, message: MessageId) -> Result<Option<ViewKey>> {
        let query = sqlx::query("SELECT * FROM views WHERE chat = $1 AND message = $2");
        Ok(self.0.read(query.bind(chat.0).bind(message), read).await?.pop().map(|view| view.key))
    }

    /// The chat's views that are behind, oldest first. Some may not be due yet.
    pub async fn behind(self, chat: ChatId) -> Result<Vec<View>> {
        let query =
            sqlx::query("SELECT * FROM views WHERE chat = $1 AND due IS NOT NULL ORDER BY due, role DESC, subject");
        self.0.read(query.bind(chat.0), read).await
    }
}

/// A spectators' board gathers a minute's changes.
fn delay(priority: Priority) -> Duration {
    if priority == Priority::Spectator { MINUTE } else { Duration::ZERO }
}

/// Notes that a view is behind, creating it if need be.
pub async fn mark(connection: &mut Connection, key: ViewKey, mark: Mark, now: Time) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO views (subject, chat, role, kind, wanted, repost, ping, priority, due) \
         VALUES ($1, $2, $3, $4, 1, $5, $6, $7, $8) \
         ON CONFLICT (subject, chat, role) DO UPDATE SET wanted = views.wanted + 1, \
         repost = CASE WHEN $5 = 1 THEN views.wanted + 1 ELSE views.repost END, \
         ping = CASE WHEN $6 = 1 THEN views.wanted + 1 ELSE views.ping END, \
         priority = CASE WHEN views.wanted > views.shown AND views.priority < $7 THEN views.priority ELSE $7 END, \
         due = CASE WHEN views.due < $8 THEN views.due ELSE $8 END",
    );
    let query = query.bind(key.subject.id()).bind(key.chat.0).bind(key.role.to_string()).bind(key.subject.kind().name);
    let query = query.bind(i64::from(mark.repost)).bind(i64::from(mark.ping)).bind(mark.priority as i64);
    connection.execute(query.bind((now + delay(mark.priority)).0)).await.map(drop)
}

/// Notes what a view now shows. It stays behind if it has changed again meanwhile, and goes to the back of the queue.
/// A message sent to an id that the chat has since left behind is not noted.
pub async fn shown(connection: &mut Connection, view: &View, sent_to: i64, now: Time) -> Result<()> {
    let of_view = |sql| of_view(sql, view.key).bind(view.wanted);
    let query = of_view(
        "UPDATE views SET shown = $4, message = $5, has_picture = $6, refusals = 0, \
         due = CASE WHEN wanted <= $4 THEN NULL WHEN priority = $9 THEN $10 ELSE $7 END \
         WHERE subject = $1 AND chat = $2 AND role = $3 AND shown <= $4 AND $8 = (SELECT external FROM chats WHERE id = $2)",
    );
    let query = query.bind(view.message).bind(i64::from(view.has_picture)).bind(now.0).bind(sent_to);
    let query = query.bind(Priority::Spectator as i64).bind((now + delay(Priority::Spectator)).0);
    if connection.execute(query).await? == 0 {
        // A process that had lost its lease may just have drawn over a newer board, so that is posted anew.
        let query = of_view(
            "UPDATE views SET wanted = wanted + 1, repost = wanted + 1, due = COALESCE(due, $5) \
             WHERE subject = $1 AND chat = $2 AND role = $3 AND shown > $4",
        );
        connection.execute(query.bind(now.0)).await?;
    }
    Ok(())
}

/// The platform has refused this view. It stays behind, and waits until then or until its next change.
pub async fn refused(connection: &mut Connection, view: &View, until: Time) -> Result<()> {
    let sql = "UPDATE views SET refusals = refusals + 1, due = $5 \
               WHERE subject = $1 AND chat = $2 AND role = $3 AND wanted = $4";
    connection.execute(of_view(sql, view.key).bind(view.wanted).bind(until.0)).await.map(drop)
}

pub async fn delete(connection: &mut Connection, key: ViewKey) -> Result<()> {
    connection.execute(of_view("DELETE FROM views WHERE subject = $1 AND chat = $2 AND role = $3", key)).await.map(drop)
}

/// A parked chat's views stay behind, but leave the index that delivery sweeps.
pub async fn set_due(connection: &mut Connection, chat: ChatId, due: Option<Time>) -> Result<()> {
    let query = sqlx::query("UPDATE views SET due = $2 WHERE chat = $1 AND wanted > shown");
    connection.execute(query.bind(chat.0).bind(due.map(|due| due.0))).await.map(drop)
}

/// Forgets the chat's messages, and has those of sessions still in play posted anew.
pub async fn void_messages(connection: &mut Connection, chat: ChatId, now: Time) -> Result<()> {
    connection.execute(sqlx::query("UPDATE views SET message = NULL WHERE chat = $1").bind(chat.0)).await?;
    let reposts = sqlx::query(
        "UPDATE views SET wanted = wanted + 1, due = COALESCE(due, $2) WHERE chat = $1 AND EXISTS (SELECT 1 FROM sessions \
         WHERE id = views.subject AND status = CASE views.role WHEN 'board' THEN 'playing' ELSE 'offered' END)",
    );
    connection.execute(reposts.bind(chat.0).bind(now.0)).await?;
    // Delivery leaves out those of a tournament's messages that are out of date.
    let reposts = sqlx::query(
        "UPDATE views SET wanted = wanted + 1, due = COALESCE(due, $2) WHERE chat = $1 \
         AND subject IN (SELECT id FROM tournaments WHERE chat = $1 AND deadline IS NOT NULL)",
    );
    connection.execute(reposts.bind(chat.0).bind(now.0)).await.map(drop)
}
