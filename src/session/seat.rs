use serde::{Deserialize, Serialize};

use super::{ChatId, PlayerId, Time, stored};
use crate::computer::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lang {
    Ar,
    En,
}

impl Lang {
    pub const ALL: [Lang; 2] = [Lang::Ar, Lang::En];

    pub fn code(self) -> &'static str {
        match self {
            Lang::Ar => "ar",
            Lang::En => "en",
        }
    }

    pub fn from_code(code: &str) -> Option<Lang> {
        Lang::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    pub fn other(self) -> Lang {
        if self == Lang::Ar { Lang::En } else { Lang::Ar }
    }
}

/// Where a player sees their session, and in which language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub chat: ChatId,
    pub topic: Option<i64>,
    /// Another topic in which the board was asked for. It goes there while its own is closed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spare_topic: Option<i64>,
    pub lang: Lang,
}

impl Place {
    pub fn new(chat: ChatId, topic: Option<i64>, lang: Lang) -> Place {
        Place { chat, topic, spare_topic: None, lang }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Player(PlayerId),
    Computer(#[serde(with = "stored::text")] Level),
}

impl Who {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Who::Player(player) => Some(player),
            Who::Computer(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub who: Who,
    pub place: Place,
    /// When this player last did anything here.
    pub acted: Time,
    /// Whether the computer is finishing this player's race.
    pub autopilot: bool,
    /// Set while the player is out of the group where they play, until they return or act.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absence: Option<Absence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    /// By their own choice, so their opponent may claim the match or drop it.
    Left,
    /// By someone else, who may be their opponent, so nothing can be won by it.
    Removed,
}

impl Seat {
    pub fn new(who: Who, place: Place, acted: Time) -> Seat {
        Seat { who, place, acted, autopilot: false, absence: None }
    }
}

/// A player's own settings, which follow them to every chat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub auto_roll: bool,
    pub confirm: bool,
    pub no_reminders: bool,
    pub private_alerts: bool,
    pub text_board: bool,
}
