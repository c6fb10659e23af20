//! Rolls and plays as people write them. The exact forms, which the program itself writes, are in `notation`.

use super::notation::malformed;
use super::{Die, NotationError, Roll, Step, Steps};

/// The Western form of an Arabic, Persian or full-width digit. Any other character stays as it is.
pub fn western_digit(character: char) -> char {
    let value = |zero: char| u32::from(character).checked_sub(zero.into());
    ['٠', '۰', '０'].into_iter().find_map(|zero| char::from_digit(value(zero)?, 10)).unwrap_or(character)
}

/// The ASCII form of a digit or a sign that another keyboard, or a word processor, has its own form of.
pub fn ascii_form(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '،' | '，' => ',',
        '؛' | '；' => ';',
        '：' => ':',
        '／' | '⁄' | '∕' => '/',
        '×' => 'x',
        other => western_digit(other),
    }
}

/// Two dice in either order: `6-5`, `65`, `6 5`, `6,5` or `6x5`.
pub fn roll(text: &str) -> Result<Roll, NotationError> {
    let signs: Vec<char> = text.chars().filter(|character| !character.is_whitespace()).map(ascii_form).collect();
    let die = |digit: char| Die::new(digit.to_digit(10)? as u8);
    let dice = match signs[..] {
        [first, second] | [first, '-' | ',' | '/' | ':' | '&' | 'x', second] => die(first).zip(die(second)),
        _ => None,
    };
    let (first, second) = dice.ok_or_else(|| malformed(text, "a roll of two dice from 1 to 6, such as 6-5"))?;
    Ok(Roll::new(first, second))
}

/// A play in the notation of backgammon: `24/18(2), 13/8*/5 6/off`. One hop may take several dice.
pub fn hops(text: &str) -> Result<Steps, NotationError> {
    let plain: String = text.chars().map(ascii_form).filter(|&character| character != '*').collect();
    let plain = plain.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let plain = plain.replace(" (", "(").replace(" /", "/").replace("/ ", "/");
    let mut hops = Vec::new();
    for word in plain.split([' ', ',']).filter(|word| !word.is_empty()) {
        hops.extend(checker_hops(word).ok_or_else(|| malformed(word, "a step, such as 13/8 or 6/off"))?);
    }
    Steps::from_slice(&hops).ok_or_else(|| malformed(text, "a play of at most four steps"))
}

/// The way of one checker, or of several: `13/8/5(2)`.
fn checker_hops(word: &str) -> Option<Vec<Step>> {
    let (way, times) = match word.strip_suffix(')').and_then(|word| word.split_once('(')) {
        Some((way, times)) => (way, times.parse().ok().filter(|times| (1..=4).contains(times))?),
        None => (word, 1),
    };
    let places: Vec<&str> = way.split(['/', '-']).map(|place| if place == "0" { "off" } else { place }).collect();
    let hops: Vec<Step> = places.windows(2).map(|ends| ends.join("/").parse().ok()).collect::<Option<_>>()?;
    (!hops.is_empty()).then(|| hops.repeat(times))
}
