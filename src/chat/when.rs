//! A day, an hour or both as people write them: `21:00`, `Friday 9pm`, `الجمعة 9 مساء`, `31/1`, `31 January`.

use jiff::civil::{self, Date};
use jiff::{SignedDuration, ToSpan};

use super::typed::folded;
use crate::session::{MINUTE, Time, Zone};

/// From Monday. Arabic is spelt as `folded` leaves it, without «ال».
const WEEKDAYS: [&str; 7] = [
    "monday mon اثنين اتنين",
    "tuesday tue tues ثلاثاء ثلاثا",
    "wednesday wed اربعاء اربعا",
    "thursday thu thurs خميس",
    "friday fri جمعه",
    "saturday sat سبت",
    "sunday sun احد",
];
const MONTHS: [&str; 12] = [
    "january jan يناير كانون_الثاني جانفي",
    "february feb فبراير شباط فيفري",
    "march mar مارس اذار",
    "april apr ابريل نيسان افريل",
    "may مايو ايار ماي",
    "june jun يونيو حزيران جوان",
    "july jul يوليو تموز جويليه",
    "august aug اغسطس اب اوت",
    "september sep sept سبتمبر ايلول",
    "october oct اكتوبر تشرين_الاول",
    "november nov نوفمبر تشرين_الثاني",
    "december dec ديسمبر كانون_الاول",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    At(Time),
    /// A date with no hour, by its last minute.
    Date(Time),
    /// The same for a word such as `Friday`, which may as well be part of a name.
    Day(Time),
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(i16),
    Clock(i16, i16),
    Half(Half),
    Month(i8),
    Day(Day),
    /// Only joins the others.
    Filler,
}

#[derive(Clone, Copy, PartialEq)]
enum Half {
    Morning,
    Evening,
    /// Its small hours are the next day's.
    Night,
}

#[derive(Clone, Copy, PartialEq)]
enum Day {
    After(i8),
    Weekday(i8),
    Date { year: Option<i16>, month: i8, day: i8 },
}

/// The whole of a tidied text. Without a year or a day it is the next such time after `now`.
pub fn parse(text: &str, now: Time, zone: Zone) -> Option<When> {
    let tokens = tokens(text)?;
    let (mut rest, mut day, mut minutes) = (&tokens[..], None, None);
    while !rest.is_empty() {
        rest = match (leading_day(rest), leading_hour(rest)) {
            (Some((found, after)), _) if day.replace(found).is_none() => after,
            (_, Some((found, after))) if minutes.replace(found).is_none() => after,
            _ => return None,
        };
    }
    let on = |date: Date| match minutes {
        Some(minutes) => zone.when(after_midnight(date, minutes)),
        None => zone.when(after_midnight(date, 24 * 60)) - MINUTE,
    };
    let times: Vec<Time> = dates(day, zone.local(now).date()).into_iter().map(on).collect();
    let time = *times.iter().find(|&&time| time > now).or(times.last())?;
    Some(match (day, minutes) {
        (_, Some(_)) => When::At(time),
        (Some(Day::Date { .. }), None) => When::Date(time),
        _ => When::Day(time),
    })
}

fn after_midnight(date: Date, minutes: i16) -> civil::DateTime {
    date.at(0, 0, 0, 0).saturating_add(SignedDuration::from_mins(minutes.into()))
}

/// Those that it can mean, the earliest first.
fn dates(day: Option<Day>, today: Date) -> Vec<Date> {
    let after = |days: i8| today.saturating_add(days.days());
    match day {
        None => (-1..=1).map(after).collect(),
        Some(Day::After(days)) => vec![after(days)],
        Some(Day::Weekday(wanted)) => {
            (0..=7).map(after).filter(|date| date.weekday().to_monday_zero_offset() == wanted).collect()
        }
        Some(Day::Date { year, month, day }) => {
            let years = year.map_or(today.year()..=today.year() + 1, |year| year..=year);
            years.filter_map(|year| Date::new(year, month, day).ok()).collect()
        }
    }
}

/// The day that the tokens begin with, and the rest.
fn leading_day(tokens: &[Token]) -> Option<(Day, &[Token])> {
    use Token::{Month, Number};
    match *tokens {
        // A weekday before a date only repeats it.
        [Token::Day(named @ Day::Weekday(_)), ref rest @ ..] => {
            leading_day(rest).filter(|(date, _)| matches!(date, Day::Date { .. })).or(Some((named, rest)))
        }
        [Token::Day(day), ref rest @ ..] => Some((day, rest)),
        [Number(day), Month(month), ref rest @ ..] | [Month(month), Number(day), ref rest @ ..] => {
            let (year, rest) = match *rest {
                [Number(year), ref rest @ ..] if year >= 2000 => (Some(year), rest),
                _ => (None, rest),
            };
            Some((Day::Date { year, month, day: day.try_into().ok()? }, rest))
        }
        _ => None,
    }
}

/// The minutes after midnight that the tokens begin with, and the rest. A bare number is no hour.
fn leading_hour(tokens: &[Token]) -> Option<(i16, &[Token])> {
    let (hour, minute, half, rest) = match *tokens {
        [Token::Clock(hour, minute), Token::Half(half), ref rest @ ..] => (hour, minute, Some(half), rest),
        [Token::Number(hour), Token::Half(half), ref rest @ ..] => (hour, 0, Some(half), rest),
        [Token::Clock(hour, minute), ref rest @ ..] => (hour, minute, None, rest),
        _ => return None,
    };
    let hour = match (hour, half) {
        (0..=23, None) | (13..=23, Some(Half::Evening | Half::Night)) => hour,
        (1..=12, Some(Half::Morning)) => hour % 12,
        (1..=12, Some(Half::Evening)) | (6..=11, Some(Half::Night)) => hour % 12 + 12,
        (0..=12, Some(Half::Night)) => hour % 12 + 24,
        _ => return None,
    };
    (minute < 60).then(|| (60 * hour + minute, rest))
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let text = folded(text).replace("كانون ", "كانون_").replace("تشرين ", "تشرين_").replace("بعد الظهر", "مساء");
    let mut tokens = Vec::new();
    for word in text.split([' ', ',', '،']).filter(|word| !word.is_empty()) {
        // As in `9pm` and `31st`.
        let (figures, letters) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        if !figures.is_empty() {
            tokens.push(numeral(figures)?);
        }
        let is_ordinal = !figures.is_empty() && ["st", "nd", "rd", "th"].contains(&letters);
        if !letters.is_empty() && !is_ordinal {
            tokens.push(named(&letters.replace('.', ""))?);
        }
    }
    // `tonight 9:30` is not in the morning.
    if ["tonight", "الليله"].iter().any(|word| text.contains(word))
        && !tokens.iter().any(|token| matches!(token, Token::Half(_)))
    {
        let hour = tokens.iter().position(|token| matches!(token, Token::Clock(..) | Token::Number(_)));
        hour.into_iter().for_each(|hour| tokens.insert(hour + 1, Token::Half(Half::Night)));
    }
    // A last filler belongs to whatever follows.
    tokens.last().filter(|&&last| last != Token::Filler)?;
    tokens.retain(|&token| token != Token::Filler);
    Some(tokens)
}

/// A date in figures has its day first, unless it begins with the year.
fn numeral(text: &str) -> Option<Token> {
    let number = |part: &str| part.parse::<i16>().ok().filter(|_| !part.contains('+'));
    let numbers: Vec<i16> = text.split([':', '/', '-', '.']).map(number).collect::<Option<_>>()?;
    let date = |year, month: i16, day: i16| {
        Some(Token::Day(Day::Date { year, month: month.try_into().ok()?, day: day.try_into().ok()? }))
    };
    match numbers[..] {
        [number] => Some(Token::Number(number)),
        [hour, minute] if text.contains(':') => Some(Token::Clock(hour, minute)),
        _ if text.contains(':') => None,
        [day, month] if text.contains('/') => date(None, month, day),
        [year, month, day] | [day, month, year] if year >= 2000 => date(Some(year), month, day),
        [day, month, year] if year < 100 => date(Some(2000 + year), month, day),
        _ => None,
    }
}

fn named(word: &str) -> Option<Token> {
    let bare = word.strip_prefix("ال").unwrap_or(word);
    let among = |lists: &[&str]| lists.iter().position(|names| names.split(' ').any(|name| name == bare));
    Some(match word {
        "at" | "on" | "of" | "الساعه" | "يوم" | "في" => Token::Filler,
        "today" | "tonight" | "اليوم" | "الليله" => Token::Day(Day::After(0)),
        "tomorrow" | "غدا" | "بكره" | "بكرا" => Token::Day(Day::After(1)),
        "am" | "ص" | "صباحا" | "صباح" | "الصبح" | "فجرا" => Token::Half(Half::Morning),
        "pm" | "م" | "مساء" | "مساءا" | "المساء" | "مسا" | "المسا" | "ظهرا" | "الظهر" | "عصرا" | "العصر" => {
            Token::Half(Half::Evening)
        }
        "ليلا" | "بالليل" => Token::Half(Half::Night),
        _ => match among(&WEEKDAYS) {
            Some(weekday) => Token::Day(Day::Weekday(weekday as i8)),
            None => Token::Month(among(&MONTHS)? as i8 + 1),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::tidy;

    /// On Wednesday 24 March 2027 at 20:00 in Berlin, where summer time begins that Sunday.
    fn read(text: &str) -> Option<String> {
        let (zone, now) = (Zone::Named("Europe/Berlin"), Time(1_805_914_800_000));
        let (When::At(time) | When::Date(time) | When::Day(time)) = parse(&tidy(text), now, zone)?;
        Some(format!("{} {}", zone.local(time).strftime("%F %R"), zone.fixed_at(time)))
    }

    #[test]
    fn a_time_is_the_next_such_in_its_writers_zone() {
        for (time, ways) in [
            (
                "2027-03-24 21:00 UTC+1",
                "21:00|9pm|9 PM|9:00 p.m.|٢١:٠٠|9م|الساعة 9 مساءً|9 ليلاً|tonight at 9pm|الليلة 9:00|tonight 9|Wednesday 21:00",
            ),
            ("2027-03-25 09:30 UTC+1", "9:30|9:30am|غداً 9:30 صباحاً|9:30 tomorrow"),
            ("2027-03-25 00:00 UTC+1", "12 ليلا|0:00|12am"),
            (
                "2027-03-26 21:00 UTC+1",
                "الجمعة 9 مساء|يوم الجمعة الساعة ٩ مساء|Friday 9pm|fri, 21:00|9pm on Friday|26/3 21:00|Friday 26 March 9pm",
            ),
            ("2027-03-28 03:30 UTC+2", "Sunday 2:30"),
            ("2027-03-31 19:00 UTC+2", "Wednesday 7pm"),
            ("2027-04-30 23:59 UTC+2", "2027-04-30|30/4|30/4/2027|30.4.27|30 April|April 30th, 2027|30 نيسان|٣٠ أبريل"),
            ("2028-01-31 23:59 UTC+1", "31 كانون الثاني|31/1"),
        ] {
            ways.split('|').for_each(|way| assert_eq!(read(way).as_deref(), Some(time), "{way}"));
        }
    }

    #[test]
    fn what_is_no_time_or_could_be_two_is_not_read() {
        for text in "|9|Friday 9|25:00|21:60|20:32030|13am|31/2|4/30|3 21:00|21:00 22:00|10m|1.5|3+10|May|at|21:00 at"
            .split('|')
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
