//! Asking whether someone may write in a group.

use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use teloxide::payloads::GetChatMember;
use teloxide::types::{ChatId, UserId};

use super::api::Api;
use super::wire::Member;
use crate::games::Roster;
use crate::store::Chat;

pub struct Members(pub Arc<Api>);

#[derive(Deserialize)]
struct Standing {
    #[serde(flatten)]
    member: Member,
    /// Only for someone restricted.
    can_send_messages: Option<bool>,
}

#[async_trait]
impl Roster for Members {
    async fn may_write(&self, group: &Chat, user: i64) -> Option<bool> {
        let question = GetChatMember::new(ChatId(group.address.id), UserId(user.try_into().ok()?));
        let standing: Standing = self.0.look_up(&question).await.ok()?;
        Some(standing.member.is_present() && standing.can_send_messages != Some(false))
    }
}
