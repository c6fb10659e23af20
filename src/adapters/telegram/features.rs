//! The newer parts of the Bot API, which the bot does without where a server refuses them.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use strum::EnumCount;

use super::error::Error;
use super::html;

#[derive(Clone, Copy, EnumCount)]
pub enum Feature {
    Times,
    Colours,
    UnseenCommands,
    /// It is tried again each time, since a refusal may be for that tap or that chat alone.
    Ephemerals,
    ChatPicker,
}

impl Feature {
    /// Those that any call may have among its fields, and means the same without.
    pub const IN_FIELDS: [Feature; 3] = [Feature::Times, Feature::Colours, Feature::UnseenCommands];

    /// Telegram does not promise its words, so a feature that they point to counts as refused only once the same call has
    /// worked without it.
    pub fn may_have_caused(self, error: &Error) -> bool {
        let words: &[&str] = match self {
            Feature::Times => &["tg-time", "date_time", "entit"],
            Feature::Colours => &["style", "button", "keyboard", "markup_invalid"],
            Feature::UnseenCommands => &["ephemeral", "command"],
            Feature::Ephemerals | Feature::ChatPicker => &[],
        };
        error.has_status(400) && words.iter().any(|word| error.says(word))
    }

    /// Says whether the fields had it.
    pub fn remove_from(self, fields: &mut Value) -> bool {
        let before = fields.clone();
        match self {
            Feature::Times => html::drop_time_tags(fields),
            Feature::Colours => drop_field(fields, "style"),
            Feature::UnseenCommands => drop_field(fields, "is_ephemeral"),
            Feature::Ephemerals | Feature::ChatPicker => {}
        }
        *fields != before
    }

    fn loss(self) -> &'static str {
        match self {
            Feature::Times => "a time in its reader's zone, so times are written out",
            Feature::Colours => "buttons' colours, so they have none",
            Feature::UnseenCommands => "ephemeral commands, so a group sees every command",
            Feature::Ephemerals => "an ephemeral message, so wherever it does the whole group sees the reply",
            Feature::ChatPicker => "a prepared message, so the touch board has no chat picker",
        }
    }
}

fn drop_field(value: &mut Value, name: &str) {
    match value {
        Value::Object(fields) => {
            fields.remove(name);
            fields.values_mut().for_each(|field| drop_field(field, name));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| drop_field(item, name)),
        _ => {}
    }
}

/// The features that have been refused since the bot started.
#[derive(Default)]
pub struct Refused([AtomicBool; Feature::COUNT]);

impl Refused {
    pub fn contains(&self, feature: Feature) -> bool {
        self.0[feature as usize].load(Ordering::Relaxed)
    }

    pub fn add(&self, feature: Feature) {
        if !self.0[feature as usize].swap(true, Ordering::Relaxed) {
            tracing::warn!("Telegram refused {}", feature.loss());
        }
    }
}
