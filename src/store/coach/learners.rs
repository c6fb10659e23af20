//! Each player's record with puzzles, and the mistakes that they have yet to solve.

use crate::coach::{Day, GameId, Learner, Problem, Schedule, TurnId};
use crate::session::{PlayerId, SessionId};
use crate::store::database::pool::{Connection, Database, Query, json};
use crate::store::{Result, Revision};

#[derive(Clone, Copy, Debug)]
pub struct StoredLearner {
    pub player: PlayerId,
    pub learner: Learner,
    /// 0 until it is stored.
    pub revision: Revision,
}

pub struct Learners<'a>(pub(in crate::store) &'a Database);

impl Learners<'_> {
    pub async fn get(self, player: PlayerId) -> Result<StoredLearner> {
        let query = sqlx::query("SELECT revision, state FROM learners WHERE player = $1").bind(player.0);
        let (revision, state): (Revision, String) = self.0.row(query).await?.unwrap_or_default();
        Ok(StoredLearner { player, learner: serde_json::from_str(&state).unwrap_or_default(), revision })
    }

    /// The first few that are due: the latest game's, those that have come back, and then the rest from the newest game
    /// back. A game's costliest comes first.
    pub async fn due_mistakes(self, player: PlayerId, today: Day) -> Result<Vec<(TurnId, Problem)>> {
        let query = sqlx::query(
            "SELECT session, game, turn, problem FROM mistakes JOIN results USING (player, session, game) \
             WHERE player = $1 AND due <= $2 \
             ORDER BY finished < (SELECT MAX(finished) FROM results WHERE player = $1), misses DESC, finished DESC, \
             cost DESC, session, game, turn LIMIT 5",
        );
        let rows: Vec<(i64, i64, i64, String)> = self.0.rows(query.bind(player.0).bind(today.0)).await?;
        let read = |(session, game, turn, problem): (i64, i64, i64, String)| {
            let game = GameId { session: SessionId(session), number: game.try_into().ok()? };
            Some((TurnId { game, turn: turn.try_into().ok()? }, serde_json::from_str(&problem).ok()?))
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    pub async fn schedule(self, player: PlayerId, turn: TurnId) -> Result<Option<Schedule>> {
        let sql = "SELECT due, misses FROM mistakes WHERE player = $1 AND session = $2 AND game = $3 AND turn = $4";
        let row: Option<(i64, i64)> = self.0.row(of_mistake(sql, player, turn)).await?;
        Ok(row.map(|(due, misses)| Schedule { due: Day(due), misses: misses.try_into().unwrap_or(0) }))
    }
}

pub fn of_mistake(sql: &'static str, player: PlayerId, id: TurnId) -> Query<'static> {
    sqlx::query(sql).bind(player.0).bind(id.game.session.0).bind(i64::from(id.game.number)).bind(i64::from(id.turn))
}

/// Writes it over the revision that was read.
pub async fn save(connection: &mut Connection, stored: &StoredLearner) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO learners (player, revision, state) VALUES ($1, $2 + 1, $3) \
         ON CONFLICT (player) DO UPDATE SET revision = $2 + 1, state = $3 WHERE learners.revision = $2",
    );
    connection.execute_or_conflict(query.bind(stored.player.0).bind(stored.revision).bind(json(&stored.learner))).await
}

/// With no schedule the mistake is solved, and leaves the table.
pub async fn reschedule(
    connection: &mut Connection,
    player: PlayerId,
    turn: TurnId,
    schedule: Option<Schedule>,
) -> Result<()> {
    let query = match schedule {
        Some(Schedule { due, misses }) => {
            let sql = "UPDATE mistakes SET due = $5, misses = $6 WHERE player = $1 AND session = $2 AND game = $3 AND turn = $4";
            of_mistake(sql, player, turn).bind(due.0).bind(i64::from(misses))
        }
        None => of_mistake(
            "DELETE FROM mistakes WHERE player = $1 AND session = $2 AND game = $3 AND turn = $4",
            player,
            turn,
        ),
    };
    connection.execute(query).await.map(drop)
}
