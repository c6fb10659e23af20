//! Delivery's calls.

use std::sync::Arc;

use async_trait::async_trait;
use serde::de::IgnoredAny;
use teloxide::payloads::{
    DeleteMessage, EditMessageMedia, EditMessageReplyMarkup, EditMessageText, SendAnimation, SendDocument, SendMessage,
    SendPhoto,
};
use teloxide::types::{
    self, ChatId, InputMedia, InputMediaAnimation, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions, ParseMode,
    ReplyParameters, ThreadId,
};

use super::api::{Api, uploaded_file};
use super::error::Error;
use super::wire::Sent;
use super::{html, keyboard, place};
use crate::adapters::retry::CallError;
use crate::chat::{Content, MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Posting, Rates};

const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

pub struct Telegram {
    pub api: Arc<Api>,
}

#[async_trait]
impl Messenger for Telegram {
    fn rates(&self) -> Option<Rates> {
        Some(place::RATES)
    }

    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        let (chat, text) = (ChatId(to.chat), html::render(screen));
        let (topic, commenting_on) = match to.topic {
            Some(post @ ..0) => (None, post.checked_neg()),
            topic => (topic.map(|topic| id(topic).map(ThreadId).map_err(|_| Failure::TopicGone)).transpose()?, None),
        };
        let quoted = posting.reply_to.or(commenting_on).and_then(|message| id(message).ok());

        // The four payloads have these fields in common, but no trait for them.
        macro_rules! filled {
            ($payload:expr, $field:ident = $value:expr) => {{
                let mut payload = $payload;
                payload.$field = Some($value);
                payload.parse_mode = Some(ParseMode::Html);
                payload.message_thread_id = topic;
                payload.disable_notification = (!posting.notify).then_some(true);
                payload.reply_parameters = quoted.map(|id| ReplyParameters::new(id).allow_sending_without_reply());
                payload.reply_markup = keyboard::layout(screen, to.private).map(Into::into);
                payload
            }};
        }
        let sent: Result<Sent, Error> = match screen.attachment.as_ref().map(|attachment| &attachment.content) {
            None => self.api.call(&filled!(SendMessage::new(chat, text), link_preview_options = NO_PREVIEW)).await,
            Some(gif @ Content::Gif(_)) => {
                let payload = filled!(SendAnimation::new(chat, uploaded_file()), caption = text);
                self.api.upload(&payload, gif.file_name(), &screen.file).await
            }
            Some(record @ Content::Record(_)) => {
                let payload = filled!(SendDocument::new(chat, uploaded_file()), caption = text);
                self.api.upload(&payload, record.file_name(), &screen.file).await
            }
            Some(picture) => {
                let payload = filled!(SendPhoto::new(chat, uploaded_file()), caption = text);
                self.api.upload(&payload, picture.file_name(), &screen.file).await
            }
        };
        sent.map(|sent| sent.message_id).map_err(|error| error.failure())
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        let (chat, message, text) = (ChatId(to.chat), id(message)?, html::render(screen));
        let edited = match &screen.attachment {
            None => {
                let mut payload = EditMessageText::new(chat, message, text);
                payload.parse_mode = Some(ParseMode::Html);
                payload.link_preview_options = Some(NO_PREVIEW);
                payload.reply_markup = keyboard::layout(screen, to.private);
                self.api.call(&payload).await
            }
            Some(attachment) => {
                let mut payload = EditMessageMedia::new(chat, message, media(&attachment.content, text));
                payload.reply_markup = keyboard::layout(screen, to.private);
                self.api.upload(&payload, attachment.content.file_name(), &screen.file).await
            }
        };
        succeeded(edited, NOT_MODIFIED)
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let payload = DeleteMessage::new(ChatId(to.chat), id(message)?);
        succeeded(self.api.call(&payload).await, "message to delete not found")
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        let payload = EditMessageReplyMarkup::new(ChatId(to.chat), id(message)?);
        succeeded(self.api.call(&payload).await, NOT_MODIFIED)
    }
}

const NOT_MODIFIED: &str = "message is not modified";

/// A refusal that says `already_so` is a success.
fn succeeded(reply: Result<IgnoredAny, Error>, already_so: &str) -> Result<(), Failure> {
    match reply {
        Err(error) if !error.says(already_so) => Err(error.failure()),
        _ => Ok(()),
    }
}

fn id(message: MessageId) -> Result<types::MessageId, Failure> {
    message.try_into().map(types::MessageId).map_err(|_| Failure::MessageGone)
}

fn media(content: &Content, caption: String) -> InputMedia {
    let (file, html) = (uploaded_file(), ParseMode::Html);
    match content {
        Content::Gif(_) => InputMedia::Animation(InputMediaAnimation::new(file).caption(caption).parse_mode(html)),
        Content::Record(_) => InputMedia::Document(InputMediaDocument::new(file).caption(caption).parse_mode(html)),
        _ => InputMedia::Photo(InputMediaPhoto::new(file).caption(caption).parse_mode(html)),
    }
}
