//! Loads `.env` into the environment, where clap finds the settings and reqwest its proxies.

use std::collections::HashMap;
use std::env;
use std::io::ErrorKind;
use std::path::Path;

use super::{Result, text_file};
use crate::session::trimmed;

const LARGEST_FILE: usize = 64 << 10;

/// Fills in each variable that is unset or empty. Of two lines for one name the later counts, as in a shell.
///
/// # Safety
/// No other thread may be running, since it could be reading the environment.
pub unsafe fn load() -> Result {
    let file = read()?;
    let alias_in_environment = env::var("TELOXIDE_TOKEN").ok();
    let alias_in_file = file.get("TELOXIDE_TOKEN").cloned();
    let as_token = |alias: Option<String>| alias.map(|token| ("TELEGRAM_TOKEN".to_owned(), token));
    for (name, value) in as_token(alias_in_environment).into_iter().chain(file).chain(as_token(alias_in_file)) {
        if env::var_os(&name).is_none_or(|set| trimmed(&set.to_string_lossy()).is_empty()) {
            // SAFETY: the caller's promise.
            unsafe { env::set_var(name, value) };
        }
    }
    Ok(())
}

fn read() -> Result<HashMap<String, String>> {
    let text = match text_file::read(Path::new(".env"), LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(HashMap::new()),
        text => text.map_err(|error| format!(".env cannot be read: {error}"))?,
    };
    // Text that is pasted from a chat or a web page brings no-break spaces and direction marks with it.
    let text: String = text.lines().map(|line| trimmed(line).replace('\u{a0}', " ") + "\n").collect();
    let pairs = dotenvy::from_read_iter(text.as_bytes()).enumerate();
    pairs.map(|(index, pair)| pair.map_err(|error| describe(&error, &text, index).into())).collect()
}

/// dotenvy's own message quotes the line, token and all, and gives no number.
fn describe(error: &dotenvy::Error, text: &str, pairs_read: usize) -> String {
    let advice = "is not NAME=value; put a value with spaces, quotes or \\ in straight 'single quotes'";
    let dotenvy::Error::LineParse(fragment, _) = error else { return format!("a line of .env {advice}") };
    let fragment = fragment.lines().next().unwrap_or_default();
    let settings = text.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    match settings.skip(pairs_read).find(|(line, _)| line.contains(fragment)) {
        Some((_, number)) => format!(".env line {number} {advice}"),
        None => format!("a line of .env {advice}"),
    }
}
