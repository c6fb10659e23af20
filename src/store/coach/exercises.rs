//! Players' boards for lessons and puzzles.

use crate::coach::{Exercise, ExerciseId, Kind};
use crate::session::{ChatId, PlayerId, Time};
use crate::store::database::pool::{Connection, Database, Query, json};
use crate::store::{Result, Revision};

#[derive(Clone, Debug)]
pub struct StoredExercise {
    pub exercise: Exercise,
    /// 0 until it is stored.
    pub revision: Revision,
    pub touched: Time,
}

pub struct Exercises<'a>(pub(in crate::store) &'a Database);

impl Exercises<'_> {
    pub async fn get(self, id: ExerciseId) -> Result<Option<StoredExercise>> {
        self.first(sqlx::query("SELECT revision, touched, state FROM exercises WHERE id = $1").bind(id.0)).await
    }

    pub async fn of_kind(self, player: PlayerId, chat: ChatId, kind: Kind) -> Result<Option<StoredExercise>> {
        let query =
            sqlx::query("SELECT revision, touched, state FROM exercises WHERE player = $1 AND chat = $2 AND kind = $3");
        self.first(query.bind(player.0).bind(chat.0).bind(<&str>::from(kind))).await
    }

    /// The player's boards in this chat, the one that they last touched first.
    pub async fn in_chat(self, player: PlayerId, chat: ChatId) -> Result<Vec<StoredExercise>> {
        let query = sqlx::query(
            "SELECT revision, touched, state FROM exercises WHERE player = $1 AND chat = $2 ORDER BY touched DESC",
        );
        Ok(self.0.rows(query.bind(player.0).bind(chat.0)).await?.into_iter().filter_map(read).collect())
    }

    async fn first(self, query: Query<'_>) -> Result<Option<StoredExercise>> {
        Ok(self.0.row(query).await?.and_then(read))
    }
}

/// One that cannot be read counts as none, and the next of its kind replaces it.
fn read((revision, touched, state): (Revision, i64, String)) -> Option<StoredExercise> {
    Some(StoredExercise { exercise: serde_json::from_str(&state).ok()?, revision, touched: Time(touched) })
}

/// Writes it over the revision that was read.
pub async fn save(connection: &mut Connection, stored: &StoredExercise, now: Time) -> Result<()> {
    let StoredExercise { exercise, revision, .. } = stored;
    let query = sqlx::query(if *revision == 0 {
        "INSERT INTO exercises (id, revision, touched, state, player, chat, kind) VALUES ($1, $2 + 1, $3, $4, $5, $6, $7) \
         ON CONFLICT (player, chat, kind) DO UPDATE SET id = $1, revision = $2 + 1, touched = $3, state = $4"
    } else {
        "UPDATE exercises SET revision = $2 + 1, touched = $3, state = $4 \
         WHERE id = $1 AND revision = $2 AND player = $5 AND chat = $6 AND kind = $7"
    });
    let query = query.bind(exercise.id.0).bind(revision).bind(now.0).bind(json(exercise)).bind(exercise.player.0);
    connection.execute_or_conflict(query.bind(exercise.place.chat.0).bind(<&str>::from(exercise.source.kind()))).await
}
