//! The courier's calls. They go through the channel, because an interaction's token lasts only 15 minutes.

use std::num::NonZeroU64;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;
use serenity::all::ChannelId;
use serenity::http::{LightMethod, Request, Route};

use super::api::{Api, Error, code};
use super::direct::DirectChannels;
use super::payload::{self, Payload};
use crate::chat::{MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Posting};

pub struct Discord {
    api: Arc<Api>,
    direct: Arc<DirectChannels>,
}

#[derive(Deserialize)]
struct Created<Id> {
    id: Id,
}

impl Discord {
    pub fn new(api: Arc<Api>, direct: Arc<DirectChannels>) -> Discord {
        Discord { api, direct }
    }

    async fn channel(&self, to: Destination) -> Result<ChannelId, Failure> {
        if !to.private {
            return snowflake(to.chat).ok_or_else(|| Failure::Shut("no channel has this id".into()));
        }
        if let Some(channel) = self.direct.get(to.chat) {
            return Ok(channel);
        }
        let open =
            payload::json(Route::UserMeDmChannels, LightMethod::Post, &json!({"recipient_id": to.chat.to_string()}));
        let Created { id } = self.api.fetch(open).await.map_err(|error| match error.failure() {
            // Whatever became of this call, the message has not been sent.
            Failure::Unsure(_) | Failure::TimedOut => Failure::Unreachable("cannot open a direct channel".into()),
            failure => failure,
        })?;
        self.direct.remember(to.chat, id);
        Ok(id)
    }

    async fn route(&self, to: Destination, message: MessageId) -> Result<Route<'static>, Failure> {
        let message_id = snowflake(message).ok_or(Failure::MessageGone)?;
        Ok(Route::ChannelMessage { channel_id: self.channel(to).await?, message_id })
    }

    async fn create(&self, channel_id: ChannelId, screen: &Outgoing, posting: Posting) -> Result<MessageId, Error> {
        let request = Payload::post(screen, posting).request(Route::ChannelMessages { channel_id }, LightMethod::Post);
        self.api.fetch::<Created<serenity::all::MessageId>>(request).await.map(|message| message.id.into())
    }
}

#[async_trait]
impl Messenger for Discord {
    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        let channel = self.channel(to).await?;
        let mut created = self.create(channel, screen, posting).await;
        if created.as_ref().is_err_and(|error| error.has_code(code::REPLY_NEEDS_HISTORY)) {
            created = self.create(channel, screen, Posting { reply_to: None, ..posting }).await;
        }
        created.map_err(|error| failure(&error, screen))
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        let route = self.route(to, message).await?;
        let request = Payload::edit(screen).request(route, LightMethod::Patch);
        self.api.send(request).await.map(drop).map_err(|error| failure(&error, screen))
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        match self.api.send(Request::new(self.route(to, message).await?, LightMethod::Delete)).await {
            Err(error) if !error.has_code(code::UNKNOWN_MESSAGE) => Err(error.failure()),
            _ => Ok(()),
        }
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let body = json!({"components": [], "allowed_mentions": payload::nobody()});
        let request = payload::json(self.route(to, message).await?, LightMethod::Patch, &body);
        self.api.send(request).await.map(drop).map_err(|error| error.failure())
    }
}

fn failure(error: &Error, screen: &Outgoing) -> Failure {
    if screen.attachment.is_some() { error.failure_with_file() } else { error.failure() }
}

/// serenity's own constructors panic on zero.
fn snowflake<Id: From<NonZeroU64>>(id: i64) -> Option<Id> {
    NonZeroU64::new(id.try_into().ok()?).map(Id::from)
}
