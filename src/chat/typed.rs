//! Evening out what people type, before anything reads it.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::rules::written::western_digit;
use crate::session::{Lang, is_invisible};

/// No command needs more; the rest of a longer message is not read.
pub const LONGEST_TEXT: usize = 600;
const LONGEST_NAME: usize = 32;

/// Crockford's base 32, which has no letter that looks like a digit. Sixteen of them are 80 bits.
const CODE_LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 16;

fn single_spaced(text: &str, limit: usize) -> String {
    let seen = text.chars().filter(|&c| !is_invisible(c)).map(|c| if c.is_control() { ' ' } else { c });
    seen.take(limit).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Western digits, single spaces and no direction marks.
pub fn tidy(text: &str) -> String {
    single_spaced(text, LONGEST_TEXT).chars().map(western_digit).collect()
}

/// Lower case, with Arabic spelt as in haste: no vowel marks or stretching, and one alef, yeh and heh.
pub(super) fn folded(text: &str) -> String {
    let kept =
        text.chars().filter(|c| !matches!(c, 'ـ' | '\u{64b}'..='\u{652}' | '\u{200c}' | '\u{200d}' | '\u{fe0f}'));
    let plain = |c| match c {
        'أ' | 'إ' | 'آ' => 'ا',
        'ى' | 'ی' => 'ي',
        'ة' => 'ه',
        other => other,
    };
    kept.map(plain).flat_map(char::to_lowercase).collect()
}

/// A person's or a chat's name as it is stored and shown: one line of at most 32 characters.
pub fn clean_name(name: &str) -> String {
    let name = single_spaced(name, LONGEST_TEXT);
    if name.chars().count() <= LONGEST_NAME {
        name
    } else {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    }
}

/// Whether tidied text was meant as a move, readable or not: two numbers joined as a move is, or a number and "off".
pub fn looks_like_a_move(text: &str) -> bool {
    let text = folded(text);
    let gaps: Vec<&str> = text.split(|c: char| c.is_ascii_digit()).filter(|gap| !gap.is_empty()).collect();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|number| (1..=2).contains(&number.len())).count();
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_link = |gap: &&str| matches!(gap.trim(), "/" | ">" | "->" | "→" | "to" | "الي");
    let bears_off = words.clone().any(|word| matches!(word, "off" | "خارج" | "اخراج"));
    numbers >= 2 && (gaps.iter().any(is_link) || words.count() < numbers) || numbers == 1 && bears_off
}

/// The first number in tidied text. One too large to hold is the largest that can be.
pub fn number_in(text: &str) -> Option<usize> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    Some(digits.parse().unwrap_or(usize::MAX))
}

pub fn read_lang(word: &str) -> Option<Lang> {
    match folded(word).as_str() {
        "ar" | "arabic" | "عربي" | "عربيه" | "العربيه" => Some(Lang::Ar),
        "en" | "english" | "انجليزي" | "انكليزي" | "الانجليزيه" | "الانكليزيه" => {
            Some(Lang::En)
        }
        _ => None,
    }
}

/// As much of a phrase as a refusal repeats.
pub(super) fn quoted(phrase: &str) -> String {
    phrase.chars().take(20).collect()
}

/// Reads a word that turns something on or off, such as a puzzle every day.
pub fn read_switch(words: &str) -> Option<bool> {
    match folded(words).as_str() {
        "on" | "daily" | "تشغيل" | "يومي" => Some(true),
        "off" | "stop" | "ايقاف" => Some(false),
        _ => None,
    }
}

/// The name of the command that `text` begins with, and the words after it. The adapter has checked any `@bot` suffix.
pub fn split_command(text: &str) -> Option<(String, String)> {
    let text = tidy(text);
    let text = text.strip_prefix('/')?;
    let (name, mut rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    if rest.starts_with('@') {
        rest = rest.split_once(' ').map_or("", |(_, words)| words);
    } else if rest.starts_with('_') {
        return None;
    }
    Some((name.to_ascii_lowercase(), rest.trim().to_owned()))
}

pub fn new_invitation_code(random: &mut impl Rng) -> String {
    (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(random)).map(|&letter| char::from(letter)).collect()
}

/// The first thing in the text that has the form of an invitation code.
pub fn invitation_code(text: &str) -> Option<String> {
    let text = text.to_ascii_uppercase();
    let is_code = |word: &&str| word.len() == CODE_LENGTH && word.bytes().all(|letter| CODE_LETTERS.contains(&letter));
    text.split(|c: char| !c.is_ascii_alphanumeric()).find(is_code).map(str::to_owned)
}
