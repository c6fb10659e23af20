//! Delivery's calls. They are JSON of our own, since teloxide has neither ephemeral messages nor buttons' colours.

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use teloxide::payloads::LeaveChat;
use teloxide::types::ChatId;

use super::api::{Api, UPLOADED};
use super::ephemeral::Ephemeral;
use super::error::Error;
use super::features::Feature;
use super::wire::{Prepared, Sent};
use super::{html, keyboard, place, queries};
use crate::adapters::retry::CallError;
use crate::chat::{Content, Draft, MessageId, Outgoing, Screen};
use crate::delivery::{Alert, Destination, Failure, Messenger, Picture, Posting, Rates, Upload};
use crate::platform::is_ephemeral;
use crate::store::Chat;

const NOT_MODIFIED: &str = "message is not modified";

pub struct Telegram {
    api: Arc<Api>,
    ephemeral: Ephemeral,
}

impl Telegram {
    pub fn new(api: Arc<Api>, bot: i64) -> Telegram {
        Telegram { ephemeral: Ephemeral::new(api.clone(), bot), api }
    }

    pub async fn post_for_reply<T: DeserializeOwned>(
        &self,
        to: Destination,
        screen: &Outgoing,
        posting: Posting,
    ) -> Result<T, Failure> {
        let (method, mut fields) = match screen.attachment.as_ref().map(|attachment| kind(&attachment.content)) {
            None => ("sendMessage", text("text", screen)),
            Some((method, kind)) => {
                (method, json!({ kind: UPLOADED, "caption": html::render(screen), "parse_mode": "HTML" }))
            }
        };
        let commenting_on = to.topic.filter(|&topic| topic < 0).and_then(i64::checked_neg);
        let quoted = posting.reply_to.filter(|&message| !is_ephemeral(message)).or(commenting_on);
        fields["chat_id"] = json!(to.chat);
        fields["message_thread_id"] = json!(to.topic.filter(|&topic| topic >= 0));
        fields["disable_notification"] = json!((posting.alert != Alert::Ring).then_some(true));
        fields["reply_parameters"] =
            json!(quoted.map(|id| json!({ "message_id": id, "allow_sending_without_reply": true })));
        let is_for_one = self.ephemeral.address(&mut fields, to, posting).await;
        self.show(method, fields, to, screen).await.map_err(|error| {
            if is_for_one && is_refusal(&error) {
                self.api.refused.add(Feature::Ephemerals);
            }
            failure(&error, is_for_one)
        })
    }

    pub async fn edit_for_reply<T: DeserializeOwned>(
        &self,
        to: Destination,
        message: MessageId,
        screen: &Outgoing,
    ) -> Result<T, Failure> {
        let (method, fields) = edit_call(to, message, screen)?;
        self.show(method, fields, to, screen).await.map_err(|error| failure(&error, is_ephemeral(message)))
    }

    async fn show<T: DeserializeOwned>(
        &self,
        method: &str,
        mut fields: Value,
        to: Destination,
        screen: &Outgoing,
    ) -> Result<T, Error> {
        fields["reply_markup"] = json!(keyboard::layout(screen, to.private));
        self.api.call_with(method, fields, file(screen)).await
    }
}

#[async_trait]
impl Messenger for Telegram {
    fn rates(&self) -> Option<Rates> {
        Some(place::RATES)
    }

    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        self.post_for_reply::<Sent>(to, screen, posting).await.map(|sent| sent.message_id)
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        let (method, fields) = edit_call(to, message, screen)?;
        succeeded(self.show(method, fields, to, screen).await, message, NOT_MODIFIED)
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let method = if is_ephemeral(message) { "deleteEphemeralMessage" } else { "deleteMessage" };
        let deleted = self.api.call_with(method, naming(json!({}), to, message)?, None).await;
        succeeded(deleted, message, "message to delete not found")
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let stripped = self.api.call_with("editMessageReplyMarkup", naming(json!({}), to, message)?, None).await;
        succeeded(stripped, message, NOT_MODIFIED)
    }

    async fn leave(&self, group: &Chat) -> Result<(), Failure> {
        let left = self.api.call::<IgnoredAny>(&LeaveChat::new(ChatId(group.address.id))).await;
        left.map(drop).map_err(|error| error.failure())
    }

    async fn edit_inline(&self, token: &str, screen: &Outgoing, picture: Picture<'_>) -> Result<(), Failure> {
        let (method, mut fields) = match picture {
            Picture::At(source) => ("editMessageMedia", media("photo", source, screen)),
            Picture::Leftover => {
                ("editMessageCaption", json!({ "caption": html::render(screen), "parse_mode": "HTML" }))
            }
            Picture::Attached => ("editMessageText", text("text", screen)),
        };
        fields["inline_message_id"] = json!(token);
        fields["reply_markup"] = json!(keyboard::layout(screen, false));
        match self.api.call_with::<IgnoredAny>(method, fields, None).await {
            // An edit whose reply was lost has made it a photo.
            Err(error) if error.says("no text in the message") => {
                self.edit_inline(token, screen, Picture::Leftover).await
            }
            Err(error) if !error.says(NOT_MODIFIED) => Err(error.failure()),
            _ => Ok(()),
        }
    }

    fn takes_inline_files(&self) -> bool {
        false
    }

    async fn upload(&self, to: Destination, screen: &Outgoing) -> Result<Upload, Failure> {
        let fields = json!({ "chat_id": to.chat, "photo": UPLOADED, "disable_notification": true });
        let sending = self.api.call_with("sendPhoto", fields, file(screen));
        let Sent { message_id, mut photo } = sending.await.map_err(|error| error.failure())?;
        let largest = photo.pop().ok_or_else(|| Failure::Rejected("an upload came back without its photo".into()))?;
        Ok(Upload { message: message_id, file: largest.file_id })
    }

    async fn prepare(&self, user: i64, draft: &Draft) -> Result<String, Failure> {
        let fields = json!({ "user_id": user, "result": queries::article(draft), "allow_user_chats": true });
        let prepared = self.api.call_with::<Prepared>("savePreparedInlineMessage", fields, None).await;
        if prepared.as_ref().is_err_and(|error| error.has_status(404)) {
            self.api.refused.add(Feature::ChatPicker);
        }
        prepared.map(|prepared| prepared.id).map_err(|error| error.failure())
    }

    fn can_prepare(&self) -> bool {
        !self.api.refused.contains(Feature::ChatPicker)
    }
}

fn edit_call(to: Destination, message: MessageId, screen: &Outgoing) -> Result<(&'static str, Value), Failure> {
    let (method, content) = match screen.attachment.as_ref().map(|attachment| kind(&attachment.content)) {
        None if is_ephemeral(message) => ("editEphemeralMessageText", text("text", screen)),
        None => ("editMessageText", text("text", screen)),
        Some((_, kind)) => ("editMessageMedia", media(kind, UPLOADED, screen)),
    };
    Ok((method, naming(content, to, message)?))
}

fn file(screen: &Outgoing) -> Option<(&'static str, &[u8])> {
    screen.attachment.as_ref().map(|attachment| (attachment.content.file_name(), &screen.file[..]))
}

fn media(kind: &str, source: &str, screen: &Screen) -> Value {
    json!({ "media": { "type": kind, "media": source, "caption": html::render(screen), "parse_mode": "HTML" } })
}

pub fn text(field: &str, screen: &Screen) -> Value {
    json!({ field: html::render(screen), "parse_mode": "HTML", "link_preview_options": { "is_disabled": true } })
}

/// The method that sends it, and Telegram's word for it.
fn kind(content: &Content) -> (&'static str, &'static str) {
    match content {
        Content::Gif(_) => ("sendAnimation", "animation"),
        Content::Record(_) => ("sendDocument", "document"),
        Content::Board(_) | Content::Png(_) => ("sendPhoto", "photo"),
    }
}

/// Adds the fields that say which message is meant.
fn naming(mut fields: Value, to: Destination, message: MessageId) -> Result<Value, Failure> {
    fields["chat_id"] = json!(to.chat);
    if is_ephemeral(message) {
        fields["receiver_user_id"] = json!(to.only_for.ok_or(Failure::MessageGone)?.user);
        fields["ephemeral_message_id"] = json!(message.unsigned_abs());
    } else {
        fields["message_id"] = json!(message);
    }
    Ok(fields)
}

/// A refusal that says `already_so` is a success.
fn succeeded(reply: Result<IgnoredAny, Error>, message: MessageId, already_so: &str) -> Result<(), Failure> {
    match reply {
        Err(error) if !error.says(already_so) => Err(failure(&error, is_ephemeral(message))),
        _ => Ok(()),
    }
}

/// That an ephemeral message is refused, in whatever words, says nothing of the chat.
fn failure(error: &Error, is_for_one: bool) -> Failure {
    if is_for_one && is_refusal(error) { Failure::MessageGone } else { error.failure() }
}

fn is_refusal(error: &Error) -> bool {
    [400, 403, 404].into_iter().any(|status| error.has_status(status))
}
