//! Tournaments. None is cached, since one changes only when a match starts or ends.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::session::{ChatId, PlayerId, Time, TournamentId};
use crate::store::database::pool::{Connection, Database, json};
use crate::store::people::players;
use crate::store::{Player, Result};
use crate::tournament::{Seed, Tournament};

/// Telegram notifies only the first five people whom a message mentions.
pub const MOST_CALLED: usize = 5;

/// A tournament at one revision.
#[derive(Clone, Debug)]
pub struct StoredTournament {
    pub tournament: Arc<Tournament>,
    pub revision: i64,
    pub deadline: Option<Time>,
}

/// Something to say once about a tournament. A `pairing` is an index into its pairings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentNotice {
    Joined,
    StartNear,
    StartMissed,
    Rest {
        round: usize,
    },
    Reminder {
        pairing: usize,
    },
    /// Calls these entrants to the round by mentioning them in the group.
    GroupReminder {
        round: usize,
        #[serde(default)]
        seeds: [Option<Seed>; MOST_CALLED],
    },
    Warning {
        pairing: usize,
    },
    Verdict {
        pairing: usize,
    },
    Extended {
        by: PlayerId,
        extra: Duration,
    },
    Awarded {
        by: PlayerId,
        pairing: usize,
    },
    Stopped,
}

/// A round's players all tap within moments, each in their own chat. Within a process they wait their turn here,
/// where by revisions alone most would have to start over many times.
#[derive(Default)]
pub struct TournamentLocks([Arc<Mutex<()>>; 16]);

impl TournamentLocks {
    /// `None` after a long wait. The revision still keeps the change safe.
    pub async fn lock(&self, id: TournamentId) -> Option<OwnedMutexGuard<()>> {
        let lock = self.0[id.0 as usize % self.0.len()].clone();
        tokio::time::timeout(Duration::from_secs(5), lock.lock_owned()).await.ok()
    }
}

/// The parser's own message is left out of the log, since it can quote a dice secret.
fn read(row: &AnyRow) -> sqlx::Result<Option<StoredTournament>> {
    let Ok(mut tournament) = serde_json::from_str::<Tournament>(&row.try_get::<String, _>("state")?) else {
        tracing::error!(id = row.try_get::<i64, _>("id").ok(), "a tournament cannot be read");
        return Ok(None);
    };
    // The column follows a chat that is merged into another.
    tournament.place.chat = ChatId(row.try_get("chat")?);
    let deadline = row.try_get::<Option<i64>, _>("deadline")?.map(Time);
    Ok(Some(StoredTournament { tournament: Arc::new(tournament), revision: row.try_get("revision")?, deadline }))
}

pub struct Tournaments<'a>(pub(in crate::store) &'a Database);

impl Tournaments<'_> {
    pub async fn get(self, id: TournamentId) -> Result<Option<StoredTournament>> {
        let query = sqlx::query("SELECT * FROM tournaments WHERE id = $1").bind(id.0);
        Ok(self.0.read(query, read).await?.pop())
    }

    /// The one that is not over, or else the last.
    pub async fn latest(self, chat: ChatId) -> Result<Option<Arc<Tournament>>> {
        let query =
            sqlx::query("SELECT * FROM tournaments WHERE chat = $1 ORDER BY deadline IS NULL, touched DESC LIMIT 1");
        Ok(self.0.read(query.bind(chat.0), read).await?.pop().map(|stored| stored.tournament))
    }

    /// Those not yet over that this player has entered, the latest to change first. It searches all that are not over.
    pub async fn entered_by(self, player: PlayerId) -> Result<Vec<Arc<Tournament>>> {
        let query =
            sqlx::query("SELECT * FROM tournaments WHERE deadline IS NOT NULL AND state LIKE $1 ORDER BY touched DESC");
        let found = self.0.read(query.bind(format!("%{}%", player.0)), read).await?.into_iter().map(|it| it.tournament);
        Ok(found.filter(|tournament| tournament.players().contains(&player)).collect())
    }

    /// Those not forgotten, each with whether their private chat is open as far as is known.
    pub async fn participants(self, players: &[PlayerId]) -> Result<Vec<(Player, bool)>> {
        let ids: String = players.iter().map(|player| format!(", {}", player.0)).collect();
        let sql = format!(
            "SELECT players.*, parked FROM players LEFT JOIN chats \
             ON chats.platform = players.platform AND chats.external = players.external \
             WHERE players.id IN (0{ids}) ORDER BY players.id"
        );
        let read =
            |row: &AnyRow| Ok(players::read(row)?.zip(Some(row.try_get::<Option<i64>, _>("parked")? == Some(0))));
        self.0.read(sqlx::query(AssertSqlSafe(sql)).persistent(false), read).await
    }
}

/// Writes a tournament over the revision before it.
pub async fn save(connection: &mut Connection, stored: &StoredTournament, now: Time) -> Result<()> {
    let tournament = &*stored.tournament;
    let query = sqlx::query(
        "INSERT INTO tournaments (id, revision, chat, started, champion, deadline, touched, state) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO UPDATE \
         SET revision = $2, started = $4, champion = $5, deadline = $6, touched = $7, state = $8 \
         WHERE tournaments.revision = $2 - 1",
    );
    let query = query.bind(tournament.id.0).bind(stored.revision).bind(tournament.place.chat.0);
    let query = query.bind(i64::from(tournament.competition().is_some())).bind(tournament.champion().map(|who| who.0));
    let query = query.bind(stored.deadline.map(|at| at.0)).bind(now.0).bind(json(tournament));
    connection.execute_or_conflict(query).await
}
