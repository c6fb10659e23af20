//! Personal links to the touch board. Only a hash of each one's secret is kept, so a copy of the database opens none.

use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::session::{DAY, PlayerId, Time};
use crate::store::Result;
use crate::store::database::pool::{Connection, Database};

pub const LINK_LIFE: Duration = DAY.saturating_mul(7);
const LINKS_A_PLAYER: i64 = 20;

#[derive(Clone, Debug)]
pub struct Link {
    hash: String,
    owner: PlayerId,
}

impl Link {
    pub fn new(secret: &str, owner: PlayerId) -> Link {
        Link { hash: hash(secret), owner }
    }
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub struct Links<'a>(pub(in crate::store) &'a Database);

impl Links<'_> {
    /// Whose link this is and when it expires, unless it has or they are banned.
    pub async fn owner(self, secret: &str, now: Time) -> Result<Option<(PlayerId, Time)>> {
        let query = sqlx::query(
            "SELECT player, expires FROM links JOIN players ON players.id = player \
             WHERE hash = $1 AND expires > $2 AND banned = 0",
        );
        let row = self.0.row(query.bind(hash(secret)).bind(now.0)).await?;
        Ok(row.map(|(player, expires)| (PlayerId(player), Time(expires))))
    }
}

/// Its owner's oldest makes room for it.
pub async fn insert(connection: &mut Connection, link: &Link, now: Time) -> Result<()> {
    let oldest = sqlx::query(
        "DELETE FROM links WHERE player = $1 AND hash NOT IN \
         (SELECT hash FROM links WHERE player = $1 ORDER BY expires DESC LIMIT $2)",
    );
    connection.execute(oldest.bind(link.owner.0).bind(LINKS_A_PLAYER - 1)).await?;
    let query = sqlx::query("INSERT INTO links (hash, player, expires) VALUES ($1, $2, $3)");
    connection.execute(query.bind(&link.hash).bind(link.owner.0).bind((now + LINK_LIFE).0)).await.map(drop)
}
