//! The list of commands that Telegram offers when someone types `/`.

use teloxide::Bot;
use teloxide::prelude::Requester;
use teloxide::types::BotCommand;
use tracing::warn;

use super::api;
use crate::adapters::backoff::Backoff;
use crate::adapters::network;
use crate::chat::{Lang, menu};
use crate::delivery::Failure;

/// Sets a menu for each language, and `fallback`'s for users of any other. Commands work without one.
pub async fn publish(bot: Bot, fallback: Lang) {
    let mut backoff = Backoff::default();
    for (lang, code) in [(fallback, None)].into_iter().chain(Lang::ALL.map(|lang| (lang, Some(lang.code())))) {
        let commands = menu(lang).into_iter().map(|entry| BotCommand::new(entry.name, entry.description));
        let mut request = bot.set_my_commands(commands);
        request.language_code = code.map(str::to_owned);
        while let Err(error) = api::call(request.clone()).await {
            let failure = error.failure();
            warn!(cause = network::describe(&failure), "cannot set Telegram's command menu");
            if matches!(failure, Failure::Rejected(_) | Failure::Shut(_)) {
                break;
            }
            backoff.wait(network::asked_wait(&failure)).await;
        }
    }
}
