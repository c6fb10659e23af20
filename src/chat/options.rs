//! The words after `/newgame`, `/invite` and `/solo`.

use std::mem::discriminant;
use std::time::Duration;

use super::duration;
use super::typed::{folded, quoted};
use crate::computer::Level;
use crate::rules::RuleSet;
use crate::session::{LiveClock, Terms};

/// As in `an hour and a half per turn`.
const MOST_WORDS_IN_A_TIME: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub terms: Terms,
    pub level: Option<Level>,
}

/// Each holds the word at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadOption {
    Unknown(String),
    /// Meant to name someone, but no username and no mention.
    Name(String),
    Points(String),
    Clock(String),
    /// A second value for the same thing.
    Repeated(String),
    /// A level without the computer.
    Level(String),
    /// A clock against the computer.
    SoloClock(String),
}

/// What one option sets.
#[derive(Clone, Copy)]
enum Choice {
    Rules(RuleSet),
    Points(u8),
    Clock(Clock),
    Hints,
    Level(Level),
}

#[derive(Clone, Copy)]
enum Clock {
    Off,
    PerTurn(Duration),
    /// As in `3+10`.
    Bank {
        minutes: u32,
        delay_seconds: u32,
    },
}

impl Options {
    /// Reads tidied words, in any order, over the chat's defaults.
    pub fn parse(words: &str, defaults: Terms, solo: bool) -> Result<Options, BadOption> {
        let (mut options, mut seen) = (Options { terms: defaults, level: None }, Vec::new());
        if solo {
            options.terms.clock_minutes = None;
        }
        let words: Vec<&str> = words.split([' ', ',', '،']).filter(|word| !word.is_empty()).collect();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (phrase, after) = rest.split_at(phrase_length(rest));
            rest = after;
            let phrase = phrase.join(" ");
            let Some(choice) = choice(&phrase, solo)? else { continue };
            options.apply(choice, &phrase, solo)?;
            if seen.contains(&discriminant(&choice)) {
                return Err(BadOption::Repeated(quoted(&phrase)));
            }
            seen.push(discriminant(&choice));
        }
        Ok(options)
    }

    fn apply(&mut self, choice: Choice, phrase: &str, solo: bool) -> Result<(), BadOption> {
        match choice {
            Choice::Rules(rules) => self.terms.rules = rules,
            Choice::Points(points) => self.terms.points = points,
            Choice::Hints => self.terms.hints = true,
            Choice::Level(_) if !solo => return Err(BadOption::Level(quoted(phrase))),
            Choice::Level(level) => self.level = Some(level),
            Choice::Clock(Clock::PerTurn(_) | Clock::Bank { .. }) if solo => {
                return Err(BadOption::SoloClock(quoted(phrase)));
            }
            Choice::Clock(clock) => {
                self.terms = with_clock(self.terms, clock).ok_or_else(|| BadOption::Clock(quoted(phrase)))?
            }
        }
        Ok(())
    }
}

/// How many words the first option has: `5 points` and `1 hour 30 minutes` are one option each.
fn phrase_length(words: &[&str]) -> usize {
    let is_one_option = |&length: &usize| {
        let phrase = words[..length].join(" ");
        clock(&phrase).is_some() || points_digits(&folded(&phrase)).is_some()
    };
    (2..=words.len().min(MOST_WORDS_IN_A_TIME)).rev().find(is_one_option).unwrap_or(1)
}

/// `None` for a word that only joins others.
fn choice(phrase: &str, solo: bool) -> Result<Option<Choice>, BadOption> {
    let word = folded(phrase);
    if let Some(digits) = points_digits(&word) {
        let points = digits.parse().ok().filter(|points| Terms::POINTS.contains(points));
        return Ok(Some(Choice::Points(points.ok_or_else(|| BadOption::Points(quoted(phrase)))?)));
    }
    let choice = match word.as_str() {
        "and" | "with" | "و" | "مع" => return Ok(None),
        "plakoto" | "بلاكوتو" => Some(Choice::Rules(RuleSet::Plakoto)),
        "mahbousa" | "محبوسه" | "المحبوسه" => Some(Choice::Rules(RuleSet::Mahbousa)),
        "hints" | "hint" | "تلميح" | "تلميحات" => Some(Choice::Hints),
        "نقطتين" | "نقطتان" => Some(Choice::Points(2)),
        "noclock" | "مفتوح" => Some(Choice::Clock(Clock::Off)),
        _ => level(&word).map(Choice::Level).or_else(|| clock(phrase).map(Choice::Clock)),
    };
    match choice {
        Some(choice) => Ok(Some(choice)),
        None if !solo && word.contains('@') => Err(BadOption::Name(quoted(phrase))),
        None if !word.starts_with(|c: char| c.is_ascii_digit()) => Err(BadOption::Unknown(quoted(phrase))),
        None if solo => Err(BadOption::SoloClock(quoted(phrase))),
        None => Err(BadOption::Clock(quoted(phrase))),
    }
}

/// The digits of `5`, `5 points` or `5pts`.
fn points_digits(phrase: &str) -> Option<&str> {
    let (digits, unit) = phrase.split_at(phrase.find(|c: char| !c.is_ascii_digit()).unwrap_or(phrase.len()));
    let is_points = matches!(unit.trim_start(), "" | "point" | "points" | "pt" | "pts" | "نقطه" | "نقاط" | "نقط");
    (is_points && !digits.is_empty()).then_some(digits)
}

fn clock(phrase: &str) -> Option<Clock> {
    let Some((minutes, delay)) = phrase.split_once('+') else { return duration::parse(phrase).map(Clock::PerTurn) };
    let number = |text: &str| text.trim().parse().ok().filter(|_| !text.contains('+'));
    Some(Clock::Bank { minutes: number(minutes)?, delay_seconds: number(delay)? })
}

/// `None` if the clock is out of range.
fn with_clock(terms: Terms, clock: Clock) -> Option<Terms> {
    let without = Terms { clock_minutes: None, live_clock: None, ..terms };
    let live = |clock| Terms { live_clock: Some(clock), ..without };
    let terms = match clock {
        Clock::Off => without,
        Clock::Bank { minutes, delay_seconds } => live(LiveClock::Bank { minutes, delay_seconds }),
        Clock::PerTurn(time) => match u32::try_from(time.as_secs()).ok()? {
            seconds if LiveClock::TURN_SECONDS.contains(&seconds) => live(LiveClock::PerTurn { seconds }),
            seconds if seconds.is_multiple_of(60) => Terms { clock_minutes: Some(seconds / 60), ..without },
            _ => return None,
        },
    };
    Some(terms).filter(Terms::is_in_range)
}

/// The words that ask for these terms in a chat with these defaults.
pub fn written(terms: Terms, defaults: Terms) -> String {
    let clock = match (terms.live_clock, terms.clock_minutes) {
        (Some(LiveClock::PerTurn { seconds }), _) => format!("{seconds}s"),
        (Some(LiveClock::Bank { minutes, delay_seconds }), _) => format!("{minutes}+{delay_seconds}"),
        (None, Some(minutes)) => format!("{minutes}m"),
        (None, None) => "noclock".into(),
    };
    let words = [
        (terms.points != defaults.points).then(|| format!("{}pts", terms.points)),
        (terms.rules != defaults.rules).then(|| terms.rules.to_string()),
        terms.hints.then(|| "hints".into()),
        (terms.live_clock.is_some() || terms.clock_minutes != defaults.clock_minutes).then_some(clock),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn level(word: &str) -> Option<Level> {
    match word {
        "سهل" => Some(Level::Easy),
        "متوسط" => Some(Level::Medium),
        "خبير" | "صعب" | "hard" => Some(Level::Expert),
        _ => word.parse().ok(),
    }
}
