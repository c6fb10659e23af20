//! Who has left which group.

use crate::session::{ChatId, PlayerId};
use crate::store::Result;
use crate::store::database::pool::{Connection, Database};

pub struct Departures<'a>(pub(in crate::store) &'a Database);

impl Departures<'_> {
    pub async fn has_left(self, chat: ChatId, player: PlayerId) -> Result<bool> {
        let query = sqlx::query("SELECT COUNT(*) FROM departures WHERE chat = $1 AND player = $2");
        Ok(self.0.number(query.bind(chat.0).bind(player.0)).await? > 0)
    }
}

pub async fn set(connection: &mut Connection, chat: ChatId, player: PlayerId, has_left: bool) -> Result<()> {
    let query = sqlx::query(if has_left {
        "INSERT INTO departures (chat, player) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    } else {
        "DELETE FROM departures WHERE chat = $1 AND player = $2"
    });
    connection.execute(query.bind(chat.0).bind(player.0)).await.map(drop)
}
