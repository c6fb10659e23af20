//! All that one transaction writes, and the order in which it does.

use std::collections::BTreeMap;

use super::database::Connection;
use super::ratings::{self, RatingChange};
use super::sessions::{self, SessionChange};
use super::{
    Chat, Error, Mark, Player, Priority, Result, StoredTournament, ViewKey, Write, chats, players, tournaments, views,
};
use crate::platform::Platform;
use crate::session::{ChatId, PlayerId, Time};

#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The platform's id of the input that caused them. If it has been seen, they fail with [`Error::Duplicate`].
    pub(super) input: Option<(Platform, String)>,
    pub(super) chats: BTreeMap<ChatId, Chat>,
    pub(super) players: BTreeMap<PlayerId, Player>,
    pub sessions: Vec<SessionChange>,
    pub(super) tournaments: Vec<StoredTournament>,
    pub(super) ratings: Vec<RatingChange>,
    pub(super) marks: BTreeMap<ViewKey, Mark>,
    pub(super) writes: Vec<Write>,
}

impl Changes {
    /// How many rows they write, the input's aside.
    pub fn count(&self) -> usize {
        self.chats.len()
            + self.players.len()
            + self.sessions.len()
            + self.tournaments.len()
            + self.ratings.len()
            + self.marks.len()
            + self.writes.len()
    }

    pub(super) async fn apply(&self, connection: &mut Connection, now: Time, shared: bool) -> Result<()> {
        if let Some((platform, id)) = &self.input {
            let query =
                sqlx::query("INSERT INTO inputs (platform, id, seen) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
            if connection.execute(query.bind(platform.name()).bind(id).bind(now.0)).await? == 0 {
                return Err(Error::Duplicate);
            }
        }
        for chat in self.chats.values() {
            chats::save(connection, chat).await?;
        }
        for player in self.players.values() {
            players::save(connection, player).await?;
        }
        for change in &self.sessions {
            sessions::save(connection, change, shared).await?;
        }
        for stored in &self.tournaments {
            tournaments::save(connection, stored, now).await?;
        }
        for change in &self.ratings {
            ratings::save(connection, change).await?;
        }
        for (&key, &mark) in &self.marks {
            views::mark(connection, key, mark, now).await?;
        }
        for write in &self.writes {
            write.apply(connection, now).await?;
        }
        Ok(())
    }

    /// The chats that they leave owed something now, each with its most pressing priority.
    pub(super) fn owed_chats(&self) -> BTreeMap<ChatId, Priority> {
        let marked = self.marks.iter().map(|(key, mark)| (key.chat, mark.priority));
        let mut owed = BTreeMap::new();
        for (chat, priority) in marked.chain(self.writes.iter().filter_map(Write::owed_chat)) {
            if priority != Priority::Spectator {
                owed.entry(chat).and_modify(|known| *known = priority.min(*known)).or_insert(priority);
            }
        }
        owed
    }
}
