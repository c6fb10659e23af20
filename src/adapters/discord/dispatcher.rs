//! Hands interactions to the service, and sees that each is acknowledged once and in time.

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{ChannelId, CreateInteractionResponse};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::TaskTracker;
use tracing::warn;

use super::DirectChannels;
use super::access::Access;
use super::api::Api;
use super::interaction::{self, Arrival};
use super::responder::Responder;
use crate::bot::{Service, Slot};
use crate::chat::{Answer, Input, Obstacle};

/// How long an answer is awaited before deferring. The rest of Discord's three seconds is for the network.
const DEFER_AFTER: Duration = Duration::from_millis(1500);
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
    Response(oneshot::Sender<CreateInteractionResponse>),
}

pub struct Dispatcher {
    api: Arc<Api>,
    direct: Arc<DirectChannels>,
    access: Arc<Access>,
    service: Arc<Service>,
    tasks: TaskTracker,
}

impl Dispatcher {
    pub fn new(api: Arc<Api>, direct: Arc<DirectChannels>, access: Arc<Access>, service: Arc<Service>) -> Dispatcher {
        Dispatcher { api, direct, access, service, tasks: TaskTracker::new() }
    }

    /// Starts on an interaction, in tasks that nothing cancels, and tells whether it could be read.
    /// Those of one chat are handled in the order of these calls.
    pub fn submit(self: &Arc<Self>, json: &[u8], via: Via) -> bool {
        let deadline = Instant::now() + DEFER_AFTER;
        let Some(Arrival { input, responder, channel, possible_obstacle }) = interaction::read(json) else {
            warn!("skipped a Discord interaction that cannot be read");
            return false;
        };
        if self.tasks.len() >= MOST_TASKS {
            warn!("dropped a Discord interaction, as too many are waiting");
            return true;
        }
        if input.origin.private {
            self.direct.insert(input.origin.address.id, channel);
        }
        let slot = self.service.queues.join(input.origin.address);
        if input.origin.permit.is_some() {
            self.tasks.spawn(self.clone().handle_inline(input, slot, responder, via));
            return true;
        }
        let handling = self.tasks.spawn(self.clone().handle(input, slot, channel, possible_obstacle));
        self.tasks.spawn(respond(self.api.clone(), responder, via, deadline, handling));
        true
    }

    pub fn is_closed(&self) -> bool {
        self.tasks.is_closed()
    }

    /// Gives the interactions under way a moment to finish.
    pub async fn close(&self) {
        self.tasks.close();
        tokio::time::timeout(CLOSING_LIMIT, self.tasks.wait()).await.ok();
    }

    /// The deferral comes first, since the token edits the message only from then on.
    async fn handle_inline(self: Arc<Self>, mut input: Input, slot: Option<Slot>, responder: Responder, via: Via) {
        if via.acknowledge(&self.api, &responder, responder.deferral()).await {
            let answer = self.service.handle_in(slot, input).await;
            responder.follow_up(&self.api, &answer).await;
        } else if input.tap().is_some() {
            input.origin.permit = None;
            self.service.handle_in(slot, input).await;
        }
    }

    async fn handle(
        self: Arc<Self>,
        mut input: Input,
        slot: Option<Slot>,
        channel: ChannelId,
        possible_obstacle: Option<Obstacle>,
    ) -> Answer {
        if possible_obstacle.is_some() && self.access.is_shut(channel).await {
            input.origin.obstacle = possible_obstacle;
        }
        self.service.handle_in(slot, input).await
    }
}

async fn respond(api: Arc<Api>, responder: Responder, via: Via, deadline: Instant, mut handling: JoinHandle<Answer>) {
    let prompt = timeout_at(deadline, &mut handling).await.ok().map(|answer| answer.unwrap_or(Answer::Silent));
    if let Some(whole) = prompt.as_ref().and_then(|answer| responder.direct(answer)) {
        via.acknowledge(&api, &responder, whole).await;
    } else if via.acknowledge(&api, &responder, responder.deferral()).await {
        let answer = match prompt {
            Some(answer) => answer,
            None => handling.await.unwrap_or(Answer::Silent),
        };
        responder.follow_up(&api, &answer).await;
    }
}

impl Via {
    /// Tells whether Discord may have it, and so whether a follow-up can work.
    async fn acknowledge(self, api: &Api, responder: &Responder, body: CreateInteractionResponse) -> bool {
        match self {
            Via::Callback => responder.acknowledge(api, &body).await,
            Via::Response(response) => {
                let sent = response.send(body).is_ok();
                tokio::time::sleep(RESPONSE_LEAD).await;
                sent
            }
        }
    }
}
