//! Results, ratings and what is summed from them.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use sqlx::Row;

use super::write::changed;
use super::{Result, Store, Tx};
use crate::chat::screens::{Rank, Totals};
use crate::rules::{Color, Outcome};
use crate::session::{ChatId, PlayerId, Scored, SessionId, Time};

const MILLION: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct GameResult {
    pub session: SessionId,
    pub scored: Scored,
    /// `None` for the computer.
    pub players: [Option<PlayerId>; 2],
    /// Whose table a rated game counts in.
    pub chat: ChatId,
}

impl Store {
    /// A player's games in every chat, against everyone or against one opponent.
    pub async fn totals(&self, player: PlayerId, against: Option<PlayerId>) -> Result<Totals> {
        let query = sqlx::query(
            "SELECT COUNT(*), COUNT(CASE WHEN won > 0 THEN 1 END), COUNT(CASE WHEN lost > 0 THEN 1 END), \
             COUNT(CASE WHEN won > 0 AND reason = 'gammon' THEN 1 END), COUNT(CASE WHEN won > 0 AND reason = 'mother' THEN 1 END), \
             CAST(SUM(doubles) AS BIGINT), CAST(SUM(ones) AS BIGINT), CAST(SUM(twos) AS BIGINT), CAST(SUM(threes) AS BIGINT), \
             CAST(SUM(fours) AS BIGINT), CAST(SUM(fives) AS BIGINT), CAST(SUM(sixes) AS BIGINT) \
             FROM results WHERE player = $1 AND (opponent = $2 OR $3 = 1)",
        );
        let query = query.bind(player.0).bind(against.map_or(0, |id| id.0)).bind(i64::from(against.is_none()));
        let row = query.fetch_one(&self.readers).await?;
        let mut sums = [0; 12];
        for (column, sum) in sums.iter_mut().enumerate() {
            *sum = row.try_get::<Option<i64>, _>(column)?.unwrap_or(0);
        }
        let [games, wins, losses, gammons, mothers, doubles, faces @ ..] = sums;
        Ok(Totals { games, wins, losses, gammons, mothers, doubles, faces })
    }

    /// The people whom a player has met most often: anywhere, or among those rated in one chat.
    pub async fn rivals(&self, player: PlayerId, chat: Option<ChatId>, limit: i64) -> Result<Vec<PlayerId>> {
        let query = sqlx::query_scalar(
            "SELECT opponent FROM results WHERE player = $1 AND opponent IS NOT NULL \
             AND ($3 = 1 OR opponent IN (SELECT player FROM ratings WHERE chat = $2)) \
             GROUP BY opponent ORDER BY COUNT(*) DESC, opponent LIMIT $4",
        );
        let query = query.bind(player.0).bind(chat.map_or(0, |id| id.0)).bind(i64::from(chat.is_none())).bind(limit);
        Ok(query.fetch_all(&self.readers).await?.into_iter().map(PlayerId).collect())
    }

    pub async fn standings(&self, chat: ChatId, limit: i64) -> Result<Vec<Rank>> {
        let query = sqlx::query(
            "SELECT name, rating, deviation, games, wins FROM ratings JOIN players ON players.id = ratings.player \
             WHERE chat = $1 AND external IS NOT NULL ORDER BY rating DESC, players.id LIMIT $2",
        );
        let mut standings = Vec::new();
        for row in query.bind(chat.0).bind(limit).fetch_all(&self.readers).await? {
            let number = |column: &str| row.try_get::<i64, _>(column);
            let (rating, deviation) = (number("rating")? as f64 / MILLION, number("deviation")? as f64 / MILLION);
            let (games, wins) = (number("games")?, number("wins")?);
            standings.push(Rank { name: row.try_get("name")?, rating, deviation, games, wins });
        }
        Ok(standings)
    }
}

pub(super) async fn record(tx: &mut Tx, result: &GameResult, now: Time) -> Result<()> {
    let Scored { game, outcome, rated, ref rolls } = result.scored;
    let reason = if let Outcome::Won { reason, .. } = outcome { reason.word() } else { "draw" };
    for color in Color::BOTH {
        let Some(player) = result.players[color] else { continue };
        let mut query = sqlx::query(
            "INSERT INTO results (session, game, player, opponent, won, lost, reason, finished, doubles, ones, twos, threes, \
             fours, fives, sixes) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) ON CONFLICT DO NOTHING",
        );
        query = query
            .bind(result.session.0)
            .bind(i64::from(game))
            .bind(player.0)
            .bind(result.players[!color].map(|id| id.0));
        query =
            query.bind(i64::from(outcome.points_for(color))).bind(i64::from(outcome.points_for(!color))).bind(reason);
        query = query.bind(now.0).bind(rolls[color].iter().filter(|roll| roll.is_double()).count() as i64);
        for face in 1..=6 {
            let dice = rolls[color].iter().flat_map(|roll| [roll.high(), roll.low()]);
            query = query.bind(dice.filter(|die| die.pips() == face).count() as i64);
        }
        changed(query.execute(&mut **tx).await?)?;
    }
    match result.players {
        [Some(white), Some(black)] if rated => rate(tx, result.chat, [white, black], outcome).await,
        _ => Ok(()),
    }
}

/// Each game is a rating period of its own.
async fn rate(tx: &mut Tx, chat: ChatId, players: [PlayerId; 2], outcome: Outcome) -> Result<()> {
    // Locks the chat's row, so that two games that end together are rated one after the other.
    sqlx::query("UPDATE chats SET parked = parked WHERE id = $1").bind(chat.0).execute(&mut **tx).await?;
    let mut before = [Glicko2Rating::new(); 2];
    for color in Color::BOTH {
        let query = sqlx::query_as("SELECT rating, deviation, volatility FROM ratings WHERE chat = $1 AND player = $2");
        let row: Option<(i64, i64, i64)> = query.bind(chat.0).bind(players[color].0).fetch_optional(&mut **tx).await?;
        if let Some(row) = row {
            let [rating, deviation, volatility] = <[i64; 3]>::from(row).map(|millionths| millionths as f64 / MILLION);
            before[color] = Glicko2Rating { rating, deviation, volatility };
        }
    }
    let for_white = outcome.winner().map_or(Outcomes::DRAW, |winner| [Outcomes::WIN, Outcomes::LOSS][winner]);
    let after: [Glicko2Rating; 2] = glicko2(&before[0], &before[1], &for_white, &Glicko2Config::new()).into();
    for color in Color::BOTH {
        let mut query = sqlx::query(
            "INSERT INTO ratings (chat, player, wins, rating, deviation, volatility, games) VALUES ($1, $2, $3, $4, $5, $6, 1) \
             ON CONFLICT (chat, player) DO UPDATE SET rating = $4, deviation = $5, volatility = $6, \
             games = ratings.games + 1, wins = ratings.wins + $3",
        );
        query = query.bind(chat.0).bind(players[color].0).bind(i64::from(outcome.winner() == Some(color)));
        for value in [after[color].rating, after[color].deviation, after[color].volatility] {
            query = query.bind((value * MILLION).round() as i64);
        }
        query.execute(&mut **tx).await?;
    }
    Ok(())
}
