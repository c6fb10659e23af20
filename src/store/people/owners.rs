//! What is kept for the bot's owners: whether it takes new groups, and which troubles each has been told of.

use std::collections::BTreeMap;

use crate::platform::Address;
use crate::session::Time;
use crate::store::Result;
use crate::store::database::pool::{Connection, Database};

/// How grave each topic was when the owner last heard of it. One that is fine is left out.
pub type Told = BTreeMap<String, i64>;

pub struct Owners<'a>(pub(in crate::store) &'a Database);

impl Owners<'_> {
    /// Since when the bot has kept to the groups that had it then.
    pub async fn closed_since(self) -> Result<Option<Time>> {
        Ok(self.0.row(sqlx::query("SELECT value FROM meta WHERE name = 'closed'")).await?.map(|(time,)| Time(time)))
    }

    pub async fn told(self, owner: Address) -> Result<Told> {
        let query = sqlx::query("SELECT name, value FROM meta WHERE name LIKE $1 || '%'").bind(prefix(owner));
        let rows: Vec<(String, i64)> = self.0.rows(query).await?;
        Ok(rows.into_iter().map(|(name, gravity)| (name.replace(&prefix(owner), ""), gravity)).collect())
    }
}

pub async fn set_closed(connection: &mut Connection, closed: bool, now: Time) -> Result<()> {
    let query = if closed {
        sqlx::query("INSERT INTO meta (name, value) VALUES ('closed', $1) ON CONFLICT DO NOTHING").bind(now.0)
    } else {
        sqlx::query("DELETE FROM meta WHERE name = 'closed'")
    };
    connection.execute(query).await.map(drop)
}

pub async fn save_told(connection: &mut Connection, owner: Address, told: &Told) -> Result<()> {
    connection.execute(sqlx::query("DELETE FROM meta WHERE name LIKE $1 || '%'").bind(prefix(owner))).await?;
    for (topic, gravity) in told {
        let query = sqlx::query("INSERT INTO meta (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        connection.execute(query.bind(prefix(owner) + topic).bind(gravity)).await?;
    }
    Ok(())
}

fn prefix(owner: Address) -> String {
    format!("told {owner} of ")
}
