//! The reviews of finished games, and what they leave with each player: an accuracy, and mistakes to solve.

use super::learners::of_mistake;
use crate::coach::{Day, GameId, GameReview, Schedule, TurnId};
use crate::rules::Color;
use crate::session::{PlayerId, SessionId, Time};
use crate::store::Result;
use crate::store::database::pool::{Connection, Database, json};

#[derive(Clone, Debug)]
pub struct NewReview {
    pub game: GameId,
    pub review: GameReview,
    /// `None` for the computer.
    pub players: [Option<PlayerId>; 2],
}

/// One of a player's finished games.
#[derive(Clone, Copy, Debug)]
pub struct RecentGame {
    pub id: GameId,
    pub is_reviewed: bool,
    /// From 0 to 100.
    pub accuracy: Option<f32>,
}

pub struct Reviews<'a>(pub(in crate::store) &'a Database);

impl Reviews<'_> {
    /// One that cannot be read counts as none, and is made again.
    pub async fn get(self, game: GameId) -> Result<Option<GameReview>> {
        let query = sqlx::query("SELECT state FROM reviews WHERE session = $1 AND game = $2");
        let row: Option<(String,)> = self.0.row(query.bind(game.session.0).bind(i64::from(game.number))).await?;
        Ok(row.and_then(|(state,)| serde_json::from_str(&state).ok()))
    }

    /// Those of the player's last games that have no review yet.
    pub async fn unreviewed(self, player: PlayerId, last: i64) -> Result<Vec<GameId>> {
        let recent = self.recent_games(player, last).await?;
        Ok(recent.into_iter().filter(|game| !game.is_reviewed).map(|game| game.id).collect())
    }

    /// The player's latest reviews in which they had a real choice, each with their colour.
    pub async fn latest(self, player: PlayerId, limit: i64) -> Result<Vec<(GameReview, Color)>> {
        let query = sqlx::query(
            "SELECT reviews.state, white FROM results JOIN reviews USING (session, game) JOIN sessions ON id = session \
             WHERE player = $1 AND accuracy IS NOT NULL ORDER BY finished DESC, game DESC, session LIMIT $2",
        );
        let rows: Vec<(String, Option<i64>)> = self.0.rows(query.bind(player.0).bind(limit)).await?;
        let read = |(state, white): (String, Option<i64>)| {
            Some((
                serde_json::from_str(&state).ok()?,
                if white == Some(player.0) { Color::White } else { Color::Black },
            ))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// The newest first.
    pub async fn recent_games(self, player: PlayerId, limit: i64) -> Result<Vec<RecentGame>> {
        let query = sqlx::query(
            "SELECT results.session, results.game, reviews.game, accuracy FROM results \
             LEFT JOIN reviews ON reviews.session = results.session AND reviews.game = results.game \
             WHERE player = $1 ORDER BY finished DESC, results.game DESC, results.session LIMIT $2",
        );
        let rows: Vec<(i64, i64, Option<i64>, Option<i64>)> = self.0.rows(query.bind(player.0).bind(limit)).await?;
        let game = |(session, number, review, accuracy): (i64, i64, Option<i64>, Option<i64>)| RecentGame {
            id: GameId { session: SessionId(session), number: number as u32 },
            is_reviewed: review.is_some(),
            accuracy: accuracy.map(|hundredths| hundredths as f32 / 100.0),
        };
        Ok(rows.into_iter().map(game).collect())
    }
}

pub async fn insert(connection: &mut Connection, new: &NewReview, now: Time) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO reviews (session, game, state) VALUES ($1, $2, $3) \
         ON CONFLICT (session, game) DO UPDATE SET state = $3",
    );
    connection.execute(query.bind(new.game.session.0).bind(i64::from(new.game.number)).bind(json(&new.review))).await?;
    for color in Color::BOTH {
        if let Some(player) = new.players[color] {
            credit(connection, new, player, color, Schedule::new(Day::of(now))).await?;
        }
    }
    Ok(())
}

async fn credit(
    connection: &mut Connection,
    new: &NewReview,
    player: PlayerId,
    color: Color,
    schedule: Schedule,
) -> Result<()> {
    let query = sqlx::query(
        "UPDATE results SET accuracy = $4 WHERE player = $1 AND session = $2 AND game = $3 AND accuracy IS NULL",
    );
    let query = query.bind(player.0).bind(new.game.session.0).bind(i64::from(new.game.number));
    let accuracy = new.review.accuracy[color].map(|accuracy| (accuracy * 100.0).round() as i64);
    // No row changes for a player who has been forgotten meanwhile, or whom another review has credited already.
    if connection.execute(query.bind(accuracy)).await? == 0 {
        return Ok(());
    }
    for mistake in new.review.puzzles(color) {
        let sql = "INSERT INTO mistakes (player, session, game, turn, cost, due, misses, problem) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
        let query = of_mistake(sql, player, TurnId { game: new.game, turn: mistake.turn });
        let query = query.bind((mistake.cost * 1000.0) as i64).bind(schedule.due.0).bind(i64::from(schedule.misses));
        connection.execute(query.bind(json(&mistake.problem))).await?;
    }
    Ok(())
}
