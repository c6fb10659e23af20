//! The finished games of a chat or of a club, read from the results.

use crate::computer::Level;
use crate::platform::HIGHEST_INLINE_ID;
use crate::session::{ChatId, ClubId, PlayerId, SessionId, Time, Unrated};
use crate::store::Result;
use crate::store::database::pool::Database;

#[derive(Clone, Copy, Debug)]
pub struct RatedGame {
    pub players: [PlayerId; 2],
    /// The first player's points less the second's.
    pub margin: i64,
    pub finished: Time,
}

/// A player's games against people, or against one level of the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub level: Option<Level>,
    pub games: i64,
    pub wins: i64,
    pub losses: i64,
}

pub struct History<'a>(pub(in crate::store) &'a Database);

impl History<'_> {
    /// The club's rated games since then, the oldest first.
    pub async fn rated_games(self, club: ClubId, since: Time) -> Result<Vec<RatedGame>> {
        // A game has a row for each player, unless one of them has been forgotten.
        let query = sqlx::query(
            "SELECT player, opponent, won - lost, finished FROM results \
             WHERE chat IN (SELECT id FROM chats WHERE id = $1 OR club = $1) AND finished >= $2 AND unrated IS NULL \
             AND (player < opponent OR (SELECT external FROM players WHERE id = results.opponent) IS NULL) \
             ORDER BY finished, session, game",
        );
        let rows = self.0.rows(query.bind(club.0).bind(since.0)).await?;
        let game = |(player, opponent, margin, finished)| RatedGame {
            players: [player, opponent].map(PlayerId),
            margin,
            finished: Time(finished),
        };
        Ok(rows.into_iter().map(game).collect())
    }

    /// Why the player's last game in the club was not rated, if it was not.
    pub async fn last_unrated(self, club: ClubId, player: PlayerId) -> Result<Option<Unrated>> {
        let query = sqlx::query(
            "SELECT COALESCE(unrated, '') FROM results WHERE player = $2 \
             AND chat IN (SELECT id FROM chats WHERE id = $1 OR club = $1) ORDER BY finished DESC, game DESC LIMIT 1",
        );
        Ok(self.0.row::<(String,)>(query.bind(club.0).bind(player.0)).await?.and_then(|(why,)| why.parse().ok()))
    }

    /// In one club, or in all.
    pub async fn tallies(self, player: PlayerId, club: Option<ClubId>) -> Result<Vec<Tally>> {
        let query = sqlx::query(
            "SELECT COALESCE(level, ''), COUNT(*), COUNT(CASE WHEN won > 0 THEN 1 END), COUNT(CASE WHEN lost > 0 THEN 1 END) \
             FROM results WHERE player = $1 AND ($2 = 0 OR chat IN (SELECT id FROM chats WHERE id = $2 OR club = $2)) \
             GROUP BY level",
        );
        let rows: Vec<(String, i64, i64, i64)> =
            self.0.rows(query.bind(player.0).bind(club.map_or(0, |club| club.0))).await?;
        let tallies = rows.into_iter();
        Ok(tallies
            .map(|(level, games, wins, losses)| Tally { level: level.parse().ok(), games, wins, losses })
            .collect())
    }

    /// The chats in which the player has played a rated game, the latest first.
    pub async fn rated_chats(self, player: PlayerId, limit: i64) -> Result<Vec<ChatId>> {
        let query = sqlx::query(
            "SELECT chat FROM results WHERE player = $1 AND unrated IS NULL GROUP BY chat \
             ORDER BY MAX(finished) DESC, chat LIMIT $2",
        );
        Ok(self.0.rows(query.bind(player.0).bind(limit)).await?.into_iter().map(|(id,)| ChatId(id)).collect())
    }

    /// The session and the number of each game that was finished in this very chat, the latest first. A private
    /// chat also has those that its user finished in inline chats.
    pub async fn finished_games(self, chat: ChatId, skip: i64, limit: i64) -> Result<Vec<(SessionId, u32)>> {
        let query = sqlx::query(
            "SELECT finished, game, session FROM results WHERE chat = $1 \
             UNION SELECT finished, game, session FROM results \
             WHERE player = (SELECT players.id FROM chats JOIN players USING (platform, external) WHERE chats.id = $1) \
             AND (SELECT external FROM chats WHERE id = results.chat) <= $4 \
             ORDER BY finished DESC, game DESC, session LIMIT $2 OFFSET $3",
        );
        let rows: Vec<(i64, i64, i64)> =
            self.0.rows(query.bind(chat.0).bind(limit).bind(skip).bind(HIGHEST_INLINE_ID)).await?;
        Ok(rows.into_iter().map(|(_, game, session)| (SessionId(session), game as u32)).collect())
    }
}
