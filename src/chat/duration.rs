//! A length of time as people write it, in English or Arabic: `1h30m`, `half an hour`, `يومين`, `ساعة ونصف`.

use std::time::Duration;

use super::typed::folded;

const HOUR: u32 = 60 * 60;
const DAY: u32 = 24 * HOUR;

struct Unit {
    seconds: u32,
    /// Names that need no number before them.
    one: &'static [&'static str],
    /// The Arabic dual.
    two: &'static [&'static str],
    /// Plurals and abbreviations.
    counted: &'static [&'static str],
}

/// Arabic is spelt as `folded` leaves it.
const UNITS: [Unit; 6] = [
    Unit {
        seconds: 1,
        one: &["second", "ثانيه"],
        two: &["ثانيتين", "ثانيتان"],
        counted: &["s", "sec", "secs", "seconds", "ث", "ثوان", "ثواني"],
    },
    Unit {
        seconds: 60,
        one: &["minute", "دقيقه"],
        two: &["دقيقتين", "دقيقتان"],
        counted: &["m", "mn", "min", "mins", "minutes", "د", "دقائق", "دقايق"],
    },
    Unit {
        seconds: HOUR,
        one: &["hour", "ساعه"],
        two: &["ساعتين", "ساعتان"],
        counted: &["h", "hr", "hrs", "hours", "س", "ساعات"],
    },
    Unit {
        seconds: DAY,
        one: &["day", "daily", "يوم", "يوما"],
        two: &["يومين", "يومان"],
        counted: &["d", "days", "ي", "ايام"],
    },
    Unit {
        seconds: 7 * DAY,
        one: &["week", "weekly", "اسبوع", "اسبوعا"],
        two: &["اسبوعين", "اسبوعان"],
        counted: &["w", "wk", "wks", "weeks", "اسابيع"],
    },
    Unit {
        seconds: 30 * DAY,
        one: &["month", "شهر", "شهرا"],
        two: &["شهرين", "شهران"],
        counted: &["mo", "months", "اشهر", "شهور"],
    },
];

/// What may follow a time to say that it is for each turn.
const PER_TURN: [&str; 12] = [
    " per turn",
    " per move",
    " a turn",
    " a move",
    " each turn",
    "/turn",
    "/move",
    " لكل دور",
    " لكل نقله",
    " للدور",
    " للنقله",
    " في الدور",
];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(f64),
    Fraction(f64),
    /// Its seconds, and how many of it the word means with no number before it.
    Unit(u32, Option<f64>),
    And,
    /// `a`, `an` and `of`.
    Article,
    /// «واحد», which follows its unit.
    Single,
}

/// The whole of a tidied text, which has its larger units first.
pub fn parse(text: &str) -> Option<Duration> {
    let text = folded(text);
    let text = PER_TURN.iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(&text);
    let tokens = tokens(text)?;
    let (mut rest, mut seconds, mut last_unit) = (&tokens[..], 0.0, None);
    while !rest.is_empty() {
        let (count, unit, after) = match (rest, last_unit) {
            ([Token::And, Token::Fraction(part)] | [Token::And, Token::Article, Token::Fraction(part)], Some(unit)) => {
                seconds += part * f64::from(unit);
                break;
            }
            // `1h30`. After a space, the number would be the points of a match.
            ([Token::Number(minutes)], Some(HOUR)) if *minutes < 60.0 && !text.contains(' ') => (*minutes, 60, &[][..]),
            ([Token::And, after @ ..], Some(_)) => counted_unit(after)?,
            _ => counted_unit(rest)?,
        };
        if last_unit.is_some_and(|last| last <= unit) {
            return None;
        }
        (rest, seconds, last_unit) = (after, seconds + count * f64::from(unit), Some(unit));
    }
    last_unit.and(Duration::try_from_secs_f64(seconds.round()).ok())
}

/// Whether the words say that they are the time for each turn.
pub fn is_per_turn(text: &str) -> bool {
    PER_TURN.iter().any(|ending| folded(text).ends_with(ending))
}

/// Whole minutes as they can be typed: `75m`, `2h` or `7d`.
pub fn written(span: Duration) -> String {
    let units = [(DAY, 'd'), (HOUR, 'h')];
    let (unit, letter) =
        units.into_iter().find(|&(unit, _)| span.as_secs().is_multiple_of(unit.into())).unwrap_or((60, 'm'));
    format!("{}{letter}", span.as_secs() / u64::from(unit))
}

/// How many of which unit the tokens begin with, and the tokens after that.
fn counted_unit(tokens: &[Token]) -> Option<(f64, u32, &[Token])> {
    use Token::{And, Article, Fraction, Number, Single};
    let at = tokens.iter().position(|token| matches!(token, Token::Unit(..)))?;
    let (before, &[Token::Unit(unit, implied), ref after @ ..]) = tokens.split_at(at) else { return None };
    let count = match *before {
        [] | [Article] => implied?,
        [Single] => 1.0,
        [Number(count)] => count,
        [Number(whole), And, Fraction(part)] | [Number(whole), And, Article, Fraction(part)] => whole + part,
        _ => match before.iter().filter(|&&token| token != Article).collect::<Vec<_>>()[..] {
            [&Fraction(part)] => part,
            _ => return None,
        },
    };
    // «5 يومين» is five points and two days.
    let contradicts_dual = implied == Some(2.0) && count != 2.0;
    (!contradicts_dual).then_some((count, unit, after.strip_prefix(&[Single]).unwrap_or(after)))
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let is_numeral = |c: char| c.is_ascii_digit() || matches!(c, '.' | '٫');
    let (mut tokens, mut rest) = (Vec::new(), text.trim_end_matches('.'));
    while let Some(first) = rest.chars().next() {
        let ends = |c: char| if is_numeral(first) { !is_numeral(c) } else { !c.is_alphabetic() };
        let (word, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        match token(word) {
            Some(token) => tokens.push(token),
            // «و» is written joined to the next word.
            None => tokens.extend([Token::And, token(word.strip_prefix('و')?)?]),
        }
        // As in `2-day`.
        let hyphenated = after.strip_prefix('-').filter(|next| next.starts_with(char::is_alphabetic));
        rest = hyphenated.unwrap_or(after).trim_start();
    }
    Some(tokens)
}

fn token(word: &str) -> Option<Token> {
    let unit = |unit: &Unit| {
        let forms = [(unit.one, Some(1.0)), (unit.two, Some(2.0)), (unit.counted, None)];
        forms
            .into_iter()
            .find(|(names, _)| names.contains(&word))
            .map(|(_, implied)| Token::Unit(unit.seconds, implied))
    };
    match word {
        "and" | "و" => Some(Token::And),
        "a" | "an" | "of" => Some(Token::Article),
        "واحد" | "واحده" => Some(Token::Single),
        "half" | "نصف" | "نص" => Some(Token::Fraction(0.5)),
        "ثلث" => Some(Token::Fraction(1.0 / 3.0)),
        "quarter" | "ربع" => Some(Token::Fraction(0.25)),
        _ => UNITS.iter().find_map(unit).or_else(|| number(word).map(Token::Number)),
    }
}

fn number(word: &str) -> Option<f64> {
    if !word.starts_with(char::is_alphabetic) {
        return word.replace('٫', ".").parse().ok();
    }
    // An Arabic number takes «ة» before a masculine noun.
    let number = match word.strip_suffix('ه').unwrap_or(word) {
        "one" => 1,
        "two" => 2,
        "three" | "ثلاث" => 3,
        "four" | "اربع" => 4,
        "five" | "خمس" => 5,
        "six" | "ست" => 6,
        "seven" | "سبع" => 7,
        "eight" | "ثمان" | "ثماني" => 8,
        "nine" | "تسع" => 9,
        "ten" | "عشر" => 10,
        "twelve" => 12,
        "fifteen" => 15,
        "twenty" | "عشرين" | "عشرون" => 20,
        "thirty" | "ثلاثين" | "ثلاثون" => 30,
        _ => return None,
    };
    Some(number.into())
}
