//! What must hold of each parser, for any text. Each function panics where it does not.

use std::collections::HashSet;

use crate::adapters::web::protocol::Request;
use crate::bot::Command;
use crate::chat::{
    BadOption, BadZone, ButtonData, Calendar, Correction, LONGEST_TEXT, Options, PageTarget, TournamentRequest,
    TypedMove, Unreadable, clean_name, correction, invitation_code, read_zone, tidy, when,
};
use crate::record::Record;
use crate::rules::{Position, Roll, Situation, Steps, Turn, written};
use crate::session::{Action, DAY, Nights, Terms, Time, Zone, is_invisible};
use crate::tournament::Change;

/// The opening, a pin, a bear-off, and a turn where only one die can be played.
const SITUATIONS: [&str; 6] = [
    "24:15 / 24:15 ; 6-2",
    "24:15 / 24:15 ; 3-3",
    "24:11 13:2 6:2 / 24:12 17:2 12:1p ; 6-3",
    "6:2 5:2 2:1 / 6:15 ; 6-5",
    "6:1 4:3 1:1 / 6:15 ; 2-2",
    "13:1 1:14 / 20:2 2:13 ; 5-3",
];

/// Half an hour before summer time begins at midnight, before it ends, and on the far side of the date line.
const CALENDARS: [Calendar; 3] = [
    Calendar { now: Time(1_806_183_000_000), zone: Zone::Named("Asia/Beirut") },
    Calendar { now: Time(1_824_942_600_000), zone: Zone::Named("Europe/Berlin") },
    Calendar { now: Time(1_830_247_140_000), zone: Zone::Named("Pacific/Kiritimati") },
];

fn assert_tidy(text: &str, longest: usize) {
    assert!(text.chars().count() <= longest);
    assert!(!text.chars().any(|c| c.is_control() || is_invisible(c)));
    assert!(text == text.trim() && !text.contains("  "));
}

pub fn commands(text: &str) {
    let tidied = tidy(text);
    assert_tidy(&tidied, LONGEST_TEXT);
    assert_eq!(tidy(&tidied), tidied);
    assert_tidy(&clean_name(text), 32);
    assert!(invitation_code(text).is_none_or(|code| text.to_ascii_uppercase().contains(&code)));

    let Some((command, words)) = Command::parse(text) else { return };
    assert!(tidied.starts_with('/') && tidied.ends_with(&words));
    assert_tidy(&words, LONGEST_TEXT);

    if text.len() < LONGEST_TEXT / 2 {
        let padded = format!("\u{200f} {} ", text.replace(' ', "\u{a0} "));
        assert_eq!(Command::parse(&padded).map(|(again, words)| (again.name, words)), Some((command.name, words)));
    }
}

pub fn moves(text: &str) {
    let text = tidy(text);
    let Ok(typed) = TypedMove::parse(&text) else { return };
    let hops = typed.likeliest();
    assert!(!hops.is_empty());
    assert_eq!(TypedMove::parse(&hops.to_string()).map(|again| again.likeliest()), Ok(hops));
    for situation in SITUATIONS {
        let Situation { position, roll } = situation.parse().unwrap();
        let turn = Turn::new(position, roll.unwrap());
        match typed.reading_for(Some(turn)) {
            Ok(hops) => check_hops(hops, turn),
            Err(refusal) => assert!(matches!(refusal, Unreadable::WrongRoll { stated, .. } if stated != turn.roll())),
        }
        // No situation has this roll.
        if let Ok(misstated) = TypedMove::parse(&format!("5-1: {text}")) {
            assert!(misstated.reading_for(Some(turn)).is_err());
        }
    }
}

/// Hops are played whole, towards a play that the generator knows, or not at all. A correction can be played.
fn check_hops(hops: Steps, before: Turn) {
    let mut turn = before;
    if turn.play_hops(&hops).is_err() {
        assert_eq!(turn, before);
        let Some(Correction::OtherEnd(meant) | Correction::Reversed(meant)) = correction(hops, before) else { return };
        turn.play_hops(&meant).unwrap();
    }
    while let Some(&step) = turn.next_steps().first() {
        turn.play(step).unwrap();
    }
    assert!(is_a_result(before.start(), before.roll(), turn.position()));
}

fn is_a_result(start: Position, roll: Roll, result: Position) -> bool {
    start.plays(roll).iter().any(|play| play.position == result)
}

pub fn options(text: &str) {
    let text = tidy(text);
    for solo in [false, true] {
        match Options::parse(&text, Terms::default(), solo) {
            Ok(options) => {
                let terms = options.terms;
                assert!(Terms::POINTS.contains(&terms.points));
                assert!(terms.clock_minutes.is_none_or(|minutes| !solo && Terms::CLOCK_MINUTES.contains(&minutes)));
                assert!(solo || options.level.is_none());
                assert_eq!(Options::parse(&text, terms, solo), Ok(options));
                assert_eq!(Options::parse(&text.to_ascii_uppercase(), Terms::default(), solo), Ok(options));
            }
            Err(BadOption::Unknown(word) | BadOption::Points(word) | BadOption::Clock(word)) => {
                assert!((1..=20).contains(&word.chars().count()));
                assert!(word.split(' ').all(|part| text.contains(part)));
            }
            Err(_) => {}
        }
    }
}

/// Whatever opens can be finished, and stays so through any time that is set afterwards.
pub fn tournaments(text: &str) {
    let (text, calendar) = (tidy(text), CALENDARS[text.len() % CALENDARS.len()]);
    let Ok(TournamentRequest::Open { name, mut plan }) = TournamentRequest::parse(&text, Terms::default(), calendar)
    else {
        return;
    };
    assert_tidy(&name, 32);
    assert!(plan.terms.is_in_range() && !plan.terms.hints && plan.is_slow == plan.terms.is_slow());
    assert!(plan.starts.is_none_or(|starts| starts > calendar.now));
    for points in [plan.terms.points, 25, 1] {
        plan.apply(Change::Points(points), calendar.now).unwrap();
        let played = plan.starting(plan.starts.unwrap_or(calendar.now));
        assert!(!played.has_time_limit() || played.check_round(played.round()).is_ok());
        assert!(played.time_to_show() <= played.round() / 2 && !played.likely_length(3).is_zero());
    }
}

/// A time with no date is within the coming week, and any time reads back as itself.
pub fn times(text: &str) {
    let text = tidy(text);
    for Calendar { now, zone } in CALENDARS {
        match when::parse(&text, now, zone) {
            Some(when::When::At(time)) if time != Time::NEVER => {
                let written = zone.local(time).strftime("%F %R").to_string();
                assert_eq!(when::parse(&written, now, zone), Some(when::When::At(time)));
            }
            Some(when::When::Day(time)) => assert!(time <= now + 8 * DAY && time >= now),
            _ => {}
        }
    }
}

/// A zone is stored whole, can be typed as it is shown, and has a morning after each night.
pub fn zones(text: &str) {
    let zones = match read_zone(&tidy(text)) {
        Ok(zone) => vec![zone],
        Err(BadZone::Ambiguous(zones)) => zones,
        Err(BadZone::Unknown) => text.parse().into_iter().collect(),
    };
    for zone in zones {
        assert_eq!((zone.to_string().parse(), read_zone(&zone.to_string())), (Ok(zone), Ok(zone)));
        for Calendar { now, .. } in CALENDARS {
            let morning = Nights(zone).morning_after(now);
            assert!((8..23).contains(&zone.local(morning).hour()) && morning < now + DAY / 2);
        }
    }
}

/// What a page asks for can be played whole or not at all, and names no zone that could not be typed.
pub fn requests(text: &str) {
    match serde_json::from_str(text) {
        Ok(Request::Act { action, steps, .. }) => {
            let Some(Action::Move(hops)) = action.in_game(&steps) else { return };
            assert!(action.in_exercise(&steps).is_some() && hops.len() == steps.len());
            for situation in SITUATIONS {
                let Situation { position, roll } = situation.parse().unwrap();
                check_hops(hops, Turn::new(position, roll.unwrap()));
            }
        }
        Ok(Request::Zone { name }) => zones(&name),
        Ok(Request::Open { game }) => {
            let target = game.parse::<PageTarget>().ok();
            assert_eq!(target.and_then(|target| target.to_string().parse().ok()), target);
        }
        _ => {}
    }
}

pub fn buttons(text: &str) {
    if let Some(data) = ButtonData::decode(text) {
        assert_eq!(data.encode(), text);
        assert!(text.is_ascii() && text.len() <= 64);
    }
}

pub fn positions(text: &str) {
    if let Ok(roll) = written::roll(text) {
        assert_eq!(roll.to_string().parse(), Ok(roll));
    }
    let Ok(situation) = text.parse::<Situation>() else { return };
    assert_eq!(situation.to_string().parse(), Ok(situation));
    let Situation { position, roll: Some(roll) } = situation else { return };
    let plays = position.plays(roll);
    assert!(!plays.is_empty());
    assert_eq!(plays.iter().map(|play| play.position).collect::<HashSet<_>>().len(), plays.len());
    for play in plays {
        let turn = Turn::replayed(position, roll, play.steps).unwrap();
        assert!(turn.is_complete() && turn.position() == play.position);
        if position.other().pips() > 0 {
            assert_eq!(play.position.to_string().parse(), Ok(play.position));
        }
    }
}

pub fn records(text: &str) {
    let assert_names_a_line = |line| assert!((1..=text.split(['\n', '\r']).count()).contains(&line));
    let record = match text.parse::<Record>() {
        Ok(record) => record,
        Err(error) => return assert_names_a_line(error.line()),
    };
    let written = record.to_string();
    if written.len() <= Record::MAX_BYTES {
        let again: Record = written.parse().unwrap();
        assert_eq!(again.to_string(), written);
        // Writing drops a salt's control characters, and so changes its dice.
        if record.games.iter().zip(&again.games).all(|(game, again)| game.salt == again.salt) {
            assert_eq!(record.verify().ok(), again.verify().ok());
        }
    }
    if let Err(error) = record.verify() {
        return assert_names_a_line(error.line());
    }
    for game in &record.games {
        game.turns.iter().fold(Position::START, |position, played| {
            let result = Turn::replayed(position, played.roll, played.steps).unwrap().position();
            assert!(is_a_result(position, played.roll, result));
            result.flipped()
        });
    }
}
