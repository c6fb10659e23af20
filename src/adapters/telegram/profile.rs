//! What Telegram shows of the bot: the commands that it offers after a `/`, and its descriptions.

use std::sync::Arc;

use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use teloxide::payloads::{SetMyDescription, SetMyShortDescription};
use teloxide::requests::Payload;
use tracing::warn;

use super::api::Api;
use super::error::Error;
use crate::adapters::retry::{self, CallError};
use crate::bot::menu;
use crate::chat::{Lang, Words};

/// Users of any other language get `fallback`'s menu, and the descriptions that the owner gave @BotFather.
pub async fn publish(api: Arc<Api>, fallback: Lang) {
    set_menus(&api, fallback, None).await;
    for lang in Lang::ALL {
        let (words, code) = (Words::new(lang), || Some(lang.code().to_owned()));
        set_menus(&api, lang, Some(lang.code())).await;
        set(&api, SetMyDescription { description: Some(words.label("profile-description")), language_code: code() })
            .await;
        let short_description = Some(words.label("profile-about"));
        set(&api, SetMyShortDescription { short_description, language_code: code() }).await;
    }
}

/// The default menu is that of a private chat.
async fn set_menus(api: &Api, lang: Lang, code: Option<&str>) {
    for (scope, is_group) in [("default", false), ("all_group_chats", true)] {
        let listed = menu(lang)
            .into_iter()
            .filter(|entry| if is_group { entry.listing.in_groups } else { entry.listing.in_private });
        let commands: Vec<Value> = listed
            .map(|entry| {
                let is_ephemeral = is_group && entry.listing.is_ephemeral;
                json!({ "command": entry.name, "description": entry.description, "is_ephemeral": is_ephemeral })
            })
            .collect();
        let fields = json!({ "commands": commands, "scope": { "type": scope }, "language_code": code });
        persist(|| api.call_with("setMyCommands", fields.clone(), None)).await;
    }
}

async fn set(api: &Api, payload: impl Payload + Serialize) {
    persist(|| api.call(&payload)).await;
}

/// The bot works without any of this.
async fn persist<F: Future<Output = Result<IgnoredAny, Error>>>(call: impl FnMut() -> F) {
    const PROBLEM: &str = "cannot set the bot's Telegram menu or description";
    if let Err(error) = retry::repeat(PROBLEM, retry::ENDLESS, CallError::is_passing, call).await {
        warn!(cause = error.cause(), "{PROBLEM}");
    }
}
