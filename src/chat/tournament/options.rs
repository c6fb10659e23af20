//! A tournament's options: its pace and its times, and then those of any game.

use std::time::Duration;

use super::{BadRequest, Calendar};
use crate::chat::duration;
use crate::chat::options::{BadOption, Options};
use crate::chat::typed::{folded, quoted};
use crate::chat::when::{self, When};
use crate::session::{Terms, WEEK};
use crate::tournament::{Change, Format, Pace, Plan, Refusal};

/// Arabic is spelt as `folded` leaves it.
pub(super) const STARTS: [&str; 6] = ["start", "starts", "starting", "تبدا", "يبدا", "البدء"];
pub(super) const ENDS: [&str; 5] = ["until", "till", "ends", "حتي", "لغايه"];
/// As in `on Friday 8 January 2027 at 9 pm`.
const MOST_WORDS: usize = 8;

#[derive(Clone, Copy)]
enum Choice {
    Pace(Pace),
    /// How long a slow league lasts.
    Length(Duration),
    Time(Change),
}

pub(super) fn plan(format: Format, usual: Terms, mut words: &[&str], calendar: Calendar) -> Result<Plan, BadRequest> {
    let (mut pace, mut has_end, mut changes, mut others) = (None, false, Vec::<Change>::new(), Vec::new());
    while let [word, ..] = words {
        let found = leading_choice(words, calendar)?;
        words = &words[found.map_or(1, |(_, count)| count)..];
        let change = match found {
            Some((Choice::Pace(chosen), _)) => {
                pace = Some(chosen);
                continue;
            }
            None => {
                others.push(*word);
                continue;
            }
            Some((Choice::Length(length), _)) => Change::Round(length),
            Some((Choice::Time(change), _)) => change,
        };
        if changes.iter().any(|other| is_start(other) == is_start(&change)) {
            return Err(BadRequest::Option(BadOption::Repeated(quoted(word))));
        }
        has_end |= matches!(found, Some((Choice::Length(_) | Choice::Time(Change::Ends(_)), _)));
        changes.push(change);
    }
    let paced = Plan::at_pace(format, usual, pace.unwrap_or(if has_end { Pace::Week } else { Pace::Evening }));
    let mut plan =
        Plan::new(format, Options::parse(&others.join(" "), paced.terms, false).map_err(BadRequest::Option)?.terms);
    if plan.terms.hints {
        return Err(BadRequest::Hints);
    }
    if has_end && !plan.is_slow_league() {
        return Err(BadRequest::Terms(Refusal::NoEnd));
    }
    // The time to an end date counts from the start.
    changes.sort_by_key(|change| !is_start(change));
    changes.into_iter().try_for_each(|change| plan.apply(change, calendar.now)).map_err(BadRequest::Terms)?;
    Ok(plan)
}

fn is_start(change: &Change) -> bool {
    matches!(change, Change::Starts(_))
}

pub(super) fn start(words: &str, Calendar { now, zone }: Calendar) -> Result<Change, BadRequest> {
    match when::parse(words, now, zone) {
        Some(When::At(time)) => Ok(Change::Starts(time)),
        _ => Err(BadRequest::When(quoted(words))),
    }
}

/// A date, or a time from now.
pub(super) fn end(words: &str, Calendar { now, zone }: Calendar) -> Result<Change, BadRequest> {
    let date = when::parse(words, now, zone).map(|(When::At(time) | When::Date(time) | When::Day(time))| time);
    let time = date.or_else(|| Some(now + duration::parse(words)?));
    time.map(Change::Ends).ok_or_else(|| BadRequest::When(quoted(words)))
}

/// With the number of its words. `None` if the first word is a game's option, or none at all.
fn leading_choice(words: &[&str], calendar: Calendar) -> Result<Option<(Choice, usize)>, BadRequest> {
    let (first, rest) = (folded(&phrase(&words[..1])), &words[1..]);
    let after_first = |(choice, count)| (choice, count + 1);
    let found = match first.as_str() {
        "evening" | "سهره" => Some((Choice::Pace(Pace::Evening), 1)),
        "week" | "اسبوع" => Some((Choice::Pace(Pace::Week), 1)),
        _ if is_round(&first) => {
            let round = longest(rest, |time| duration::parse(time).map(Change::Round));
            Some(after_first(round.ok_or_else(|| BadRequest::Round(quoted(rest.first().unwrap_or(&words[0]))))?))
        }
        word if STARTS.contains(&word) => longest(rest, |time| start(time, calendar).ok()).map(after_first),
        word if ENDS.contains(&word) => longest(rest, |time| end(time, calendar).ok()).map(after_first),
        "for" | "لمده" => length(rest, Duration::ZERO).map(after_first),
        _ => longest(words, |time| bare_time(time, calendar))
            .or_else(|| length(words, WEEK).filter(|&(_, count)| is_counted(&words[..count]))),
    };
    let looks_like_a_time = first.starts_with(|c: char| c.is_ascii_digit()) && first.contains([':', '/', '-']);
    if found.is_none() && looks_like_a_time && !first.contains(char::is_alphabetic) {
        return Err(BadRequest::When(quoted(words[0])));
    }
    Ok(found)
}

/// With an hour it is the start, and a date alone is the end. `March 5` is a name and the points.
fn bare_time(words: &str, Calendar { now, zone }: Calendar) -> Option<Change> {
    let may_be_points = words.rsplit(' ').next()?.parse().is_ok_and(|points| Terms::POINTS.contains(&points));
    match when::parse(words, now, zone)? {
        When::At(time) => Some(Change::Starts(time)),
        When::Date(time) if !may_be_points => Some(Change::Ends(time)),
        When::Date(_) | When::Day(_) => None,
    }
}

fn longest(words: &[&str], read: impl Fn(&str) -> Option<Change>) -> Option<(Choice, usize)> {
    (1..=words.len().min(MOST_WORDS))
        .rev()
        .find_map(|count| Some((Choice::Time(read(&phrase(&words[..count]))?), count)))
}

/// A time of at least `shortest` that does not say that it is a turn's. The fewest words are taken, so that
/// `3 weeks 12h` is a length and a clock.
fn length(words: &[&str], shortest: Duration) -> Option<(Choice, usize)> {
    let (length, count) =
        (1..=words.len().min(3)).find_map(|count| Some((duration::parse(&phrase(&words[..count]))?, count)))?;
    let is_the_same_per_turn = |count: usize| {
        let time = phrase(&words[..count]);
        duration::is_per_turn(&time) && duration::parse(&time) == Some(length)
    };
    let is_a_turn = (count..=words.len().min(count + 2)).any(is_the_same_per_turn);
    (length >= shortest && !is_a_turn).then_some((Choice::Length(length), count))
}

/// `3 week` is the points and the pace, and «شهر» alone begins a name.
fn is_counted(words: &[&str]) -> bool {
    let last = folded(&phrase(&words[words.len() - 1..]));
    let has_number = words.len() > 1 || last.starts_with(|c: char| c.is_ascii_digit()) || last.ends_with("ين");
    has_number && !["week", "اسبوع"].contains(&&*last)
}

fn phrase(words: &[&str]) -> String {
    words.join(" ").trim_end_matches([',', '،']).to_owned()
}

pub(super) fn is_round(word: &str) -> bool {
    matches!(folded(word).as_str(), "round" | "جوله" | "الجوله")
}
