//! Telling a tournament's name from its options.

use crate::chat::duration;
use crate::chat::typed::folded;

use super::options::is_round;

/// A number after one of these counts editions, not points. Arabic is spelt as `folded` leaves it, without «ال».
const NUMBERED: [&str; 16] = [
    "season",
    "edition",
    "division",
    "group",
    "stage",
    "part",
    "series",
    "number",
    "no",
    "موسم",
    "نسخه",
    "درجه",
    "مجموعه",
    "مرحله",
    "دوره",
    "رقم",
];
pub(super) const QUOTES: [char; 5] = ['"', '«', '»', '“', '”'];

/// The name and the options.
pub(super) fn split(text: &str, are_options: impl Fn(&[&str]) -> bool) -> (String, Vec<&str>) {
    if let Some((before, inside)) = text.split_once(QUOTES) {
        let (name, after) = inside.rsplit_once(QUOTES).unwrap_or((inside, ""));
        return (name.trim().into(), before.split_whitespace().chain(after.split_whitespace()).collect());
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let start = (0..=words.len()).rfind(|&end| are_options(&words[..end])).unwrap_or(0);
    let end = (start..words.len()).find(|&end| begins_options(&words[start..end], &words[end..], &are_options));
    let end = end.unwrap_or(words.len());
    (words[start..end].join(" "), [&words[..start], &words[end..]].concat())
}

/// Whether the options begin with `rest`, after so much of a name. What is plainly meant as one counts even if it is
/// bad, so that it gets its error and does not become the name.
fn begins_options(name: &[&str], rest: &[&str], are_options: impl Fn(&[&str]) -> bool) -> bool {
    let is_bare = |word: &str| word.bytes().all(|letter| letter.is_ascii_digit());
    let is_unit = |word: &str| !are_options(&[word]) && (are_options(&["1", word]) || is_time(&format!("1 {word}")));
    match (name.last(), rest) {
        (_, [word, time, ..]) if is_round(word) => is_number(time),
        (Some(_), [number, next, ..]) if is_bare(number) && is_unit(next) => true,
        // `Season 2` and `Cup 2` are names, but `Cup 3 week` is a name and two options.
        (Some(last), [number, after @ ..]) if is_bare(number) => {
            !after.is_empty() && !is_numbered(last) && are_options(rest)
        }
        _ => is_number(rest[0]) || are_options(rest),
    }
}

fn is_numbered(word: &str) -> bool {
    let word = folded(word.trim_end_matches('.'));
    NUMBERED.contains(&word.strip_prefix("ال").unwrap_or(&word))
}

fn is_time(words: &str) -> bool {
    duration::parse(words).is_some()
}

/// A year or an ordinal is not one, since it belongs to the name.
fn is_number(word: &str) -> bool {
    let is_year = word.len() == 4 && word.parse::<u16>().is_ok();
    let ending = word.trim_start_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    word.starts_with(|c: char| c.is_ascii_digit()) && !is_year && !["st", "nd", "rd", "th"].contains(&&*ending)
}
