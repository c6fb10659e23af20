//! The words after `/tournament`.

use std::time::Duration;

use crate::chat::duration;
use crate::chat::options::{BadOption, Options};
use crate::chat::typed::{clean_name, folded};
use crate::session::Terms;
use crate::tournament::{Format, Pace, Plan};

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
const QUOTES: [char; 5] = ['"', '«', '»', '“', '”'];
/// Every way to split them into a name and options is tried.
const MOST_WORDS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TournamentRequest {
    Show,
    Open { name: String, plan: Plan },
    Rename(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadRequest {
    /// The first word names no format.
    Unknown(String),
    Option(BadOption),
    Round(String),
    /// The round would not hold two turns.
    RoundTooShort,
    Hints,
    NoName,
    /// It takes this many words at most.
    TooLong(usize),
}

impl TournamentRequest {
    /// Reads tidied words over the chat's usual terms. After the format, what is in quotes is the name; without
    /// quotes, it is what lies between the options at the start and those at the end.
    pub fn parse(words: &str, usual: Terms) -> Result<TournamentRequest, BadRequest> {
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        let format = match folded(first).trim_end_matches([',', '،', ':']) {
            "" => return Ok(TournamentRequest::Show),
            "knockout" | "knock-out" | "cup" | "كاس" | "خروج" => Format::Knockout,
            "league" | "دوري" => Format::League,
            "name" | "اسم" | "الاسم" => {
                let name = Some(clean_name(rest.trim_matches(QUOTES))).filter(|name| !name.is_empty());
                return name.map(TournamentRequest::Rename).ok_or(BadRequest::NoName);
            }
            _ => return Err(BadRequest::Unknown(shortened(first))),
        };
        if rest.split([' ', ',', '،']).filter(|word| !word.is_empty()).count() > MOST_WORDS {
            return Err(BadRequest::TooLong(MOST_WORDS));
        }
        let rest = rest.strip_prefix("المغلوب").unwrap_or(rest);
        let read = |options: &[&str]| plan(format, usual, options);
        let (mut name, options) =
            split(rest, |options| matches!(read(options), Ok(_) | Err(BadRequest::Hints | BadRequest::RoundTooShort)));
        // «كأس رمضان» gives the format and is the whole name too.
        if !first.is_ascii() && first != "خروج" && !name.is_empty() && rest.starts_with(&name) {
            let is_repeated =
                name.split(' ').next().is_some_and(|word| ["كاس", "دوري", "بطوله"].contains(&&*folded(word)));
            name = if is_repeated { name } else { format!("{first} {name}") };
        }
        Ok(TournamentRequest::Open { name: clean_name(&name), plan: read(&options)? })
    }
}

/// The name and the options.
fn split(text: &str, are_options: impl Fn(&[&str]) -> bool) -> (String, Vec<&str>) {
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

fn plan(format: Format, usual: Terms, mut words: &[&str]) -> Result<Plan, BadRequest> {
    let (mut pace, mut round, mut others) = (Pace::Evening, None, Vec::new());
    while let [word, rest @ ..] = words {
        words = rest;
        match folded(word).trim_end_matches([',', '،']) {
            "evening" | "سهره" => pace = Pace::Evening,
            "week" | "اسبوع" => pace = Pace::Week,
            _ if is_round(word) => {
                let found = (1..=rest.len().min(5)).rev().find_map(|count| Some((count, span(&rest[..count])?)));
                let (count, time) = found.ok_or_else(|| BadRequest::Round(shortened(rest.first().unwrap_or(word))))?;
                (round, words) = (Some(time), &rest[count..]);
            }
            _ => others.push(*word),
        }
    }
    // Whichever of the two times was not given makes way for the other.
    let mut plan = Plan::new(format, usual, pace);
    plan.round = round.unwrap_or(plan.round);
    plan.fit_turn_to_round();
    plan.terms = Options::parse(&others.join(" "), plan.terms, false).map_err(BadRequest::Option)?.terms;
    if round.is_none() {
        plan.fit_round_to_turn();
    }
    plan.check().map_err(|_| BadRequest::RoundTooShort)?;
    if plan.terms.hints { Err(BadRequest::Hints) } else { Ok(plan) }
}

/// A year or an ordinal is not one, since it belongs to the name.
fn is_number(word: &str) -> bool {
    let is_year = word.len() == 4 && word.parse::<u16>().is_ok();
    let ending = word.trim_start_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    word.starts_with(|c: char| c.is_ascii_digit()) && !is_year && !["st", "nd", "rd", "th"].contains(&&*ending)
}

fn is_round(word: &str) -> bool {
    matches!(folded(word).as_str(), "round" | "جوله" | "الجوله")
}

fn span(words: &[&str]) -> Option<Duration> {
    duration::parse(words.join(" ").trim_end_matches([',', '،'])).filter(|round| Plan::ROUND.contains(round))
}

fn shortened(word: &str) -> String {
    word.chars().take(20).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name, the points, and the minutes for a turn and for a round.
    fn read(words: &str) -> Result<(String, u8, u64, u64), BadRequest> {
        let TournamentRequest::Open { name, plan } = TournamentRequest::parse(words, Terms::default())? else {
            panic!("{words} opens nothing");
        };
        Ok((name, plan.terms.points, plan.terms.clock().unwrap().as_secs() / 60, plan.round.as_secs() / 60))
    }

    #[test]
    fn a_name_and_options_follow_the_format_in_any_usual_order() {
        for (words, name, points, turn, round) in [
            ("knockout", "", 1, 5, 60),
            ("League 3 10m", "", 3, 10, 60),
            ("knockout Ramadan Cup 3 week", "Ramadan Cup", 3, 720, 1440),
            ("knockout 5 points round 2 days Ramadan 2027", "Ramadan 2027", 5, 5, 2880),
            ("league 3 \"Cup 2\" round 30m", "Cup 2", 3, 5, 30),
            ("league Game of the week cup", "Game of the week cup", 1, 5, 60),
            ("league Round Robin", "Round Robin", 1, 5, 60),
            ("knockout Blitz 3+60", "Blitz", 1, 4, 60),
            ("knockout 1d", "", 1, 1440, 5760),
            ("كأس رمضان أسبوع", "كأس رمضان", 1, 720, 1440),
            ("دوري «الحارة» 3 نقاط جولة 2 ساعات", "الحارة", 3, 5, 120),
            ("خروج المغلوب كأس العيد", "كأس العيد", 1, 5, 60),
        ] {
            assert_eq!(read(words), Ok((name.into(), points, turn, round)), "{words}");
        }
    }

    #[test]
    fn a_number_in_a_name_is_not_the_points() {
        for (words, name, points) in [
            ("league Season 2", "Season 2", 1),
            ("league Cup 99", "Cup 99", 1),
            ("league Season 2 week", "Season 2", 1),
            ("league Season 2 Finals", "Season 2 Finals", 1),
            ("league Cup 2 5 points", "Cup 2", 5),
            ("league 5 Cup 2", "Cup 2", 5),
            ("league Cup 3 points", "Cup", 3),
            ("league Cup 3 10m", "Cup", 3),
            ("league 2nd Eid Cup", "2nd Eid Cup", 1),
            ("دوري الموسم 2", "دوري الموسم 2", 1),
            ("كأس النسخة 3 أسبوع", "كأس النسخة 3", 1),
            ("دوري رمضان 3 أسبوع", "دوري رمضان", 3),
        ] {
            assert_eq!(read(words).map(|read| (read.0, read.1)), Ok((name.into(), points)), "{words}");
        }
    }

    #[test]
    fn a_round_holds_two_turns() {
        for words in ["league 12h round 30m", "league Cup round 1h 1h", "league 60+0 round 1h", "league 14d"] {
            assert_eq!(read(words), Err(BadRequest::RoundTooShort), "{words}");
        }
        for (words, turn, round) in [("week round 2h", 30, 120), ("round 5m", 5, 5), ("12h round 1d", 720, 1440)] {
            assert_eq!(read(&format!("league {words}")), Ok((String::new(), 1, turn, round)), "{words}");
        }
    }

    #[test]
    fn a_bad_option_is_named_and_does_not_become_the_name() {
        assert_eq!(read("swiss"), Err(BadRequest::Unknown("swiss".into())));
        assert_eq!(read("knockout Cup 99 points"), Err(BadRequest::Option(BadOption::Points("99 points".into()))));
        assert_eq!(read("knockout 3 5"), Err(BadRequest::Option(BadOption::Repeated("5".into()))));
        assert_eq!(read("league round 1m"), Err(BadRequest::Round("1m".into())));
        assert_eq!(read("league Cup hints"), Err(BadRequest::Hints));
        assert_eq!(read("name"), Err(BadRequest::NoName));
        assert_eq!(read(&format!("league{}", " and".repeat(31))), Err(BadRequest::TooLong(30)));
    }
}
