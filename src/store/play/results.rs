//! Finished games, and what is summed from them.

use crate::computer::Level;
use crate::rules::{Color, Outcome};
use crate::session::{ChatId, ClubId, PlayerId, Scored, SessionId, Time};
use crate::store::Result;
use crate::store::database::pool::{Connection, Database};

#[derive(Clone, Debug)]
pub struct GameResult {
    pub session: SessionId,
    pub scored: Scored,
    /// `None` for the computer.
    pub players: [Option<PlayerId>; 2],
    /// Where each of them sat.
    pub chats: [ChatId; 2],
    /// The computer's, if it played.
    pub level: Option<Level>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub games: i64,
    pub wins: i64,
    pub losses: i64,
    pub gammons: i64,
    pub mothers: i64,
    pub doubles: i64,
    /// How often each face came up, from 1.
    pub faces: [i64; 6],
}

type TotalsRow = (i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64);

pub struct Results<'a>(pub(in crate::store) &'a Database);

impl Results<'_> {
    /// A player's games in every chat, against everyone or against one opponent.
    pub async fn totals(self, player: PlayerId, against: Option<PlayerId>) -> Result<Totals> {
        let query = sqlx::query(
            "SELECT COUNT(*), COUNT(CASE WHEN won > 0 THEN 1 END), COUNT(CASE WHEN lost > 0 THEN 1 END), \
             COUNT(CASE WHEN won > 0 AND reason = 'gammon' THEN 1 END), COUNT(CASE WHEN won > 0 AND reason = 'mother' THEN 1 END), \
             CAST(SUM(doubles) AS BIGINT), CAST(SUM(ones) AS BIGINT), CAST(SUM(twos) AS BIGINT), CAST(SUM(threes) AS BIGINT), \
             CAST(SUM(fours) AS BIGINT), CAST(SUM(fives) AS BIGINT), CAST(SUM(sixes) AS BIGINT) \
             FROM results WHERE player = $1 AND (opponent = $2 OR $3 = 1) GROUP BY player",
        );
        let query = query.bind(player.0).bind(against.map_or(0, |id| id.0)).bind(i64::from(against.is_none()));
        let row: TotalsRow = self.0.row(query).await?.unwrap_or_default();
        let (games, wins, losses, gammons, mothers, doubles, one, two, three, four, five, six) = row;
        Ok(Totals { games, wins, losses, gammons, mothers, doubles, faces: [one, two, three, four, five, six] })
    }

    /// The people whom a player has met, the latest first.
    pub async fn last_opponents(self, player: PlayerId, limit: i64) -> Result<Vec<PlayerId>> {
        let query = sqlx::query(
            "SELECT opponent FROM results WHERE player = $1 AND opponent IS NOT NULL \
             GROUP BY opponent ORDER BY MAX(finished) DESC, opponent LIMIT $2",
        );
        Ok(self.0.rows(query.bind(player.0).bind(limit)).await?.into_iter().map(|(id,)| PlayerId(id)).collect())
    }

    /// The people whom a player has met most often: anywhere, or among those rated in one club.
    pub async fn rivals(self, player: PlayerId, club: Option<ClubId>, limit: i64) -> Result<Vec<PlayerId>> {
        let query = sqlx::query(
            "SELECT opponent FROM results WHERE player = $1 AND opponent IS NOT NULL \
             AND ($3 = 1 OR opponent IN (SELECT player FROM ratings WHERE club = $2)) \
             GROUP BY opponent ORDER BY COUNT(*) DESC, MAX(finished) DESC LIMIT $4",
        );
        let query = query.bind(player.0).bind(club.map_or(0, |id| id.0)).bind(i64::from(club.is_none())).bind(limit);
        Ok(self.0.rows(query).await?.into_iter().map(|(id,)| PlayerId(id)).collect())
    }
}

/// One row for each person in the game.
pub async fn insert(connection: &mut Connection, result: &GameResult, now: Time) -> Result<()> {
    let Scored { game, outcome, unrated, ref rolls } = result.scored;
    let reason = if let Outcome::Won { reason, .. } = outcome { reason.word() } else { "draw" };
    for color in Color::BOTH {
        let Some(player) = result.players[color] else { continue };
        let mut query = sqlx::query(
            "INSERT INTO results (session, game, player, opponent, won, lost, reason, finished, doubles, ones, twos, threes, \
             fours, fives, sixes, chat, level, unrated) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18) ON CONFLICT DO NOTHING",
        );
        let opponent = result.players[!color].map(|id| id.0);
        query = query.bind(result.session.0).bind(i64::from(game)).bind(player.0).bind(opponent);
        query =
            query.bind(i64::from(outcome.points_for(color))).bind(i64::from(outcome.points_for(!color))).bind(reason);
        query = query.bind(now.0).bind(rolls[color].iter().filter(|roll| roll.is_double()).count() as i64);
        for face in 1..=6 {
            let dice = rolls[color].iter().flat_map(|roll| [roll.high(), roll.low()]);
            query = query.bind(dice.filter(|die| die.pips() == face).count() as i64);
        }
        query = query.bind(result.chats[color].0).bind(result.level.map(|level| level.to_string()));
        connection.execute_or_conflict(query.bind(unrated.map(<&str>::from))).await?;
    }
    Ok(())
}
