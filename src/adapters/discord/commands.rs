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
use crate::bot::{MenuEntry, menu, status_entry};
use crate::chat::Lang;

/// The only translation. Discord's app has no Arabic, so one into English would be what Arabic speakers see.
const ARABIC: (&str, Lang) = ("ar", Lang::Ar);
const PROBLEM: &str = "cannot register the slash commands";

/// Which commands there are to be.
#[derive(Clone, Copy)]
pub struct Offering {
    /// Of their descriptions.
    pub lang: Lang,
    /// Without User Install, Discord would refuse a command that is for users.
    pub for_users: bool,
    /// No command can be shown to one user alone, so `/status` is listed for all, and only if an owner needs it.
    pub has_owner: bool,
}

/// Replaces the application's commands with ours.
pub async fn register(api: Arc<Api>, application_id: ApplicationId, offering: Offering) {
    let registry = Registry { api: &api, route: Route::Commands { application_id } };
    let Err(mut refusal) = registry.overwrite(&commands(offering, &[ARABIC])).await else { return };
    // Discord's schema lists Arabic among its locales, and its documentation does not.
    let plainer = [
        (offering, "commands described in Arabic, so all are in MAHBOUSA_LANG"),
        (Offering { for_users: false, ..offering }, "commands for users' accounts, so they are only for servers"),
    ];
    for (offering, loss) in plainer {
        if refusal.has_code(code::INVALID_FORM) {
            let Err(next) = registry.overwrite(&commands(offering, &[])).await else {
                return warn!("Discord refused {loss}");
            };
            refusal = next;
        }
    }
    warn!(cause = refusal.cause(), "Discord refused the list of slash commands; registering them one by one");
    for (entry, command) in offering.entries(offering.lang).iter().zip(commands(offering, &[])) {
        if let Err(error) = registry.send(LightMethod::Post, &command).await {
            error!(command = entry.name, cause = error.cause(), "Discord refused a slash command");
        }
    }
}

impl Offering {
    fn entries(self, lang: Lang) -> Vec<MenuEntry> {
        menu(lang).into_iter().chain(self.has_owner.then(|| status_entry(lang))).collect()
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

fn commands(offering: Offering, locales: &[(&str, Lang)]) -> Vec<CreateCommand> {
    let menus: Vec<_> = locales.iter().map(|&(locale, lang)| (locale, offering.entries(lang))).collect();
    let translations = |index: usize| menus.iter().map(|(locale, menu)| (*locale, &menu[index])).collect::<Vec<_>>();
    let translated = |(index, entry)| command(entry, &translations(index), offering.for_users);
    offering.entries(offering.lang).iter().enumerate().map(translated).collect()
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
    let in_servers = (!entry.is_for_owners).then_some(InteractionContext::Guild);
    let contexts = in_servers.into_iter().chain([InteractionContext::BotDm]).collect();
    let mut command = CreateCommand::new(entry.name)
        .description(&entry.description)
        .set_options(only_option.into_iter().collect())
        .integration_types(vec![InstallationContext::Guild])
        .contexts(contexts);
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

    const PLAIN: Offering = Offering { lang: Lang::En, for_users: false, has_owner: false };

    #[test]
    fn an_account_has_every_command_but_only_newgame_between_friends() {
        for command in json!(commands(Offering { for_users: true, ..PLAIN }, &[])).as_array().unwrap() {
            let contexts = if command["name"] == "newgame" { json!([0, 1, 2]) } else { json!([0, 1]) };
            assert_eq!((&command["integration_types"], &command["contexts"]), (&json!([0, 1]), &contexts));
        }
    }

    #[test]
    fn no_command_has_two_options_and_newgame_takes_words_in_servers_and_in_private() {
        let all = json!(commands(PLAIN, &[ARABIC]));
        assert!(all.as_array().unwrap().iter().all(|command| command["options"][1].is_null()));
        let newgame = &all[0];
        assert_eq!((&newgame["name"], &newgame["contexts"]), (&json!("newgame"), &json!([0, 1])));
        assert_eq!(newgame["description_localizations"]["ar"], menu(Lang::Ar)[0].description);
        assert_eq!((&newgame["options"][0]["type"], &newgame["options"][0]["required"]), (&json!(3), &json!(false)));
    }
}
