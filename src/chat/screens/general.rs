//! Screens that belong to no session.

use crate::chat::{Button, ButtonData, CoachButton, Identity, Platform, Screen, Shortcut, Target, Words, say};
use crate::session::Time;

pub fn start(words: Words, private: bool) -> Screen {
    let button = |key: &str, shortcut| [Button::new(words.label(key), ButtonData::Shortcut(shortcut))];
    let (key, with_a_friend) =
        if private { ("button-invite", Shortcut::Invite) } else { ("button-challenge", Shortcut::Challenge) };
    Screen::from(say!(words, "start"))
        .with_row(button("button-solo", Shortcut::Solo))
        .with_row(button(key, with_a_friend))
        .with_row([Button::new(words.label("button-learn"), ButtonData::Coach(CoachButton::Learn))])
}

pub fn help(words: Words, private: bool, bot: Option<&Identity>) -> Screen {
    let mut text = say!(words, "help-title");
    text.paragraph(say!(words, if private { "help-start-private" } else { "help-start-group" }));
    text.line(say!(words, "help-commands"));
    if let Some(bot) = bot.filter(|bot| bot.platform == Platform::Telegram && !private) {
        text.paragraph(say!(words, "help-privacy", command = words.code(format_args!("/board@{}", bot.handle))));
    }
    let shortcut = |key: &str, shortcut| Button::new(words.label(key), ButtonData::Shortcut(shortcut));
    let starts = [shortcut("button-solo", Shortcut::Solo), shortcut("button-invite", Shortcut::Invite)];
    let install = bot.and_then(Identity::install_link).filter(|_| private);
    Screen::from(text)
        .with_row(starts.into_iter().filter(|_| private))
        .with_row(install.map(|url| Button { label: words.label("button-install"), target: Target::Url(url) }))
        .with_row([
            shortcut("button-rules", Shortcut::Rules),
            shortcut("button-other-language", Shortcut::Help(words.lang.other())),
        ])
}

/// The reply to private text that is neither a command nor a move.
pub fn welcome(words: Words) -> Screen {
    say!(words, "not-a-command").into()
}

pub fn forget_question(words: Words, name: &str, user: i64, until: Time) -> Screen {
    Screen::from(say!(words, "forget-question", name = words.quote(name)))
        .with_row([Button::new(words.label("button-forget"), ButtonData::ForgetUntil(user, until))])
        .with_row([no_button(words, user)])
}

/// It goes in the bottom row, where a second tap on whatever led to the question would land.
pub(super) fn no_button(words: Words, user: i64) -> Button {
    Button::new(words.label("button-no"), ButtonData::Dismiss(user))
}
