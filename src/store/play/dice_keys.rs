//! The key of each day's inline challenges. It is kept only for as long as they can be accepted.

use crate::coach::Day;
use crate::session::Secret;
use crate::store::Result;
use crate::store::database::pool::{Connection, Database, json};

pub struct DiceKeys<'a>(pub(in crate::store) &'a Database);

impl DiceKeys<'_> {
    pub async fn get(self, day: Day) -> Result<Option<Secret>> {
        let query = sqlx::query("SELECT secret FROM dice_keys WHERE day = $1").bind(day.0);
        Ok(self.0.row::<(String,)>(query).await?.and_then(|(secret,)| serde_json::from_str(&secret).ok()))
    }
}

pub async fn insert(connection: &mut Connection, day: Day, key: &Secret) -> Result<()> {
    let query = sqlx::query("INSERT INTO dice_keys (day, secret) VALUES ($1, $2) ON CONFLICT DO NOTHING");
    connection.execute_or_conflict(query.bind(day.0).bind(json(key))).await
}

pub async fn delete_all(connection: &mut Connection) -> Result<()> {
    connection.execute(sqlx::query("DELETE FROM dice_keys")).await.map(drop)
}
