//! A Discord server's settings, and a channel's joining it.

use crate::session::{ChatId, ClubId};
use crate::store::database::pool::{Connection, json};
use crate::store::{ChatSettings, Result};

/// Moves the channel's ratings to the server. Someone who is rated in both gets the mean, weighted by games.
pub async fn join(connection: &mut Connection, chat: ChatId, club: ClubId) -> Result<()> {
    // The update locks the row, so that a change of the settings either comes first or sees this channel.
    let query = sqlx::query(
        "INSERT INTO servers (club, settings) VALUES ($1, '{}') ON CONFLICT (club) DO UPDATE SET settings = servers.settings",
    );
    connection.execute(query.bind(club.0)).await?;
    let query = sqlx::query("UPDATE chats SET revision = revision + 1, club = $2 WHERE id = $1 AND club IS NULL");
    connection.execute_or_conflict(query.bind(chat.0).bind(club.0)).await?;
    let query = sqlx::query(
        "INSERT INTO ratings (club, player, rating, deviation, volatility, games, wins, played) \
         SELECT $2, player, rating, deviation, volatility, games, wins, played FROM ratings WHERE club = $1 \
         ON CONFLICT (club, player) DO UPDATE SET \
         rating = (ratings.rating * ratings.games + excluded.rating * excluded.games) / (ratings.games + excluded.games), \
         deviation = CASE WHEN excluded.deviation < ratings.deviation THEN excluded.deviation ELSE ratings.deviation END, \
         played = CASE WHEN excluded.played > ratings.played THEN excluded.played ELSE ratings.played END, \
         games = ratings.games + excluded.games, wins = ratings.wins + excluded.wins",
    );
    connection.execute(query.bind(chat.0).bind(club.0)).await?;
    connection.execute(sqlx::query("DELETE FROM ratings WHERE club = $1").bind(chat.0)).await.map(drop)
}

/// A channel is cached with its server's settings, so each gets a new revision. The caller saves its own channel too,
/// which makes one of two changes at once start over.
pub async fn save_settings(connection: &mut Connection, club: ClubId, settings: &ChatSettings) -> Result<()> {
    let query = sqlx::query("UPDATE servers SET settings = $2 WHERE club = $1");
    connection.execute(query.bind(club.0).bind(json(settings))).await?;
    let query = sqlx::query("UPDATE chats SET revision = revision + 1 WHERE club = $1");
    connection.execute(query.bind(club.0)).await.map(drop)
}
