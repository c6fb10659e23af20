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
use crate::bot::{MenuEntry, menu, status_entry};
use crate::chat::{Address, Lang, Platform, Words};

/// Users of any other language get `fallback`'s menu, and the descriptions that the owner gave @BotFather.
pub async fn publish(api: Arc<Api>, fallback: Lang, owners: Vec<Address>) {
    set_menus(&api, fallback, None, &owners).await;
    for lang in Lang::ALL {
        let (words, code) = (Words::new(lang), || Some(lang.code().to_owned()));
        set_menus(&api, lang, Some(lang.code()), &owners).await;
        set(&api, SetMyDescription { description: Some(words.label("profile-description")), language_code: code() })
            .await;
        let short_description = Some(words.label("profile-about"));
        set(&api, SetMyShortDescription { short_description, language_code: code() }).await;
    }
}

/// The default menu is that of a private chat.
async fn set_menus(api: &Api, lang: Lang, code: Option<&str>, owners: &[Address]) {
    let mut menus = vec![
        (json!({ "type": "default" }), commands(menu(lang), false)),
        (json!({ "type": "all_group_chats" }), commands(menu(lang), true)),
    ];
    for owner in owners.iter().filter(|owner| owner.platform == Platform::Telegram) {
        let entries = menu(lang).into_iter().chain([status_entry(lang)]).collect();
        menus.push((json!({ "type": "chat", "chat_id": owner.id }), commands(entries, false)));
    }
    for (scope, commands) in menus {
        let fields = json!({ "commands": commands, "scope": scope, "language_code": code });
        persist(|| api.call_with("setMyCommands", fields.clone(), None)).await;
    }
}

pub fn commands(entries: Vec<MenuEntry>, is_group: bool) -> Vec<Value> {
    let is_listed = |entry: &MenuEntry| if is_group { entry.listing.in_groups } else { entry.listing.in_private };
    let command = |entry: MenuEntry| {
        let is_ephemeral = is_group && entry.listing.is_ephemeral;
        json!({ "command": entry.name, "description": entry.description, "is_ephemeral": is_ephemeral })
    };
    entries.into_iter().filter(is_listed).map(command).collect()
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
