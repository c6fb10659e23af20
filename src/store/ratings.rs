//! Each club's ratings over all time.

use sqlx_macros::FromRow;

use super::database::{Connection, Database};
use super::players::PlayerRow;
use super::{Player, Result};
use crate::session::{ClubId, PlayerId};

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
    pub club: ClubId,
    pub player: PlayerId,
    pub rating: Rating,
}

/// A line of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    pub player: Player,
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
    #[sqlx(flatten)]
    player: PlayerRow,
    #[sqlx(flatten)]
    rating: RatingRow,
}

pub struct Ratings<'a>(pub(super) &'a Database);

impl Ratings<'_> {
    pub async fn get(self, club: ClubId, player: PlayerId) -> Result<Option<Rating>> {
        let query = sqlx::query("SELECT * FROM ratings WHERE club = $1 AND player = $2").bind(club.0).bind(player.0);
        Ok(self.0.row::<RatingRow>(query).await?.map(Rating::from))
    }

    /// Everyone who is rated in the club and has not left it, in an order that never changes.
    pub async fn members(self, club: ClubId) -> Result<Vec<Rank>> {
        let query = sqlx::query(
            "SELECT players.*, rating, deviation, volatility, games, wins FROM ratings \
             JOIN players ON players.id = ratings.player WHERE club = $1 \
             AND NOT EXISTS (SELECT 1 FROM departures WHERE chat = $1 AND player = players.id) ORDER BY players.id",
        );
        let rank = |row: RankRow| Some(Rank { player: row.player.into_player()?, rating: row.rating.into() });
        Ok(self.0.rows(query.bind(club.0)).await?.into_iter().filter_map(rank).collect())
    }
}

/// The count of games serves as the row's revision, so two games that end together are rated one after the other.
pub(super) async fn save(connection: &mut Connection, change: &RatingChange) -> Result<()> {
    let RatingChange { club, player, rating } = change;
    let query = sqlx::query(
        "INSERT INTO ratings (club, player, games, wins, rating, deviation, volatility) VALUES ($1, $2, $3, $4, $5, $6, $7) \
         ON CONFLICT (club, player) DO UPDATE SET games = $3, wins = $4, rating = $5, deviation = $6, volatility = $7 \
         WHERE ratings.games = $3 - 1",
    );
    let mut query = query.bind(club.0).bind(player.0).bind(rating.games).bind(rating.wins);
    for value in [rating.rating, rating.deviation, rating.volatility] {
        query = query.bind((value * MILLION).round() as i64);
    }
    connection.execute_or_conflict(query).await
}
