//! The words after `/newgame`, `/invite` and `/solo`.

use super::typed::folded;
use crate::computer::Level;
use crate::rules::RuleSet;
use crate::session::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub terms: Terms,
    pub level: Option<Level>,
}

/// Each holds the word at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadOption {
    Unknown(String),
    Points(String),
    Clock(String),
    /// A second value for the same thing.
    Repeated(String),
    /// A level without the computer.
    Level(String),
    /// A clock against the computer.
    SoloClock(String),
}

impl Options {
    /// Reads tidied words, in any order, over the chat's defaults.
    pub fn parse(words: &str, defaults: Terms, solo: bool) -> Result<Options, BadOption> {
        let mut options = Options { terms: defaults, level: None };
        let (terms, mut seen) = (&mut options.terms, Vec::new());
        if solo {
            terms.clock_minutes = None;
        }
        for typed in with_units_joined(words) {
            let (word, typed) = (folded(&typed), typed.chars().take(20).collect::<String>());
            let (digits, unit) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let kind = if digits.is_empty() {
                match word.as_str() {
                    "plakoto" | "بلاكوتو" => set(&mut terms.rules, RuleSet::Plakoto, "rules"),
                    "mahbousa" | "محبوسه" | "المحبوسه" => {
                        set(&mut terms.rules, RuleSet::Mahbousa, "rules")
                    }
                    "hints" | "hint" | "تلميح" | "تلميحات" => set(&mut terms.hints, true, "hints"),
                    "noclock" | "مفتوح" => set(&mut terms.clock_minutes, None, "clock"),
                    _ => match level(&word) {
                        Some(level) if solo => set(&mut options.level, Some(level), "level"),
                        Some(_) => return Err(BadOption::Level(typed)),
                        None => return Err(BadOption::Unknown(typed)),
                    },
                }
            } else if unit.is_empty() || is_points(unit) {
                let points = digits.parse().ok().filter(|points| Terms::POINTS.contains(points));
                set(&mut terms.points, points.ok_or_else(|| BadOption::Points(typed.clone()))?, "points")
            } else if solo {
                return Err(BadOption::SoloClock(typed));
            } else {
                let minutes = minutes(digits, unit).filter(|minutes| Terms::CLOCK_MINUTES.contains(minutes));
                set(&mut terms.clock_minutes, Some(minutes.ok_or_else(|| BadOption::Clock(typed.clone()))?), "clock")
            };
            if seen.contains(&kind) {
                return Err(BadOption::Repeated(typed));
            }
            seen.push(kind);
        }
        Ok(options)
    }
}

/// `5 points` and `2 days` are one option each.
fn with_units_joined(words: &str) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words.split([' ', ',', '،']).filter(|word| !word.is_empty()) {
        let is_unit = is_points(&folded(word)) || minutes("1", &folded(word)).is_some();
        match joined.last_mut() {
            Some(number) if is_unit && number.bytes().all(|byte| byte.is_ascii_digit()) => number.push_str(word),
            _ => joined.push(word.into()),
        }
    }
    joined
}

fn is_points(unit: &str) -> bool {
    matches!(unit, "point" | "points" | "نقطه" | "نقاط")
}

fn set<T>(slot: &mut T, value: T, kind: &'static str) -> &'static str {
    *slot = value;
    kind
}

fn level(word: &str) -> Option<Level> {
    match word {
        "سهل" => Some(Level::Easy),
        "متوسط" => Some(Level::Medium),
        "خبير" | "صعب" | "hard" => Some(Level::Expert),
        _ => word.parse().ok(),
    }
}

fn minutes(digits: &str, unit: &str) -> Option<u32> {
    let each = match unit {
        "m" | "min" | "minute" | "minutes" | "د" | "دقيقه" | "دقائق" => 1,
        "h" | "hour" | "hours" | "س" | "ساعه" | "ساعات" => 60,
        "d" | "day" | "days" | "ي" | "يوم" | "ايام" => 24 * 60,
        _ => return None,
    };
    digits.parse::<u32>().ok()?.checked_mul(each)
}
