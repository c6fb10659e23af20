//! Asking whether someone may write in a server, and where a thread is. Neither needs a privileged intent.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use serenity::all::Timestamp;
use serenity::http::Route;
use tokio::time::timeout;

use super::api::Api;
use super::payload::snowflake;
use super::wire::Channel;
use crate::games::Roster;
use crate::store::Chat;

const UNKNOWN_MEMBER: u32 = 10007;
const LOOKUP_LIMIT: Duration = Duration::from_secs(2);

pub struct Members(pub Arc<Api>);

#[derive(Deserialize)]
struct Member {
    /// The end of a time-out.
    communication_disabled_until: Option<Timestamp>,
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
        let route = Route::Channel { channel_id: snowflake(thread.address.id)? };
        timeout(LOOKUP_LIMIT, self.0.get::<Channel>(route)).await.ok()?.ok()?.parent()
    }
}
