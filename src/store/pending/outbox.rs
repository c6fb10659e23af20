//! What is to be said or removed once.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use crate::coach::Round;
use crate::platform::MessageId;
use crate::session::{ChatId, Time};
use crate::store::database::pool::{Connection, Database, json};
use crate::store::{Priority, Result, Subject, TournamentNotice};

#[derive(Clone, Debug)]
pub struct OutboxEntry {
    pub id: i64,
    pub chat: ChatId,
    pub subject: Subject,
    pub made: Time,
    pub priority: Priority,
    pub item: Item,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Say(Notice),
    Tournament(TournamentNotice),
    /// The best play of a group's puzzle, and who found it.
    DailyAnswer(Box<Round>),
    /// The top three of the club's season with this number.
    Podium {
        season: i64,
        topic: Option<i64>,
    },
    /// Asks a player for their time zone.
    ZoneQuestion,
    /// Says that the bot cannot stay in this group, and once that is `said`, leaves it.
    Leave {
        said: bool,
    },
    /// Deletes a board that is no longer the view's, or strips it if that has failed.
    Remove {
        message: MessageId,
        strip: bool,
    },
    /// Stands for a row that cannot be read, so that it can be thrown away.
    #[serde(skip)]
    Unreadable,
}

/// Something to say about a session. Once the match's turn is no longer its `turn`, it is out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// Suggests them to a group.
    PrivateBoards,
    /// A game ended and the match goes on.
    GameOver {
        game: u32,
    },
    /// By its index in the match.
    DiceRenewed {
        renewal: usize,
    },
    Reminder {
        turn: u32,
    },
    ClockWarning {
        turn: u32,
    },
    /// For the opponent of the player whose time is up.
    Overdue {
        turn: u32,
    },
}

impl Notice {
    /// The turn that it is about, if it is a kind of reminder, which is dropped sooner than doubled.
    pub fn turn(self) -> Option<u32> {
        match self {
            Notice::PrivateBoards | Notice::GameOver { .. } | Notice::DiceRenewed { .. } => None,
            Notice::Reminder { turn } | Notice::ClockWarning { turn } | Notice::Overdue { turn } => Some(turn),
        }
    }
}

fn read(row: &AnyRow) -> sqlx::Result<Option<OutboxEntry>> {
    let Some(subject) = Subject::new(&row.try_get::<String, _>("kind")?, row.try_get("subject")?) else {
        return Ok(None);
    };
    let (chat, made, priority) = (ChatId(row.try_get("chat")?), Time(row.try_get("made")?), row.try_get("priority")?);
    let item = serde_json::from_str(&row.try_get::<String, _>("item")?).unwrap_or(Item::Unreadable);
    Ok(Some(OutboxEntry {
        id: row.try_get("id")?,
        chat,
        subject,
        made,
        priority: Priority::from_stored(priority),
        item,
    }))
}

pub struct Outbox<'a>(pub(in crate::store) &'a Database);

impl Outbox<'_> {
    /// The chat's most pressing entries, and among equals the oldest first.
    pub async fn first(self, chat: ChatId) -> Result<Vec<OutboxEntry>> {
        let query = sqlx::query("SELECT * FROM outbox WHERE chat = $1 ORDER BY priority, made, id LIMIT 50");
        self.0.read(query.bind(chat.0), read).await
    }
}

pub async fn insert(connection: &mut Connection, entry: &OutboxEntry) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO outbox (id, chat, kind, subject, made, priority, item) VALUES ($1, $2, $3, $4, $5, $6, $7) \
         ON CONFLICT DO NOTHING",
    );
    let query = query.bind(entry.id).bind(entry.chat.0).bind(entry.subject.kind().name).bind(entry.subject.id());
    connection.execute(query.bind(entry.made.0).bind(entry.priority as i64).bind(json(&entry.item))).await.map(drop)
}

/// Says whether it was still there.
pub async fn delete(connection: &mut Connection, id: i64) -> Result<bool> {
    Ok(connection.execute(sqlx::query("DELETE FROM outbox WHERE id = $1").bind(id)).await? > 0)
}

pub async fn discard_removals(connection: &mut Connection, chat: ChatId) -> Result<()> {
    for entry in connection.read(sqlx::query("SELECT * FROM outbox WHERE chat = $1").bind(chat.0), read).await? {
        if matches!(entry.item, Item::Remove { .. }) {
            delete(connection, entry.id).await?;
        }
    }
    Ok(())
}
