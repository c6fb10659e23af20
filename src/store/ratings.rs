//! Each chat's table.

use std::collections::BTreeMap;

use sqlx::FromRow;

use super::Result;
use super::database::{Connection, Database};
use crate::session::{ChatId, PlayerId};

/// Ratings are stored in millionths.
const MILLION: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i64,
    pub wins: i64,
}

/// A rating after one more game.
#[derive(Clone, Copy, Debug)]
pub struct RatingChange {
    pub chat: ChatId,
    pub player: PlayerId,
    pub rating: Rating,
}

/// A line of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    pub player: PlayerId,
    pub name: String,
    pub handle: Option<String>,
    pub rating: Rating,
}

#[derive(FromRow)]
struct RatingRow {
    rating: i64,
    deviation: i64,
    volatility: i64,
    games: i64,
    wins: i64,
}

impl From<RatingRow> for Rating {
    fn from(row: RatingRow) -> Rating {
        let [rating, deviation, volatility] = [row.rating, row.deviation, row.volatility].map(|n| n as f64 / MILLION);
        Rating { rating, deviation, volatility, games: row.games, wins: row.wins }
    }
}

#[derive(FromRow)]
struct RankRow {
    player: i64,
    name: String,
    handle: Option<String>,
    nicknames: String,
    server: Option<i64>,
    #[sqlx(flatten)]
    rating: RatingRow,
}

impl RankRow {
    fn nickname(&self) -> Option<String> {
        serde_json::from_str::<BTreeMap<i64, String>>(&self.nicknames).ok()?.remove(&self.server?)
    }
}

pub struct Ratings<'a>(pub(super) &'a Database);

impl Ratings<'_> {
    pub async fn get(self, chat: ChatId, player: PlayerId) -> Result<Option<Rating>> {
        let query = sqlx::query("SELECT * FROM ratings WHERE chat = $1 AND player = $2").bind(chat.0).bind(player.0);
        Ok(self.0.row::<RatingRow>(query).await?.map(Rating::from))
    }

    /// Ordered by the rating that each player has at least, very probably, so that one lucky game tops no table.
    /// Whoever has left the group is left out.
    pub async fn table(self, chat: ChatId, limit: i64) -> Result<Vec<Rank>> {
        let query = sqlx::query(
            "SELECT name, handle, nicknames, server, ratings.* FROM ratings \
             JOIN players ON players.id = ratings.player JOIN chats ON chats.id = ratings.chat \
             WHERE chat = $1 AND players.external IS NOT NULL \
             AND NOT EXISTS (SELECT 1 FROM departures WHERE chat = $1 AND player = players.id) \
             ORDER BY rating - 2 * deviation DESC, players.id LIMIT $2",
        );
        let rows: Vec<RankRow> = self.0.rows(query.bind(chat.0).bind(limit)).await?;
        Ok(rows
            .into_iter()
            .map(|row| Rank {
                player: PlayerId(row.player),
                name: row.nickname().unwrap_or(row.name),
                handle: row.handle,
                rating: row.rating.into(),
            })
            .collect())
    }
}

/// The count of games serves as the row's revision, so two games that end together are rated one after the other.
pub(super) async fn save(connection: &mut Connection, change: &RatingChange) -> Result<()> {
    let RatingChange { chat, player, rating } = change;
    let query = sqlx::query(
        "INSERT INTO ratings (chat, player, games, wins, rating, deviation, volatility) VALUES ($1, $2, $3, $4, $5, $6, $7) \
         ON CONFLICT (chat, player) DO UPDATE SET games = $3, wins = $4, rating = $5, deviation = $6, volatility = $7 \
         WHERE ratings.games = $3 - 1",
    );
    let mut query = query.bind(chat.0).bind(player.0).bind(rating.games).bind(rating.wins);
    for value in [rating.rating, rating.deviation, rating.volatility] {
        query = query.bind((value * MILLION).round() as i64);
    }
    connection.execute_or_conflict(query).await
}
