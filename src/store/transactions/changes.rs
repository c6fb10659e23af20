//! All that one transaction writes, and the order in which it does.

use std::collections::BTreeMap;

use crate::platform::Platform;
use crate::session::{ChatId, PlayerId, Time};
use crate::store::database::listener;
use crate::store::database::pool::Connection;
use crate::store::pending::views;
use crate::store::people::{chats, players};
use crate::store::play::ratings::{self, RatingChange};
use crate::store::play::sessions::{self, SessionChange};
use crate::store::play::tournaments;
use crate::store::{Chat, Error, Mark, Player, Priority, Result, Revision, StoredTournament, Subject, ViewKey, Write};

#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The platform's id of the input that caused them. If it has been seen, they fail with [`Error::Duplicate`].
    pub(in crate::store) input: Option<(Platform, String)>,
    pub(in crate::store) chats: BTreeMap<ChatId, Chat>,
    pub(in crate::store) players: BTreeMap<PlayerId, Player>,
    pub sessions: Vec<SessionChange>,
    pub(in crate::store) tournaments: Vec<StoredTournament>,
    pub(in crate::store) ratings: Vec<RatingChange>,
    pub(in crate::store) marks: BTreeMap<ViewKey, Mark>,
    pub(in crate::store) writes: Vec<Write>,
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

    pub(in crate::store) async fn apply(&self, connection: &mut Connection, now: Time, shared: bool) -> Result<()> {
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
        // A session announces itself in the statement that saves it, which spares each tap a round trip.
        let others: Vec<_> = self.revised().filter(|(it, _)| shared && !matches!(it, Subject::Session(_))).collect();
        for (subject, revision) in others {
            listener::announce(connection, subject, revision).await?;
        }
        Ok(())
    }

    /// The subjects that they change, each with its new revision.
    pub(in crate::store) fn revised(&self) -> impl Iterator<Item = (Subject, Revision)> {
        let sessions = self.sessions.iter().map(|change| (Subject::Session(change.stored.id), change.stored.revision));
        let tournaments = self.tournaments.iter().map(|it| (Subject::Tournament(it.tournament.id), it.revision));
        let others = self.writes.iter().filter_map(|write| match write {
            Write::Exercise(stored) => Some((Subject::Exercise(stored.exercise.id), stored.revision + 1)),
            Write::Daily(stored) => Some((Subject::Daily(stored.id), stored.revision + 1)),
            _ => None,
        });
        sessions.chain(tournaments).chain(others)
    }

    /// The chats that they leave owed something now, each with its most pressing priority.
    pub(in crate::store) fn owed_chats(&self) -> BTreeMap<ChatId, Priority> {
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
