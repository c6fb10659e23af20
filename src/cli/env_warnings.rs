//! Variables that were probably meant to do something, and do not.

use std::env;

use super::sources::{quotation_marks, variables};

const PREFIX: &str = "MAHBOUSA_";
const PROXIES: [&str; 3] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"];
/// What other bots call our settings.
const USUAL_NAMES: [(&str, &str); 6] = [
    ("BOT_TOKEN", "TELEGRAM_TOKEN"),
    ("TG_TOKEN", "TELEGRAM_TOKEN"),
    ("TG_BOT_TOKEN", "TELEGRAM_TOKEN"),
    ("WEBHOOK_URL", "TELEGRAM_WEBHOOK_URL"),
    ("DB_URL", "DATABASE_URL"),
    ("MAHBOUSA_METRICS", "MAHBOUSA_METRICS_LISTEN"),
];

/// Each names a variable and never its value.
pub fn find() -> Vec<String> {
    let set = env::vars_os().filter(|(_, value)| !value.is_empty());
    let mut warnings: Vec<String> =
        set.filter_map(|(name, value)| warning(name.to_str()?, &value.to_string_lossy())).collect();
    warnings.sort();
    warnings
}

fn warning(name: &str, value: &str) -> Option<String> {
    let upper = name.to_ascii_uppercase();
    if PROXIES.contains(&upper.as_str()) {
        return quotation_marks(value).map(|cause| format!("{name} {cause}"));
    }
    // Windows does not tell names apart by case.
    let looked_up = if cfg!(windows) { &upper } else { name };
    if known().any(|known| known == looked_up) {
        return None;
    }
    let ignored = format!("{} is set, but is not a setting", name.escape_debug());
    match probably_meant(&upper) {
        Some(meant) => Some(format!("{ignored}: did you mean {meant}?")),
        None => upper.starts_with(PREFIX).then(|| format!("{ignored}: `mahbousa serve --help` lists them")),
    }
}

fn known() -> impl Iterator<Item = &'static str> {
    variables().chain(["TELOXIDE_TOKEN"])
}

fn probably_meant(name: &str) -> Option<&'static str> {
    let usual = USUAL_NAMES.into_iter().find(|&(usual, _)| usual == name).map(|(_, ours)| ours);
    let distance = |known: &&str| strsim::damerau_levenshtein(name, known);
    let misspelt = known().min_by_key(distance).filter(|known| distance(known) <= 2);
    usual.or(misspelt).or_else(|| known().filter(|known| has_its_words(name, known)).max_by_key(|known| known.len()))
}

/// In any order and with one more at most, as `TELEGRAM_BOT_TOKEN` has those of `TELEGRAM_TOKEN`.
fn has_its_words(name: &str, known: &str) -> bool {
    let words: Vec<&str> = name.split('_').collect();
    words.len() <= known.split('_').count() + 1 && known.split('_').all(|word| words.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_is_told_the_setting_that_it_nearly_is() {
        for (name, meant) in [
            ("TELEGRAM_BOT_TOKEN", "TELEGRAM_TOKEN"),
            ("TELEGRAMTOKEN", "TELEGRAM_TOKEN"),
            ("BOT_TOKEN", "TELEGRAM_TOKEN"),
            ("MAHBOUSA_DISCORD_TOKEN", "DISCORD_TOKEN"),
            ("Discrod_Token", "DISCORD_TOKEN"),
            ("database-uri", "DATABASE_URL"),
            ("MAHBUSA_LOG", "MAHBOUSA_LOG"),
            ("MAHBOUSA_LOG_LEVEL", "MAHBOUSA_LOG"),
            ("MAHBOUSA_METRICS", "MAHBOUSA_METRICS_LISTEN"),
            ("MAHBOUSA_LISTEN_METRICS", "MAHBOUSA_METRICS_LISTEN"),
            ("MAHBOUSA_COLOUR", "--help"),
        ] {
            assert!(warning(name, "x").is_some_and(|warning| warning.contains(meant)), "{name}");
        }
    }

    #[test]
    fn our_own_variables_and_other_programs_get_no_warning() {
        let others = ["LANG", "PATH", "GITHUB_TOKEN", "TELEGRAM_CHAT_ID", "DATABASE_HOST", "RUST_LOG", "https_proxy"];
        for name in known().chain(others) {
            assert_eq!(warning(name, "x"), None);
        }
    }
}
