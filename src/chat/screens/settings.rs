//! The two pages of `/settings`. Each button carries the value that it sets, so tapping twice does no harm.

use crate::board::Theme;
use crate::chat::{Button, ButtonData, Preference, RoomsAction, Screen, Setting, Text, Words, say};
use crate::rules::RuleSet;
use crate::store::{Chat, ChatSettings, Layers, Player};

const MATCH_LENGTHS: [u8; 5] = [1, 3, 5, 7, 11];
const CLOCKS: [Option<u32>; 5] = [None, Some(10), Some(60), Some(24 * 60), Some(3 * 24 * 60)];

pub fn own_settings(words: Words, player: &Player, is_called_in_private: bool) -> Screen {
    let (owner, now) = (Some(player.address.id), player.preferences);
    let switch = |key, preference, on: bool| {
        toggle(words, key, on, ButtonData::Setting(owner, Setting::Preference(preference, !on)))
    };
    let nights = ButtonData::Setting(owner, Setting::Preference(Preference::NoNights, !now.no_nights));
    let reminders = ButtonData::Setting(owner, Setting::Preference(Preference::NoReminders, !now.no_reminders));
    Screen::from(say!(words, "settings-own", name = words.quote(&player.name)))
        .with_row([
            switch("setting-auto-roll", Preference::AutoRoll, now.auto_roll),
            switch("setting-confirm", Preference::Confirm, now.confirm),
        ])
        .with_row([
            switch("setting-private-calls", Preference::PrivateCalls, is_called_in_private),
            toggle(words, "setting-reminders", !now.no_reminders, reminders),
        ])
        .with_row([
            switch("setting-mirrored", Preference::Mirrored, now.mirrored),
            switch("setting-text-board", Preference::TextBoard, now.text_board),
        ])
        .with_row([
            toggle(words, "setting-nights", !now.no_nights, nights),
            words.button("button-zone", ButtonData::Setting(owner, Setting::ZonePage)),
        ])
        .with_row([words.button("button-chat-settings", ButtonData::Setting(owner, Setting::ChatPage))])
}

fn toggle(words: Words, key: &str, is_on: bool, data: ButtonData) -> Button {
    Button::new(format!("{} {}", if is_on { "✅" } else { "⬜" }, words.label(key)), data)
}

/// `has_rooms` is whether the chat is known to have topics, or to be one of several channels. An anonymous admin
/// cannot be told from anyone else, so their page has no `owner`.
pub fn chat_settings(words: Words, chat: &Chat, owner: Option<i64>, has_rooms: bool) -> Screen {
    let ChatSettings { theme, terms, silent, .. } = chat.settings;
    let button = |label: Text, setting| Button::new(label.plain(), ButtonData::Setting(owner, setting));
    let rules = if terms.rules == RuleSet::Plakoto { "plakoto" } else { "mahbousa" };
    let clock = terms.clock().map_or_else(
        || say!(words, "setting-no-clock"),
        |clock| say!(words, "terms-clock", time = words.duration(clock)),
    );
    let silence = (!chat.private)
        .then(|| toggle(words, "setting-silent", silent, ButtonData::Setting(owner, Setting::Silent(!silent))));
    let has_overrides = chat.layers.as_ref().is_some_and(Layers::has_overrides);
    let rooms = has_rooms.then(|| words.button("button-rooms", ButtonData::Rooms(RoomsAction::Show)));
    let shared = has_overrides.then(|| words.button("button-server-settings", ButtonData::UseServerSettings));
    Screen::from(chat_heading(words, chat, has_overrides))
        .with_row([button(
            say!(words, "setting-theme", theme = theme.name()),
            Setting::Theme(next(&Theme::ALL, theme)),
        )])
        .with_row([
            button(
                say!(words, "setting-points", n = terms.points),
                Setting::Points(next(&MATCH_LENGTHS, terms.points)),
            ),
            button(
                say!(words, "setting-rules", rules = rules),
                Setting::Rules(next(&[RuleSet::Mahbousa, RuleSet::Plakoto], terms.rules)),
            ),
        ])
        .with_row([button(clock, Setting::Clock(next(&CLOCKS, terms.clock_minutes)))].into_iter().chain(silence))
        .with_row(rooms.into_iter().chain(shared))
        .with_row([
            button(say!(words, "button-other-language"), Setting::Lang(words.lang.other())),
            button(say!(words, "button-own-settings"), Setting::OwnPage),
        ])
}

fn chat_heading(words: Words, chat: &Chat, has_overrides: bool) -> Text {
    let mut text = match chat.layers {
        _ if chat.private => say!(words, "settings-private-chat"),
        Some(_) => say!(words, "settings-server"),
        None => say!(words, "settings-group"),
    };
    if has_overrides {
        text.paragraph(say!(words, "settings-overrides"));
    }
    text
}

fn next<T: Copy + PartialEq>(cycle: &[T], current: T) -> T {
    cycle[cycle.iter().position(|value| *value == current).map_or(0, |index| (index + 1) % cycle.len())]
}
