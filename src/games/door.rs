//! What every operation on a session goes through, and how one is viewed and watched.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use futures_util::future::BoxFuture;
use futures_util::{Stream, stream};
use tokio::sync::broadcast::error::RecvError;

use super::downtime::Downtime;
use super::jobs::Jobs;
use super::{Acted, BoardState, Clock, Roster, Viewer, calls, consequences, presence, zones};
use crate::platform::Platform;
use crate::rules::Color;
use crate::session::{ChatId, Context, Event, Match, PlayerId, Refusal, Session, Time, Zone};
use crate::store::{self, Player, Revision, Store, StoredSession, Subject};
use crate::sync::Random;

/// One unit of work on the games. Its operations find all that they need through it.
pub type Transaction<'a> = store::Transaction<'a, Games>;

pub struct Games {
    store: Store,
    clock: Clock,
    random: Random,
    downtime: Downtime,
    jobs: Jobs,
    rosters: DashMap<Platform, Arc<dyn Roster>>,
    /// How long a quiet hand-over waits before it becomes a ping.
    nudge_after: Duration,
    /// For whoever has chosen none.
    pub zone: Zone,
}

impl Games {
    pub fn new(store: Store, clock: Clock, random: Random, nudge_after: Duration, zone: Zone) -> Games {
        let downtime = Downtime::new(clock.now(), &random);
        Games { store, clock, random, downtime, jobs: Jobs::default(), rosters: DashMap::new(), nudge_after, zone }
    }

    pub fn begin(&self) -> Transaction<'_> {
        Transaction::new(self, &self.store, &self.random, self.now())
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub fn downtime(&self) -> &Downtime {
        &self.downtime
    }

    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    pub fn set_roster(&self, platform: Platform, roster: Arc<dyn Roster>) {
        self.rosters.insert(platform, roster);
    }

    pub(super) fn roster(&self, platform: Platform) -> Option<Arc<dyn Roster>> {
        self.rosters.get(&platform).map(|roster| roster.clone())
    }

    /// The subject's revisions from now on, in rising order, whichever process commits them.
    pub fn watch(&self, subject: Subject) -> impl Stream<Item = Revision> + Send + use<> {
        stream::unfold((self.store.signals.watch(subject), 0), |(mut revisions, last)| async move {
            loop {
                match revisions.recv().await {
                    Ok(revision) if revision > last => return Some((revision, (revisions, revision))),
                    Ok(_) | Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return None,
                }
            }
        })
    }

    /// It lacks the players' present nights, which only a change needs.
    fn context(&self, players: &[Option<Player>; 2], the_match: Option<&Match>, now: Time) -> Context {
        let players = players.each_ref().map(Option::as_ref);
        let platforms = players.map(|player| Some(player?.address.platform));
        Context {
            now,
            downtime: platforms.map(|of| of.map(|of| self.downtime.of(of, now)).unwrap_or_default()),
            downtime_at_most: platforms.map(|of| of.map(|of| self.downtime.at_most(of, now)).unwrap_or_default()),
            preferences: players.map(|player| player.map(|player| player.preferences).unwrap_or_default()),
            nights: [None; 2],
            clock_nights: the_match.map_or([None; 2], |the_match| the_match.nights),
            nudge_after: self.nudge_after,
            events: Vec::new(),
        }
    }
}

impl Transaction<'_> {
    /// All that the viewer may know of the session.
    pub async fn view(&mut self, viewer: Viewer, session: &StoredSession) -> store::Result<BoardState> {
        let players = self.players(Color::BOTH.map(|color| session.player(color))).await?;
        let mover = session.as_match().map_or(Color::White, |the_match| the_match.game.mover());
        let now = self.games.context(&players, session.as_match(), self.now).moment(mover);
        let is_out =
            players[mover].as_ref().is_some_and(|it| self.games.downtime.is_out(it.address.platform, self.now));
        Ok(BoardState::new(session, viewer, players, now, is_out))
    }

    /// Stores a session that begins as a match. No limit holds it back, since others are waiting for it.
    pub(super) async fn create_match(
        &mut self,
        seated: [Option<PlayerId>; 2],
        chat: ChatId,
        make: impl FnOnce(&mut Context) -> Session,
    ) -> store::Result<()> {
        let players = self.players(seated).await?;
        let mut cx = self.games.context(&players, None, self.now);
        cx.nights = zones::nights_of(self, &players, [chat; 2]).await?;
        let session = make(&mut cx);
        let deadline = session.deadline(&cx);
        let stored = self.save_session(None, session, deadline);
        consequences::add(self, &stored, &stored, &players, &cx.events).await
    }

    /// Applies `change` to a copy of the session, and adds that and all its consequences to the transaction.
    pub(super) async fn change(
        &mut self,
        stored: &StoredSession,
        mut change: impl FnMut(&mut Session, &mut Context) -> Result<(), Refusal> + Send,
    ) -> Acted<Vec<Event>> {
        let (seated, chats) = (Color::BOTH.map(|color| stored.player(color)), stored.places().map(|place| place.chat));
        self.change_seated(stored, seated, chats, &mut change).await
    }

    /// `seated` are the players once the change is made, and `chats` where they play.
    pub(super) fn change_seated<'a>(
        &'a mut self,
        stored: &'a StoredSession,
        seated: [Option<PlayerId>; 2],
        chats: [ChatId; 2],
        change: &'a mut (dyn FnMut(&mut Session, &mut Context) -> Result<(), Refusal> + Send),
    ) -> BoxFuture<'a, Acted<Vec<Event>>> {
        Box::pin(async move {
            let players = self.players(seated).await?;
            let (mut session, mut cx) =
                (Session::clone(stored), self.games.context(&players, stored.as_match(), self.now));
            cx.nights = zones::nights_of(self, &players, chats).await?;
            presence::close_dead_pages(self.games, &mut session, &mut cx)?;
            change(&mut session, &mut cx)?;
            calls::drop_clock_if_out_of_reach(&mut session, &mut cx)?;
            presence::avoid_shut_chat(self, &mut session, &mut cx).await?;
            calls::open_private_boards(self, &mut session, &players, &cx.events).await?;
            let deadline = session.deadline(&cx);
            let after = self.save_session(Some(stored), session, deadline);
            consequences::add(self, stored, &after, &players, &cx.events).await?;
            Ok(cx.events)
        })
    }

    pub async fn players(&mut self, seated: [Option<PlayerId>; 2]) -> store::Result<[Option<Player>; 2]> {
        let mut players = [None, None];
        for (slot, id) in players.iter_mut().zip(seated) {
            if let Some(id) = id {
                *slot = self.player(id).await?;
            }
        }
        Ok(players)
    }
}
