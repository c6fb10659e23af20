//! The slash commands.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, CommandOptionType, CommandType, CreateCommand, CreateCommandOption, InstallationContext,
    InteractionContext,
};
use serenity::http::{LightMethod, Route};
use tracing::{error, warn};

use super::api::Api;
use super::error::{Error, code};
use super::payload;
use crate::adapters::retry::{self, CallError};
use crate::bot::{MenuEntry, menu};
use crate::chat::Lang;

/// The only translation. Discord's app has no Arabic, so one into English would be what Arabic speakers see.
const ARABIC: (&str, Lang) = ("ar", Lang::Ar);
const PROBLEM: &str = "cannot register the slash commands";

/// Replaces the application's commands with ours, described in `fallback`. Without User Install, Discord would refuse
/// a command that is `for_users`.
pub async fn register(api: Arc<Api>, application_id: ApplicationId, fallback: Lang, for_users: bool) {
    let registry = Registry { api: &api, route: Route::Commands { application_id } };
    let Err(mut refusal) = registry.overwrite(&commands(fallback, &[ARABIC], for_users)).await else {
        return;
    };
    // Discord's schema lists Arabic among its locales, and its documentation does not.
    if refusal.has_code(code::INVALID_FORM) {
        let Err(second) = registry.overwrite(&commands(fallback, &[], for_users)).await else { return };
        refusal = second;
    }
    warn!(cause = refusal.cause(), "Discord refused the list of slash commands; registering them one by one");
    for (entry, command) in menu(fallback).iter().zip(commands(fallback, &[], for_users)) {
        if let Err(error) = registry.send(LightMethod::Post, &command).await {
            error!(command = entry.name, cause = error.cause(), "Discord refused a slash command");
        }
    }
}

struct Registry<'a> {
    api: &'a Api,
    route: Route<'static>,
}

impl Registry<'_> {
    /// An application with Activities turned on has an entry-point command, which has to stay in the list as it is.
    async fn overwrite(&self, ours: &[CreateCommand]) -> Result<(), Error> {
        match self.send(LightMethod::Put, &ours).await {
            Err(error) if error.has_code(code::ENTRY_POINT_MISSING) => {}
            outcome => return outcome,
        }
        let list = || self.api.get::<Vec<Value>>(self.route);
        let mut all = retry::repeat(PROBLEM, retry::ENDLESS, CallError::is_passing, list).await?;
        all.retain(|command| command["type"] == u8::from(CommandType::PrimaryEntryPoint));
        all.extend(ours.iter().map(|command| json!(command)));
        self.send(LightMethod::Put, &all).await
    }

    async fn send(&self, method: LightMethod, body: &(impl Serialize + Sync)) -> Result<(), Error> {
        let call = || self.api.send(payload::json(self.route, method, body));
        retry::repeat(PROBLEM, retry::ENDLESS, CallError::is_passing, call).await.map(drop)
    }
}

fn commands(fallback: Lang, locales: &[(&str, Lang)], for_users: bool) -> Vec<CreateCommand> {
    let menus: Vec<_> = locales.iter().map(|&(locale, lang)| (locale, menu(lang))).collect();
    let translations = |index: usize| menus.iter().map(|(locale, menu)| (*locale, &menu[index])).collect::<Vec<_>>();
    menu(fallback).iter().enumerate().map(|(index, entry)| command(entry, &translations(index), for_users)).collect()
}

fn command(entry: &MenuEntry, translations: &[(&str, &MenuEntry)], for_users: bool) -> CreateCommand {
    let option = |kind, name, purpose: fn(&MenuEntry) -> Option<&String>| {
        let mut option = CreateCommandOption::new(kind, name, purpose(entry)?);
        for (locale, translation) in translations {
            option = option.description_localized(*locale, purpose(translation)?);
        }
        Some(option)
    };
    // With two options, Discord would drop the words that are typed straight after the command.
    let only_option = option(CommandOptionType::String, "text", |entry| entry.words.as_ref())
        .or_else(|| option(CommandOptionType::User, "player", |entry| entry.person.as_ref()));
    let mut command = CreateCommand::new(entry.name)
        .description(&entry.description)
        .set_options(only_option.into_iter().collect())
        .integration_types(vec![InstallationContext::Guild])
        .contexts(vec![InteractionContext::Guild, InteractionContext::BotDm]);
    // Someone who shares no server with the bot needs every command too, in their own chat with it.
    if for_users {
        command = command.add_integration_type(InstallationContext::User);
    }
    if for_users && entry.inline {
        command = command.add_context(InteractionContext::PrivateChannel);
    }
    translations
        .iter()
        .fold(command, |command, (locale, entry)| command.description_localized(*locale, &entry.description))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_has_every_command_but_only_newgame_between_friends() {
        for command in json!(commands(Lang::En, &[], true)).as_array().unwrap() {
            let contexts = if command["name"] == "newgame" { json!([0, 1, 2]) } else { json!([0, 1]) };
            assert_eq!((&command["integration_types"], &command["contexts"]), (&json!([0, 1]), &contexts));
        }
    }

    #[test]
    fn no_command_has_two_options_and_newgame_takes_words_in_servers_and_in_private() {
        let all = json!(commands(Lang::En, &[ARABIC], false));
        assert!(all.as_array().unwrap().iter().all(|command| command["options"][1].is_null()));
        let newgame = &all[0];
        assert_eq!((&newgame["name"], &newgame["contexts"]), (&json!("newgame"), &json!([0, 1])));
        assert_eq!(newgame["description_localizations"]["ar"], menu(Lang::Ar)[0].description);
        assert_eq!((&newgame["options"][0]["type"], &newgame["options"][0]["required"]), (&json!(3), &json!(false)));
    }
}
