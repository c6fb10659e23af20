use std::collections::BTreeMap;
use std::time::Duration;

use sqlx::Row;
use sqlx::any::AnyRow;

use super::waits;
use crate::coach::Day;
use crate::platform::{Address, Platform};
use crate::session::{DAY, Nights, Place, PlayerId, Preferences, Time, Zone};
use crate::store::database::pool::{Connection, Database, json};
use crate::store::{Result, Wait};

/// Long enough that erasing a poor rating is no way to the top of a month's table.
const OUT_OF_TABLES: Duration = Duration::from_hours(30 * 24);

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    /// 0 until it is stored.
    pub revision: i64,
    /// The platform's id of the user, which is also that of their private chat.
    pub address: Address,
    pub name: String,
    /// In lower case.
    pub handle: Option<String>,
    /// What each Discord server calls them, by its id.
    pub nicknames: BTreeMap<i64, String>,
    pub preferences: Preferences,
    pub banned: bool,
}

impl Player {
    pub fn new(id: PlayerId, address: Address) -> Player {
        Player {
            id,
            revision: 0,
            address,
            name: String::new(),
            handle: None,
            nicknames: BTreeMap::new(),
            preferences: Preferences::default(),
            banned: false,
        }
    }

    pub fn is_called_in_private(&self) -> bool {
        self.preferences.private_calls.unwrap_or(self.address.platform.calls_in_private())
    }

    /// An inline message calls no one, so from there only their own word keeps a call from their private chat.
    pub fn is_called_in_private_from(&self, place: Place) -> bool {
        self.is_called_in_private() || place.inline && self.preferences.private_calls.is_none()
    }

    /// They have none unless they, or the chat that they play in, chose a zone.
    pub fn nights(&self, chats_zone: Option<Zone>) -> Option<Nights> {
        self.preferences.zone.or(chats_zone).filter(|_| !self.preferences.no_nights).map(Nights)
    }

    /// The player under the name that they have in this server. For showing, never for saving.
    pub fn as_known_in(&self, server: Option<i64>) -> Player {
        let nickname = server.and_then(|server| self.nicknames.get(&server));
        Player { name: nickname.unwrap_or(&self.name).clone(), ..self.clone() }
    }
}

pub fn read(row: &AnyRow) -> sqlx::Result<Option<Player>> {
    let Some(address) = read_address(row)? else { return Ok(None) };
    Ok(Some(Player {
        id: PlayerId(row.try_get("id")?),
        revision: row.try_get("revision")?,
        address,
        name: row.try_get("name")?,
        handle: row.try_get("handle")?,
        nicknames: serde_json::from_str(&row.try_get::<String, _>("nicknames")?).unwrap_or_default(),
        preferences: serde_json::from_str(&row.try_get::<String, _>("preferences")?).unwrap_or_default(),
        banned: row.try_get::<i64, _>("banned")? != 0,
    }))
}

/// `None` for someone who has been forgotten, and for a platform that this version does not know.
pub fn read_address(row: &AnyRow) -> sqlx::Result<Option<Address>> {
    let (platform, id) =
        (row.try_get::<String, _>("platform")?.parse().ok(), row.try_get::<Option<i64>, _>("external")?);
    Ok(platform.zip(id).map(|(platform, id)| Address { platform, id }))
}

pub struct Players<'a>(pub(in crate::store) &'a Database);

impl Players<'_> {
    pub async fn get(self, id: PlayerId) -> Result<Option<Player>> {
        let query = sqlx::query("SELECT * FROM players WHERE id = $1").bind(id.0);
        Ok(self.0.read(query, read).await?.pop())
    }

    pub async fn at(self, user: Address) -> Result<Option<Player>> {
        let query = sqlx::query("SELECT * FROM players WHERE platform = $1 AND external = $2");
        Ok(self.0.read(query.bind(user.platform.name()).bind(user.id), read).await?.pop())
    }

    pub async fn with_handle(self, platform: Platform, handle: &str) -> Result<Option<Player>> {
        let query = sqlx::query("SELECT * FROM players WHERE handle = $1 AND platform = $2 LIMIT 1");
        Ok(self.0.read(query.bind(handle.to_lowercase()).bind(platform.name()), read).await?.pop())
    }
}

/// Writes its names, username, preferences and ban over the revision that was read.
pub async fn save(connection: &mut Connection, player: &Player) -> Result<()> {
    let platform = player.address.platform.name();
    if let Some(handle) = &player.handle {
        // A username has one holder at a time, so whoever had it before loses it.
        let query = sqlx::query(
            "UPDATE players SET revision = revision + 1, handle = NULL WHERE handle = $1 AND platform = $2 AND id <> $3",
        );
        connection.execute(query.bind(handle).bind(platform).bind(player.id.0)).await?;
    }
    let query = sqlx::query(if player.revision == 0 {
        "INSERT INTO players (id, revision, name, handle, preferences, nicknames, banned, platform, external) \
         VALUES ($1, $2 + 1, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING"
    } else {
        "UPDATE players SET revision = $2 + 1, name = $3, handle = $4, preferences = $5, nicknames = $6, banned = $7 \
         WHERE id = $1 AND revision = $2"
    });
    let query = query.bind(player.id.0).bind(player.revision).bind(&player.name).bind(&player.handle);
    let mut query = query.bind(json(&player.preferences)).bind(json(&player.nicknames)).bind(i64::from(player.banned));
    if player.revision == 0 {
        query = query.bind(platform).bind(player.address.id);
    }
    connection.execute_or_conflict(query).await
}

/// What is left is a random id, which their opponents' games and results still point to.
pub async fn forget(connection: &mut Connection, user: Address, now: Time) -> Result<()> {
    bar_second_goes(connection, user, now).await?;
    for statement in [
        "DELETE FROM links WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM views WHERE subject IN (SELECT exercises.id FROM exercises JOIN players ON players.id = player \
         WHERE platform = $1 AND external = $2)",
        "DELETE FROM exercises WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM learners WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM mistakes WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM daily_entries WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM ratings WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM departures WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM podiums WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "DELETE FROM results WHERE player IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "UPDATE tournaments SET champion = NULL \
         WHERE champion IN (SELECT id FROM players WHERE platform = $1 AND external = $2)",
        "UPDATE players SET revision = revision + 1, external = NULL, name = '', handle = NULL, preferences = '{}', \
         nicknames = '{}', banned = 0 WHERE platform = $1 AND external = $2",
        "DELETE FROM outbox WHERE chat IN (SELECT id FROM chats WHERE platform = $1 AND external = $2 AND private = 1)",
        "DELETE FROM views WHERE chat IN (SELECT id FROM chats WHERE platform = $1 AND external = $2 AND private = 1)",
        "UPDATE chats SET revision = revision + 1, external = NULL, title = '', settings = '{}', parked = 1 \
         WHERE platform = $1 AND external = $2 AND private = 1",
    ] {
        connection.execute(sqlx::query(statement).bind(user.platform.name()).bind(user.id)).await?;
    }
    Ok(())
}

/// They would come back as someone new, so whatever that would let them do again gets a wait.
async fn bar_second_goes(connection: &mut Connection, user: Address, now: Time) -> Result<()> {
    let query = sqlx::query(
        "SELECT DISTINCT day FROM daily_entries JOIN players ON players.id = player \
         WHERE platform = $1 AND external = $2 AND day >= $3 AND solved IS NOT NULL",
    );
    let answered: Vec<(i64,)> =
        connection.rows(query.bind(user.platform.name()).bind(user.id).bind(Day::of(now - DAY).0)).await?;
    for day in answered.into_iter().map(|(day,)| Day(day)).filter(|day| day.last_end() > now) {
        waits::save(connection, user, Wait::Daily(day), day.last_end()).await?;
    }
    let query = sqlx::query(
        "SELECT lost FROM results JOIN players ON players.id = player \
         WHERE platform = $1 AND external = $2 AND unrated IS NULL AND lost > 0 LIMIT 1",
    );
    let losses: Vec<(i64,)> = connection.rows(query.bind(user.platform.name()).bind(user.id)).await?;
    if !losses.is_empty() {
        waits::save(connection, user, Wait::Tables, now + OUT_OF_TABLES).await?;
    }
    Ok(())
}
