//! The page's files, compiled in, and what it must know before it can draw itself.

use std::collections::BTreeMap;

use axum::routing::get;
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::cast::{Cast, FRIENDS, GROUP};
use super::inbox::LONGEST_MESSAGE;
use crate::adapters::assets;
use crate::bot::menu;
use crate::chat::{Lang, Person, Words, keys};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/adapters/demo/page");

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let setups = BTreeMap::from(Lang::ALL.map(|lang| (lang.code(), setup(Words::new(lang)))));
    assets::routes("/", &assets::files(&PAGE)).route("/setup", get(Json(setups)))
}

fn setup(words: Words) -> Value {
    let cast = Cast::new(words);
    let person = |person: &Person| json!({ "id": person.id, "name": person.name, "handle": person.handle });
    let commands = menu(words.lang)
        .into_iter()
        .map(|entry| json!({ "name": entry.name, "description": entry.description, "needsWords": entry.needs_words }));
    json!({
        "lang": words.lang.code(),
        "words": BTreeMap::from_iter(keys("demo").map(|key| (key, words.label(key)))),
        "group": { "id": GROUP, "name": cast.group_title },
        "friends": FRIENDS,
        "players": cast.players.each_ref().map(person),
        "bot": person(&cast.bot),
        "commands": commands.collect::<Vec<_>>(),
        "longestMessage": LONGEST_MESSAGE,
    })
}
