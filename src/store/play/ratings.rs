//! Each club's ratings over all time.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::session::{ClubId, PlayerId, Time};
use crate::store::database::pool::{Connection, Database};
use crate::store::people::players;
use crate::store::{Player, Result};

/// Ratings are stored in millionths.
const MILLION: f64 = 1e6;
/// Lichess marks a rating as provisional above this deviation too.
const PROVISIONAL: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i64,
    pub wins: i64,
    /// When the last of those games ended.
    pub played: Time,
}

impl Rating {
    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL
    }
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
    /// From 1. Those who are level share one.
    pub place: usize,
    pub player: Player,
    pub rating: Rating,
}

fn read(row: &AnyRow) -> sqlx::Result<Rating> {
    let part = |column: &str| row.try_get(column).map(|millionths: i64| millionths as f64 / MILLION);
    let (rating, deviation, volatility) = (part("rating")?, part("deviation")?, part("volatility")?);
    let (games, wins, played) = (row.try_get("games")?, row.try_get("wins")?, Time(row.try_get("played")?));
    Ok(Rating { rating, deviation, volatility, games, wins, played })
}

pub struct Ratings<'a>(pub(in crate::store) &'a Database);

impl Ratings<'_> {
    pub async fn get(self, club: ClubId, player: PlayerId) -> Result<Option<Rating>> {
        let query = sqlx::query("SELECT * FROM ratings WHERE club = $1 AND player = $2").bind(club.0).bind(player.0);
        Ok(self.0.read(query, |row| read(row).map(Some)).await?.pop())
    }

    /// Everyone who is rated in the club and has not left it.
    pub async fn members(self, club: ClubId) -> Result<Vec<(Player, Rating)>> {
        let query = sqlx::query(
            "SELECT players.*, rating, deviation, volatility, games, wins, played FROM ratings \
             JOIN players ON players.id = ratings.player WHERE club = $1 \
             AND NOT EXISTS (SELECT 1 FROM departures WHERE chat = $1 AND player = players.id) ORDER BY players.id",
        );
        self.0.read(query.bind(club.0), |row| Ok(players::read(row)?.zip(Some(read(row)?)))).await
    }
}

/// The count of games serves as the row's revision, so two games that end together are rated one after the other.
pub async fn save(connection: &mut Connection, change: &RatingChange) -> Result<()> {
    let RatingChange { club, player, rating } = change;
    let query = sqlx::query(
        "INSERT INTO ratings (club, player, games, wins, rating, deviation, volatility, played) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (club, player) DO UPDATE \
         SET games = $3, wins = $4, rating = $5, deviation = $6, volatility = $7, played = $8 \
         WHERE ratings.games = $3 - 1",
    );
    let mut query = query.bind(club.0).bind(player.0).bind(rating.games).bind(rating.wins);
    for value in [rating.rating, rating.deviation, rating.volatility] {
        query = query.bind((value * MILLION).round() as i64);
    }
    connection.execute_or_conflict(query.bind(rating.played.0)).await
}
