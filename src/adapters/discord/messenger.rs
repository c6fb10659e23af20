//! Delivery's calls. They go through the channel, because an interaction's token lasts only 15 minutes. An
//! inline chat has only those tokens.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;
use serenity::all::{ApplicationId, ChannelId};
use serenity::http::{LightMethod, Request, Route};

use super::access::Access;
use super::api::Api;
use super::error::{Error, code};
use super::payload::{self, snowflake};
use super::{DirectChannels, place};
use crate::adapters::retry::CallError;
use crate::chat::{MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Picture, Posting, Rates};
use crate::store::Chat;

pub struct Discord {
    api: Arc<Api>,
    application: ApplicationId,
    direct: Arc<DirectChannels>,
    access: Arc<Access>,
}

#[derive(Deserialize)]
struct Created<Id> {
    id: Id,
}

impl Discord {
    pub fn new(api: Arc<Api>, application: ApplicationId, direct: Arc<DirectChannels>, access: Arc<Access>) -> Discord {
        Discord { api, application, direct, access }
    }

    async fn channel(&self, to: Destination) -> Result<ChannelId, Failure> {
        if !to.private {
            return snowflake(to.chat).ok_or_else(|| Failure::Shut("no channel has this id".into()));
        }
        if let Some(channel) = self.direct.get(&to.chat) {
            return Ok(channel);
        }
        let open =
            payload::json(Route::UserMeDmChannels, LightMethod::Post, &json!({"recipient_id": to.chat.to_string()}));
        let Created { id } = self.api.fetch(open).await.map_err(|error| match error.failure() {
            // Whatever became of this call, the message has not been sent.
            Failure::Unsure(_) | Failure::TimedOut => Failure::Unreachable("cannot open a direct channel".into()),
            failure => failure,
        })?;
        self.direct.insert(to.chat, id);
        Ok(id)
    }

    async fn route(&self, to: Destination, message: MessageId) -> Result<Route<'static>, Failure> {
        let message_id = snowflake(message).ok_or(Failure::MessageGone)?;
        Ok(Route::ChannelMessage { channel_id: self.channel(to).await?, message_id })
    }

    async fn create<T: DeserializeOwned>(
        &self,
        channel_id: ChannelId,
        screen: &Outgoing,
        posting: Posting,
    ) -> Result<T, Error> {
        let body = payload::post(screen, channel_id, posting);
        let request = payload::with_file(Route::ChannelMessages { channel_id }, LightMethod::Post, &body, screen);
        self.api.fetch(request).await
    }

    pub async fn post_for_reply<T: DeserializeOwned>(
        &self,
        to: Destination,
        screen: &Outgoing,
        posting: Posting,
    ) -> Result<T, Failure> {
        let channel = self.channel(to).await?;
        let mut created = self.create(channel, screen, posting).await;
        if created.as_ref().is_err_and(|error| error.has_code(code::REPLY_NEEDS_HISTORY)) {
            created = self.create(channel, screen, Posting { reply_to: None, ..posting }).await;
        }
        let created = created.map_err(|error| failure(&error, screen));
        self.access.note(channel, &created);
        created
    }

    pub async fn edit_for_reply<T: DeserializeOwned>(
        &self,
        to: Destination,
        message: MessageId,
        screen: &Outgoing,
    ) -> Result<T, Failure> {
        let (channel, route) = (self.channel(to).await?, self.route(to, message).await?);
        let request = payload::with_file(route, LightMethod::Patch, &payload::edit(screen), screen);
        let edited = self.api.fetch(request).await.map_err(|error| failure(&error, screen));
        self.access.note(channel, &edited);
        edited
    }
}

#[async_trait]
impl Messenger for Discord {
    fn rates(&self) -> Option<Rates> {
        Some(place::RATES)
    }

    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        let created: Created<serenity::all::MessageId> = self.post_for_reply(to, screen, posting).await?;
        Ok(created.id.into())
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        self.edit_for_reply::<IgnoredAny>(to, message, screen).await.map(drop)
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        match self.api.send(Request::new(self.route(to, message).await?, LightMethod::Delete)).await {
            Err(error) if !error.has_code(code::UNKNOWN_MESSAGE) => Err(error.failure()),
            _ => Ok(()),
        }
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let request = payload::json(self.route(to, message).await?, LightMethod::Patch, &payload::without_buttons());
        self.api.send(request).await.map(drop).map_err(|error| error.failure())
    }

    async fn leave(&self, channel: &Chat) -> Result<(), Failure> {
        let Some(guild_id) = channel.server.and_then(snowflake) else { return Ok(()) };
        let left = self.api.send(Request::new(Route::UserMeGuild { guild_id }, LightMethod::Delete)).await;
        left.map(drop).map_err(|error| error.failure())
    }

    async fn edit_inline(&self, token: &str, screen: &Outgoing, _: Picture<'_>) -> Result<(), Failure> {
        let route = Route::WebhookOriginalInteractionResponse { application_id: self.application, token };
        let request = payload::with_file(route, LightMethod::Patch, &payload::edit_response(screen), screen);
        self.api.answer(request).await.map(drop).map_err(|error| match &error {
            Error::Refused(_, refusal) => match refusal.code {
                code::TOKEN_EXPIRED | code::UNKNOWN_WEBHOOK => Failure::MessageGone,
                // Any other message would be posted anew.
                code::TOO_MANY_OLD_EDITS => Failure::Throttled(refusal.wait()),
                _ => failure(&error, screen),
            },
            Error::Failed(failure) => failure.clone(),
        })
    }
}

fn failure(error: &Error, screen: &Outgoing) -> Failure {
    if screen.attachment.is_some() { error.failure_with_file() } else { error.failure() }
}
