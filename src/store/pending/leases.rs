//! Which chats are owed something, who may send to each, and how much of its allowance is left.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::platform::{Address, Platform};
use crate::session::{ChatId, Time};
use crate::store::database::pool::{Connection, Database};
use crate::store::people::chats::{self, chat_columns};
use crate::store::{Chat, Priority, Result};

/// How much of a chat's send allowance is used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// When the allowance will be whole again.
    pub until: Time,
    /// The end of a 429's wait, or of a back-off.
    pub not_before: Time,
}

/// The sole right to send to a chat, with the chat as it now stands.
pub struct Claim {
    pub chat: Chat,
    /// As the last holder left it.
    pub pace: Pace,
    pub has_outbox: bool,
}

fn read(row: &AnyRow) -> sqlx::Result<Option<Claim>> {
    let pace = Pace { until: Time(row.try_get("paced_until")?), not_before: Time(row.try_get("not_before")?) };
    let has_outbox = row.try_get::<i64, _>("outbox")? > 0;
    Ok(chats::read(row)?.map(|chat| Claim { chat, pace, has_outbox }))
}

pub struct Leases<'a>(pub(in crate::store) &'a Database);

impl Leases<'_> {
    /// Takes or renews the lease. `None` if another process has it, or the chat has no row. A SQLite file has only
    /// one process, so there nothing is written.
    pub async fn claim(self, chat: Address, holder: i64, now: Time, until: Time) -> Result<Option<Claim>> {
        let of_chat = |sql| sqlx::query(sql).bind(chat.platform.name()).bind(chat.id);
        let mut claims = if self.0.shared {
            let query = of_chat(concat!(
                "UPDATE chats SET leased_by = $3, leased_until = $5 WHERE platform = $1 AND external = $2 \
                 AND (leased_by = $3 OR leased_until <= $4) RETURNING ",
                chat_columns!(),
                ", (SELECT COUNT(*) FROM outbox WHERE chat = chats.id) AS outbox",
            ));
            self.0.writer().await?.read(query.bind(holder).bind(now.0).bind(until.0), read).await?
        } else {
            let query = of_chat(concat!(
                "SELECT ",
                chat_columns!(),
                ", (SELECT COUNT(*) FROM outbox WHERE chat = chats.id) AS outbox FROM chats \
                 WHERE platform = $1 AND external = $2",
            ));
            self.0.read(query, read).await?
        };
        Ok(claims.pop())
    }

    /// A chat that the bot may write to, as far as it knows, and how much of its allowance is used up.
    pub async fn open_chat(self, chat: Address) -> Result<Option<(ChatId, Pace)>> {
        let query = sqlx::query(
            "SELECT id, paced_until, not_before FROM chats WHERE platform = $1 AND external = $2 AND parked = 0",
        );
        let row = self.0.row(query.bind(chat.platform.name()).bind(chat.id)).await?;
        Ok(row.map(|(id, until, not_before)| (ChatId(id), Pace { until: Time(until), not_before: Time(not_before) })))
    }

    /// Charges a call before it is made, in case of a crash.
    pub async fn charge(self, chat: ChatId, until: Time) -> Result<()> {
        let query = sqlx::query("UPDATE chats SET paced_until = $2 WHERE id = $1").bind(chat.0).bind(until.0);
        self.0.writer().await?.execute(query).await.map(drop)
    }

    /// Chats that are owed something and that nothing holds back now, the most pressing first.
    pub async fn owed(self, platform: Platform, now: Time, limit: i64) -> Result<Vec<(Address, Priority)>> {
        // CROSS JOIN keeps SQLite from starting at `chats`, which would read every chat of the platform.
        let query = sqlx::query(
            "SELECT external, priority FROM (SELECT chat, MIN(priority) AS priority FROM (SELECT chat, priority FROM views \
             WHERE due IS NOT NULL AND due <= $2 UNION ALL SELECT chat, priority FROM outbox) AS items GROUP BY chat) AS owed \
             CROSS JOIN chats WHERE chats.id = owed.chat AND platform = $1 AND external IS NOT NULL AND parked = 0 \
             AND not_before <= $2 AND leased_until <= $2 ORDER BY priority, paced_until, chats.id LIMIT $3",
        );
        let rows = self.0.rows(query.bind(platform.name()).bind(now.0).bind(limit)).await?;
        Ok(rows.into_iter().map(|(id, priority)| (Address { platform, id }, Priority::from_stored(priority))).collect())
    }
}

/// Leaves the chat's pace for the next holder, and gives the lease up.
pub async fn release(connection: &mut Connection, chat: ChatId, holder: i64, pace: Pace) -> Result<()> {
    let query = sqlx::query(
        "UPDATE chats SET paced_until = $3, not_before = $4, \
         leased_until = CASE WHEN leased_by = $2 THEN 0 ELSE leased_until END WHERE id = $1",
    );
    connection.execute(query.bind(chat.0).bind(holder).bind(pace.until.0).bind(pace.not_before.0)).await.map(drop)
}
