//! The page's files, compiled in, and what it must know before it can draw itself.

use std::collections::BTreeMap;

use axum::http::header;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::cast::{Cast, GROUP};
use super::inbox::LONGEST_MESSAGE;
use crate::chat::{Lang, Person, Words, menu};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLES: &str = "text/css; charset=utf-8";
const FILES: [(&str, &str, &str); 12] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/frame.css", STYLES, include_str!("page/frame.css")),
    ("/message.css", STYLES, include_str!("page/message.css")),
    ("/composer.css", STYLES, include_str!("page/composer.css")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/server.js", SCRIPT, include_str!("page/server.js")),
    ("/elements.js", SCRIPT, include_str!("page/elements.js")),
    ("/seats.js", SCRIPT, include_str!("page/seats.js")),
    ("/log.js", SCRIPT, include_str!("page/log.js")),
    ("/message.js", SCRIPT, include_str!("page/message.js")),
    ("/composer.js", SCRIPT, include_str!("page/composer.js")),
];

const WORDS: [&str; 16] = [
    "demo-title",
    "demo-subtitle",
    "demo-chats",
    "demo-group-tab",
    "demo-private",
    "demo-intro-group",
    "demo-intro-private",
    "demo-acting",
    "demo-follow",
    "demo-message",
    "demo-send",
    "demo-commands",
    "demo-reply",
    "demo-cancel-reply",
    "demo-copied",
    "demo-offline",
];

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let setups = BTreeMap::from(Lang::ALL.map(|lang| (lang.code(), setup(Words::new(lang)))));
    let router = Router::new().route("/setup", get(Json(setups)));
    FILES.into_iter().fold(router, |router, (path, media_type, text)| {
        router.route(path, get(([(header::CONTENT_TYPE, media_type)], text)))
    })
}

fn setup(words: Words) -> Value {
    let cast = Cast::new(words);
    let person = |person: &Person| json!({ "id": person.id, "name": person.name, "handle": person.handle });
    let commands = menu(words.lang).into_iter().map(|entry| {
        let needs_words = matches!(entry.name, "move" | "join");
        json!({ "name": entry.name, "description": entry.description, "needsWords": needs_words })
    });
    json!({
        "lang": words.lang.code(),
        "words": BTreeMap::from(WORDS.map(|key| (key, words.label(key)))),
        "group": { "id": GROUP, "name": cast.group_title },
        "players": cast.players.each_ref().map(person),
        "bot": person(&cast.bot),
        "commands": commands.collect::<Vec<_>>(),
        "longestMessage": LONGEST_MESSAGE,
    })
}
