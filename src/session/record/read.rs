use std::str::FromStr;

use super::{Fault, GameRecord, Record, RecordError, TurnRecord};
use crate::rules::Color;
use crate::session::{Terms, trimmed};

const TAGS: [&str; 10] = ["Game", "White", "Black", "Date", "Rules", "Match", "Commitment", "Salt", "Secret", "Result"];

impl FromStr for Record {
    type Err = RecordError;

    /// Takes any line ending, a byte-order mark, blank lines and stray spaces.
    fn from_str(text: &str) -> Result<Record, RecordError> {
        if text.len() > Record::MAX_BYTES {
            return Err(Fault::TooLarge.at(1));
        }
        let mut games: Vec<GameRecord> = Vec::new();
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let line = trimmed(line);
            if !line.is_empty() {
                read_line(line, number, &mut games).map_err(|fault| fault.at(number))?;
            }
        }
        if games.is_empty() { Err(Fault::NoGame.at(1)) } else { Ok(Record { games }) }
    }
}

fn read_line(line: &str, number: usize, games: &mut Vec<GameRecord>) -> Result<(), Fault> {
    if !line.starts_with('[') {
        let game = games.last_mut().ok_or(Fault::NoGame)?;
        game.turns.push(TurnRecord { line: number, ..turn(line, game.turns.len() + 1)? });
        return Ok(());
    }
    let unreadable = if line.contains(['“', '”']) { Fault::CurlyQuotes } else { Fault::Unreadable };
    let (name, value) = tag(line).ok_or(unreadable)?;
    let Some(name) = TAGS.into_iter().find(|known| *known == name) else { return Ok(()) };
    if name == "Game" {
        let number = value.trim().parse().ok().filter(|&number| number > 0);
        games.push(GameRecord::new(number.ok_or(Fault::BadTag(name, "a number from 1"))?));
    }
    let game = games.last_mut().ok_or(Fault::NoGame)?;
    if game.lines.iter().any(|&(seen, _)| seen == name) {
        return Err(Fault::RepeatedTag(name));
    }
    game.lines.push((name, number));
    let bytes = |value: &str| hex::FromHex::from_hex(value.trim()).map_err(|_| Fault::BadTag(name, "64 hex digits"));
    match name {
        "White" => game.names[0] = value,
        "Black" => game.names[1] = value,
        "Date" => game.date = Some(value),
        "Rules" => game.rules = value.trim().parse()?,
        "Match" => {
            let points = value.trim().parse().ok().filter(|points| Terms::POINTS.contains(points));
            game.match_points = Some(points.ok_or(Fault::BadTag(name, "a number from 1 to 25"))?);
        }
        "Commitment" => game.commitment = Some(bytes(&value)?),
        "Salt" => game.salt = Some(value),
        "Secret" => game.secret = Some(bytes(&value)?),
        "Result" if value.trim() != "*" => game.outcome = Some(value.parse()?),
        _ => {}
    }
    Ok(())
}

fn tag(line: &str) -> Option<(&str, String)> {
    let (name, quoted) = line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(char::is_whitespace)?;
    let (mut value, mut characters) = (String::new(), quoted.trim_start().strip_prefix('"')?.chars());
    loop {
        match characters.next()? {
            '"' => return characters.next().is_none().then_some((name, value)),
            '\\' => value.push(characters.next()?),
            other => value.push(other),
        }
    }
}

fn turn(line: &str, expected: usize) -> Result<TurnRecord, Fault> {
    let parts = || {
        let (number, rest) = line.split_once('.')?;
        let (head, steps) = rest.split_once(':')?;
        let (color, roll) = head.trim().split_once(char::is_whitespace)?;
        Some((number.trim().parse::<usize>().ok()?, Color::from_letter(color)?, roll, steps))
    };
    let (number, color, roll, steps) = parts().ok_or(Fault::Unreadable)?;
    if number != expected {
        return Err(Fault::TurnNumber(expected));
    }
    Ok(TurnRecord::new(color, roll.parse()?, steps.parse()?))
}
