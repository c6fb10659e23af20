//! Finding players and groups, for an owner. No index serves these searches, since they are rare.

use sqlx::AssertSqlSafe;

use super::chats::{self, chat_columns};
use super::players;
use crate::platform::HIGHEST_INLINE_ID;
use crate::store::database::pool::Database;
use crate::store::{Chat, Player, Result};

/// The channels of one Discord server are one group.
const EACH_GROUP: &str = "GROUP BY platform, COALESCE(server, external)";

#[derive(Clone, Copy)]
pub enum Filter<'a> {
    All,
    /// Those who are banned, and the groups that the bot keeps out of.
    Barred,
    /// By part of a name or a username.
    Named(&'a str),
    /// By a platform's id of a user, a chat or a server.
    Id(i64),
}

impl Filter<'_> {
    /// For `LIKE`. An Arabic letter that is spelt in several ways stands for any letter.
    fn pattern(self) -> String {
        let Filter::Named(words) = self else { return "%".into() };
        let piece = |letter: char| match letter {
            '%' | '_' | '!' => format!("!{letter}"),
            'ا' | 'أ' | 'إ' | 'آ' | 'ي' | 'ى' | 'ه' | 'ة' => "_".into(),
            _ => letter.into(),
        };
        format!("%{}%", words.chars().map(piece).collect::<String>())
    }
}

pub struct Census {
    pub running: i64,
    pub finished: i64,
    pub players: i64,
    pub groups: i64,
}

#[derive(Clone, Copy)]
pub struct Directory<'a>(pub(in crate::store) &'a Database);

impl Directory<'_> {
    /// Whoever played last comes first.
    pub async fn players(self, filter: Filter<'_>, limit: usize) -> Result<Vec<Player>> {
        let wanted = match filter {
            Filter::Barred => "banned = 1".into(),
            Filter::Id(id) => format!("external = {id}"),
            Filter::All | Filter::Named(_) => "external IS NOT NULL".into(),
        };
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT * FROM players WHERE {wanted} AND LOWER(name || ' ' || COALESCE(handle, '')) LIKE LOWER($1) ESCAPE '!' \
             ORDER BY (SELECT COALESCE(MAX(touched), 0) FROM sessions WHERE white = players.id OR black = players.id) DESC, \
             id LIMIT $2"
        )));
        self.0.read(query.bind(filter.pattern()).bind(limit as i64), players::read).await
    }

    /// One chat of each. The one that was played in last comes first.
    pub async fn groups(self, filter: Filter<'_>, limit: usize) -> Result<Vec<Chat>> {
        let wanted = match filter {
            Filter::Barred => is_barred(),
            Filter::Id(id) => format!("{id} IN (external, server)"),
            Filter::All | Filter::Named(_) => "1 = 1".into(),
        };
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT {} FROM chats JOIN (SELECT MIN(id) AS chosen, \
             MAX((SELECT COALESCE(MAX(touched), 0) FROM sessions WHERE white_chat = chats.id)) AS played \
             FROM chats WHERE {} AND {wanted} AND LOWER(title) LIKE LOWER($1) ESCAPE '!' {EACH_GROUP}) AS found \
             ON id = chosen ORDER BY played DESC, id LIMIT $2",
            chat_columns!(),
            is_group(),
        )));
        self.0.read(query.bind(filter.pattern()).bind(limit as i64), chats::read).await
    }

    /// It leaves out the groups that the bot is known to be out of.
    pub async fn census(self) -> Result<Census> {
        let query = sqlx::query(AssertSqlSafe(format!(
            "SELECT (SELECT COUNT(*) FROM sessions WHERE status = 'playing') AS running, \
             (SELECT COUNT(*) FROM sessions WHERE status = 'over') AS finished, \
             (SELECT COUNT(external) FROM players WHERE banned = 0) AS players, \
             (SELECT COUNT(*) FROM (SELECT 1 FROM chats WHERE {} AND parked = 0 AND NOT {} {EACH_GROUP}) AS open) AS chats",
            is_group(),
            is_barred(),
        )));
        let (running, finished, players, groups) = self.0.row(query).await?.unwrap_or_default();
        Ok(Census { running, finished, players, groups })
    }
}

fn is_group() -> String {
    format!("private = 0 AND external > {HIGHEST_INLINE_ID}")
}

fn is_barred() -> String {
    let settings = "COALESCE((SELECT settings FROM servers WHERE servers.club = chats.club), chats.settings)";
    format!(r#"({settings} LIKE '%"admission":"left"%' OR {settings} LIKE '%"admission":"turned_away"%')"#)
}
