//! Who is in the demo, and where they talk.

use crate::chat::{Address, Identity, Links, Origin, Person, Platform, Words};
use crate::platform::Abilities;

pub const GROUP: i64 = -1;
/// The two players' own chat, which the bot is not in.
pub const FRIENDS: i64 = -2;
pub const BOT: i64 = 3;
pub const BOT_HANDLE: &str = "mahbousa_bot";
/// Each player's id, handle, and the key of their name.
const PLAYERS: [(i64, &str, &str); 2] = [(1, "salma", "demo-salma"), (2, "omar", "demo-omar")];

/// The page opens a personal link at once, and shows it to no one.
const ABILITIES: Abilities = Abilities {
    can_post: true,
    can_show_to_one: false,
    can_keep_secret: true,
    may_miss_commands: false,
    marks_bots_by_name: true,
};

pub fn identity() -> Identity {
    Identity { platform: Platform::Demo, id: BOT, handle: BOT_HANDLE.into(), links: Box::new(NoLinks) }
}

struct NoLinks;

impl Links for NoLinks {}

pub fn player_called(handle: &str) -> Option<i64> {
    PLAYERS.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(handle)).map(|&(id, ..)| id)
}

/// The group, the friends' own chat, and each player's private chat.
pub fn chats() -> impl Iterator<Item = i64> {
    PLAYERS.into_iter().map(|(id, ..)| id).chain([GROUP, FRIENDS])
}

pub fn address(chat: i64) -> Address {
    if chat == FRIENDS {
        Address::inline(Platform::Demo, "friends")
    } else {
        Address { platform: Platform::Demo, id: chat }
    }
}

pub fn other_player(player: i64) -> i64 {
    let [(first, ..), (second, ..)] = PLAYERS;
    if player == first { second } else { first }
}

pub struct Cast {
    pub players: [Person; 2],
    pub bot: Person,
    pub group_title: String,
}

impl Cast {
    pub fn new(words: Words) -> Cast {
        let person = |(id, handle, name): (i64, &str, &str)| Person {
            id,
            name: words.label(name),
            handle: Some(handle.into()),
            is_bot: id == BOT,
            ..Person::default()
        };
        Cast {
            players: PLAYERS.map(person),
            bot: person((BOT, BOT_HANDLE, "demo-bot")),
            group_title: words.label("demo-group"),
        }
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.players.iter().chain([&self.bot])
    }

    /// The player and the chat, if they are in it.
    pub fn sender(&self, player: i64, chat: i64) -> Option<(Person, Origin)> {
        let person =
            self.players.iter().find(|person| person.id == player && [GROUP, FRIENDS, player].contains(&chat))?;
        let title = if chat == GROUP { self.group_title.clone() } else { String::new() };
        let abilities = Abilities { can_post: chat != FRIENDS, ..ABILITIES };
        Some((person.clone(), Origin::new(address(chat), chat == player, abilities, title)))
    }
}
