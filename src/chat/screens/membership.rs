//! What is said when the bot or a player comes to a group, or is kept from it.

use super::players::named;
use crate::chat::{ButtonData, Identity, Obstacle, Screen, Shortcut, Target, Text, Words, say};
use crate::games::MatchState;
use crate::rules::Color;
use crate::session::{Absence, State};

/// The command has the bot's name, because privacy mode may hide a bare one.
pub fn greeting(words: Words, bot: Option<&Identity>) -> Screen {
    let suffix = bot.map(|bot| format!("@{}", bot.handle)).unwrap_or_default();
    Screen::from(say!(words, "greeting", command = words.code(format_args!("/newgame{suffix}"))))
        .with_row([words.button("button-new-game", ButtonData::Shortcut(Shortcut::Challenge))])
}

/// Why the bot cannot post, and what would let it.
pub fn cannot_post(words: Words, obstacle: Obstacle, bot: Option<&Identity>) -> Screen {
    let key = match obstacle {
        Obstacle::NoPermission => "cannot-post",
        Obstacle::NotInChannel => "cannot-reach-channel",
        Obstacle::NotInThread => "cannot-reach-thread",
        Obstacle::NoOwnApps => "cannot-use-own-apps",
    };
    let link = bot.and_then(|bot| bot.links.install()).filter(|_| obstacle != Obstacle::NoPermission);
    let install = link.map(|url| words.button("button-add-to-server", Target::Url(url)));
    Screen::from(say!(words, key)).with_row(install)
}

/// A line for each player who is out of the group, with what their opponent can do about it.
pub(super) fn absences(words: Words, board: &MatchState) -> Text {
    let mut text = Text::default();
    for color in Color::BOTH {
        let key = match (board.seats[color].absence, board.state) {
            (Some(Absence::Left), State::Running(_)) => "absent-left",
            (Some(Absence::Left), _) => "absent-left-ended",
            (Some(Absence::Removed), State::Running(_)) => "absent-removed",
            _ => continue,
        };
        text.line(say!(words, key, name = named(words, &board.info, color), other = named(words, &board.info, !color)));
    }
    text
}
