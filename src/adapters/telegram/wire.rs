//! The fields that we read of what Telegram sends. teloxide's types read every field, and lose a whole message over
//! one that is newer than they are.

use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
pub struct Update {
    pub update_id: i64,
    pub message: Option<Message>,
    pub callback_query: Option<CallbackQuery>,
    pub inline_query: Option<InlineQuery>,
    /// One that names the bot in a chat that it is not in.
    pub guest_message: Option<Message>,
    pub my_chat_member: Option<MemberChange>,
    /// Sent only to an admin. A large group may hide the service messages that say the same.
    pub chat_member: Option<MemberChange>,
}

#[derive(Deserialize)]
pub struct Message {
    /// 0 for an ephemeral message.
    pub message_id: i64,
    pub ephemeral_message_id: Option<i64>,
    pub chat: Chat,
    pub from: Option<User>,
    pub sender_chat: Option<Chat>,
    pub message_thread_id: Option<i64>,
    pub is_topic_message: Option<bool>,
    pub text: Option<String>,
    pub caption: Option<String>,
    pub entities: Option<Vec<Entity>>,
    pub forward_origin: Option<IgnoredAny>,
    /// Set on an inline result.
    pub via_bot: Option<IgnoredAny>,
    pub reply_to_message: Option<RepliedTo>,
    pub migrate_to_chat_id: Option<i64>,
    pub migrate_from_chat_id: Option<i64>,
    pub group_chat_created: Option<bool>,
    pub new_chat_members: Option<Vec<User>>,
    pub left_chat_member: Option<User>,
    pub guest_query_id: Option<String>,
}

impl Message {
    /// See [`crate::platform::is_ephemeral`].
    pub fn id(&self) -> i64 {
        self.ephemeral_message_id.map_or(self.message_id, i64::saturating_neg)
    }
}

#[derive(Deserialize)]
pub struct RepliedTo {
    pub message_id: i64,
    pub from: Option<User>,
    pub sender_chat: Option<IgnoredAny>,
    pub forum_topic_created: Option<ForumTopic>,
    /// Set on a channel's post in the group that holds its comments.
    pub is_automatic_forward: Option<bool>,
}

#[derive(Deserialize)]
pub struct ForumTopic {
    pub name: Option<String>,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "type")]
    pub kind: String,
    pub offset: usize,
    pub length: usize,
    pub user: Option<User>,
}

#[derive(Deserialize)]
pub struct CallbackQuery {
    pub id: String,
    pub from: User,
    pub message: Option<Message>,
    /// In place of `message`, in a chat that the bot is not in.
    pub inline_message_id: Option<String>,
    pub chat_instance: Option<String>,
    pub data: Option<String>,
}

#[derive(Deserialize)]
pub struct InlineQuery {
    pub id: String,
    pub from: User,
    pub query: String,
    pub chat_type: Option<String>,
}

#[derive(Deserialize)]
pub struct MemberChange {
    pub chat: Chat,
    pub from: User,
    pub old_chat_member: Member,
    pub new_chat_member: Member,
}

#[derive(Deserialize)]
pub struct Member {
    pub user: User,
    pub status: String,
    /// Only for someone restricted.
    pub is_member: Option<bool>,
}

impl Member {
    pub fn is_present(&self) -> bool {
        !matches!(&*self.status, "left" | "kicked") && self.is_member != Some(false)
    }
}

#[derive(Deserialize)]
pub struct Chat {
    pub id: i64,
    #[serde(rename = "type")]
    pub kind: String,
    pub title: Option<String>,
}

#[derive(Deserialize)]
pub struct User {
    pub id: i64,
    pub is_bot: Option<bool>,
    pub first_name: Option<String>,
    pub last_name: Option<String>,
    pub username: Option<String>,
    pub language_code: Option<String>,
}

/// The result of `getMe`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Me {
    pub id: i64,
    pub username: String,
    pub can_join_groups: bool,
    pub can_read_all_group_messages: bool,
    pub has_main_web_app: bool,
    pub supports_inline_queries: bool,
    pub supports_guest_queries: bool,
}

/// The result of `getChat` for a user.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub active_usernames: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WebhookInfo {
    /// Empty without a webhook.
    pub url: String,
    pub pending_update_count: u64,
    pub last_error_date: Option<i64>,
    pub last_error_message: Option<String>,
}

#[derive(Deserialize)]
pub struct Sent {
    pub message_id: i64,
    /// Its sizes, the largest last.
    #[serde(default)]
    pub photo: Vec<PhotoSize>,
}

#[derive(Deserialize)]
pub struct PhotoSize {
    pub file_id: String,
}

#[derive(Deserialize)]
pub struct Prepared {
    pub id: String,
}
