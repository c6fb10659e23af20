//! Showing a group's message to one member. Any bot may in answer to a tap or an ephemeral command, and an admin at any
//! time. A server that is too old to know of this shows the message to all, so no secret is ever sent this way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quick_cache::sync::Cache;
use serde_json::{Value, json};
use teloxide::payloads::GetChatAdministrators;
use teloxide::types::ChatId;

use super::api::Api;
use super::wire::Member;
use crate::delivery::{Destination, Posting};
use crate::platform::is_ephemeral;

const RIGHTS_STAND: Duration = Duration::from_mins(10);
const MOST_CHATS: usize = 10_000;
/// The chat's boards wait for the answer.
const QUESTION_LIMIT: Duration = Duration::from_secs(1);

pub struct Ephemeral {
    api: Arc<Api>,
    bot: i64,
    /// Whether the bot is each chat's admin, and when that was asked.
    rights: Cache<i64, (bool, Instant)>,
}

impl Ephemeral {
    pub fn new(api: Arc<Api>, bot: i64) -> Ephemeral {
        Ephemeral { api, bot, rights: Cache::new(MOST_CHATS) }
    }

    /// Makes a new message ephemeral if it is to be and may be, and says whether it did.
    pub async fn address(&self, fields: &mut Value, to: Destination, posting: Posting) -> bool {
        let Some(receiver) = to.only_for else { return false };
        let mut parameters = json!({ "receiver_user_id": receiver.user });
        if let Some(tap) = receiver.tap {
            parameters["callback_query_id"] = json!(tap.to_string());
        } else if let Some(command) = posting.reply_to.filter(|&message| is_ephemeral(message)) {
            fields["reply_parameters"] = json!({ "ephemeral_message_id": command.unsigned_abs() });
        } else if !self.is_admin(to.chat).await {
            return false;
        }
        fields["ephemeral_message_parameters"] = parameters;
        true
    }

    async fn is_admin(&self, chat: i64) -> bool {
        if let Some((known, _)) = self.rights.get(&chat).filter(|(_, asked)| asked.elapsed() < RIGHTS_STAND) {
            return known;
        }
        let admins =
            self.api.call_within::<Vec<Member>>(QUESTION_LIMIT, &GetChatAdministrators::new(ChatId(chat))).await;
        let is_admin = admins.is_ok_and(|admins| admins.iter().any(|admin| admin.user.id == self.bot));
        self.rights.insert(chat, (is_admin, Instant::now()));
        is_admin
    }
}
