//! A club's seasons, their podiums, and the titles that a player has won.

use sqlx::Row;
use sqlx::any::AnyRow;

use crate::session::{ClubId, PlayerId, Time};
use crate::store::database::pool::{Connection, Database};
use crate::store::people::players;
use crate::store::{Player, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Season {
    /// From 1.
    pub number: i64,
    /// `None` for the first, which has every game until it ends.
    pub began: Option<Time>,
}

/// A season that has ended. Whoever has been forgotten since is missing from its podium.
#[derive(Clone, Debug)]
pub struct PastSeason {
    pub club: ClubId,
    pub number: i64,
    pub ended: Time,
    pub podium: Vec<PodiumPlace>,
}

#[derive(Clone, Debug)]
pub struct PodiumPlace {
    /// From 1. Those who were level share one.
    pub place: i64,
    pub player: Player,
    pub rating: i64,
    pub provisional: bool,
    pub games: i64,
    pub wins: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Titles {
    pub tournaments: i64,
    pub seasons: i64,
}

fn read_place(row: &AnyRow) -> sqlx::Result<Option<PodiumPlace>> {
    let (place, rating, games, wins) =
        (row.try_get("place")?, row.try_get("rating")?, row.try_get("games")?, row.try_get("wins")?);
    let provisional = row.try_get::<i64, _>("provisional")? != 0;
    Ok(players::read(row)?.map(|player| PodiumPlace { place, player, rating, provisional, games, wins }))
}

pub struct Seasons<'a>(pub(in crate::store) &'a Database);

impl Seasons<'_> {
    pub async fn current(self, club: ClubId) -> Result<Season> {
        let query = sqlx::query("SELECT number, ended FROM seasons WHERE club = $1 ORDER BY number DESC LIMIT 1");
        Ok(match self.0.row::<(i64, i64)>(query.bind(club.0)).await? {
            Some((last, ended)) => Season { number: last + 1, began: Some(Time(ended)) },
            None => Season { number: 1, began: None },
        })
    }

    pub async fn past(self, club: ClubId, number: i64) -> Result<Option<PastSeason>> {
        let query = sqlx::query("SELECT ended FROM seasons WHERE club = $1 AND number = $2");
        let Some((ended,)) = self.0.row(query.bind(club.0).bind(number)).await? else { return Ok(None) };
        let query = sqlx::query(
            "SELECT players.*, place, rating, provisional, games, wins FROM podiums \
             JOIN players ON players.id = podiums.player WHERE club = $1 AND season = $2 ORDER BY line",
        );
        let podium = self.0.read(query.bind(club.0).bind(number), read_place).await?;
        Ok(Some(PastSeason { club, number, ended: Time(ended), podium }))
    }

    /// In one club, or in all.
    pub async fn titles(self, player: PlayerId, club: Option<ClubId>) -> Result<Titles> {
        let query = sqlx::query(
            "SELECT (SELECT COUNT(*) FROM tournaments WHERE champion = $1 \
             AND ($2 = 0 OR chat IN (SELECT id FROM chats WHERE id = $2 OR club = $2))) AS tournaments, \
             (SELECT COUNT(*) FROM podiums WHERE player = $1 AND place = 1 AND ($2 = 0 OR club = $2)) AS seasons",
        );
        let counts = self.0.row(query.bind(player.0).bind(club.map_or(0, |club| club.0))).await?;
        Ok(counts.map(|(tournaments, seasons)| Titles { tournaments, seasons }).unwrap_or_default())
    }
}

/// Fails with a conflict if someone else has just ended the season.
pub async fn insert(connection: &mut Connection, season: &PastSeason) -> Result<()> {
    let query = sqlx::query("INSERT INTO seasons (club, number, ended) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    connection.execute_or_conflict(query.bind(season.club.0).bind(season.number).bind(season.ended.0)).await?;
    for (PodiumPlace { place, player, rating, provisional, games, wins }, line) in season.podium.iter().zip(1_i64..) {
        let query = sqlx::query(
            "INSERT INTO podiums (club, season, line, place, player, rating, provisional, games, wins) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        );
        let query = query.bind(season.club.0).bind(season.number).bind(line).bind(place).bind(player.id.0);
        connection.execute(query.bind(rating).bind(i64::from(*provisional)).bind(games).bind(wins)).await?;
    }
    Ok(())
}
