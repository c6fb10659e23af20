//! People, and the bot's messages as those people see them.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Instant;

/// An id that nothing else has, on either platform.
pub fn new_id() -> i64 {
    static NEXT: AtomicI64 = AtomicI64::new(1000);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub id: i64,
    pub name: String,
    pub handle: Option<String>,
}

impl Person {
    pub fn new(name: &str) -> Person {
        // Longer than a port or any part of a time, so that a search of the output finds only the id.
        let id = 7_000_000 + new_id();
        Person { id, name: name.into(), handle: Some(format!("player{id}")) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    /// What it sends, or where it leads.
    pub data: String,
    /// The id of the Discord menu that it is an option of.
    pub menu: Option<String>,
    /// Whether it has a colour on Telegram.
    pub is_coloured: bool,
}

impl Button {
    /// The `13/8` or `13/8(2)` of a button that moves checkers.
    pub fn hop(&self) -> Option<&str> {
        self.label.split(' ').next().filter(|word| word.contains('/'))
    }

    pub fn plays(&self) -> bool {
        self.hop().is_some() || self.label.contains("Roll")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum File {
    /// Its bytes are not kept, as a load run uploads gigabytes.
    Picture,
    Text(String),
}

impl File {
    pub fn read(bytes: &[u8]) -> Result<File, String> {
        match bytes.strip_prefix(b"\x89PNG\r\n\x1a\n") {
            Some(png) if png.ends_with(b"IEND\xae\x42\x60\x82") => Ok(File::Picture),
            Some(_) => Err("a picture is cut short".into()),
            None => String::from_utf8(bytes.into()).map(File::Text).map_err(|_| "a file is not PNG or text".into()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Post {
    pub id: i64,
    pub chat: i64,
    pub topic: Option<i64>,
    /// The Telegram message that it replies to.
    pub reply_to: Option<i64>,
    /// Without its markup or direction marks.
    pub text: String,
    pub mentions: BTreeSet<i64>,
    /// Whether it notified those whom it first mentioned.
    pub pinged: bool,
    /// Whether Telegram was asked to make no sound.
    pub silent: bool,
    pub buttons: Vec<Button>,
    pub file: Option<File>,
    pub ephemeral: bool,
    pub deleted: bool,
    pub changed: Instant,
}

impl Post {
    pub fn new(chat: i64) -> Post {
        Post {
            id: new_id(),
            chat,
            topic: None,
            reply_to: None,
            text: String::new(),
            mentions: BTreeSet::new(),
            pinged: false,
            silent: false,
            buttons: Vec::new(),
            file: None,
            ephemeral: false,
            deleted: false,
            changed: Instant::now(),
        }
    }

    pub fn button(&self, word: &str) -> Option<&Button> {
        self.buttons.iter().find(|button| button.label.contains(word))
    }

    pub fn is_board(&self) -> bool {
        self.file == Some(File::Picture) && !self.ephemeral
    }

    pub fn is_playable(&self) -> bool {
        self.buttons.iter().any(Button::plays)
    }
}

pub fn legible(text: &str) -> String {
    text.replace(|c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{2066}'..='\u{2069}'), "")
}

/// Both platforms count their limits in UTF-16.
pub fn check_length(what: &str, text: &str, allowed: std::ops::RangeInclusive<usize>) -> Result<(), String> {
    let length = text.encode_utf16().count();
    if allowed.contains(&length) { Ok(()) } else { Err(format!("{what} has length {length}, outside {allowed:?}")) }
}
