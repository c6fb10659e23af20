//! The page's wording: the `web-` messages of the locale files, with each argument left as `{name}` to be filled in.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::chat::{Arg, Text, Words, keys};
use crate::session::{Lang, Terms};

macro_rules! placeholders {
    ($($name:literal),*) => { &[$(($name, concat!("{", $name, "}"))),*] };
}

const ARGUMENTS: &[(&str, &str)] = placeholders![
    "name", "white", "black", "count", "total", "point", "points", "checkers", "roll", "steps", "chance", "time",
    "game", "turn", "bot", "command", "zone"
];

/// A text by the code of each language, since only the page knows which it is showing.
pub type Wording = BTreeMap<&'static str, String>;

/// The joiner keeps a line from breaking between the dice.
pub fn in_each_language(text: impl Fn(Words) -> Text) -> Wording {
    Lang::ALL.into_iter().map(|lang| (lang.code(), text(Words::new(lang)).plain().replace('-', "-\u{2060}"))).collect()
}

pub fn json(lang: Lang) -> String {
    let keys = keys("web").filter_map(|key| key.strip_prefix("web-"));
    Value::Object(keys.map(|key| (key.to_owned(), entry(Words::new(lang), key))).collect::<Map<_, _>>()).to_string()
}

/// Plural forms are chosen here, by Fluent, so a message that has them is given for every number that it can meet.
fn entry(words: Words, key: &str) -> Value {
    let text = |n: u8| {
        let named = ARGUMENTS.iter().map(|&(name, placeholder)| (name, Arg::from(placeholder)));
        let text = words.text(&format!("web-{key}"), named.chain([("n", n.into())]).collect()).plain();
        // The page sets its own direction, so it needs no mark at the start of a line.
        Value::from(text.trim_start_matches('\u{200f}'))
    };
    if key.ends_with("-n") { (0..=*Terms::POINTS.end()).map(text).collect() } else { text(0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_left_to_the_page_and_plurals_are_not() {
        let [arabic, english] = Lang::ALL.map(|lang| serde_json::from_str::<Value>(&json(lang)).unwrap());
        assert_eq!(english["point"], "Point {point}: {checkers}");
        assert_eq!(arabic["checkers-1-n"][2], "حجران أسودان");
        assert_eq!(arabic["checkers-1-n"][11], "11 حجرًا أسود");
    }
}
