//! A chat's settings, and how a Discord channel's own combine with its server's.

use serde::{Deserialize, Serialize};

use crate::board::Theme;
use crate::session::{Lang, Terms, Time, Zone};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatSettings {
    /// `None` until someone there picks one.
    pub lang: Option<Lang>,
    /// An admin picked the language, so only an admin changes it.
    pub lang_by_admin: bool,
    /// The language is only that of its user's app, or of whoever invited them.
    pub lang_guessed: bool,
    pub theme: Theme,
    /// `None` until an admin sets one. A private chat has none, since its user's own is theirs.
    pub zone: Option<Zone>,
    /// What a plain `/newgame` proposes.
    pub terms: Terms,
    /// When the bot last greeted the group.
    pub greeted: Option<Time>,
    /// Whether members who are not admins may organise a tournament.
    pub members_organise: bool,
    /// Whether the bot's posts make no sound.
    pub silent: bool,
    /// The topics or channels that the bot keeps to. With none, it answers in all.
    pub rooms: Vec<Room>,
    /// The other topics in which it has said so.
    pub pointed: Vec<i64>,
    /// Whether an inline chat is between two people, which gives it a private chat's allowance.
    pub is_pair: bool,
    /// `None` unless an owner has had a say in whether the bot is in this group.
    pub admission: Option<Admission>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    /// An owner has had the bot leave.
    Left,
    /// It added the bot while that was taking no new groups.
    TurnedAway,
    /// An owner has undone either, so it may add the bot at any time.
    Invited,
}

impl ChatSettings {
    pub fn is_barred(&self) -> bool {
        matches!(self.admission, Some(Admission::Left | Admission::TurnedAway))
    }

    /// Whether the bot may be used in this topic or channel. With none chosen, it may anywhere.
    pub fn allows_room(&self, id: i64) -> bool {
        self.rooms.is_empty() || self.rooms.iter().any(|room| room.id == id)
    }
}

/// A Telegram topic, with 0 for General, or a Discord channel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub id: i64,
    /// A topic's name when it was chosen, if Telegram gave it.
    pub name: String,
}

/// Where the settings of a channel that has joined its server come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers {
    pub server: ChatSettings,
    /// Whatever here is not the default overrides the server's.
    pub own: ChatSettings,
}

impl Layers {
    pub fn combined(&self) -> ChatSettings {
        let (Layers { server, own }, default) = (self, ChatSettings::default());
        ChatSettings {
            lang: own.lang.or(server.lang),
            lang_by_admin: own.lang_by_admin || server.lang_by_admin,
            theme: overridden(server.theme, own.theme, default.theme),
            terms: Terms {
                rules: overridden(server.terms.rules, own.terms.rules, default.terms.rules),
                points: overridden(server.terms.points, own.terms.points, default.terms.points),
                clock_minutes: own.terms.clock_minutes.or(server.terms.clock_minutes),
                ..server.terms
            },
            zone: server.zone,
            greeted: own.greeted,
            members_organise: own.members_organise || server.members_organise,
            silent: server.silent,
            admission: server.admission,
            rooms: server.rooms.clone(),
            pointed: own.pointed.clone(),
            ..default
        }
    }

    /// Each setting that `wanted` changes becomes the server's, and is no longer overridden in this channel.
    pub fn change_to(&mut self, wanted: &ChatSettings) {
        let (before, default) = (self.combined(), ChatSettings::default());
        macro_rules! share_if_changed {
            ($($($field:ident).+),+) => {
                if $(wanted.$($field).+ != before.$($field).+)||+ {
                    $((self.server.$($field).+, self.own.$($field).+) = (wanted.$($field).+, default.$($field).+);)+
                }
            };
        }
        share_if_changed!(lang, lang_by_admin);
        share_if_changed!(theme);
        share_if_changed!(terms.rules);
        share_if_changed!(terms.points);
        share_if_changed!(terms.clock_minutes);
        share_if_changed!(members_organise);
        share_if_changed!(silent);
        share_if_changed!(zone);
        share_if_changed!(admission);
        self.server.rooms.clone_from(&wanted.rooms);
        (self.own.greeted, self.own.pointed) = (wanted.greeted, wanted.pointed.clone());
    }

    pub fn without_overrides(&self) -> Layers {
        let own = ChatSettings { greeted: self.own.greeted, ..ChatSettings::default() };
        Layers { server: self.server.clone(), own }
    }

    /// Whether the channel differs from its server in anything.
    pub fn has_overrides(&self) -> bool {
        self.combined() != self.without_overrides().combined()
    }
}

fn overridden<T: PartialEq>(server: T, own: T, default: T) -> T {
    if own == default { server } else { own }
}
