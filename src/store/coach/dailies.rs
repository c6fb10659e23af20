//! Groups' puzzles of the day, and who has answered them.

use crate::coach::{Daily, DailyId, Day};
use crate::session::{ChatId, PlayerId, Time};
use crate::store::database::pool::{Connection, Database, Query, json};
use crate::store::{Result, Revision};

#[derive(Clone, Debug)]
pub struct StoredDaily {
    pub id: DailyId,
    pub chat: ChatId,
    pub daily: Daily,
    /// 0 until it is stored.
    pub revision: Revision,
    pub touched: Time,
}

/// Where a player stands with one day's puzzle, in whichever group they opened it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Open,
    Answered,
}

/// A first answer to the day's puzzle.
#[derive(Clone, Debug)]
pub struct DailyAnswer {
    pub name: String,
    pub solved: bool,
}

pub struct Dailies<'a>(pub(in crate::store) &'a Database);

impl Dailies<'_> {
    pub async fn get(self, id: DailyId) -> Result<Option<StoredDaily>> {
        self.first(sqlx::query("SELECT id, chat, revision, touched, state FROM dailies WHERE id = $1").bind(id.0)).await
    }

    pub async fn of_chat(self, chat: ChatId) -> Result<Option<StoredDaily>> {
        let query = sqlx::query("SELECT id, chat, revision, touched, state FROM dailies WHERE chat = $1");
        self.first(query.bind(chat.0)).await
    }

    pub async fn entry(self, day: Day, player: PlayerId) -> Result<Option<Entry>> {
        let query = sqlx::query("SELECT answered FROM daily_entries WHERE day = $1 AND player = $2");
        let rows: Vec<(Option<i64>,)> = self.0.rows(query.bind(day.0).bind(player.0)).await?;
        let has_answered = rows.iter().any(|(answered,)| answered.is_some());
        Ok((!rows.is_empty()).then_some(if has_answered { Entry::Answered } else { Entry::Open }))
    }

    /// The earliest first.
    pub async fn answers(self, day: Day, chat: ChatId) -> Result<Vec<DailyAnswer>> {
        let query = sqlx::query(
            "SELECT name, solved FROM daily_entries JOIN players ON players.id = player \
             WHERE day = $1 AND chat = $2 AND solved IS NOT NULL ORDER BY answered, player",
        );
        let rows: Vec<(String, i64)> = self.0.rows(query.bind(day.0).bind(chat.0)).await?;
        Ok(rows.into_iter().map(|(name, solved)| DailyAnswer { name, solved: solved != 0 }).collect())
    }

    /// One whose state cannot be read starts afresh.
    async fn first(self, query: Query<'_>) -> Result<Option<StoredDaily>> {
        let row: Option<(i64, i64, Revision, i64, String)> = self.0.row(query).await?;
        Ok(row.map(|(id, chat, revision, touched, state)| StoredDaily {
            id: DailyId(id),
            chat: ChatId(chat),
            daily: serde_json::from_str(&state).unwrap_or_default(),
            revision,
            touched: Time(touched),
        }))
    }
}

/// Writes it over the revision that was read.
pub async fn save(connection: &mut Connection, stored: &StoredDaily, now: Time) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO dailies (id, revision, chat, deadline, touched, state) VALUES ($1, $2 + 1, $3, $4, $5, $6) \
         ON CONFLICT (chat) DO UPDATE SET revision = $2 + 1, deadline = $4, touched = $5, state = $6 \
         WHERE dailies.revision = $2",
    );
    let query = query.bind(stored.id.0).bind(stored.revision).bind(stored.chat.0);
    let query = query.bind(stored.daily.deadline().map(|deadline| deadline.0)).bind(now.0).bind(json(&stored.daily));
    connection.execute_or_conflict(query).await
}

/// An answer that the player has given in another group counts in this one too.
pub async fn enter(connection: &mut Connection, day: Day, player: PlayerId, chat: ChatId) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO daily_entries (day, player, chat, solved, answered) \
         SELECT $1, $2, $3, MAX(solved), MAX(answered) FROM daily_entries WHERE day = $1 AND player = $2 \
         ON CONFLICT DO NOTHING",
    );
    connection.execute(query.bind(day.0).bind(player.0).bind(chat.0)).await.map(drop)
}

/// Fails with a conflict if another answer came first.
pub async fn answer(connection: &mut Connection, day: Day, player: PlayerId, solved: bool, now: Time) -> Result<()> {
    let query = sqlx::query(
        "UPDATE daily_entries SET solved = $3, answered = $4 WHERE day = $1 AND player = $2 AND solved IS NULL",
    );
    connection.execute_or_conflict(query.bind(day.0).bind(player.0).bind(i64::from(solved)).bind(now.0)).await
}
