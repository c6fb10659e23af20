//! `mahbousa doctor`. It changes nothing, so it can run beside the bot.

use std::io::{self, Write};

use super::Result;
use super::serve::HOW_TO_GET_A_TOKEN;
use super::settings::Settings;
use crate::adapters::{Finding, discord, telegram};
use crate::store::{Health, inspect};

pub async fn run(settings: Settings) -> Result {
    let database = &settings.database;
    let mut findings = vec![match inspect(database).await {
        Ok(Health::New) => {
            Finding::Fine(format!("the database {database} is new, and will be set up at the first start"))
        }
        Ok(Health::Sound { version, sessions }) => {
            Finding::Fine(format!("the database {database} is sound: schema {version}, {sessions} sessions"))
        }
        Err(error) => Finding::Problem(error.to_string()),
    }];
    if !settings.has_token() {
        findings.push(Finding::Problem(format!("no token is set. {HOW_TO_GET_A_TOKEN}")));
    }
    if let Some(config) = &settings.telegram {
        findings.extend(telegram::check(config).await);
    }
    if let Some(config) = &settings.discord {
        findings.extend(discord::check(config).await);
    }
    if !settings.service.pacing {
        findings.push(Finding::Warning(
            "MAHBOUSA_PACING is off, so a live platform will throttle the bot. Unset it".into(),
        ));
    }
    for finding in &findings {
        let (verdict, text) = match finding {
            Finding::Fine(text) => ("ok", text),
            Finding::Warning(text) => ("warning", text),
            Finding::Problem(text) => ("PROBLEM", text),
        };
        writeln!(io::stdout(), "{verdict:<8} {text}")?;
    }
    match findings.iter().filter(|finding| matches!(finding, Finding::Problem(_))).count() {
        0 => Ok(()),
        problems => Err(format!("problems found: {problems}").into()),
    }
}
