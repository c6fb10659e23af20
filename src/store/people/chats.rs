use crate::platform::Address;
use crate::session::{ChatId, ClubId, Time};
use crate::store::database::pool::{Connection, Database, json};
use crate::store::database::row::row;
use crate::store::pending::{outbox, views};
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

/// The columns of a [`ChatRow`].
macro_rules! chat_columns {
    () => {
        "*, (SELECT settings FROM servers WHERE servers.club = chats.club) AS server_settings"
    };
}
pub(crate) use chat_columns;

row! {
    pub struct ChatRow {
        id: i64,
        revision: i64,
        platform: String,
        external: Option<i64>,
        private: i64,
        title: String,
        server: Option<i64>,
        settings: String,
        server_settings: Option<String>,
        parked: i64,
        no_pictures_until: i64,
        knows_private_boards: i64,
    }
}

impl ChatRow {
    /// `None` for a forgotten user's private chat, and for a platform that this version does not know.
    pub fn into_chat(self) -> Option<Chat> {
        // Damaged settings are not worth a chat's games.
        let read = |settings: &str| serde_json::from_str::<ChatSettings>(settings).unwrap_or_default();
        let own = read(&self.settings);
        let layers = self.server_settings.map(|server| Layers { server: read(&server), own: own.clone() });
        Some(Chat {
            id: ChatId(self.id),
            revision: self.revision,
            address: Address { platform: self.platform.parse().ok()?, id: self.external? },
            private: self.private != 0,
            title: self.title,
            server: self.server,
            settings: layers.as_ref().map_or(own, Layers::combined),
            layers,
            parked: self.parked != 0,
            no_pictures_until: Time(self.no_pictures_until),
            knows_private_boards: self.knows_private_boards != 0,
        })
    }
}

pub struct Chats<'a>(pub(in crate::store) &'a Database);

impl Chats<'_> {
    pub async fn at(self, address: Address) -> Result<Option<Chat>> {
        let query =
            sqlx::query(concat!("SELECT ", chat_columns!(), " FROM chats WHERE platform = $1 AND external = $2"));
        Ok(self.0.row(query.bind(address.platform.name()).bind(address.id)).await?.and_then(ChatRow::into_chat))
    }

    pub async fn get(self, id: ChatId) -> Result<Option<Chat>> {
        let query = sqlx::query(concat!("SELECT ", chat_columns!(), " FROM chats WHERE id = $1"));
        Ok(self.0.row(query.bind(id.0)).await?.and_then(ChatRow::into_chat))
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
