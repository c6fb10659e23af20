//! What one page has open, and the answers to its requests.

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::analysis::Job;
use super::presence::Presence;
use super::protocol::{self, Denial, Refusal, Reply, Request, RequestId};
use super::shown_clock::{CHECK_EVERY, ShownClock};
use super::state::{Sent, Snapshot};
use super::visitor::Visitor;
use super::{analysis, exercises, list, offers};
use crate::bot::Service;
use crate::coach::{GameId, TurnId};
use crate::games::{ActError, Games, InputId};
use crate::session::{self, Action, SessionId, TurnKey};
use crate::store::{self, Error, Player, Revision, retry_conflicts};

type Replies = store::Result<Vec<Reply>>;

pub struct Page {
    service: Arc<Service>,
    visitor: Visitor,
    open: Option<OpenGame>,
    /// Whether the replies in hand are to a request, which shows that the page is alive.
    has_spoken: bool,
    /// By which hints, reviews and puzzles come back.
    computed: (mpsc::UnboundedSender<Reply>, mpsc::UnboundedReceiver<Reply>),
}

struct OpenGame {
    id: SessionId,
    revisions: BoxStream<'static, Revision>,
    sent: Sent,
    /// With when it is next to be checked.
    clock: Option<(ShownClock, Instant)>,
    /// A spectator has none.
    presence: Option<Presence>,
}

pub enum News {
    Revision(Revision),
    Computed(Reply),
    ClockCheck,
}

impl Page {
    pub fn new(service: Arc<Service>, visitor: Visitor) -> Page {
        Page { service, visitor, open: None, has_spoken: false, computed: mpsc::unbounded_channel() }
    }

    /// Waits for something that the page has not just asked for. Dropping the wait loses nothing.
    pub async fn news(&mut self) -> News {
        let check = self.open.as_ref().and_then(|open| open.clock).map(|(_, check)| check);
        let revision = async { self.open.as_mut()?.revisions.next().await };
        tokio::select! {
            Some(revision) = revision => News::Revision(revision),
            Some(reply) = self.computed.1.recv() => News::Computed(reply),
            () = sleep_until(check.unwrap_or_else(Instant::now)), if check.is_some() => News::ClockCheck,
        }
    }

    pub async fn pass_on(&mut self, news: News) -> Replies {
        match news {
            News::Revision(revision) if self.open.as_ref().is_some_and(|open| open.sent.revision >= revision) => {
                Ok(Vec::new())
            }
            News::Revision(revision) => self.show(Some(revision)).await,
            News::Computed(reply) => Ok(vec![reply]),
            News::ClockCheck => self.check_clock().await,
        }
    }

    pub async fn answer(&mut self, request: Request) -> Replies {
        if self.visitor.has_expired(self.games().clock.now()) {
            return Ok(vec![Reply::Refused { why: Denial::Proof }]);
        }
        self.has_spoken = true;
        self.look_up_visitor().await?;
        match request {
            Request::Ping => Ok(vec![Reply::Pong]),
            Request::Open { game } => self.open(game.parse().ok().map(SessionId)).await,
            Request::Leave => self.leave().await.map(|()| Vec::new()),
            Request::Hint | Request::Review { .. } => self.analyse(request).await,
            request => match self.visitor.player().cloned() {
                Some(player) => self.answer_player(&player, request).await,
                None => Ok(vec![Reply::Refused { why: Denial::Proof }]),
            },
        }
    }

    /// To be called once the replies have been sent. A page's pings see to it that this happens every few seconds.
    pub async fn note_delivery(&mut self) -> store::Result<()> {
        let has_spoken = std::mem::take(&mut self.has_spoken);
        match self.open.as_mut().and_then(|open| open.presence.as_mut()) {
            Some(presence) if has_spoken => refusal_in(presence.heard(&self.service.games).await).map(drop),
            _ => Ok(()),
        }
    }

    /// Closes the game that is open, so that its player is pinged in the chat again.
    pub async fn leave(&mut self) -> store::Result<()> {
        let Some(mut presence) = self.open.take().and_then(|open| open.presence) else { return Ok(()) };
        refusal_in(presence.end(self.games()).await).map(drop)
    }

    fn games(&self) -> &Games {
        &self.service.games
    }

    fn game(&self) -> Option<SessionId> {
        self.open.as_ref().map(|open| open.id)
    }

    async fn answer_player(&mut self, player: &Player, request: Request) -> Replies {
        let (games, open) = (&*self.service.games, self.game());
        let answered = match (request, open) {
            (Request::Act { id, action, key, steps }, _) => {
                return self.act(player, id, protocol::action(&action, &steps), key.0).await;
            }
            (Request::Prefer { preferences }, _) => {
                retry_conflicts(|| prefer(games, player, preferences)).await?;
                return self.show(None).await;
            }
            (Request::Exercise { exercise, shown }, _) => {
                return exercises::show(&self.service, player.id, &exercise, shown).await;
            }
            (Request::ExerciseAct(request), _) => return exercises::act(&self.service, player, request).await,
            (Request::Puzzle, _) => return self.find_puzzle(player).await,
            (Request::Learn, _) => retry_conflicts(|| exercises::learn(&self.service, player)).await,
            (Request::TryAgain { number, turn }, Some(session)) => {
                let id = TurnId { game: GameId { session, number }, turn: turn.saturating_add(1) };
                retry_conflicts(|| exercises::try_again(&self.service, player, id)).await
            }
            (Request::List, _) => list::games_of(games, player).await.map_err(Into::into),
            (Request::Solo { level }, _) => {
                retry_conflicts(|| offers::solo(&self.service, player, level.as_deref())).await
            }
            (Request::Rematch, Some(game)) => retry_conflicts(|| offers::rematch(games, player, game)).await,
            (Request::Accept { id, level }, Some(game)) => {
                retry_conflicts(|| offers::accept(games, player, game, level.as_deref(), id)).await
            }
            (Request::Decline, Some(game)) => retry_conflicts(|| offers::decline(games, player, game)).await,
            _ => Err(ActError::NoSuchSession),
        };
        Ok(vec![refusal_in(answered)?.unwrap_or_else(Reply::refusing)])
    }

    async fn find_puzzle(&mut self, player: &Player) -> Replies {
        let job = refusal_in(retry_conflicts(|| exercises::puzzle(self.service.clone(), player)).await)?;
        Ok(self.start(job.ok()))
    }

    /// A newcomer may have been stored by now, perhaps by their chat and so under another id.
    async fn look_up_visitor(&mut self) -> store::Result<()> {
        if let Visitor::Player { player, .. } = &mut self.visitor
            && player.revision == 0
            && let Some(stored) = self.service.games.store.players().at(player.address).await?
        {
            *player = stored;
        }
        Ok(())
    }

    async fn open(&mut self, game: Option<SessionId>) -> Replies {
        if game != self.game() {
            self.leave().await?;
        }
        let same_game = self.open.take().and_then(|open| open.presence);
        self.open = game.map(|id| {
            let presence =
                same_game.or_else(|| Some(Presence::new(self.visitor.player()?.id, id, self.games().clock.now())));
            // Before the first look, so that no revision falls between the two.
            let revisions = self.games().watch(id).boxed();
            OpenGame { id, revisions, sent: Sent::default(), clock: None, presence }
        });
        if game.is_some() { self.show(None).await } else { Ok(vec![Reply::Refused { why: Denial::Game }]) }
    }

    /// Without a revision that it is known to have reached, the database is asked.
    async fn show(&mut self, at_least: Option<Revision>) -> Replies {
        let Some(open) = &mut self.open else { return Ok(Vec::new()) };
        let Some(snapshot) = Snapshot::take(&self.service.games, &self.visitor, open.id, at_least).await? else {
            self.open = None;
            return Ok(vec![Reply::Refused { why: Denial::Game }]);
        };
        let now = self.service.games.clock.now();
        open.clock = ShownClock::of(&snapshot.board, now).map(|clock| (clock, Instant::now() + CHECK_EVERY));
        if let Some(presence) = &mut open.presence {
            presence.compare(&snapshot, now);
        }
        Ok(vec![Reply::State(Box::new(snapshot.state(&mut open.sent)))])
    }

    /// Gives up a page that has gone silent, and puts right one whose clock is no longer the server's.
    async fn check_clock(&mut self) -> Replies {
        let (games, Some(open)) = (&self.service.games, &mut self.open) else { return Ok(Vec::new()) };
        let Some((shown, next_check)) = &mut open.clock else { return Ok(Vec::new()) };
        *next_check = Instant::now() + CHECK_EVERY;
        if let Some(presence) = &mut open.presence {
            refusal_in(presence.end_if_silent(games).await).map(drop)?;
        }
        let revision = Some(open.sent.revision);
        let snapshot = Snapshot::take(games, &self.visitor, open.id, revision).await?;
        let true_clock = snapshot.and_then(|snapshot| ShownClock::of(&snapshot.board, games.clock.now()));
        if true_clock.is_some_and(|clock| shown.leads_to(clock)) { Ok(Vec::new()) } else { self.show(revision).await }
    }

    async fn act(&mut self, player: &Player, id: RequestId, action: Option<Action>, key: TurnKey) -> Replies {
        let input = InputId { platform: player.address.platform, id: format!("page {} {}", player.id.0, id.0) };
        let acted = match (self.game(), action) {
            (Some(game), Some(action)) => self.games().act(player.id, game, action, Some(key), input).await,
            _ => Err(ActError::NoSuchSession),
        };
        let (revision, refusal) = match refusal_in(acted) {
            Ok(Ok(changed)) => (Some(changed.session.revision), None),
            Ok(Err(refusal)) => (None, Some(refusal)),
            Err(Error::Duplicate) => (None, None),
            Err(error) => return Err(error),
        };
        let mut replies = self.show(revision).await?;
        replies.push(Reply::Done { id: Some(id), refusal, game: None });
        Ok(replies)
    }

    async fn analyse(&mut self, request: Request) -> Replies {
        let snapshot = match self.game() {
            Some(game) => Snapshot::take(self.games(), &self.visitor, game, None).await?,
            None => None,
        };
        let job = snapshot.and_then(|snapshot| match request {
            Request::Review { number } => analysis::review(self.service.clone(), &snapshot, number),
            _ => analysis::hint(self.service.clone(), &snapshot),
        });
        Ok(self.start(job))
    }

    /// Its answer comes as news, so all that is said now is a refusal.
    fn start(&self, job: Option<Job>) -> Vec<Reply> {
        let refusal = match job {
            Some(job) => (!job.start(&self.service.jobs, self.computed.0.clone())).then_some(Refusal::Busy),
            None => Some(Refusal::Stale),
        };
        refusal.map(Reply::refusing).into_iter().collect()
    }
}

async fn prefer(games: &Games, player: &Player, wanted: protocol::Preferences) -> store::Result<()> {
    let mut tx = games.begin();
    let Some(mut player) = tx.player(player.id).await? else { return Ok(()) };
    (player.preferences.auto_roll, player.preferences.confirm) = (wanted.auto_roll, wanted.confirm);
    tx.save_player(&player);
    tx.commit().await
}

/// Parts a refusal, which the page is told, from a failure of the store, which ends its socket.
fn refusal_in<T>(result: Result<T, ActError>) -> store::Result<Result<T, Refusal>> {
    Ok(match result {
        Ok(value) => Ok(value),
        Err(ActError::Store(error)) => return Err(error),
        Err(ActError::Limit(_)) => Err(Refusal::Limit),
        Err(ActError::Refused(session::Refusal::OfferClosed)) => Err(Refusal::Closed),
        Err(_) => Err(Refusal::Stale),
    })
}
