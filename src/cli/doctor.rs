//! `mahbousa doctor`. It changes nothing, so it can run beside the bot.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use url::Url;

use super::operating::SERVER_NAME;
use super::serve::{HOW_TO_GET_A_TOKEN, METRICS_ARE_OFF};
use super::settings::Settings;
use super::{Result, http};
use crate::adapters::{Finding, discord, telegram, web};
use crate::store::{Backups, Health, inspect};

pub async fn run(settings: Settings) -> Result {
    let database = &settings.database;
    let health = inspect(database).await;
    let backups = settings.backups.as_ref().filter(|_| health.is_ok());
    let mut findings = vec![match health {
        Ok(Health::New) => {
            Finding::Fine(format!("the database {database} is new, and will be set up at the first start"))
        }
        Ok(Health::Sound { version, sessions }) => {
            Finding::Fine(format!("the database {database} is sound: schema {version}, {sessions} sessions"))
        }
        Err(error) => Finding::Problem(error.to_string()),
    }];
    findings.extend(backups.map(check_backups));
    findings.extend(settings.warnings.iter().cloned().map(Finding::Warning));
    if let Some(address) = settings.listen {
        findings.push(check_address("MAHBOUSA_LISTEN", "HTTP", address).await);
    }
    match settings.metrics_listen {
        Some(address) => findings.push(check_address("MAHBOUSA_METRICS_LISTEN", "The metrics", address).await),
        None if settings.is_public() => findings.push(Finding::Fine(METRICS_ARE_OFF.into())),
        None => {}
    }
    if !settings.has_token() {
        findings.push(Finding::Problem(format!("no token is set. {HOW_TO_GET_A_TOKEN}")));
    }
    if let Some(config) = &settings.telegram {
        findings.extend(telegram::check(config).await);
        if let Some(webhook) = &config.webhook {
            findings.extend(check_webhook_url(&webhook.url, config.api_url.is_some()));
        }
    }
    if let Some(config) = &settings.discord {
        findings.extend(discord::check(config).await);
    }
    if let Some((address, listen)) = settings.public_url.as_ref().zip(settings.listen) {
        findings.extend(web::check(address, is_mahbousa(listen).await, settings.telegram.is_some()).await);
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

fn check_backups(backups: &Backups) -> Finding {
    let folder = backups.folder.display();
    match (backups.check_writable(), backups.last_daily()) {
        (Err(error), _) => Finding::Problem(format!("{error}. Set MAHBOUSA_BACKUPS to another folder")),
        (Ok(()), Some(last)) => Finding::Fine(format!("backups go to {folder}; the last is of {}", last.date())),
        (Ok(()), None) => Finding::Fine(format!("backups will go to {folder}")),
    }
}

async fn check_address(setting: &str, served: &str, address: SocketAddr) -> Finding {
    match http::listen(address) {
        Ok(_) => Finding::Fine(format!("{served} can be served on {address}")),
        Err(error) if error.kind() == ErrorKind::AddrInUse && is_mahbousa(address).await => {
            Finding::Warning(format!("A running mahbousa has {address}: stop it before starting another there"))
        }
        Err(error) => Finding::Problem(http::cannot_listen(setting, address, &error)),
    }
}

/// Whether what listens at this address is the bot itself.
pub async fn is_mahbousa(mut address: SocketAddr) -> bool {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    let health = async {
        let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build()?;
        client.get(format!("http://{address}/healthz")).timeout(Duration::from_secs(3)).send().await
    };
    health.await.is_ok_and(|response| response.headers().get("server").is_some_and(|name| name == SERVER_NAME))
}

/// `serve` stops when its webhook is refused, but asking Telegram would set it.
fn check_webhook_url(url: &Url, own_api_server: bool) -> Option<Finding> {
    if url.scheme() == "https" && matches!(url.port_or_known_default(), Some(443 | 80 | 88 | 8443)) {
        return None;
    }
    let rule = "Telegram takes a TELEGRAM_WEBHOOK_URL only with https:// and on port 443, 80, 88 or 8443";
    Some(if own_api_server {
        Finding::Warning(format!("{rule}, unless the server at TELEGRAM_API_URL runs with --local"))
    } else {
        Finding::Problem(rule.into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_webhook_that_telegram_would_refuse_is_a_problem() {
        let check = |url: &str, own_api_server| check_webhook_url(&url.parse().unwrap(), own_api_server);
        for url in ["http://bot.test/telegram", "https://bot.test:8080/telegram"] {
            assert!(matches!(check(url, false), Some(Finding::Problem(_))), "{url}");
            assert!(matches!(check(url, true), Some(Finding::Warning(_))), "{url}");
        }
        assert!(check("https://bot.test/telegram", false).or(check("https://bot.test:8443/", false)).is_none());
    }
}
