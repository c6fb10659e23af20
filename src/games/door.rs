//! Creating, changing, viewing and watching a session.
//!
//! A method that takes a transaction adds to it, so that the caller can commit more with it. One that takes none
//! commits by itself.

use std::time::Duration;

use futures_util::{Stream, stream};
use tokio::sync::broadcast::error::RecvError;

use super::downtime::Downtime;
use super::{ActError, BoardState, Clock, Viewer, consequences, limits, notifications, private_place};
use crate::platform::Platform;
use crate::rules::Color;
use crate::session::{
    Action, Context, Event, Offer, Place, PlayerId, Refusal, Secret, Session, SessionId, Stage, Terms, Time, TurnKey,
    Who,
};
use crate::store::{self, Player, Revision, Store, Stored, Transaction, retry_conflicts};
use crate::sync::Random;

/// While a clock stands still its deadline keeps moving. It is looked at no more often than this.
const SHORTEST_RECHECK: Duration = Duration::from_secs(1);

pub struct Games {
    pub store: Store,
    pub clock: Clock,
    pub random: Random,
    pub downtime: Downtime,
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
        Games { store, clock, random, downtime: Downtime::default(), nudge_after }
    }

    pub fn begin(&self) -> Transaction<'_> {
        Transaction::new(&self.store, &self.random, self.clock.now())
    }

    /// Draws the dice secret, and has the offer posted with its commitment.
    pub async fn create(&self, tx: &mut Transaction<'_>, terms: Terms, offer: Offer) -> Result<Stored, ActError> {
        limits::check_room_for_an_offer(tx, offer.host, offer.places[Color::White].chat).await?;
        let (id, secret) = self.random.draw(|random| (SessionId::random(random), Secret::random(random)));
        notifications::offer_made(tx, id, &offer);
        let expires = offer.expires;
        Ok(tx.save_session(None, Session::new(id, terms, secret, offer, tx.now), Some(expires)))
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
        Ok(BoardState::new(stored, viewer, players, now))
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
        change(&mut session, &mut cx)?;
        if has_shut_out_own_board(tx, &session).await? {
            session.start_clock(&cx);
        }
        let soonest = if cx.events.is_empty() { tx.now + SHORTEST_RECHECK } else { Time(0) };
        let deadline = session.deadline(&cx).map(|deadline| deadline.max(soonest));
        let after = tx.save_session(Some(stored), session, deadline);
        consequences::add(self, tx, stored, &after, &players, &cx.events).await?;
        Ok(Changed { session: after, events: cx.events })
    }

    fn context(&self, players: &[Option<Player>; 2], now: Time) -> Context {
        let players = players.each_ref().map(Option::as_ref);
        Context {
            now,
            downtime: players
                .map(|player| player.map_or(Duration::ZERO, |player| self.downtime.of(player.address.platform, now))),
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

/// Whether the player on turn has blocked the bot in the chat where they play. That must not stop their clock.
async fn has_shut_out_own_board(tx: &mut Transaction<'_>, session: &Session) -> store::Result<bool> {
    let Some(the_match) = session.as_match().filter(|the_match| the_match.awaits_showing()) else { return Ok(false) };
    let chat = tx.chat(the_match.seats[the_match.game.mover()].board_chat()).await?;
    Ok(chat.is_none_or(|chat| chat.private && chat.parked))
}
