//! Answering someone who types the bot's name in any chat, or sends it there.

use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tracing::debug;

use super::api::Api;
use super::names::Names;
use super::wire::{InlineQuery, Message, Update};
use super::{keyboard, messenger, update};
use crate::adapters::length::shorten;
use crate::adapters::retry::CallError;
use crate::bot::{Query, Service};
use crate::chat::{Draft, Platform};

/// Of the one line above the results.
const BUTTON_UNITS: usize = 64;

pub fn is_query(update: &Update) -> bool {
    update.inline_query.is_some() || update.guest_message.is_some()
}

pub async fn answer(api: &Api, service: &Service, names: &Names, update: &Update) {
    let answer = match update {
        Update { inline_query: Some(query), .. } => Some(("answerInlineQuery", typed(service, query).await)),
        Update { guest_message: Some(message), .. } => {
            sent(service, names, message).await.map(|it| ("answerGuestQuery", it))
        }
        _ => None,
    };
    // A query that the next letter has overtaken, or that waited out a restart, has expired.
    if let Some((method, fields)) = answer
        && let Err(error) = api.call_with::<IgnoredAny>(method, fields, None).await
    {
        debug!(cause = error.cause(), "cannot answer a Telegram query");
    }
}

async fn typed(service: &Service, query: &InlineQuery) -> Value {
    let (from, is_pair) = (&update::person(&query.from), query.chat_type.as_deref() == Some("private"));
    let (articles, button) =
        match service.draft(Query { platform: Platform::Telegram, from, words: &query.query, is_pair }).await {
            Ok(draft) => (vec![article(&draft)], Value::Null),
            Err(why) => (Vec::new(), json!({ "text": shorten(&why.plain(), BUTTON_UNITS), "start_parameter": "help" })),
        };
    results(&query.id, &articles, button)
}

/// Without `is_personal` and a `cache_time` of 0, others who type the same would get these.
pub fn results(query: &str, articles: &[Value], button: Value) -> Value {
    json!({ "inline_query_id": query, "results": articles, "button": button, "is_personal": true, "cache_time": 0 })
}

/// A sentence that only speaks of the bot gets no answer.
async fn sent(service: &Service, names: &Names, message: &Message) -> Option<Value> {
    let (from, words, is_addressed) = update::guest_call(message, names)?;
    let query =
        Query { platform: Platform::Telegram, from: &from, words: &words, is_pair: message.chat.kind == "private" };
    let draft = match service.draft(query).await {
        Ok(draft) => draft,
        Err(why) if is_addressed => Draft { title: why.plain(), description: String::new(), screen: why.into() },
        Err(_) => return None,
    };
    Some(json!({ "guest_query_id": message.guest_query_id.as_ref()?, "result": article(&draft) }))
}

pub fn article(Draft { title, description, screen }: &Draft) -> Value {
    let content = messenger::text("message_text", screen);
    let mut article = json!({
        "type": "article", "id": "challenge", "title": title, "description": description, "input_message_content": content,
    });
    if let Some(keyboard) = keyboard::layout(screen, false) {
        article["reply_markup"] = keyboard;
    }
    article
}
