//! Which bot a command is for, and whom it names.

use super::names::Names;
use crate::bot::Command;
use crate::chat::Named;
use crate::session::{is_invisible, trimmed};

/// What a command is for, going by the names in it.
pub enum Addressee {
    /// Us, about the mention with this index.
    Us {
        about: Option<usize>,
    },
    OtherBot,
}

/// `None` if the text is no command. A bot is named by `/stats@bot`, and also by `/stats @bot`.
pub fn addressee(text: &str, mentions: &[Named], names: &Names) -> Option<Addressee> {
    let suffix = command_suffix(text)?;
    if !suffix.is_empty() && !names.contains(suffix) {
        return Some(Addressee::OtherBot);
    }
    // A lone bot after `/newgame` is the opponent: the computer if it is us, and otherwise one who cannot play.
    let is_challenge = Command::parse(text).is_some_and(|(command, _)| command.name == "newgame");
    Some(match mentions {
        [] => Addressee::Us { about: None },
        [_] if is_challenge => Addressee::Us { about: Some(0) },
        [Named::Handle(handle), rest @ ..] if names.contains(handle) => {
            Addressee::Us { about: (!rest.is_empty()).then_some(1) }
        }
        // Telegram keeps names that end in "bot" for bots.
        [Named::Handle(handle), ..] if suffix.is_empty() && handle.to_ascii_lowercase().ends_with("bot") => {
            Addressee::OtherBot
        }
        _ => Addressee::Us { about: Some(0) },
    })
}

/// For a command, the bot that is joined to it, or nothing if none is.
fn command_suffix(text: &str) -> Option<&str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    // Arabic keyboards put direction marks before and inside a command, and the parser reads through them.
    let name = trimmed(text).strip_prefix('/')?;
    let suffix = name.trim_start_matches(|c| in_word(c) || is_invisible(c)).strip_prefix('@').unwrap_or_default();
    suffix.trim_start_matches(is_invisible).split(|c| !in_word(c)).next()
}
