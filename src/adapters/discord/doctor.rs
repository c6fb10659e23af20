//! What `mahbousa doctor` can learn about the Discord application without changing anything.

use super::Config;
use super::account::Account;
use super::api::{self, Api};
use crate::adapters::{Fatal, Finding, network};

pub async fn check(config: &Config) -> Vec<Finding> {
    match account(config).await {
        Ok(account) => findings(&account, config.public_key),
        Err(Fatal(problem)) => vec![Finding::Problem(problem)],
    }
}

async fn account(config: &Config) -> Result<Account, Fatal> {
    Account::fetch(&Api::new(config)?).await.map_err(|error| {
        if error.rejects_token() {
            return api::rejected_token();
        }
        let failure = error.failure();
        Fatal(format!("Cannot reach Discord ({}): check the network and DISCORD_API_URL", network::describe(&failure)))
    })
}

fn findings(account: &Account, public_key: Option<[u8; 32]>) -> Vec<Finding> {
    let mut findings = vec![Finding::Fine(format!("Discord accepts the token of {}", account.user.username))];
    findings.push(match (account.mismatch(public_key), public_key) {
        (Some(problem), _) => Finding::Problem(problem.into()),
        (None, None) => Finding::Fine("Interactions arrive over the gateway".into()),
        (None, Some(_)) if account.has_endpoint() => {
            Finding::Fine("Interactions arrive over HTTP, and DISCORD_PUBLIC_KEY is the application's".into())
        }
        (None, Some(_)) => Finding::Problem(
            "DISCORD_PUBLIC_KEY is set, but the application has no Interactions Endpoint URL: start the bot, then \
             enter the public address of its /discord under General Information in the Developer Portal"
                .into(),
        ),
    });
    if account.application.bot_require_code_grant {
        let fix = "The invite link cannot work: turn off Requires OAuth2 Code Grant under Bot in the Developer Portal";
        findings.push(Finding::Problem(fix.into()));
    }
    if !account.application.bot_public {
        let fix = "Only its owner can add the bot: to let others, turn on Public Bot in the Developer Portal";
        findings.push(Finding::Warning(fix.into()));
    }
    findings.extend(account.identity().install_link().map(|link| Finding::Fine(format!("Add it to a server: {link}"))));
    findings
}
