use std::ops::Deref;
use std::sync::Arc;

use sqlx::AssertSqlSafe;

use crate::platform::Platform;
use crate::rules::Color;
use crate::session::{ChatId, Game, Invitee, PlayerId, Session, SessionId, Status, Time};
use crate::store::database::listener::CHANNEL;
use crate::store::database::pool::{Connection, Database, json};
use crate::store::{Error, Result};

/// Counts a subject's changes, from 1.
pub type Revision = i64;

/// A session as the store has it.
#[derive(Clone, Debug)]
pub struct StoredSession {
    pub session: Arc<Session>,
    pub revision: Revision,
    /// How many of its earlier games have rows of their own.
    pub(in crate::store) games_filed: usize,
}

impl Deref for StoredSession {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

/// A session's next revision.
#[derive(Clone, Debug)]
pub struct SessionChange {
    pub stored: StoredSession,
    pub deadline: Option<Time>,
    /// Whether its status, players or chats have changed.
    pub reindex: bool,
    /// How many of its earlier games had rows before this change.
    pub filed: usize,
}

/// Which sessions a search covers. One that is in two chats is in the scope of both.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Chat(ChatId),
    Player(PlayerId),
    /// Those that the player joined in this chat, or has a private board for there.
    PlayerIn(PlayerId, ChatId),
}

/// A condition on `$1` and `$2`, and their values. Each half of the OR repeats the statuses so that it has an index.
fn condition(scope: Scope, statuses: &[Status]) -> (String, i64, i64) {
    let statuses: Vec<_> = statuses.iter().map(|status| format!("'{}'", <&str>::from(status))).collect();
    let either = |white, black| {
        format!("(({white} = $1 AND status IN ({0})) OR ({black} = $1 AND status IN ({0})))", statuses.join(", "))
    };
    match scope {
        Scope::Chat(chat) => (either("white_chat", "black_chat") + " AND $2 = 0", chat.0, 0),
        Scope::Player(player) => (either("white", "black") + " AND $2 = 0", player.0, 0),
        Scope::PlayerIn(player, chat) => (
            either("white", "black")
                + " AND (white = $1 AND $2 IN (white_chat, white_board) OR black = $1 AND $2 IN (black_chat, black_board))",
            player.0,
            chat.0,
        ),
    }
}

#[derive(Clone, Copy)]
pub struct Sessions<'a>(pub(in crate::store) &'a Database);

impl Sessions<'_> {
    pub async fn get(self, id: SessionId) -> Result<Option<StoredSession>> {
        let query = sqlx::query("SELECT revision, state FROM sessions WHERE id = $1").bind(id.0);
        let Some((revision, state)) = self.0.row::<(Revision, String)>(query).await? else { return Ok(None) };
        let session = serde_json::from_str::<Session>(&state).ok().filter(|session| session.id == id);
        let (mut session, mut games_filed) = (session.ok_or(Error::Unreadable(id))?, 0);
        // A match that still has its earlier games in its own row files them at its next change.
        if let Some(the_match) = session.stage.as_match_mut().filter(|it| it.game.number > 1 && it.earlier.is_empty()) {
            the_match.earlier = self.games_before(id, the_match.game.number).await?;
            games_filed = the_match.earlier.len();
        }
        Ok(Some(StoredSession { session: Arc::new(session), revision, games_filed }))
    }

    async fn games_before(self, id: SessionId, number: u32) -> Result<Vec<Game>> {
        let query = sqlx::query("SELECT state FROM earlier_games WHERE session = $1 AND number < $2 ORDER BY number");
        let rows: Vec<(String,)> = self.0.rows(query.bind(id.0).bind(i64::from(number))).await?;
        let games: Vec<Game> = rows.iter().filter_map(|(state,)| serde_json::from_str(state).ok()).collect();
        if games.iter().map(|game| game.number).eq(1..number) { Ok(games) } else { Err(Error::Unreadable(id)) }
    }

    /// The most recently touched first.
    pub(in crate::store) async fn search(
        self,
        scope: Scope,
        statuses: &[Status],
        limit: i64,
    ) -> Result<Vec<(SessionId, Revision)>> {
        let (condition, first, second) = condition(scope, statuses);
        let sql = format!("SELECT id, revision FROM sessions WHERE {condition} ORDER BY touched DESC, id LIMIT $3");
        let rows = self.0.rows(sqlx::query(AssertSqlSafe(sql)).bind(first).bind(second).bind(limit)).await?;
        Ok(rows.into_iter().map(|(id, revision)| (SessionId(id), revision)).collect())
    }

    /// How many have been touched since then. A chat's leave out its tournament's, of which a league can have 120.
    pub async fn count(self, scope: Scope, status: Status, since: Time) -> Result<i64> {
        let (condition, first, second) = condition(scope, &[status]);
        let friendly = if let Scope::Chat(_) = scope { r#"AND state NOT LIKE '%"tournament":%'"# } else { "" };
        let sql = format!("SELECT COUNT(*) FROM sessions WHERE {condition} AND touched >= $3 {friendly}");
        self.0.number(sqlx::query(AssertSqlSafe(sql)).bind(first).bind(second).bind(since.0)).await
    }

    /// The open challenges that this player has made. Those made to them bind them to nothing.
    pub async fn count_offers_by(self, host: PlayerId) -> Result<i64> {
        let query = sqlx::query("SELECT COUNT(*) FROM sessions WHERE white = $1 AND status = 'offered'");
        self.0.number(query.bind(host.0)).await
    }

    /// A platform's open challenges that are for no known player, and so may name a username. It reads every running
    /// session, which only being forgotten calls for.
    pub async fn offers_without_guest(self, platform: Platform) -> Result<Vec<SessionId>> {
        let query = sqlx::query(
            "SELECT id FROM sessions WHERE deadline IS NOT NULL AND status = 'offered' AND black IS NULL AND code IS NULL \
             AND $1 = (SELECT platform FROM chats WHERE chats.id = white_chat)",
        );
        Ok(self.0.rows(query.bind(platform.name())).await?.into_iter().map(|(id,)| SessionId(id)).collect())
    }

    pub async fn invitation(self, code: &str) -> Result<Option<SessionId>> {
        let query = sqlx::query("SELECT id FROM sessions WHERE code = $1").bind(code);
        Ok(self.0.row(query).await?.map(|(id,)| SessionId(id)))
    }
}

/// Writes a session over the revision before it. `announce` tells the other processes, in the same round trip.
pub async fn save(connection: &mut Connection, change: &SessionChange, announce: bool) -> Result<()> {
    let SessionChange { stored, deadline, reindex, filed } = change;
    let mut sql = String::from(match (stored.revision, reindex) {
        (1, _) => {
            "INSERT INTO sessions (id, revision, deadline, touched, state, status, white, black, white_chat, black_chat, \
             code, white_board, black_board) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) \
             ON CONFLICT DO NOTHING"
        }
        (_, true) => {
            "UPDATE sessions SET revision = $2, deadline = $3, touched = $4, state = $5, status = $6, white = $7, black = $8, \
             white_chat = $9, black_chat = $10, code = $11, white_board = $12, black_board = $13 \
             WHERE id = $1 AND revision = $2 - 1"
        }
        // Naming an indexed column makes SQLite rewrite its index, even with the same value.
        (_, false) => {
            "UPDATE sessions SET revision = $2, deadline = $3, touched = $4, state = $5 WHERE id = $1 AND revision = $2 - 1"
        }
    });
    if announce {
        sql += &format!(" RETURNING CAST(pg_notify('{CHANNEL}', id || ' ' || revision) AS TEXT)");
    }
    let query = sqlx::query(AssertSqlSafe(sql)).bind(stored.id.0).bind(stored.revision).bind(deadline.map(|at| at.0));
    let mut query = query.bind(stored.touched.0).bind(json(&*stored.session));
    if stored.revision == 1 || *reindex {
        let [white, black] = Color::BOTH.map(|color| stored.player(color).map(|player| player.0));
        let [white_chat, black_chat] = stored.places().map(|place| place.chat.0);
        let code = match stored.open_offer().map(|offer| &offer.to) {
            Some(Invitee::Code(code)) => Some(code.clone()),
            _ => None,
        };
        query = query.bind(<&str>::from(stored.status())).bind(white).bind(black);
        query = query.bind(white_chat).bind(black_chat).bind(code);
        for color in Color::BOTH {
            let private_board = stored.as_match().and_then(|the_match| the_match.seats[color].private_board);
            query = query.bind(private_board.map(|place| place.chat.0));
        }
    }
    connection.execute_or_conflict(query).await?;
    for game in stored.earlier_games().iter().skip(*filed) {
        let query = sqlx::query("INSERT INTO earlier_games (session, number, state) VALUES ($1, $2, $3)");
        connection.execute(query.bind(stored.id.0).bind(i64::from(game.number)).bind(json(game))).await?;
    }
    Ok(())
}
