//! One page's socket, from its proof to its end. When anything fails it is closed: the page opens another, and sends
//! again what was not answered.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use tokio::time::{Instant, sleep_until, timeout};

use super::page::Page;
use super::protocol::{Denial, GameId, Reply, Request};
use super::visitor::Visitor;
use super::{SocketPlace, Web, assets};
use crate::store;

/// For the proof to come, and for the page to take what it is sent.
const PATIENCE: Duration = Duration::from_secs(10);
/// A page pings every five seconds, so one that is silent for this long has gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
const BETWEEN_REQUESTS: Duration = Duration::from_millis(100);
/// How far ahead of that pace a page may get.
const BURST: Duration = Duration::from_secs(4);

enum Ended {
    /// The page has gone, or has said something that no page says.
    Closed,
    Denied(Denial),
    Store(store::Error),
}

impl From<store::Error> for Ended {
    fn from(error: store::Error) -> Ended {
        Ended::Store(error)
    }
}

pub async fn serve(web: Arc<Web>, mut socket: WebSocket, place: SocketPlace) {
    match web.stop.run_until_cancelled(visit(&web, &mut socket, place.total)).await {
        Some(Err(Ended::Denied(why))) => drop(send(&mut socket, Reply::Refused { why }).await),
        // The timers report a database that is down, and every open page would repeat it.
        Some(Err(Ended::Store(error))) => tracing::debug!(%error, "a page was let go"),
        _ => {}
    }
}

async fn visit(web: &Web, socket: &mut WebSocket, sockets: usize) -> Result<(), Ended> {
    let Ok(Ok(Request::Hello { proof })) = timeout(PATIENCE, receive(socket)).await else { return Ok(()) };
    let visitor = Box::pin(Visitor::admit(&web.service.games, web.init_data.as_ref(), proof)).await?;
    let visitor = visitor.ok_or(Ended::Denied(Denial::Proof))?;
    let _admission = web.capacity.admit(&visitor, sockets).ok_or(Ended::Denied(Denial::Full))?;
    send(socket, Reply::Welcome { version: &assets::VERSION, game: visitor.watched().map(GameId) }).await?;
    let mut page = Page::new(web.service.clone(), visitor);
    let ended = converse(web, socket, &mut page).await;
    Box::pin(page.leave()).await?;
    ended
}

/// The work for a request is boxed, so that a page which only waits does not hold the memory for it.
async fn converse(web: &Web, socket: &mut WebSocket, page: &mut Page) -> Result<(), Ended> {
    let (mut heard, mut paced_until) = (Instant::now(), Instant::now());
    loop {
        let replies = tokio::select! {
            biased;
            news = page.news() => Box::pin(page.pass_on(news)).await?,
            request = receive(socket) => {
                heard = Instant::now();
                paced_until = paced_until.max(heard) + BETWEEN_REQUESTS;
                if web.pacing && paced_until > heard + BURST {
                    sleep_until(paced_until - BURST).await;
                }
                Box::pin(page.answer(request?)).await?
            }
            () = sleep_until(heard + LONGEST_SILENCE) => return Ok(()),
        };
        for reply in replies {
            if let Reply::Refused { why: Denial::Proof } = reply {
                return Err(Ended::Denied(Denial::Proof));
            }
            send(socket, reply).await?;
        }
        Box::pin(page.note_delivery()).await?;
    }
}

async fn receive(socket: &mut WebSocket) -> Result<Request, Ended> {
    loop {
        match socket.recv().await {
            Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).map_err(|_| Ended::Closed),
            // Some proxies send these to keep a connection open.
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            _ => return Err(Ended::Closed),
        }
    }
}

async fn send(socket: &mut WebSocket, reply: Reply) -> Result<(), Ended> {
    let text = serde_json::to_string(&reply).expect("a reply has only string keys");
    timeout(PATIENCE, socket.send(Message::text(text))).await.ok().and_then(Result::ok).ok_or(Ended::Closed)
}
