//! Where a setting's text comes from: its flag, else its variable.

use std::collections::HashMap;
use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, value_parser};

use super::Result;
use crate::session::trimmed;

struct Setting {
    flag: &'static str,
    variable: &'static str,
    /// What `--help` calls its value.
    value: &'static str,
    help: &'static str,
}

const SETTINGS: &[Setting] = &[
    Setting {
        flag: "telegram-token",
        variable: "TELEGRAM_TOKEN",
        value: "TOKEN",
        help: "Turns Telegram on; TELOXIDE_TOKEN does too. Other users of the machine can see a flag, so prefer the variable",
    },
    Setting { flag: "discord-token", variable: "DISCORD_TOKEN", value: "TOKEN", help: "Turns Discord on" },
    Setting {
        flag: "database-url",
        variable: "DATABASE_URL",
        value: "URL",
        help: "sqlite://mahbousa.db (the default), or postgres://…",
    },
    Setting {
        flag: "backups",
        variable: "MAHBOUSA_BACKUPS",
        value: "FOLDER",
        help: "Where a SQLite file's backups go, or off; by default `backups` beside it",
    },
    Setting {
        flag: "owners",
        variable: "MAHBOUSA_OWNERS",
        value: "IDS",
        help: "Who runs this bot, as telegram:ID or discord:ID, split by commas",
    },
    Setting {
        flag: "lang",
        variable: "MAHBOUSA_LANG",
        value: "LANG",
        help: "ar (the default) or en: a chat's language until someone there picks one",
    },
    Setting {
        flag: "listen",
        variable: "MAHBOUSA_LISTEN",
        value: "ADDRESS",
        help: "Where to serve HTTP, such as 127.0.0.1:8080. Off by default, except in the demo",
    },
    Setting {
        flag: "metrics-listen",
        variable: "MAHBOUSA_METRICS_LISTEN",
        value: "ADDRESS",
        help: "A private address for /metrics, such as 127.0.0.1:9090. Without it they are on --listen, unless that is public",
    },
    Setting {
        flag: "public-url",
        variable: "MAHBOUSA_PUBLIC_URL",
        value: "URL",
        help: "The https:// address that leads to --listen. It turns the touch board on",
    },
    Setting {
        flag: "pacing",
        variable: "MAHBOUSA_PACING",
        value: "SWITCH",
        help: "on (the default), or off to lift the bot's own limits on sends and inputs",
    },
    Setting {
        flag: "nudge-seconds",
        variable: "MAHBOUSA_NUDGE_SECONDS",
        value: "SECONDS",
        help: "Idle time before a quiet hand-over becomes a ping; 180 by default",
    },
    Setting { flag: "log", variable: "MAHBOUSA_LOG", value: "LEVEL", help: "error, warn, info (the default) or debug" },
    Setting {
        flag: "log-format",
        variable: "MAHBOUSA_LOG_FORMAT",
        value: "FORMAT",
        help: "text (the default) or json",
    },
    Setting {
        flag: "telegram-api-url",
        variable: "TELEGRAM_API_URL",
        value: "URL",
        help: "A self-hosted Bot API server or a proxy, in place of the real one",
    },
    Setting {
        flag: "telegram-webhook-url",
        variable: "TELEGRAM_WEBHOOK_URL",
        value: "URL",
        help: "The public address that leads to /telegram here; turns polling off",
    },
    Setting {
        flag: "telegram-webhook-secret",
        variable: "TELEGRAM_WEBHOOK_SECRET",
        value: "SECRET",
        help: "What Telegram must send with each update",
    },
    Setting {
        flag: "discord-api-url",
        variable: "DISCORD_API_URL",
        value: "URL",
        help: "A proxy, in place of the real API",
    },
    Setting {
        flag: "discord-public-key",
        variable: "DISCORD_PUBLIC_KEY",
        value: "HEX",
        help: "The application's public key; takes interactions at /discord instead of the gateway",
    },
    Setting {
        flag: "discord-shards",
        variable: "DISCORD_SHARDS",
        value: "SHARDS",
        help: "The gateway shards of this process, such as 0-3/8; by default all that Discord recommends",
    },
];

pub fn variables() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|setting| setting.variable)
}

/// clap takes each as any text, since its errors repeat a value that it refuses.
pub fn flags() -> impl Iterator<Item = Arg> {
    SETTINGS.iter().map(|setting| {
        Arg::new(setting.variable)
            .long(setting.flag)
            .env(setting.variable)
            .hide_env_values(true)
            .value_parser(value_parser!(OsString))
            .value_name(setting.value)
            .help(setting.help)
            .help_heading("Settings")
    })
}

/// The text of each setting that has any, by its variable.
pub struct Sources(HashMap<&'static str, String>);

impl Sources {
    /// A flag may stand before the command's name or after it, and the later wins. An empty value counts as unset.
    pub fn new(program: &ArgMatches) -> Sources {
        let text = |matches: &ArgMatches, variable: &str| {
            let value = matches.get_one::<OsString>(variable)?.to_string_lossy();
            Some(trimmed(&value).to_owned()).filter(|value| !value.is_empty())
        };
        let after_command = |variable: &str| {
            let (_, command) = program.subcommand()?;
            text(command, variable).filter(|_| command.value_source(variable) == Some(ValueSource::CommandLine))
        };
        let found = |variable| Some((variable, after_command(variable).or_else(|| text(program, variable))?));
        Sources(variables().filter_map(found).collect())
    }

    /// The setting as `parse` reads it. An error names the setting, and never repeats its value, which may be a secret.
    pub fn get<T>(
        &self,
        variable: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, &'static str>,
    ) -> Result<Option<T>> {
        let Some(text) = self.0.get(variable) else { return Ok(None) };
        let parsed = quotation_marks(text).map_or_else(|| parse(text), Err);
        Ok(Some(parsed.map_err(|why| format!("{variable} {why}"))?))
    }
}

/// What to say of a value that has kept the marks which were meant to enclose it.
pub fn quotation_marks(value: &str) -> Option<&'static str> {
    match value.chars().next()? {
        '"' | '\'' | '`' => Some(
            "has quotation marks round its value; remove them, since `docker --env-file` and Windows' `set` keep them",
        ),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some("has curly quotation marks round its value; remove them")
        }
        _ => None,
    }
}
