//! Asking about a server, its members and its threads. None of it needs a privileged intent.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::Timestamp;
use serenity::http::Route;
use tokio::time::timeout;

use super::api::Api;
use super::payload::snowflake;
use super::wire::Channel;
use crate::chat::clean_name;
use crate::games::Roster;
use crate::session::Time;
use crate::store::Chat;

const UNKNOWN_MEMBER: u32 = 10007;
const LOOKUP_LIMIT: Duration = Duration::from_secs(2);

pub struct Members(pub Arc<Api>);

#[derive(Deserialize)]
struct Member {
    /// The end of a time-out.
    communication_disabled_until: Option<Timestamp>,
    joined_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct Server {
    name: String,
}

impl Members {
    async fn ask<T: DeserializeOwned>(&self, route: Route<'_>) -> Option<T> {
        timeout(LOOKUP_LIMIT, self.0.get(route)).await.ok()?.ok()
    }
}

#[async_trait]
impl Roster for Members {
    async fn may_write(&self, channel: &Chat, user: i64) -> Option<bool> {
        let route = Route::GuildMember { guild_id: snowflake(channel.server?)?, user_id: snowflake(user)? };
        match timeout(LOOKUP_LIMIT, self.0.get::<Member>(route)).await.ok()? {
            Ok(member) => Some(member.communication_disabled_until.is_none_or(|until| until <= Timestamp::now())),
            Err(error) => error.has_code(UNKNOWN_MEMBER).then_some(false),
        }
    }

    async fn channel_of_thread(&self, thread: &Chat) -> Option<i64> {
        self.ask::<Channel>(Route::Channel { channel_id: snowflake(thread.address.id)? }).await?.parent()
    }

    async fn server_name(&self, server: i64) -> Option<String> {
        Some(clean_name(&self.ask::<Server>(Route::Guild { guild_id: snowflake(server)? }).await?.name))
    }

    async fn joined_server(&self, server: i64, user: i64) -> Option<Time> {
        let member: Member =
            self.ask(Route::GuildMember { guild_id: snowflake(server)?, user_id: snowflake(user)? }).await?;
        Some(Time(member.joined_at?.unix_timestamp().checked_mul(1000)?))
    }
}
