//! The slash commands.

use std::sync::Arc;

use serenity::all::{
    ApplicationId, CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext, InteractionContext,
};
use serenity::http::{LightMethod, Route};
use tracing::{error, warn};

use super::api::{Api, code};
use super::payload;
use crate::adapters::backoff::Backoff;
use crate::adapters::network;
use crate::chat::{Lang, MenuEntry, menu};
use crate::delivery::Failure;

const ENGLISH: [(&str, Lang); 2] = [("en-US", Lang::En), ("en-GB", Lang::En)];
const ARABIC: (&str, Lang) = ("ar", Lang::Ar);

/// Replaces the application's commands with ours. Users of any other language see them in `fallback`.
pub async fn register(api: Arc<Api>, application_id: ApplicationId, fallback: Lang) {
    let mut locales = [&ENGLISH[..], &[ARABIC]].concat();
    let mut backoff = Backoff::default();
    loop {
        let request =
            payload::json(Route::Commands { application_id }, LightMethod::Put, &commands(fallback, &locales));
        let Err(error) = api.send(request).await else { return };
        // Discord's schema lists Arabic among its locales, and its documentation does not.
        if error.has_code(code::INVALID_FORM) && locales.pop_if(|locale| *locale == ARABIC).is_some() {
            continue;
        }
        let failure = error.failure();
        if let Failure::Rejected(cause) | Failure::Shut(cause) = &failure {
            return error!(cause, "Discord refused the slash commands");
        }
        warn!(cause = network::describe(&failure), "cannot register the slash commands; trying again");
        backoff.wait(network::asked_wait(&failure)).await;
    }
}

fn commands(fallback: Lang, locales: &[(&str, Lang)]) -> Vec<CreateCommand> {
    let menus: Vec<_> = locales.iter().map(|&(locale, lang)| (locale, menu(lang))).collect();
    let translations = |index: usize| menus.iter().map(|(locale, menu)| (*locale, &menu[index])).collect::<Vec<_>>();
    menu(fallback).iter().enumerate().map(|(index, entry)| command(entry, &translations(index))).collect()
}

fn command(entry: &MenuEntry, translations: &[(&str, &MenuEntry)]) -> CreateCommand {
    let option = |kind, name, purpose: fn(&MenuEntry) -> Option<&String>| {
        let mut option = CreateCommandOption::new(kind, name, purpose(entry)?);
        for (locale, translation) in translations {
            option = option.description_localized(*locale, purpose(translation)?);
        }
        Some(option)
    };
    let options = [
        option(CommandOptionType::User, "player", |entry| entry.person.as_ref()),
        option(CommandOptionType::String, "text", |entry| entry.words.as_ref()),
    ];
    let command = CreateCommand::new(entry.name)
        .description(&entry.description)
        .set_options(options.into_iter().flatten().collect())
        .integration_types(vec![InstallationContext::Guild])
        .contexts(vec![InteractionContext::Guild, InteractionContext::BotDm]);
    translations
        .iter()
        .fold(command, |command, (locale, entry)| command.description_localized(*locale, &entry.description))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn newgame_takes_a_player_and_words_in_servers_and_in_private() {
        let newgame = &serde_json::to_value(commands(Lang::En, &[ARABIC])).unwrap()[0];
        assert_eq!((&newgame["name"], &newgame["contexts"]), (&json!("newgame"), &json!([0, 1])));
        assert_eq!(newgame["description_localizations"]["ar"], menu(Lang::Ar)[0].description);
        let options = newgame["options"].as_array().unwrap();
        let kinds: Vec<_> = options.iter().map(|option| json!([option["type"], option["required"]])).collect();
        assert_eq!(kinds, [json!([6, false]), json!([3, false])]);
    }
}
