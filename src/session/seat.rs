use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ChatId, PlayerId, Time, Zone, text_form};
use crate::computer::Level;

/// A player who has acted this recently is watching, so they need no call.
const WATCHING: Duration = Duration::from_mins(2);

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
    /// Whether the bot is not in that chat, so that one message is the offer and then the board, and calls no one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inline: bool,
}

impl Place {
    pub fn new(chat: ChatId, topic: Option<i64>, lang: Lang) -> Place {
        Place { chat, topic, spare_topic: None, lang, inline: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Player(PlayerId),
    Computer(#[serde(with = "text_form::text")] Level),
}

impl Who {
    pub fn player(self) -> Option<PlayerId> {
        if let Who::Player(player) = self { Some(player) } else { None }
    }

    pub fn level(self) -> Option<Level> {
        if let Who::Computer(level) = self { Some(level) } else { None }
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
    /// The player's own chat with the bot, if they have a board there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_board: Option<Place>,
    /// Whether that board came only to call them, so that they play on the one in `place` as well.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub also_in_group: bool,
    /// Until when their touch board counts as open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    page_until: Option<Time>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    page_process: Option<i64>,
    /// Whether they cannot be taken to be watching their board, however lately they acted.
    #[serde(default, rename = "left_page", skip_serializing_if = "std::ops::Not::not")]
    pub(super) looked_away: bool,
    /// How much of their bank the finished turns of this game have used.
    #[serde(default, skip_serializing_if = "Duration::is_zero")]
    pub(super) bank_used: Duration,
    /// How long their clock has run in all, in a tournament's match.
    #[serde(default, skip_serializing_if = "Duration::is_zero")]
    pub(super) time_used: Duration,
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

/// A touch board that counts as open.
#[derive(Clone, Copy, Debug)]
pub struct OpenPage {
    /// The one that has its socket.
    pub process: i64,
    pub until: Time,
}

impl Seat {
    pub fn new(who: Who, place: Place, acted: Time) -> Seat {
        Seat {
            who,
            place,
            acted,
            autopilot: false,
            absence: None,
            private_board: None,
            also_in_group: false,
            page_until: None,
            page_process: None,
            looked_away: false,
            bank_used: Duration::ZERO,
            time_used: Duration::ZERO,
        }
    }

    /// The chat in which this player is called.
    pub fn board_chat(&self) -> ChatId {
        self.private_board.unwrap_or(self.place).chat
    }

    pub fn plays_in(&self, chat: ChatId) -> bool {
        self.board_chat() == chat || self.also_in_group && self.place.chat == chat
    }

    /// Whether they play on a private board and not on their group's.
    pub fn has_moved(&self) -> bool {
        !self.plays_in(self.place.chat)
    }

    pub fn is_watching(&self, now: Time) -> bool {
        now.since(self.acted) <= WATCHING && !self.looked_away || self.has_page_open(now)
    }

    pub fn has_page_open(&self, now: Time) -> bool {
        self.page_until.is_some_and(|until| until > now)
    }

    pub fn page(&self) -> Option<OpenPage> {
        Some(OpenPage { process: self.page_process.unwrap_or(0), until: self.page_until? })
    }

    pub(super) fn set_page(&mut self, page: Option<OpenPage>) {
        (self.page_process, self.page_until) = page.map(|page| (page.process, page.until)).unzip();
    }
}

/// A player's own settings, which follow them to every chat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub auto_roll: bool,
    pub confirm: bool,
    pub no_reminders: bool,
    /// Whether a group's game calls them in their own chat with the bot. `None` leaves it to their platform.
    pub private_calls: Option<bool>,
    pub text_board: bool,
    pub mirrored: bool,
    pub zone: Option<Zone>,
    pub was_asked_zone: bool,
    pub no_nights: bool,
}
