use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::write::{changed, json};
use super::{Result, Store, Tx};
use crate::board::Theme;
use crate::chat::{Address, Platform};
use crate::session::{ChatId, Lang, Terms, Time};

#[derive(Clone, Debug, PartialEq)]
pub struct Chat {
    pub id: ChatId,
    pub address: Address,
    pub private: bool,
    pub title: String,
    pub server: Option<i64>,
    pub settings: ChatSettings,
    /// Nothing is delivered until the chat speaks again.
    pub parked: bool,
    pub no_pictures_until: Time,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatSettings {
    /// `None` until someone there picks one.
    pub lang: Option<Lang>,
    #[serde(with = "ThemeName")]
    pub theme: Theme,
    /// What a plain `/newgame` proposes.
    pub terms: Terms,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Theme", rename_all = "snake_case")]
enum ThemeName {
    Damascus,
    Night,
    Contrast,
}

/// How much of a chat's send allowance is used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// When the allowance will be whole again.
    pub until: Time,
    /// The end of a 429's wait, or of a back-off.
    pub not_before: Time,
}

impl Chat {
    pub fn new(id: ChatId, address: Address, private: bool) -> Chat {
        let (title, settings, pace) = (String::new(), ChatSettings::default(), Pace::default());
        Chat { id, address, private, title, server: None, settings, parked: false, no_pictures_until: Time(0), pace }
    }

    /// `None` for a forgotten user's private chat, and for a platform that this version does not know.
    fn from_row(row: &AnyRow) -> Result<Option<Chat>> {
        let (Some(platform), Some(id)) = (platform(row)?, row.try_get("external")?) else { return Ok(None) };
        Ok(Some(Chat {
            id: ChatId(row.try_get("id")?),
            address: Address { platform, id },
            private: row.try_get::<i64, _>("private")? != 0,
            title: row.try_get("title")?,
            server: row.try_get("server")?,
            // Damaged settings are not worth a chat's games.
            settings: serde_json::from_str(&row.try_get::<String, _>("settings")?).unwrap_or_default(),
            parked: row.try_get::<i64, _>("parked")? != 0,
            no_pictures_until: Time(row.try_get("no_pictures_until")?),
            pace: Pace { until: Time(row.try_get("paced_until")?), not_before: Time(row.try_get("not_before")?) },
        }))
    }
}

pub(super) fn platform(row: &AnyRow) -> Result<Option<Platform>> {
    let name: String = row.try_get("platform")?;
    Ok(Platform::ALL.into_iter().find(|platform| platform.name() == name))
}

impl Store {
    pub async fn chat_at(&self, address: Address) -> Result<Option<Chat>> {
        let query = sqlx::query("SELECT * FROM chats WHERE platform = $1 AND external = $2");
        let row = query.bind(address.platform.name()).bind(address.id).fetch_optional(&self.readers).await?;
        row.as_ref().map_or(Ok(None), Chat::from_row)
    }

    pub async fn chat(&self, id: ChatId) -> Result<Option<Chat>> {
        let row = sqlx::query("SELECT * FROM chats WHERE id = $1").bind(id.0).fetch_optional(&self.readers).await?;
        row.as_ref().map_or(Ok(None), Chat::from_row)
    }

    /// Claims or keeps the sole right to send to a chat, and returns its pace as the last holder left it.
    pub async fn lease(&self, chat: ChatId, holder: i64, now: Time, until: Time) -> Result<Option<Pace>> {
        let query = sqlx::query_as(
            "UPDATE chats SET leased_by = $2, leased_until = $4 WHERE id = $1 AND (leased_by = $2 OR leased_until <= $3) \
             RETURNING paced_until, not_before",
        );
        let rows = query.bind(chat.0).bind(holder).bind(now.0).bind(until.0).fetch_all(&self.writer).await?;
        Ok(rows.first().map(|&(until, not_before)| Pace { until: Time(until), not_before: Time(not_before) }))
    }
}

pub(super) async fn insert(tx: &mut Tx, chat: &Chat) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO chats (id, platform, external, private, title, server, settings) VALUES ($1, $2, $3, $4, $5, $6, $7) \
         ON CONFLICT DO NOTHING",
    );
    let query =
        query.bind(chat.id.0).bind(chat.address.platform.name()).bind(chat.address.id).bind(i64::from(chat.private));
    changed(query.bind(&chat.title).bind(chat.server).bind(json(&chat.settings)).execute(&mut **tx).await?)
}

/// Gives a chat its new id. Its old messages are void, so whatever is still in play is posted anew.
pub(super) async fn migrate(tx: &mut Tx, chat: ChatId, to: i64, absorbed: Option<ChatId>, now: Time) -> Result<()> {
    sqlx::query("DELETE FROM outbox WHERE chat = $1 AND item LIKE '{\"remove\"%'")
        .bind(chat.0)
        .execute(&mut **tx)
        .await?;
    sqlx::query("UPDATE views SET message = NULL WHERE chat = $1").bind(chat.0).execute(&mut **tx).await?;
    let reposts = sqlx::query(
        "UPDATE views SET wanted = wanted + 1, due = COALESCE(due, $2) WHERE chat = $1 AND EXISTS (SELECT 1 FROM sessions \
         WHERE id = views.session AND status = CASE views.role WHEN 'board' THEN 'playing' ELSE 'offered' END)",
    );
    reposts.bind(chat.0).bind(now.0).execute(&mut **tx).await?;
    if let Some(absorbed) = absorbed {
        let moves = [
            "UPDATE views SET chat = $1 WHERE chat = $2 AND session NOT IN (SELECT session FROM views WHERE chat = $1)",
            "UPDATE outbox SET chat = $1 WHERE chat = $2",
            "UPDATE ratings SET chat = $1 WHERE chat = $2 AND player NOT IN (SELECT player FROM ratings WHERE chat = $1)",
            "DELETE FROM chats WHERE id = $2 AND id <> $1",
        ];
        for statement in moves {
            sqlx::query(statement).bind(chat.0).bind(absorbed.0).execute(&mut **tx).await?;
        }
    }
    let query = sqlx::query(
        "UPDATE chats SET external = $2, parked = 0, not_before = 0 WHERE id = $1 AND NOT EXISTS \
         (SELECT 1 FROM chats AS other WHERE other.platform = chats.platform AND other.external = $2)",
    );
    changed(query.bind(chat.0).bind(to).execute(&mut **tx).await?)
}
