//! The settings, checked. A bad value stops start-up with a message that names it.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use tracing::Level;
use url::Url;

use super::Result;
use super::sources::Sources;
use crate::adapters::{Token, discord, telegram};
use crate::bot;
use crate::chat::{Lang, PublicUrl, read_lang, tidy};
use crate::platform::{Address, Platform};
use crate::store::{Backups, Location, Shards};

type Parsed<T> = std::result::Result<T, &'static str>;

pub struct Settings {
    pub telegram: Option<telegram::Config>,
    pub discord: Option<discord::Config>,
    pub database: Location,
    /// `None` if they are off, or the database is PostgreSQL.
    pub backups: Option<Backups>,
    pub service: bot::Settings,
    pub listen: Option<SocketAddr>,
    pub metrics_listen: Option<SocketAddr>,
    pub public_url: Option<PublicUrl>,
    pub log_level: Level,
    pub log_json: bool,
    /// What looks mistaken in the environment, but does not stop start-up.
    pub warnings: Vec<String>,
}

impl Settings {
    pub fn read(sources: &Sources) -> Result<Settings> {
        let metrics_listen = sources.get("MAHBOUSA_METRICS_LISTEN", listen)?.flatten();
        let listen = sources.get("MAHBOUSA_LISTEN", listen)?.flatten();
        if listen.zip(metrics_listen).is_some_and(|(one, other)| overlap(one, other)) {
            return Err("MAHBOUSA_METRICS_LISTEN must have a port of its own, not that of MAHBOUSA_LISTEN".into());
        }
        let webhook = match (
            sources.get("TELEGRAM_WEBHOOK_URL", web_address)?,
            sources.get("TELEGRAM_WEBHOOK_SECRET", webhook_secret)?,
        ) {
            (Some(url), Some(secret)) => Some(telegram::Webhook { url, secret }),
            (Some(_), None) => return Err("TELEGRAM_WEBHOOK_SECRET must be set along with TELEGRAM_WEBHOOK_URL".into()),
            (None, _) => None,
        };
        let (public_key, shards) =
            (sources.get("DISCORD_PUBLIC_KEY", public_key)?, sources.get("DISCORD_SHARDS", shards)?);
        if public_key.is_some() && shards.is_some() {
            return Err("DISCORD_SHARDS is for the gateway, which DISCORD_PUBLIC_KEY turns off; set only one".into());
        }
        if listen.is_none() && (webhook.is_some() || public_key.is_some()) {
            return Err("MAHBOUSA_LISTEN must be set for TELEGRAM_WEBHOOK_URL or DISCORD_PUBLIC_KEY to work".into());
        }
        let public_url = sources.get("MAHBOUSA_PUBLIC_URL", public_url)?.flatten();
        let (telegram_api, discord_api) =
            (sources.get("TELEGRAM_API_URL", api_address)?, sources.get("DISCORD_API_URL", api_address)?);
        let telegram = sources.get("TELEGRAM_TOKEN", telegram_token)?.map(|token| telegram::Config {
            token,
            api_url: telegram_api,
            webhook,
        });
        let discord = sources.get("DISCORD_TOKEN", discord_token)?.map(|token| discord::Config {
            token,
            api_url: discord_api,
            public_key,
            shards,
        });
        // The demo has an address to listen on without being given one.
        if listen.is_none() && public_url.is_some() && (telegram.is_some() || discord.is_some()) {
            return Err("MAHBOUSA_LISTEN must be set for MAHBOUSA_PUBLIC_URL to lead to".into());
        }
        let lang = sources.get("MAHBOUSA_LANG", lang)?;
        let pacing = sources.get("MAHBOUSA_PACING", switch)?;
        let levels = [
            ("error", Level::ERROR),
            ("warn", Level::WARN),
            ("warning", Level::WARN),
            ("info", Level::INFO),
            ("debug", Level::DEBUG),
        ];
        let log_level =
            sources.get("MAHBOUSA_LOG", |text| one_of(text, &levels, "must be error, warn, info or debug"))?;
        let log_json = sources.get("MAHBOUSA_LOG_FORMAT", |text| {
            one_of(text, &[("text", false), ("json", true)], "must be text or json")
        })?;
        let database = sources.get("DATABASE_URL", str::parse)?.map_or_else(|| "sqlite://mahbousa.db".parse(), Ok)?;
        let mut warnings = Vec::new();
        let folder = sources.get("MAHBOUSA_BACKUPS", backup_folder)?.unwrap_or(BackupFolder::Usual);
        let backups = match (&database, folder) {
            (Location::Sqlite(file), BackupFolder::Usual) => Some(Backups::new(file, None)),
            (Location::Sqlite(file), BackupFolder::At(folder)) => Some(Backups::new(file, Some(folder))),
            (Location::Postgres(_), BackupFolder::At(_)) => {
                warnings.push("MAHBOUSA_BACKUPS is for SQLite, so no backup is taken: use pg_dump".into());
                None
            }
            _ => None,
        };
        Ok(Settings {
            telegram,
            discord,
            database,
            backups,
            service: bot::Settings {
                lang: lang.unwrap_or(Lang::Ar),
                pacing: pacing.unwrap_or(true),
                nudge_after: sources.get("MAHBOUSA_NUDGE_SECONDS", seconds)?.unwrap_or(Duration::from_mins(3)),
                owners: sources.get("MAHBOUSA_OWNERS", owners)?.unwrap_or_default(),
            },
            listen,
            metrics_listen,
            public_url,
            log_level: log_level.unwrap_or(Level::INFO),
            log_json: log_json.unwrap_or(false),
            warnings,
        })
    }

    pub fn has_token(&self) -> bool {
        self.telegram.is_some() || self.discord.is_some()
    }

    /// Whether anyone may reach `listen`, as the page's players and the platforms' webhooks must.
    pub fn is_public(&self) -> bool {
        self.public_url.is_some()
            || self.telegram.as_ref().is_some_and(|config| config.webhook.is_some())
            || self.discord.as_ref().is_some_and(|config| config.public_key.is_some())
    }
}

/// Port 0 is any free one.
fn overlap(one: SocketAddr, other: SocketAddr) -> bool {
    let share_a_host = one.ip() == other.ip() || one.ip().is_unspecified() || other.ip().is_unspecified();
    share_a_host && one.port() == other.port() && one.port() != 0
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)], otherwise: &'static str) -> Parsed<T> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, value)| value).ok_or(otherwise)
}

fn switch(text: &str) -> Parsed<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "y" | "1" | "enable" | "enabled" => Ok(true),
        "off" | "false" | "no" | "n" | "0" | "disable" | "disabled" | "none" => Ok(false),
        _ => Err("must be on or off"),
    }
}

/// Also takes a locale, such as `en_GB.UTF-8` or `ar-SY`.
fn lang(text: &str) -> Parsed<Lang> {
    text.split(['_', '-']).next().and_then(read_lang).ok_or("must be ar or en")
}

fn seconds(text: &str) -> Parsed<Duration> {
    text.parse::<u32>()
        .map(|seconds| Duration::from_secs(seconds.into()))
        .map_err(|_| "must be a whole number of seconds, such as 180")
}

enum BackupFolder {
    Off,
    Usual,
    At(PathBuf),
}

fn backup_folder(text: &str) -> Parsed<BackupFolder> {
    match switch(text) {
        Ok(true) => Ok(BackupFolder::Usual),
        Ok(false) => Ok(BackupFolder::Off),
        Err(_) if text.starts_with('~') => Err("must have the whole path, since only a shell knows what ~ stands for"),
        Err(_) => std::path::absolute(text).map(BackupFolder::At).map_err(|_| "must be a folder, or off"),
    }
}

fn owners(text: &str) -> Parsed<Vec<Address>> {
    let text = tidy(text).replace(" :", ":").replace(": ", ":");
    let read = |owner: &str| owner.parse().ok().filter(|it: &Address| it.id > 0 && it.platform != Platform::Demo);
    let owners: Option<Vec<_>> = text.split([',', '،', ';', ' ']).filter(|it| !it.is_empty()).map(read).collect();
    owners.ok_or("must give each owner's platform and number, as in telegram:1234,discord:5678. A username will not do")
}

fn listen(text: &str) -> Parsed<Option<SocketAddr>> {
    if switch(text) == Ok(false) {
        return Ok(None);
    }
    let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.map(Some).ok_or("must be an address and a port, such as 127.0.0.1:8080")
}

fn public_url(text: &str) -> Parsed<Option<PublicUrl>> {
    if switch(text) == Ok(false) { Ok(None) } else { text.parse().map(Some) }
}

fn is_made_of(text: &str, also: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || also.contains(c))
}

fn telegram_token(text: &str) -> Parsed<Token> {
    let well_formed = is_made_of(text, ":_-");
    well_formed
        .then(|| Token::new(text.into()))
        .ok_or("has a character that no token has; copy it again from @BotFather")
}

fn discord_token(text: &str) -> Parsed<Token> {
    let token = text.strip_prefix("Bot ").unwrap_or(text);
    is_made_of(token, "._-")
        .then(|| Token::new(token.into()))
        .ok_or("has a character that no token has; copy it again from the application's Bot page")
}

fn webhook_secret(text: &str) -> Parsed<Token> {
    let well_formed = is_made_of(text, "_-") && text.len() <= 256;
    well_formed.then(|| Token::new(text.into())).ok_or("must be 1 to 256 letters, digits, _ or -")
}

fn web_address(text: &str) -> Parsed<Url> {
    Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("must be an http:// or https:// address")
}

fn api_address(text: &str) -> Parsed<Url> {
    let url = web_address(text)?;
    let is_bare = url.path() == "/" && url.query().is_none() && url.fragment().is_none();
    is_bare.then_some(url).ok_or("must be only a scheme, a host and a port, such as http://127.0.0.1:8081")
}

fn public_key(text: &str) -> Parsed<[u8; 32]> {
    hex::FromHex::from_hex(text).map_err(|_| "must be 64 hex digits, from the application's General Information page")
}

fn shards(text: &str) -> Parsed<Shards> {
    let read = || {
        let (own, total) = text.split_once('/')?;
        let (first, last) = own.split_once('-').unwrap_or((own, own));
        let (first, last, total) = (first.parse().ok()?, last.parse().ok()?, total.parse().ok()?);
        (first <= last && last < total).then_some(Shards { first, last, total })
    };
    read().ok_or("must be this process's shards out of all, counted from 0, such as 0-3/8 or 1/2")
}
