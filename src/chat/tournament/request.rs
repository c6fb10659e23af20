//! The words after `/tournament`.

use std::time::Duration;

use crate::chat::duration;
use crate::chat::options::{BadOption, Options};
use crate::chat::typed::{clean_name, folded};
use crate::session::Terms;
use crate::tournament::{Format, Pace, Plan};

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
        let (mut name, options) = split(rest, |options| matches!(read(options), Ok(_) | Err(BadRequest::Hints)));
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
    // A number is meant as an option, so a bad one gets its error and does not become the name.
    let is_meant = |rest: &[&str]| match rest {
        [word, time, ..] if is_round(word) => is_number(time),
        _ => is_number(rest[0]),
    };
    let end = (start..words.len()).find(|&end| is_meant(&words[end..]) || are_options(&words[end..]));
    let end = end.unwrap_or(words.len());
    (words[start..end].join(" "), [&words[..start], &words[end..]].concat())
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
    let mut plan = Plan::new(format, usual, pace);
    plan.terms = Options::parse(&others.join(" "), plan.terms, false).map_err(BadRequest::Option)?.terms;
    plan.round = round.unwrap_or(plan.round);
    // Someone who gives hours for a turn, and no time for a round, is not planning an evening.
    if let Some(clock) = plan.terms.clock().filter(|&clock| round.is_none() && 2 * clock > plan.round) {
        plan.round = (4 * clock).min(*Plan::ROUND.end());
    }
    if plan.terms.hints { Err(BadRequest::Hints) } else { Ok(plan) }
}

/// A year is not one, since it belongs to the name.
fn is_number(word: &str) -> bool {
    let is_year = word.len() == 4 && word.parse::<u16>().is_ok();
    word.starts_with(|c: char| c.is_ascii_digit()) && !is_year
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
    fn a_bad_option_is_named_and_does_not_become_the_name() {
        assert_eq!(read("swiss"), Err(BadRequest::Unknown("swiss".into())));
        assert_eq!(read("knockout Cup 99"), Err(BadRequest::Option(BadOption::Points("99".into()))));
        assert_eq!(read("knockout 3 5"), Err(BadRequest::Option(BadOption::Repeated("5".into()))));
        assert_eq!(read("league round 1m"), Err(BadRequest::Round("1m".into())));
        assert_eq!(read("league Cup hints"), Err(BadRequest::Hints));
        assert_eq!(read("name"), Err(BadRequest::NoName));
        assert_eq!(read(&format!("league{}", " and".repeat(31))), Err(BadRequest::TooLong(30)));
    }
}
