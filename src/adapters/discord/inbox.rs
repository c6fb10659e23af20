//! Hands interactions to the service, and sees that each is acknowledged once and in time.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::maybe_done;
use serde_json::Value;
use serenity::all::Interaction;
use tokio::sync::oneshot;
use tokio::task::{JoinHandle, unconstrained};
use tokio::time::{Instant, timeout_at};
use tokio_util::task::TaskTracker;
use tracing::warn;

use super::api::Api;
use super::direct::DirectChannels;
use super::interaction::{self, Arrival};
use super::reply::Ticket;
use crate::bot::Service;
use crate::chat::{Answer, Input};

/// How long an answer is awaited before deferring. The rest of Discord's three seconds is for the network.
const PATIENCE: Duration = Duration::from_millis(1500);
/// A head start for an HTTP response over the follow-up that depends on it.
const RESPONSE_LEAD: Duration = Duration::from_millis(150);
/// Two for each interaction. Only a stalled database or network gets near it.
const MOST_TASKS: usize = 20_000;
const CLOSING_LIMIT: Duration = Duration::from_secs(3);

/// The way back for an acknowledgement.
pub enum Via {
    /// A call of its own, as the gateway only goes one way.
    Callback,
    /// The response to the HTTP request that brought the interaction.
    Response(oneshot::Sender<Value>),
}

pub struct Inbox {
    api: Arc<Api>,
    direct: Arc<DirectChannels>,
    service: Arc<Service>,
    tasks: TaskTracker,
}

impl Inbox {
    pub fn new(api: Arc<Api>, direct: Arc<DirectChannels>, service: Arc<Service>) -> Inbox {
        Inbox { api, direct, service, tasks: TaskTracker::new() }
    }

    /// Starts on an interaction. Those of one chat are handled in the order of these calls.
    pub fn receive(&self, interaction: Interaction, via: Via) {
        let deadline = Instant::now() + PATIENCE;
        let Some(Arrival { input, ticket, channel }) = interaction::read(interaction) else { return };
        if self.tasks.len() >= MOST_TASKS {
            return warn!("dropped a Discord interaction, as too many are waiting");
        }
        if input.origin.private {
            self.direct.remember(input.origin.address.id, channel);
        }
        let handling = self.handle(input);
        self.tasks.spawn(respond(self.api.clone(), ticket, via, deadline, handling));
    }

    pub fn is_closed(&self) -> bool {
        self.tasks.is_closed()
    }

    /// Gives the interactions under way a moment to finish.
    pub async fn close(&self) {
        self.tasks.close();
        tokio::time::timeout(CLOSING_LIMIT, self.tasks.wait()).await.ok();
    }

    /// Runs an input in a task of its own, which nothing cancels.
    fn handle(&self, input: Input) -> JoinHandle<Answer> {
        let service = self.service.clone();
        let mut handling = Box::pin(maybe_done(async move { service.handle(input).await }));
        // An input takes its place in its chat's queue when first polled, and tasks start in no fixed order.
        // tokio's budget could make that poll yield before it got there.
        unconstrained(&mut handling).now_or_never();
        self.tasks.spawn(async move {
            (&mut handling).await;
            handling.as_mut().take_output().unwrap_or(Answer::Silent)
        })
    }
}

async fn respond(api: Arc<Api>, ticket: Ticket, via: Via, deadline: Instant, mut handling: JoinHandle<Answer>) {
    let prompt = timeout_at(deadline, &mut handling).await.ok().map(|answer| answer.unwrap_or(Answer::Silent));
    if let Some(whole) = prompt.as_ref().and_then(|answer| ticket.direct(answer)) {
        via.acknowledge(&api, &ticket, whole).await;
    } else if via.acknowledge(&api, &ticket, ticket.deferral()).await {
        let answer = match prompt {
            Some(answer) => answer,
            None => handling.await.unwrap_or(Answer::Silent),
        };
        ticket.follow_up(&api, &answer).await;
    }
}

impl Via {
    /// Tells whether Discord may have it, and so whether a follow-up can work.
    async fn acknowledge(self, api: &Api, ticket: &Ticket, body: Value) -> bool {
        match self {
            Via::Callback => ticket.acknowledge(api, &body).await,
            Via::Response(response) => {
                let sent = response.send(body).is_ok();
                tokio::time::sleep(RESPONSE_LEAD).await;
                sent
            }
        }
    }
}
