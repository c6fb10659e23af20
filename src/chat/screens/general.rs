//! Screens that belong to no session.

use super::ChatContext;
use crate::chat::{Button, ButtonData, Screen, Shortcut, Target, Text, Words, say};
use crate::platform::Abilities;
use crate::session::Time;

pub fn start(cx: &ChatContext) -> Screen {
    let button = |key: &str, shortcut| cx.words.button(key, ButtonData::Shortcut(shortcut));
    let with_a_friend = if cx.private {
        (!cx.can_pick_a_chat()).then(|| button("button-invite", Shortcut::Invite))
    } else {
        Some(button("button-challenge", Shortcut::Challenge))
    };
    Screen::from(say!(cx.words, "start"))
        .with_row(with_a_friend)
        .with_row([button("button-solo", Shortcut::Solo)])
        .with_row([button("button-learn", Shortcut::Learn)])
}

pub fn help(cx: &ChatContext, abilities: Abilities) -> Screen {
    let (words, private) = (cx.words, cx.private);
    let mut text = say!(words, "help-title");
    text.paragraph(say!(words, if private { "help-start-private" } else { "help-start-group" }));
    if let Some(bot) = cx.bot().filter(|_| private && cx.can_pick_a_chat()) {
        text.line(say!(words, "help-inline", bot = words.code(format_args!("@{}", bot.handle))));
    }
    text.paragraph(say!(words, "help-turn"));
    if let Some(bot) = cx.bot().filter(|_| abilities.may_miss_commands && !private) {
        text.paragraph(say!(words, "help-privacy", command = words.code(format_args!("/board@{}", bot.handle))));
    }
    let shortcut = |key: &str, shortcut| words.button(key, ButtonData::Shortcut(shortcut));
    let install = cx.bot().and_then(|bot| bot.links.install()).filter(|_| private);
    Screen::from(text)
        .with_row(install.map(|url| words.button("button-install", Target::Url(url))))
        .with_row([
            shortcut("button-rules", Shortcut::Rules),
            shortcut("button-other-language", Shortcut::Help(words.lang.other())),
        ])
        .with_row([shortcut("button-commands", Shortcut::Commands)])
}

/// Each with its line in the menus.
pub fn all_commands(words: Words, names: impl Iterator<Item = &'static str>) -> Screen {
    let line = |name| {
        say!(
            words,
            "help-command",
            command = words.ltr(format_args!("/{name}")),
            does = say!(words, &format!("menu-{name}"))
        )
    };
    Text::lines(names.map(line)).into()
}

pub fn forget_question(words: Words, name: &str, user: i64, until: Time) -> Screen {
    Screen::from(say!(words, "forget-question", name = words.quote(name)))
        .with_row([words.button("button-forget", ButtonData::Forget(user, until))])
        .with_row([no_button(words, user)])
}

/// It goes in the bottom row, where a second tap on whatever led to the question would land.
pub fn no_button(words: Words, user: i64) -> Button {
    words.button("button-no", ButtonData::Dismiss(user))
}
