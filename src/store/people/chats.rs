use sqlx::Row;
use sqlx::any::AnyRow;

use super::players::read_address;
use crate::platform::Address;
use crate::session::{ChatId, ClubId, Time};
use crate::store::database::pool::{Connection, Database, json};
use crate::store::pending::{outbox, permits, views};
use crate::store::{ChatSettings, Layers, OutboxEntry, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct Chat {
    pub id: ChatId,
    /// 0 until it is stored.
    pub revision: i64,
    pub address: Address,
    pub private: bool,
    pub title: String,
    pub server: Option<i64>,
    /// Those in force here.
    pub settings: ChatSettings,
    /// Set once a Discord channel has joined its server.
    pub layers: Option<Layers>,
    /// Nothing is delivered until the chat speaks again.
    pub parked: bool,
    pub no_pictures_until: Time,
    /// Whether private boards have been suggested here.
    pub knows_private_boards: bool,
}

impl Chat {
    pub fn new(id: ChatId, address: Address, private: bool) -> Chat {
        let (title, settings) = (String::new(), ChatSettings::default());
        Chat {
            id,
            revision: 0,
            address,
            private,
            title,
            server: None,
            settings,
            layers: None,
            parked: false,
            no_pictures_until: Time(0),
            knows_private_boards: false,
        }
    }

    pub fn club(&self) -> ClubId {
        self.server.filter(|_| self.layers.is_some()).map_or(ClubId::of_chat(self.id), ClubId::of_server)
    }

    /// Gives the server's new settings, if they change too.
    pub fn change_settings(&mut self, wanted: ChatSettings) -> Option<ChatSettings> {
        let Some(layers) = &mut self.layers else {
            self.settings = wanted;
            return None;
        };
        let before = layers.server.clone();
        layers.change_to(&wanted);
        self.settings = layers.combined();
        (layers.server != before).then(|| layers.server.clone())
    }

    pub fn drop_overrides(&mut self) {
        if let Some(layers) = &mut self.layers {
            *layers = layers.without_overrides();
            self.settings = layers.combined();
        }
    }
}

/// The columns that [`read`] needs.
macro_rules! chat_columns {
    () => {
        "*, (SELECT settings FROM servers WHERE servers.club = chats.club) AS server_settings"
    };
}
pub(crate) use chat_columns;

pub fn read(row: &AnyRow) -> sqlx::Result<Option<Chat>> {
    let Some(address) = read_address(row)? else { return Ok(None) };
    // Damaged settings are not worth a chat's games.
    let settings = |text: String| serde_json::from_str::<ChatSettings>(&text).unwrap_or_default();
    let (own, server): (_, Option<String>) = (settings(row.try_get("settings")?), row.try_get("server_settings")?);
    let layers = server.map(|server| Layers { server: settings(server), own: own.clone() });
    Ok(Some(Chat {
        id: ChatId(row.try_get("id")?),
        revision: row.try_get("revision")?,
        address,
        private: row.try_get::<i64, _>("private")? != 0,
        title: row.try_get("title")?,
        server: row.try_get("server")?,
        settings: layers.as_ref().map_or(own, Layers::combined),
        layers,
        parked: row.try_get::<i64, _>("parked")? != 0,
        no_pictures_until: Time(row.try_get("no_pictures_until")?),
        knows_private_boards: row.try_get::<i64, _>("knows_private_boards")? != 0,
    }))
}

pub struct Chats<'a>(pub(in crate::store) &'a Database);

impl Chats<'_> {
    pub async fn at(self, address: Address) -> Result<Option<Chat>> {
        let query =
            sqlx::query(concat!("SELECT ", chat_columns!(), " FROM chats WHERE platform = $1 AND external = $2"));
        Ok(self.0.read(query.bind(address.platform.name()).bind(address.id), read).await?.pop())
    }

    pub async fn get(self, id: ChatId) -> Result<Option<Chat>> {
        let query = sqlx::query(concat!("SELECT ", chat_columns!(), " FROM chats WHERE id = $1"));
        Ok(self.0.read(query.bind(id.0), read).await?.pop())
    }
}

/// Writes its title, server and settings over the revision that was read.
pub async fn save(connection: &mut Connection, chat: &Chat) -> Result<()> {
    let query = sqlx::query(if chat.revision == 0 {
        "INSERT INTO chats (id, revision, title, server, settings, platform, external, private) \
         VALUES ($1, $2 + 1, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING"
    } else {
        "UPDATE chats SET revision = $2 + 1, title = $3, server = $4, settings = $5 WHERE id = $1 AND revision = $2"
    });
    let own = chat.layers.as_ref().map_or(&chat.settings, |layers| &layers.own);
    let mut query = query.bind(chat.id.0).bind(chat.revision).bind(&chat.title).bind(chat.server).bind(json(own));
    if chat.revision == 0 {
        query = query.bind(chat.address.platform.name()).bind(chat.address.id).bind(i64::from(chat.private));
    }
    connection.execute_or_conflict(query).await
}

pub async fn set_parked(connection: &mut Connection, chat: ChatId, parked: bool, now: Time) -> Result<()> {
    let query =
        sqlx::query("UPDATE chats SET revision = revision + 1, parked = $2, no_pictures_until = 0 WHERE id = $1");
    connection.execute(query.bind(chat.0).bind(i64::from(parked))).await?;
    if !parked {
        permits::retry_pictures(connection, chat, now).await?;
    }
    views::set_due(connection, chat, (!parked).then_some(now)).await
}

pub async fn forbid_pictures(connection: &mut Connection, chat: ChatId, until: Time) -> Result<()> {
    let query = sqlx::query("UPDATE chats SET revision = revision + 1, no_pictures_until = $2 WHERE id = $1");
    connection.execute(query.bind(chat.0).bind(until.0)).await.map(drop)
}

/// Puts the suggestion in the outbox, unless the chat has had one.
pub async fn suggest_private_boards(connection: &mut Connection, suggestion: &OutboxEntry) -> Result<()> {
    let query = sqlx::query(
        "UPDATE chats SET revision = revision + 1, knows_private_boards = 1 WHERE id = $1 AND knows_private_boards = 0",
    );
    if connection.execute(query.bind(suggestion.chat.0)).await? > 0 {
        outbox::insert(connection, suggestion).await?;
    }
    Ok(())
}

/// Gives a chat its new id. Its old messages are void, so whatever is still in play is posted anew.
pub async fn change_id(
    connection: &mut Connection,
    chat: ChatId,
    to: i64,
    absorbed: Option<ChatId>,
    now: Time,
) -> Result<()> {
    outbox::discard_removals(connection, chat).await?;
    views::void_messages(connection, chat, now).await?;
    if let Some(absorbed) = absorbed {
        let moves = [
            "UPDATE views SET chat = $1 WHERE chat = $2 AND subject NOT IN (SELECT subject FROM views WHERE chat = $1)",
            "UPDATE outbox SET chat = $1 WHERE chat = $2",
            "UPDATE ratings SET club = $1 WHERE club = $2 AND player NOT IN (SELECT player FROM ratings WHERE club = $1)",
            "UPDATE results SET chat = $1 WHERE chat = $2",
            "UPDATE dailies SET chat = $1 WHERE chat = $2 AND NOT EXISTS (SELECT 1 FROM dailies WHERE chat = $1)",
            "DELETE FROM dailies WHERE chat = $2 AND chat <> $1",
            "DELETE FROM departures WHERE chat = $2 AND chat <> $1",
            "UPDATE tournaments SET chat = $1 WHERE chat = $2",
            "DELETE FROM chats WHERE id = $2 AND id <> $1",
        ];
        for statement in moves {
            connection.execute(sqlx::query(statement).bind(chat.0).bind(absorbed.0)).await?;
        }
    }
    let query = sqlx::query(
        "UPDATE chats SET revision = revision + 1, external = $2, not_before = 0 WHERE id = $1 AND NOT EXISTS \
         (SELECT 1 FROM chats AS other WHERE other.platform = chats.platform AND other.external = $2)",
    );
    connection.execute_or_conflict(query.bind(chat.0).bind(to)).await
}
