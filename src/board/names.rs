//! Untrusted text, reduced to what can be drawn on one line.

use unicode_normalization::UnicodeNormalization;

/// More than fits on any line, so that a huge name costs no more than a long one.
const MAX_CHARS: usize = 96;
/// How far into a text to look for characters that can be drawn.
pub(super) const MAX_READ: usize = 256;
/// Arabic needs a shadda and a vowel on one letter. More than that is a smear.
const MAX_MARKS: usize = 2;

/// The characters that a font has, with single spaces. It is empty if nothing visible is left.
pub(super) fn drawable(text: &str, in_a_font: impl Fn(char) -> bool) -> String {
    let (mut kept, mut marks) = (String::new(), 0);
    let characters =
        text.chars().take(MAX_READ).flat_map(|character| plain(character, &in_a_font)).filter(|&character| {
            marks = if is_mark(character) { marks + 1 } else { 0 };
            marks <= MAX_MARKS && (is_format_control(character) || !is_hidden(character) && in_a_font(character))
        });
    kept.extend(characters.take(MAX_CHARS));
    if kept.chars().all(|character| character == ' ' || is_format_control(character) || is_mark(character)) {
        return String::new();
    }
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What can be drawn of a name, if that is most of its letters. What is left of `李明 2` or `★彡★` would name no one.
pub(super) fn legible(text: &str, in_a_font: impl Fn(char) -> bool) -> Option<String> {
    let letters = |text: &str| text.chars().take(MAX_CHARS).filter(|character| character.is_alphabetic()).count();
    let drawn = drawable(text, in_a_font);
    (drawn.contains(char::is_alphanumeric) && 2 * letters(&drawn) >= letters(text)).then_some(drawn)
}

/// Chat names are often spelt in script, circled or full-width letters, which stand for ordinary ones.
fn plain(character: char, in_a_font: impl Fn(char) -> bool) -> Vec<char> {
    match character {
        _ if character.is_whitespace() => vec![' '],
        _ if in_a_font(character) => vec![character],
        _ => std::iter::once(character).nfkc().collect(),
    }
}

/// Joiners, direction marks and isolates have no shape of their own, but Persian and mixed lines need them.
fn is_format_control(character: char) -> bool {
    matches!(character, '\u{200c}'..='\u{200f}' | '\u{2066}'..='\u{2069}')
}

/// Controls, direction overrides and private characters, which a font may map to anything.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{e000}'..='\u{f8ff}' | '\u{feff}')
}

fn is_mark(character: char) -> bool {
    matches!(u32::from(character), 0x300..=0x36f | 0x610..=0x61a | 0x64b..=0x65f | 0x670 | 0x6d6..=0x6ed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decorated_letters_become_plain_ones() {
        assert_eq!(drawable("𝓢𝓪𝓶𝓲 𝟕 Ｘ", |character| character.is_ascii()), "Sami 7 X");
        assert_eq!(drawable("ℋ𝒶𝓃𝒶 Ⓐⓛⓘ", |character| character.is_ascii()), "Hana Ali");
    }

    #[test]
    fn a_pile_of_marks_is_cut_to_two() {
        assert_eq!(drawable("a\u{301}\u{302}\u{303}\u{304}b", |_| true), "a\u{301}\u{302}b");
    }

    #[test]
    fn invisible_text_is_empty() {
        assert_eq!(drawable(" \u{200f}\u{202e}\n\u{64e}", |_| true), "");
    }
}
