//! The courier's calls.

use async_trait::async_trait;
use serde::Deserialize;
use teloxide::Bot;
use teloxide::prelude::Requester;
use teloxide::types::{
    self, ChatId, InputFile, InputMedia, InputMediaAnimation, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions,
    ParseMode, ReplyParameters, ThreadId,
};

use super::api::{self, Error};
use super::{html, keyboard};
use crate::chat::{Content, MessageId, Outgoing};
use crate::delivery::{Destination, Failure, Messenger, Posting};

const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

pub struct Telegram {
    bot: Bot,
}

impl Telegram {
    pub fn new(bot: Bot) -> Telegram {
        Telegram { bot }
    }
}

#[async_trait]
impl Messenger for Telegram {
    async fn post(&self, to: Destination, screen: &Outgoing, posting: Posting) -> Result<MessageId, Failure> {
        let (chat, text) = (ChatId(to.chat), html::render(screen));
        let topic = to.topic.map(|topic| id(topic).map(ThreadId).map_err(|_| Failure::TopicGone)).transpose()?;
        let quoted = posting.reply_to.and_then(|message| id(message).ok());

        // The four requests have these fields in common, but no trait for them.
        macro_rules! send {
            ($request:expr, $field:ident = $value:expr) => {{
                let mut request = $request;
                request.$field = Some($value);
                request.parse_mode = Some(ParseMode::Html);
                request.message_thread_id = topic;
                request.disable_notification = (!posting.notify).then_some(true);
                request.reply_parameters = quoted.map(|id| ReplyParameters::new(id).allow_sending_without_reply());
                request.reply_markup = keyboard::layout(screen, to.private).map(Into::into);
                api::call(request).await
            }};
        }
        let sent = match screen.attachment.as_ref().map(|attachment| &attachment.content) {
            None => send!(self.bot.send_message(chat, text), link_preview_options = NO_PREVIEW),
            Some(gif @ Content::Gif(_)) => send!(self.bot.send_animation(chat, upload(gif, screen)), caption = text),
            Some(record @ Content::Record(_)) => {
                send!(self.bot.send_document(chat, upload(record, screen)), caption = text)
            }
            Some(picture) => send!(self.bot.send_photo(chat, upload(picture, screen)), caption = text),
        };
        sent.map(|message| message.id.0.into()).or_else(|error| delivered(&error).ok_or_else(|| error.failure()))
    }

    async fn edit(&self, to: Destination, message: MessageId, screen: &Outgoing) -> Result<(), Failure> {
        let (chat, message, text) = (ChatId(to.chat), id(message)?, html::render(screen));
        edited(match &screen.attachment {
            None => {
                let mut request = self.bot.edit_message_text(chat, message, text);
                request.parse_mode = Some(ParseMode::Html);
                request.link_preview_options = Some(NO_PREVIEW);
                request.reply_markup = keyboard::layout(screen, to.private);
                api::call(request).await
            }
            Some(attachment) => {
                let mut request = self.bot.edit_message_media(chat, message, media(&attachment.content, screen, text));
                request.reply_markup = keyboard::layout(screen, to.private);
                api::call(request).await
            }
        })
    }

    async fn delete(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        match api::call(self.bot.delete_message(ChatId(to.chat), id(message)?)).await {
            Err(error) if !error.says("message to delete not found") => Err(error.failure()),
            _ => Ok(()),
        }
    }

    async fn strip(&self, to: Destination, message: MessageId) -> Result<(), Failure> {
        edited(api::call(self.bot.edit_message_reply_markup(ChatId(to.chat), id(message)?)).await)
    }
}

fn id(message: MessageId) -> Result<types::MessageId, Failure> {
    message.try_into().map(types::MessageId).map_err(|_| Failure::MessageGone)
}

fn upload(content: &Content, screen: &Outgoing) -> InputFile {
    InputFile::memory(screen.file.clone()).file_name(content.file_name())
}

fn media(content: &Content, screen: &Outgoing, caption: String) -> InputMedia {
    let (file, html) = (upload(content, screen), ParseMode::Html);
    match content {
        Content::Gif(_) => InputMedia::Animation(InputMediaAnimation::new(file).caption(caption).parse_mode(html)),
        Content::Record(_) => InputMedia::Document(InputMediaDocument::new(file).caption(caption).parse_mode(html)),
        Content::Board(_) | Content::Png(_) => {
            InputMedia::Photo(InputMediaPhoto::new(file).caption(caption).parse_mode(html))
        }
    }
}

fn edited(reply: Result<types::Message, Error>) -> Result<(), Failure> {
    match reply {
        Err(error) if !error.says("message is not modified") && delivered(&error).is_none() => Err(error.failure()),
        _ => Ok(()),
    }
}

/// The id in a successful reply that is newer than teloxide. Counted as a failure, it would be sent again and again.
fn delivered(error: &Error) -> Option<MessageId> {
    #[derive(Deserialize)]
    struct Reply {
        result: Sent,
    }
    #[derive(Deserialize)]
    struct Sent {
        message_id: MessageId,
    }
    serde_json::from_str::<Reply>(error.unread_reply()?).ok().map(|reply| reply.result.message_id)
}
