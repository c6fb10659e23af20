//! Creating, changing, viewing and watching a session.
//!
//! A method that takes a transaction adds to it, so that the caller can commit more with it. One that takes none
//! commits by itself.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use futures_util::{Stream, stream};
use rand::RngExt;
use tokio::sync::broadcast::error::RecvError;

use super::downtime::Downtime;
use super::{ActError, BoardState, Clock, Roster, Viewer, consequences, limits, presence, private_place};
use crate::platform::Platform;
use crate::rules::Color;
use crate::session::{Action, Context, Event, Place, PlayerId, Refusal, Session, SessionId, Stage, Time, TurnKey, Who};
use crate::store::{self, Player, Revision, Store, Stored, Transaction, retry_conflicts};
use crate::sync::Random;

pub struct Games {
    pub store: Store,
    pub clock: Clock,
    pub random: Random,
    pub downtime: Downtime,
    rosters: DashMap<Platform, Arc<dyn Roster>>,
    /// How long a quiet hand-over waits before it becomes a ping.
    nudge_after: Duration,
}

/// What makes a repeated input known.
#[derive(Clone, Debug)]
pub struct InputId {
    pub platform: Platform,
    pub id: String,
}

#[derive(Debug)]
pub struct Changed {
    pub session: Stored,
    pub events: Vec<Event>,
}

impl Games {
    pub fn new(store: Store, clock: Clock, random: Random, nudge_after: Duration) -> Games {
        let downtime = Downtime::new(random.draw(|random| random.random_range(1..i64::MAX)));
        Games { store, clock, random, downtime, rosters: DashMap::new(), nudge_after }
    }

    pub fn begin(&self) -> Transaction<'_> {
        Transaction::new(&self.store, &self.random, self.clock.now())
    }

    pub fn set_roster(&self, platform: Platform, roster: Arc<dyn Roster>) {
        self.rosters.insert(platform, roster);
    }

    pub(super) fn roster(&self, platform: Platform) -> Option<Arc<dyn Roster>> {
        self.rosters.get(&platform).map(|roster| roster.clone())
    }

    /// Seats the guest and starts play. The caller has checked that the offer is theirs to take.
    pub async fn accept(
        &self,
        tx: &mut Transaction<'_>,
        stored: &Stored,
        guest: Who,
        place: Place,
        salt: String,
    ) -> Result<Changed, ActError> {
        let seated = [stored.player(Color::White), guest.player()];
        if let Some(player) = seated[Color::Black].or(seated[Color::White]) {
            limits::check_room_for_a_game(tx, player, place.chat).await?;
        }
        if let [Some(host), Some(_)] = seated {
            limits::check_host_has_room(tx, host).await?;
        }
        let wants =
            players(tx, seated).await?.map(|player| player.is_some_and(|player| player.preferences.private_boards));
        self.start(tx, stored, guest, place, salt, wants).await
    }

    /// [`Games::accept`] without its limits. `private` says who gets a private board, if their own chat is not shut.
    pub async fn start(
        &self,
        tx: &mut Transaction<'_>,
        stored: &Stored,
        guest: Who,
        place: Place,
        salt: String,
        private: [bool; 2],
    ) -> Result<Changed, ActError> {
        let seated = [stored.player(Color::White), guest.player()];
        let homes = [stored.places()[Color::White], stored.place_in(place.chat).unwrap_or(place)];
        let mut boards = [None, None];
        for (color, player) in Color::BOTH.into_iter().zip(players(tx, seated).await?) {
            if let Some(player) = player.filter(|_| private[color]) {
                let board = private_place(tx, &player, homes[color].lang).await?;
                boards[color] = board.filter(|board| board.chat != homes[color].chat);
            }
        }
        let starting = self.change_with(tx, stored, seated, |session, cx| {
            session.accept(guest, place, salt, cx)?;
            if let Stage::Match(the_match) = &mut session.stage {
                the_match.seats.iter_mut().zip(boards).for_each(|(seat, board)| seat.private_board = board);
            }
            Ok(())
        });
        starting.await
    }

    /// Stores a session that begins as a match. No limit holds it back, since others are waiting for it.
    pub(super) async fn create_match(
        &self,
        tx: &mut Transaction<'_>,
        seated: [Option<PlayerId>; 2],
        make: impl FnOnce(&mut Context) -> Session,
    ) -> store::Result<()> {
        let players = players(tx, seated).await?;
        let mut cx = self.context(&players, tx.now);
        let session = make(&mut cx);
        let deadline = session.deadline(&cx);
        let stored = tx.save_session(None, session, deadline);
        consequences::add(self, tx, &stored, &stored, &players, &cx.events).await
    }

    /// Commits the action together with `input`, so that a repeat changes nothing. `key` says which board the player
    /// was looking at.
    pub async fn act(
        &self,
        player: PlayerId,
        session: SessionId,
        action: Action,
        key: Option<TurnKey>,
        input: InputId,
    ) -> Result<Changed, ActError> {
        let attempt = || async {
            let mut tx = self.begin();
            tx.record_input(input.platform, &input.id);
            let stored = tx.session(session).await?.ok_or(ActError::NoSuchSession)?;
            let acted = self.act_in(&mut tx, player, &stored, action, key).await;
            // A refusal is committed too, or its repeat might be obeyed.
            if !matches!(acted, Err(ActError::Store(_))) {
                tx.commit().await?;
            }
            acted
        };
        retry_conflicts(attempt).await
    }

    /// A refusal adds nothing to the transaction.
    pub async fn act_in(
        &self,
        tx: &mut Transaction<'_>,
        player: PlayerId,
        stored: &Stored,
        action: Action,
        key: Option<TurnKey>,
    ) -> Result<Changed, ActError> {
        let color = stored.color_of(player).ok_or(Refusal::NotSeated)?;
        self.change(tx, stored, |session, cx| session.act(color, action, key, cx)).await
    }

    /// Applies `change` to a copy of the session, and adds that and all its consequences to the transaction.
    pub async fn change(
        &self,
        tx: &mut Transaction<'_>,
        stored: &Stored,
        change: impl FnOnce(&mut Session, &mut Context) -> Result<(), Refusal>,
    ) -> Result<Changed, ActError> {
        self.change_with(tx, stored, Color::BOTH.map(|color| stored.player(color)), change).await
    }

    /// [`Games::change`] in a transaction of its own, unless the session turns out not to need it.
    pub async fn change_if(
        &self,
        session: SessionId,
        is_needed: impl Fn(&Session) -> bool,
        change: impl Fn(&mut Session, &mut Context) -> Result<(), Refusal>,
    ) -> Result<(), ActError> {
        let attempt = || async {
            let mut tx = self.begin();
            let stored = tx.session(session).await?.ok_or(ActError::NoSuchSession)?;
            if !is_needed(&stored) {
                return Ok(tx.verify().await?);
            }
            self.change(&mut tx, &stored, &change).await?;
            Ok(tx.commit().await?)
        };
        retry_conflicts(attempt).await
    }

    pub async fn view_in(
        &self,
        tx: &mut Transaction<'_>,
        viewer: Viewer,
        stored: &Stored,
    ) -> store::Result<BoardState> {
        let players = players(tx, Color::BOTH.map(|color| stored.player(color))).await?;
        let mover = stored.as_match().map_or(Color::White, |the_match| the_match.game.mover());
        let now = self.context(&players, tx.now).moment(mover);
        let is_out = players[mover].as_ref().is_some_and(|it| self.downtime.is_out(it.address.platform, tx.now));
        Ok(BoardState::new(stored, viewer, players, now, is_out))
    }

    /// The session's revisions from now on, in rising order, whichever process commits them.
    pub fn watch(&self, session: SessionId) -> impl Stream<Item = Revision> + Send + use<> {
        stream::unfold((self.store.signals.watch(session), 0), |(mut revisions, last)| async move {
            loop {
                match revisions.recv().await {
                    Ok(revision) if revision > last => return Some((revision, (revisions, revision))),
                    Ok(_) | Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return None,
                }
            }
        })
    }

    /// `seated` are the players once the change is made.
    async fn change_with(
        &self,
        tx: &mut Transaction<'_>,
        stored: &Stored,
        seated: [Option<PlayerId>; 2],
        change: impl FnOnce(&mut Session, &mut Context) -> Result<(), Refusal>,
    ) -> Result<Changed, ActError> {
        let players = players(tx, seated).await?;
        let (mut session, mut cx) = (Session::clone(stored), self.context(&players, tx.now));
        presence::close_dead_pages(self, &mut session, &mut cx)?;
        change(&mut session, &mut cx)?;
        presence::avoid_shut_chat(tx, &mut session, &mut cx).await?;
        let deadline = session.deadline(&cx);
        let after = tx.save_session(Some(stored), session, deadline);
        consequences::add(self, tx, stored, &after, &players, &cx.events).await?;
        Ok(Changed { session: after, events: cx.events })
    }

    fn context(&self, players: &[Option<Player>; 2], now: Time) -> Context {
        let players = players.each_ref().map(Option::as_ref);
        let platforms = players.map(|player| Some(player?.address.platform));
        Context {
            now,
            downtime: platforms.map(|of| of.map(|of| self.downtime.of(of, now)).unwrap_or_default()),
            downtime_at_most: platforms.map(|of| of.map(|of| self.downtime.at_most(of, now)).unwrap_or_default()),
            preferences: players.map(|player| player.map(|player| player.preferences).unwrap_or_default()),
            nudge_after: self.nudge_after,
            events: Vec::new(),
        }
    }
}

async fn players(tx: &mut Transaction<'_>, seated: [Option<PlayerId>; 2]) -> store::Result<[Option<Player>; 2]> {
    let mut players = [None, None];
    for (slot, id) in players.iter_mut().zip(seated) {
        if let Some(id) = id {
            *slot = tx.player(id).await?;
        }
    }
    Ok(players)
}
