//! What Telegram shows of the bot: the commands that it offers after a `/`, and its descriptions.

use std::sync::Arc;

use serde::Serialize;
use serde::de::IgnoredAny;
use teloxide::payloads::{SetMyCommands, SetMyDescription, SetMyShortDescription};
use teloxide::requests::Payload;
use teloxide::types::BotCommand;
use tracing::warn;

use super::api::Api;
use crate::adapters::retry::{self, CallError};
use crate::bot::menu;
use crate::chat::{Lang, Words};

/// Users of any other language get `fallback`'s menu, and the descriptions that the owner gave @BotFather.
pub async fn publish(api: Arc<Api>, fallback: Lang) {
    set(&api, commands(fallback, None)).await;
    for lang in Lang::ALL {
        let (words, code) = (Words::new(lang), || Some(lang.code().to_owned()));
        set(&api, commands(lang, code())).await;
        set(&api, SetMyDescription { description: Some(words.label("profile-description")), language_code: code() })
            .await;
        let short_description = Some(words.label("profile-about"));
        set(&api, SetMyShortDescription { short_description, language_code: code() }).await;
    }
}

fn commands(lang: Lang, language_code: Option<String>) -> SetMyCommands {
    let commands = menu(lang)
        .into_iter()
        .filter(|entry| entry.is_common)
        .map(|entry| BotCommand::new(entry.name, entry.description));
    SetMyCommands { language_code, ..SetMyCommands::new(commands) }
}

/// The bot works without any of this.
async fn set(api: &Api, payload: impl Payload + Serialize) {
    const PROBLEM: &str = "cannot set the bot's Telegram menu or description";
    let call = || api.call::<IgnoredAny>(&payload);
    if let Err(error) = retry::repeat(PROBLEM, retry::ENDLESS, CallError::is_passing, call).await {
        warn!(cause = error.cause(), "{PROBLEM}");
    }
}
