//! What one page has open, and the answers to its requests.

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::analysis::{self, Job};
use super::presence::Presence;
use super::protocol::{Denial, Refusal, Reply, Request};
use super::shown_clock::{CHECK_EVERY, ShownClock};
use super::state::{Sent, Snapshot};
use super::visitor::Visitor;
use super::{changes, exercises, friends, list};
use crate::bot::Service;
use crate::chat::PageTarget;
use crate::coach::ExerciseId;
use crate::games::{Games, split_refusal};
use crate::session::SessionId;
use crate::store::{self, Mark, Player, Revision, Subject, retry_conflicts};

type Replies = store::Result<Vec<Reply>>;

pub struct Page {
    service: Arc<Service>,
    visitor: Visitor,
    open: Option<Open>,
    /// Whether the replies in hand are to a request, which shows that the page is alive.
    has_spoken: bool,
    /// By which hints, reviews and puzzles come back.
    computed: (mpsc::UnboundedSender<Reply>, mpsc::UnboundedReceiver<Reply>),
}

/// A game or an exercise.
struct Open {
    target: PageTarget,
    revisions: BoxStream<'static, Revision>,
    sent: Sent,
    /// With when it is next to be checked.
    clock: Option<(ShownClock, Instant)>,
    /// Only a player of a game has one.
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
        if self.visitor.has_expired(self.games().now()) {
            return Ok(vec![Reply::Refused { why: Denial::Proof }]);
        }
        self.has_spoken = true;
        self.look_up_visitor().await?;
        match request {
            Request::Ping => Ok(vec![Reply::Pong]),
            Request::Open { game } => self.open(game.parse().ok()).await,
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
            Some(presence) if has_spoken => split_refusal(presence.heard(&self.service.games).await).map(drop),
            _ => Ok(()),
        }
    }

    /// Closes the game that is open, so that its player is pinged in the chat again.
    pub async fn leave(&mut self) -> store::Result<()> {
        let Some(mut presence) = self.open.take().and_then(|open| open.presence) else { return Ok(()) };
        split_refusal(presence.end(self.games()).await).map(drop)
    }

    fn games(&self) -> &Games {
        &self.service.games
    }

    fn game(&self) -> Option<SessionId> {
        if let PageTarget::Game(id) = self.open.as_ref()?.target { Some(id) } else { None }
    }

    async fn answer_player(&mut self, player: &Player, request: Request) -> Replies {
        match request {
            Request::List => return Ok(vec![list::games_of(self.games(), player).await?]),
            Request::Friends => return Ok(vec![friends::list(&self.service, player).await?]),
            Request::Prepare => return Ok(vec![friends::prepare(&self.service, player).await]),
            Request::Puzzle => return self.find_puzzle(player).await,
            _ => {}
        }
        let done = changes::commit(&self.service, player, self.open.as_ref().map(|open| open.target), &request).await?;
        Ok(match request {
            Request::Prefer { .. } => self.show(None).await?,
            Request::Zone { .. } => vec![list::games_of(self.games(), player).await?],
            // The commit has just checked the cache.
            Request::Act { .. } => self.show(Some(0)).await?.into_iter().chain([Reply::Done(done)]).collect(),
            _ => vec![Reply::Done(done)],
        })
    }

    /// A job, since the player's last games may have to be reviewed first.
    async fn find_puzzle(&mut self, player: &Player) -> Replies {
        let solver = split_refusal(retry_conflicts(|| changes::puzzle_solver(&self.service, player)).await)?;
        // From a puzzle, the chat's board changes where it is.
        let (games, mark) = (self.service.games.clone(), if self.open.is_some() { Mark::EDIT } else { Mark::REPOST });
        Ok(self.start(solver.ok().map(|solver| analysis::puzzle(games, player.address, solver, mark))))
    }

    /// A newcomer may have been stored by now, perhaps by their chat and so under another id.
    async fn look_up_visitor(&mut self) -> store::Result<()> {
        if let Visitor::Player { player, .. } = &mut self.visitor
            && player.revision == 0
            && let Some(stored) = self.service.games.store().players().at(player.address).await?
        {
            *player = stored;
        }
        Ok(())
    }

    async fn open(&mut self, target: Option<PageTarget>) -> Replies {
        if target != self.open.as_ref().map(|open| open.target) {
            self.leave().await?;
        }
        let Some(target) = target else { return Ok(vec![Reply::Refused { why: Denial::Game }]) };
        let (subject, presence) = match target {
            PageTarget::Exercise(id) => (Subject::Exercise(id), None),
            PageTarget::Game(id) => {
                let new = self.visitor.player().map(|player| Presence::new(player.id, id, self.games().now()));
                (Subject::Session(id), self.open.take().and_then(|open| open.presence).or(new))
            }
        };
        // Before the first look, so that no revision falls between the two.
        let revisions = self.games().watch(subject).boxed();
        self.open = Some(Open { target, revisions, sent: Sent::default(), clock: None, presence });
        self.show(None).await
    }

    async fn show(&mut self, at_least: Option<Revision>) -> Replies {
        let (shown, why) = match self.open.as_ref().map(|open| open.target) {
            None => return Ok(Vec::new()),
            Some(PageTarget::Game(id)) => (self.show_game(id, at_least).await?, Denial::Game),
            Some(PageTarget::Exercise(id)) => (self.show_exercise(id).await?, Denial::Exercise),
        };
        if shown.is_none() {
            self.open = None;
        }
        Ok(vec![shown.unwrap_or(Reply::Refused { why })])
    }

    async fn show_exercise(&mut self, id: ExerciseId) -> store::Result<Option<Reply>> {
        let (Some(open), Some(player)) = (&mut self.open, self.visitor.player()) else { return Ok(None) };
        let Some((reply, revision)) = exercises::show(&self.service, player.id, id).await? else { return Ok(None) };
        open.sent.revision = revision;
        Ok(Some(reply))
    }

    /// Without a revision that it is known to have reached, the database is asked.
    async fn show_game(&mut self, id: SessionId, at_least: Option<Revision>) -> store::Result<Option<Reply>> {
        let snapshot = Snapshot::take(&self.service.games, &self.visitor, id, at_least).await?;
        let (Some(open), Some(snapshot)) = (&mut self.open, snapshot) else { return Ok(None) };
        let now = self.service.games.now();
        open.clock = ShownClock::of(&snapshot.board, now).map(|clock| (clock, Instant::now() + CHECK_EVERY));
        if let Some(presence) = &mut open.presence {
            presence.compare(&snapshot, now);
        }
        Ok(Some(Reply::State(Box::new(snapshot.state(&mut open.sent)))))
    }

    /// Gives up a page that has gone silent, and puts right one whose clock is no longer the server's.
    async fn check_clock(&mut self) -> Replies {
        let (Some(id), games, Some(open)) = (self.game(), &self.service.games, &mut self.open) else {
            return Ok(Vec::new());
        };
        let Some((shown, next_check)) = &mut open.clock else { return Ok(Vec::new()) };
        *next_check = Instant::now() + CHECK_EVERY;
        if let Some(presence) = &mut open.presence {
            split_refusal(presence.end_if_silent(games).await).map(drop)?;
        }
        let revision = Some(open.sent.revision);
        let snapshot = Snapshot::take(games, &self.visitor, id, revision).await?;
        let true_clock = snapshot.and_then(|snapshot| ShownClock::of(&snapshot.board, games.now()));
        if true_clock.is_some_and(|clock| shown.leads_to(clock)) { Ok(Vec::new()) } else { self.show(revision).await }
    }

    async fn analyse(&mut self, request: Request) -> Replies {
        let snapshot = match self.game() {
            Some(game) => Snapshot::take(self.games(), &self.visitor, game, None).await?,
            None => None,
        };
        let job = snapshot.and_then(|snapshot| match request {
            Request::Review { number } => analysis::review(self.service.games.clone(), &snapshot, number),
            _ => analysis::hint(self.service.games.clone(), &snapshot),
        });
        Ok(self.start(job))
    }

    /// Its answer comes as news, so all that is said now is a refusal.
    fn start(&self, job: Option<Job>) -> Vec<Reply> {
        let refusal = match job {
            Some(job) => (!job.start(self.games(), self.computed.0.clone())).then_some(Refusal::Busy),
            None => Some(Refusal::Stale),
        };
        refusal.map(Reply::refusing).into_iter().collect()
    }
}
