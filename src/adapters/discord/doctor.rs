//! What `mahbousa doctor` can learn about the Discord application without changing anything.

use serenity::all::Permissions;

use super::account::{Account, Application};
use super::api::Api;
use super::config::Config;
use super::error::rejected_token;
use crate::adapters::retry::CallError;
use crate::adapters::{Fatal, Finding};

const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::ATTACH_FILES);

pub async fn check(config: &Config) -> Vec<Finding> {
    match account(config).await {
        Ok(account) => findings(&account, config.public_key),
        Err(Fatal(problem)) => vec![Finding::Problem(problem)],
    }
}

pub async fn account(config: &Config) -> Result<Account, Fatal> {
    Account::fetch(&Api::new(config)?).await.map_err(|error| {
        if error.rejects_token() {
            return rejected_token();
        }
        Fatal(format!("Cannot reach Discord ({}): check the network, any proxy and DISCORD_API_URL", error.cause()))
    })
}

fn findings(account: &Account, public_key: Option<[u8; 32]>) -> Vec<Finding> {
    let mut findings = vec![Finding::Fine(format!("Discord accepts the token of {}", account.user.username))];
    findings.push(match (account.application.problem(public_key), public_key) {
        (Some(problem), _) => Finding::Problem(problem.into()),
        (None, None) => Finding::Fine("Interactions arrive over the gateway".into()),
        (None, Some(_)) => {
            Finding::Fine("Interactions arrive over HTTP, and DISCORD_PUBLIC_KEY is the application's".into())
        }
    });
    findings.extend(installation(&account.application));
    findings.push(match account.identity().links.user_install() {
        Some(link) => Finding::Fine(format!(
            "User Install is on. For /newgame in any chat, a player adds it to their account: {link}"
        )),
        None => Finding::Warning(
            "Friends cannot play in their own DMs: turn on User Install under Installation in the Developer Portal, \
             and restart the bot"
                .into(),
        ),
    });
    if account.application.bot_require_code_grant == Some(true) {
        let fix = "The invite link cannot work: turn off Requires OAuth2 Code Grant under Bot in the Developer Portal";
        findings.push(Finding::Problem(fix.into()));
    }
    if account.application.bot_public == Some(false) {
        let fix = "Only its owner can add the bot: to let others, turn on Public Bot in the Developer Portal";
        findings.push(Finding::Warning(fix.into()));
    }
    findings
        .extend(account.identity().links.install().map(|link| Finding::Fine(format!("Add it to a server: {link}"))));
    findings
}

/// The link that we print asks for all that is needed. Discord's own Add App button asks for what the portal says.
fn installation(application: &Application) -> Option<Finding> {
    const PORTAL: &str = "under Installation in the Developer Portal";
    let in_servers = application.integration_types_config.as_ref().map(|places| places.get("0"));
    if let Some(None) = in_servers {
        return Some(Finding::Problem(format!("No server can add the bot: turn on Guild Install {PORTAL}")));
    }
    if application.custom_install_url.as_ref().is_some_and(|url| !url.is_empty()) {
        return None;
    }
    let settings = in_servers.flatten().and_then(|integration| integration.as_ref()?.oauth2_install_params.as_ref());
    let settings = settings.or(application.install_params.as_ref())?;
    let missing = NEEDED.difference(settings.permissions).get_permission_names().join(", ");
    Some(if !settings.scopes.iter().any(|scope| scope == "bot") {
        Finding::Warning(format!(
            "Discord's Add App button adds the commands without the bot, which then cannot post: {PORTAL}, give \
             Guild Install the scope bot and its permissions"
        ))
    } else if !missing.is_empty() && !settings.permissions.administrator() {
        Finding::Warning(format!(
            "Discord's Add App button asks for too little: {PORTAL}, give Guild Install {missing}"
        ))
    } else {
        Finding::Fine("Discord's Add App button adds the bot with the permissions that it needs".into())
    })
}
