use sqlx::Row;
use sqlx::any::AnyRow;

use super::write::{changed, json};
use super::{Result, Store, Tx, chats};
use crate::chat::{Address, Platform};
use crate::session::{PlayerId, Preferences};

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    /// The platform's id of the user, which is also that of their private chat.
    pub address: Address,
    pub name: String,
    /// In lower case.
    pub handle: Option<String>,
    pub preferences: Preferences,
}

impl Player {
    /// `None` for someone who has been forgotten.
    fn from_row(row: &AnyRow) -> Result<Option<Player>> {
        let (Some(platform), Some(id)) = (chats::platform(row)?, row.try_get("external")?) else { return Ok(None) };
        Ok(Some(Player {
            id: PlayerId(row.try_get("id")?),
            address: Address { platform, id },
            name: row.try_get("name")?,
            handle: row.try_get("handle")?,
            preferences: serde_json::from_str(&row.try_get::<String, _>("habits")?).unwrap_or_default(),
        }))
    }
}

impl Store {
    pub async fn player_at(&self, user: Address) -> Result<Option<Player>> {
        let query = sqlx::query("SELECT * FROM players WHERE platform = $1 AND external = $2");
        let row = query.bind(user.platform.name()).bind(user.id).fetch_optional(&self.readers).await?;
        row.as_ref().map_or(Ok(None), Player::from_row)
    }

    pub async fn player_called(&self, platform: Platform, handle: &str) -> Result<Option<Player>> {
        let query = sqlx::query("SELECT * FROM players WHERE handle = $1 AND platform = $2 LIMIT 1");
        let row = query.bind(handle.to_lowercase()).bind(platform.name()).fetch_optional(&self.readers).await?;
        row.as_ref().map_or(Ok(None), Player::from_row)
    }

    /// The players of a session's two seats, where those are people who have not been forgotten.
    pub async fn players(&self, ids: [Option<PlayerId>; 2]) -> Result<[Option<Player>; 2]> {
        let [white, black] = ids.map(|id| id.map_or(0, |id| id.0));
        let query = sqlx::query("SELECT * FROM players WHERE id IN ($1, $2)").bind(white).bind(black);
        let rows = query.fetch_all(&self.readers).await?;
        let found: Vec<Player> =
            rows.iter().filter_map(|row| Player::from_row(row).transpose()).collect::<Result<_>>()?;
        Ok(ids.map(|id| found.iter().find(|player| Some(player.id) == id).cloned()))
    }
}

pub(super) async fn insert(tx: &mut Tx, player: &Player) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO players (id, platform, external, name, habits) VALUES ($1, $2, $3, '', $4) ON CONFLICT DO NOTHING",
    );
    let query = query.bind(player.id.0).bind(player.address.platform.name()).bind(player.address.id);
    changed(query.bind(json(&player.preferences)).execute(&mut **tx).await?)?;
    rename(tx, player).await
}

/// A username has one holder at a time, so whoever had it before loses it.
pub(super) async fn rename(tx: &mut Tx, player: &Player) -> Result<()> {
    if let Some(handle) = &player.handle {
        let query = sqlx::query("UPDATE players SET handle = NULL WHERE handle = $1 AND platform = $2");
        query.bind(handle).bind(player.address.platform.name()).execute(&mut **tx).await?;
    }
    let query = sqlx::query("UPDATE players SET name = $2, handle = $3 WHERE id = $1 AND external IS NOT NULL");
    changed(query.bind(player.id.0).bind(&player.name).bind(&player.handle).execute(&mut **tx).await?)
}

/// What is left is a random id, which their opponents' games and results still point to.
pub(super) async fn forget(tx: &mut Tx, user: Address) -> Result<()> {
    for statement in [
        "DELETE FROM ratings WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM results WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "UPDATE players SET external = NULL, name = '', handle = NULL, habits = '{}' WHERE platform = $1 AND external = $2",
        "DELETE FROM outbox WHERE chat IN (SELECT id FROM chats WHERE platform = $1 AND external = $2 AND private = 1)",
        "DELETE FROM views WHERE chat IN (SELECT id FROM chats WHERE platform = $1 AND external = $2 AND private = 1)",
        "UPDATE chats SET external = NULL, title = '', settings = '{}', parked = 1 \
         WHERE platform = $1 AND external = $2 AND private = 1",
    ] {
        sqlx::query(statement).bind(user.platform.name()).bind(user.id).execute(&mut **tx).await?;
    }
    Ok(())
}
