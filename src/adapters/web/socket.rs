//! One page's socket, from its proof to its end. When anything fails it is closed: the page opens another, and sends
//! again what was not answered.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::WebSocket;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::capacity::Admission;
use super::credential::Credential;
use super::page::{News, Page};
use super::pings::ExpectedPings;
use super::protocol::{Denial, GameId, Proof, Reply, Request};
use super::visitor::Visitor;
use super::wire::{Closed, Wire};
use super::{Web, files};
use crate::adapters::connections::Connection;
use crate::store;

const TIME_FOR_THE_PROOF: Duration = Duration::from_secs(5);
/// A page pings every five seconds, so one that is silent for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
/// A proof is checked before a page is obeyed or told anything, and this often while it only waits.
const CHECK_PROOF_EVERY: Duration = Duration::from_secs(5);

enum Ended {
    Closed,
    Denied(Denial),
    Store(store::Error),
}

impl From<Closed> for Ended {
    fn from(Closed: Closed) -> Ended {
        Ended::Closed
    }
}

impl From<store::Error> for Ended {
    fn from(error: store::Error) -> Ended {
        Ended::Store(error)
    }
}

pub async fn serve(web: Arc<Web>, socket: WebSocket, connection: Arc<Connection>) {
    let mut wire = Wire::new(socket, connection.clone());
    let Ok(Ok(Request::Hello { proof })) = timeout(TIME_FOR_THE_PROOF, wire.receive()).await else { return };
    let Some(_busy) = connection.begin_request() else { return };
    match web.stop.run_until_cancelled(visit(&web, &mut wire, proof, connection.limits().pages())).await {
        Some(Err(Ended::Denied(why))) => _ = wire.send(&Reply::Refused { why }).await,
        // The timers report a database that is down, and every open page would repeat it.
        Some(Err(Ended::Store(error))) => tracing::debug!(%error, "a page was let go"),
        _ => {}
    }
}

async fn visit(web: &Web, wire: &mut Wire, proof: Proof, room: usize) -> Result<(), Ended> {
    let visitor = Box::pin(Visitor::admit(&web.service.games, web.init_data.as_ref(), &proof)).await?;
    let visitor = visitor.ok_or(Ended::Denied(Denial::Proof))?;
    let admission = web.capacity.admit(&visitor, room, web.steady_time()).ok_or(Ended::Denied(Denial::Full))?;
    let welcome = Reply::Welcome { version: &files::VERSION, game: visitor.watched().map(GameId) };
    let mut visit = Visit {
        web,
        wire,
        admission,
        credential: Credential::new(proof, visitor.clone()),
        checked: Instant::now(),
        pings: ExpectedPings::new(web.steady_time()),
        page: Page::new(web.service.clone(), visitor),
    };
    visit.pace().await;
    visit.wire.send(&welcome).await?;
    let ended = visit.converse().await;
    Box::pin(visit.page.leave()).await?;
    ended
}

/// A page that has been let in.
struct Visit<'a> {
    web: &'a Web,
    wire: &'a mut Wire,
    admission: Admission<'a>,
    credential: Credential,
    /// When the credential was last checked.
    checked: Instant,
    pings: ExpectedPings,
    page: Page,
}

impl Visit<'_> {
    /// The work for a request is boxed, so that a page which only waits does not hold the memory for it.
    async fn converse(&mut self) -> Result<(), Ended> {
        let mut heard = Instant::now();
        loop {
            let replies = tokio::select! {
                biased;
                () = sleep_until(self.checked + CHECK_PROOF_EVERY) => match Box::pin(self.check_proof()).await {
                    // A page that only waits loses nothing by staying through an outage.
                    Ok(()) | Err(Ended::Store(_)) => continue,
                    ended => return ended,
                },
                news = self.page.news() => Box::pin(self.pass_on(news)).await?,
                request = self.wire.receive() => {
                    heard = Instant::now();
                    Box::pin(self.answer(request?)).await?
                }
                () = sleep_until(heard + LONGEST_SILENCE) => return Ok(()),
            };
            for reply in replies {
                match reply {
                    Reply::Refused { why: Denial::Proof } => return Err(Ended::Denied(Denial::Proof)),
                    Reply::State(_) => self.pings.note_state_sent(),
                    _ => {}
                }
                self.wire.send(&reply).await?;
            }
            Box::pin(self.page.note_delivery()).await?;
        }
    }

    async fn pass_on(&mut self, news: News) -> Result<Vec<Reply>, Ended> {
        let replies = self.page.pass_on(news).await?;
        if !replies.is_empty() {
            self.check_proof().await?;
        }
        Ok(replies)
    }

    async fn answer(&mut self, request: Request) -> Result<Vec<Reply>, Ended> {
        if !matches!(request, Request::Ping) {
            self.pace().await;
            self.check_proof().await?;
        } else if !self.pings.take(self.web.steady_time()) {
            self.pace().await;
        }
        Ok(self.page.answer(request).await?)
    }

    async fn pace(&mut self) {
        let wait = if self.web.pacing { self.admission.charge(self.web.steady_time()) } else { Duration::ZERO };
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }

    async fn check_proof(&mut self) -> Result<(), Ended> {
        let holds = self.credential.holds(&self.web.service.games).await;
        self.checked = Instant::now();
        if holds? { Ok(()) } else { Err(Ended::Denied(Denial::Proof)) }
    }
}
