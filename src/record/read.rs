use std::str::FromStr;

use super::marks::{is_invisible, trimmed};
use super::{Fault, GameRecord, MATCH_POINTS, Record, RecordError, Renewal, TurnRecord};
use crate::rules::written::{self, ascii_form};
use crate::rules::{Color, Position, Step, Turn};

const TAGS: [&str; 14] = [
    "Game",
    "White",
    "Black",
    "Date",
    "Rules",
    "Match",
    "Commitment",
    "Salt",
    "Secret",
    "Renewed",
    "Secrets",
    "Agreed",
    "PlayedOut",
    "Result",
];

const QUOTATION_MARKS: [char; 6] = ['"', '“', '”', '„', '«', '»'];

impl FromStr for Record {
    type Err = RecordError;

    /// Takes any line ending, a byte-order mark, blank lines and stray spaces. It also takes a record as people paste
    /// one, in a code fence and with words before or after each game, and plays written as `24/18(2)` or `24/16`.
    fn from_str(text: &str) -> Result<Record, RecordError> {
        if text.len() > Record::MAX_BYTES {
            return Err(Fault::TooLarge.at(1));
        }
        let mut games: Vec<GameRecord> = Vec::new();
        // Words in the middle of a game may be a damaged line of it, so they are a fault once the game goes on.
        let mut prose_at = None;
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let Some(line) = classify(line, games.is_empty()).map_err(|fault| fault.at(number))? else { continue };
            let read = match (line, games.last_mut(), prose_at) {
                (Line::Prose, ..) => {
                    prose_at.get_or_insert(number);
                    continue;
                }
                (Line::Tag("Game", value), ..) => new_game(&value, number).map(|game| games.push(game)),
                (_, None, _) => Err(Fault::NoGame),
                (_, _, Some(prose)) => return Err(Fault::Unreadable.at(prose)),
                (Line::Tag(name, value), Some(game), _) => set_tag(game, name, value, number),
                (Line::Turn(stated, turn), Some(game), _) => {
                    add_turn(game, stated, TurnRecord { line: number, ..turn })
                }
            };
            read.map_err(|fault| fault.at(number))?;
            prose_at = None;
        }
        games.iter_mut().for_each(split_into_steps);
        if games.is_empty() { Err(Fault::NoGame.at(1)) } else { Ok(Record { games }) }
    }
}

enum Line {
    Tag(&'static str, String),
    /// With the number that it gives itself.
    Turn(usize, TurnRecord),
    /// A title, a greeting or the like.
    Prose,
}

/// `None` for a line that says nothing: a blank one, a code fence, a comment or an unknown tag.
fn classify(line: &str, before_first_game: bool) -> Result<Option<Line>, Fault> {
    let is_margin = |c: char| c.is_whitespace() || is_invisible(c) || c == '`' || c == '>';
    let bare = line.trim_matches(is_margin);
    // A copied message has its sender's name, or the fence's language, before its first line.
    let bare = bare.find("[Game ").filter(|_| tag(bare).is_none()).map_or(bare, |start| &bare[start..]);
    if let Some((name, value)) = tag(bare) {
        return Ok(TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(name)).map(|name| Line::Tag(name, value)));
    }
    let is_fence = ["```", "~~~"].iter().any(|fence| trimmed(line).starts_with(fence)) && !bare.contains(' ');
    if bare.is_empty() || is_fence || bare.starts_with('#') {
        return Ok(None);
    }
    let plain = plain(bare);
    if let Some((number, color, roll, play)) = turn_parts(&plain) {
        return Ok(Some(Line::Turn(number, TurnRecord::new(color, written::roll(roll)?, written::hops(play)?))));
    }
    let damaged_tag = plain.strip_prefix('[').is_some_and(|rest| TAGS.iter().any(|name| rest.starts_with(name)));
    let damaged_turn = plain.starts_with(|c: char| c.is_ascii_digit())
        || plain.split_whitespace().any(|word| word.parse::<Step>().is_ok());
    if damaged_tag || damaged_turn && !before_first_game {
        return Err(Fault::Unreadable);
    }
    Ok(Some(Line::Prose))
}

/// With ASCII digits and signs, and no direction marks.
fn plain(text: &str) -> String {
    text.trim().chars().filter(|&c| !is_invisible(c)).map(ascii_form).collect()
}

fn new_game(number: &str, line: usize) -> Result<GameRecord, Fault> {
    let number = plain(number).parse().ok().filter(|&number| number > 0);
    let game = GameRecord::new(number.ok_or(Fault::BadTag("Game", "a number from 1"))?);
    Ok(GameRecord { lines: vec![("Game", line)], ..game })
}

fn set_tag(game: &mut GameRecord, name: &'static str, value: String, line: usize) -> Result<(), Fault> {
    if game.lines.iter().any(|&(seen, _)| seen == name) {
        return Err(Fault::RepeatedTag(name));
    }
    game.lines.push((name, line));
    let plain = plain(&value);
    let bytes = || hex::FromHex::from_hex(&plain).map_err(|_| Fault::BadTag(name, "64 hex digits"));
    match name {
        "White" => game.names[0] = value,
        "Black" => game.names[1] = value,
        "Date" => game.date = Some(value),
        "Rules" => game.rules = plain.to_ascii_lowercase().parse()?,
        "Match" => {
            let points = plain.parse().ok().filter(|points| MATCH_POINTS.contains(points));
            game.match_points = Some(points.ok_or(Fault::BadTag(name, "a number from 1 to 25"))?);
        }
        "Commitment" => game.commitment = Some(bytes()?),
        "Salt" => game.salt = Some(value),
        "Secret" => game.secret = Some(bytes()?),
        "Renewed" => {
            let renewals = plain.split_whitespace().map(renewal).collect::<Option<_>>();
            game.renewals = renewals.ok_or(Fault::BadTag(name, "a list of GAME.TURN:COMMITMENT"))?;
        }
        "Secrets" => {
            let bad = Fault::BadTag(name, "the first secret, and one for each commitment of the Renewed tag above it");
            set_secrets(game, &plain).ok_or(bad)?;
        }
        "Agreed" => game.agreed = plain == "1",
        "PlayedOut" => game.played_out = Some(plain.parse().map_err(|_| Fault::BadTag(name, "a turn's number"))?),
        "Result" if plain != "*" => game.outcome = Some(plain.parse()?),
        _ => {}
    }
    Ok(())
}

fn renewal(text: &str) -> Option<Renewal> {
    let (start, commitment) = text.split_once(':')?;
    let (game, turn) = start.split_once('.')?;
    let (game, turn) = (game.parse().ok()?, turn.parse::<usize>().ok()?.checked_sub(1)?);
    Some(Renewal { game, turn, commitment: hex::FromHex::from_hex(commitment).ok()?, secret: None })
}

fn set_secrets(game: &mut GameRecord, text: &str) -> Option<()> {
    let mut secrets = text.split_whitespace().map(hex::FromHex::from_hex);
    game.secret = Some(secrets.next()?.ok()?);
    for renewal in &mut game.renewals {
        renewal.secret = Some(secrets.next()?.ok()?);
    }
    secrets.next().is_none().then_some(())
}

fn add_turn(game: &mut GameRecord, stated_number: usize, turn: TurnRecord) -> Result<(), Fault> {
    let expected = game.turns.len() + 1;
    if stated_number != expected {
        return Err(Fault::TurnNumber(expected));
    }
    game.turns.push(turn);
    Ok(())
}

/// Rewrites each play as one step a die. It stops at one that cannot be played, which is for `verify` to report.
fn split_into_steps(game: &mut GameRecord) {
    let mut position = Position::START;
    for played in &mut game.turns {
        let as_written = Turn::replayed(position, played.roll, played.steps).ok().filter(Turn::is_complete);
        let Some(turn) = as_written.or_else(|| Turn::new(position, played.roll).completed_by(played.steps)) else {
            return;
        };
        (played.steps, position) = (turn.steps(), turn.position().flipped());
    }
}

fn tag(line: &str) -> Option<(&str, String)> {
    let (name, quoted) = line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(char::is_whitespace)?;
    // Phones and word processors curl the marks at either end, and leave those of a name as they are.
    let inner = quoted.trim_start().strip_prefix(QUOTATION_MARKS)?.strip_suffix(QUOTATION_MARKS)?;
    let (mut value, mut characters) = (String::new(), inner.chars());
    while let Some(character) = characters.next() {
        match character {
            '"' => return None,
            '\\' => value.push(characters.next()?),
            other => value.push(other),
        }
    }
    Some((name, value))
}

/// The number, the colour, the roll and the play of `1. W 6-2: 24/18 18/16`.
fn turn_parts(line: &str) -> Option<(usize, Color, &str, &str)> {
    let (number, rest) = line.split_once(['.', ')'])?;
    let (head, play) = rest.trim_start().split_once(':')?;
    let (color, roll) = head.split_at(head.find(|c: char| !c.is_ascii_alphabetic())?);
    let color = match color.to_ascii_lowercase().as_str() {
        "w" | "white" => Color::White,
        "b" | "black" => Color::Black,
        _ => return None,
    };
    Some((number.trim().parse().ok()?, color, roll, play))
}
