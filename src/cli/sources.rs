//! Where a setting's text comes from: a flag, else the environment, else `.env`.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use super::{Result, text_file};
use crate::session::trimmed;

const LARGEST_ENV_FILE: usize = 64 << 10;

macro_rules! flags {
    ($($field:ident $variable:literal $value:literal $help:literal)*) => {
        #[derive(clap::Args, Default)]
        #[command(next_help_heading = "Settings")]
        pub struct Flags {$(
            #[arg(long, value_name = $value, help = concat!($help, " [", $variable, "]"))]
            $field: Option<String>,
        )*}

        impl Flags {
            fn by_variable(self) -> Vec<(&'static str, Option<String>)> {
                vec![$(($variable, self.$field)),*]
            }
        }
    };
}

flags! {
    telegram_token "TELEGRAM_TOKEN" "TOKEN" "Turns Telegram on. Other users of the machine can see a flag, so prefer the variable"
    discord_token "DISCORD_TOKEN" "TOKEN" "Turns Discord on"
    database_url "DATABASE_URL" "URL" "sqlite://mahbousa.db (the default), or postgres://…"
    lang "MAHBOUSA_LANG" "LANG" "ar (the default) or en: a chat's language until someone there picks one"
    listen "MAHBOUSA_LISTEN" "ADDRESS" "Where to serve HTTP, such as 127.0.0.1:8080. Off by default, except in the demo"
    pacing "MAHBOUSA_PACING" "SWITCH" "on (the default), or off to lift the bot's own limits on sends and inputs"
    nudge_seconds "MAHBOUSA_NUDGE_SECONDS" "SECONDS" "Idle time before a quiet hand-over becomes a ping; 180 by default"
    log "MAHBOUSA_LOG" "LEVEL" "error, warn, info (the default) or debug"
    log_format "MAHBOUSA_LOG_FORMAT" "FORMAT" "text (the default) or json"
    telegram_api_url "TELEGRAM_API_URL" "URL" "A self-hosted Bot API server or a proxy, in place of the real one"
    telegram_webhook_url "TELEGRAM_WEBHOOK_URL" "URL" "The public address that leads to /telegram here; turns polling off"
    telegram_webhook_secret "TELEGRAM_WEBHOOK_SECRET" "SECRET" "What Telegram must send with each update"
    discord_api_url "DISCORD_API_URL" "URL" "A proxy, in place of the real API"
    discord_public_key "DISCORD_PUBLIC_KEY" "HEX" "The application's public key; takes interactions at /discord instead of the gateway"
    discord_shards "DISCORD_SHARDS" "SHARDS" "The gateway shards of this process, such as 0-3/8; by default all that Discord recommends"
}

/// The text of each setting that has any, by its variable.
pub struct Sources(HashMap<&'static str, String>);

impl Sources {
    /// Earlier flags win over later ones.
    pub fn gather(flags: [Flags; 2]) -> Result<Sources> {
        let file = match text_file::read(Path::new(".env"), LARGEST_ENV_FILE) {
            Err(error) if error.kind() == ErrorKind::NotFound => HashMap::new(),
            text => env_file(&text.map_err(|error| format!(".env cannot be read: {error}"))?)?,
        };
        let [first, second] = flags.map(Flags::by_variable);
        let known = |name: &String| first.iter().any(|(variable, _)| variable == name);
        for name in file.keys().filter(|name| name.starts_with("MAHBOUSA_") && !known(name)) {
            eprintln!("warning: .env sets {name}, which is not a setting; `mahbousa serve --help` lists them");
        }
        let mut found = HashMap::new();
        for ((variable, first), (_, second)) in first.into_iter().zip(second) {
            let names = if variable == "TELEGRAM_TOKEN" { vec![variable, "TELOXIDE_TOKEN"] } else { vec![variable] };
            let in_environment = names.iter().map(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()));
            let in_file = names.iter().map(|&name| file.get(name).cloned());
            let mut values = [first, second].into_iter().chain(in_environment).chain(in_file).flatten();
            found.extend(
                values
                    .find_map(|value| Some(trimmed(&value).to_owned()).filter(|value| !value.is_empty()))
                    .map(|value| (variable, value)),
            );
        }
        Ok(Sources(found))
    }

    /// The setting as `parse` reads it. An error names the setting, and never repeats its value, which may be a secret.
    pub fn get<T>(
        &self,
        variable: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, &'static str>,
    ) -> Result<Option<T>> {
        Ok(self.0.get(variable).map(|text| parse(text)).transpose().map_err(|why| format!("{variable} {why}"))?)
    }
}

/// Line by line, so that an error can give a number: dotenvy's own quotes the line, token and all.
fn env_file(text: &str) -> Result<HashMap<String, String>> {
    let mut values = HashMap::new();
    for (line, number) in text.lines().zip(1..) {
        let line = trimmed(line).replace('\u{a0}', " ");
        if line.contains(['“', '”', '‘', '’']) && !line.starts_with('#') {
            return Err(
                format!(".env line {number} has curly quotation marks; remove them or use straight ones").into()
            );
        }
        for pair in dotenvy::from_read_iter(line.as_bytes()) {
            let (name, value) =
                pair.map_err(|_| format!(".env line {number} is not NAME=value; put a value with spaces in quotes"))?;
            values.insert(name, value);
        }
    }
    Ok(values)
}
