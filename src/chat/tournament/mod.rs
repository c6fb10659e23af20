//! The words after `/tournament`.

mod name;
mod options;

use self::name::{QUOTES, split};
use self::options::{end, plan, start};
use crate::chat::options::BadOption;
use crate::chat::typed::{clean_name, folded, quoted};
use crate::session::{Terms, Time, Zone};
use crate::tournament::{Action, Format, Plan, Refusal};

/// Every way to split them into a name and options is tried.
const MOST_WORDS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TournamentRequest {
    Show,
    Open {
        name: String,
        plan: Plan,
    },
    Rename(String),
    /// Starts the chat's tournament, or sets its start or its end.
    Act(Action),
}

/// When the words were written, and in which zone.
#[derive(Clone, Copy)]
pub struct Calendar {
    pub now: Time,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadRequest {
    /// The first word names no format.
    Unknown(String),
    Option(BadOption),
    Round(String),
    /// It is meant as a date or a time of day.
    When(String),
    Terms(Refusal),
    Hints,
    NoName,
    /// It takes this many words at most.
    TooLong(usize),
}

impl TournamentRequest {
    /// Reads tidied words over the chat's usual terms. After the format, what is in quotes is the name; without
    /// quotes, it is what lies between the options at the start and those at the end.
    pub fn parse(words: &str, usual: Terms, calendar: Calendar) -> Result<TournamentRequest, BadRequest> {
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        let set = |change| TournamentRequest::Act(Action::Set(change));
        let format = match folded(first).trim_end_matches([',', '،', ':']) {
            "" => return Ok(TournamentRequest::Show),
            "knockout" | "knock-out" | "cup" | "كاس" | "خروج" => Format::Knockout,
            "league" | "دوري" => Format::League,
            "name" | "اسم" | "الاسم" => {
                let name = Some(clean_name(rest.trim_matches(QUOTES))).filter(|name| !name.is_empty());
                return name.map(TournamentRequest::Rename).ok_or(BadRequest::NoName);
            }
            word if options::STARTS.contains(&word) && rest.is_empty() => {
                return Ok(TournamentRequest::Act(Action::Start));
            }
            word if options::STARTS.contains(&word) => return start(rest, calendar).map(set),
            word if options::ENDS.contains(&word) => return end(rest, calendar).map(set),
            _ => return Err(BadRequest::Unknown(quoted(first))),
        };
        if rest.split([' ', ',', '،']).filter(|word| !word.is_empty()).count() > MOST_WORDS {
            return Err(BadRequest::TooLong(MOST_WORDS));
        }
        let rest = rest.strip_prefix("المغلوب").unwrap_or(rest);
        let read = |options: &[&str]| plan(format, usual, options, calendar);
        let (mut name, options) =
            split(rest, |options| matches!(read(options), Ok(_) | Err(BadRequest::Hints | BadRequest::Terms(_))));
        // «كأس رمضان» gives the format and is the whole name too.
        if !first.is_ascii() && first != "خروج" && !name.is_empty() && rest.starts_with(&name) {
            let is_repeated =
                name.split(' ').next().is_some_and(|word| ["كاس", "دوري", "بطوله"].contains(&&*folded(word)));
            name = if is_repeated { name } else { format!("{first} {name}") };
        }
        Ok(TournamentRequest::Open { name: clean_name(&name), plan: read(&options)? })
    }
}

#[cfg(test)]
mod tests;
