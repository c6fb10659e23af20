//! Reads a move in whatever way a person would plainly write it.

use super::typed::{folded, quoted};
use crate::rules::{Point, Roll, Step, Steps, Turn, written};

const LONGEST: usize = 200;
const OFF: u8 = 0;

/// What a text may mean, likeliest first: `13 8 5 2` is two checkers, or else one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedMove {
    readings: Vec<Reading>,
    /// The text was two numbers with at most a dash between them, as a roll is called.
    pair: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reading {
    /// The roll that the text states before its move.
    roll: Option<Roll>,
    hops: Steps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    /// A word or sign that has no place in a move.
    Word(String),
    NoSuchPoint(String),
    /// A point with nowhere to go.
    Unpaired,
    TooLong,
    /// The move was written after a roll that is not this turn's.
    WrongRoll {
        stated: Roll,
        real: Roll,
    },
}

/// A legal move that a refused one was probably meant as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correction {
    /// It was counted in the opponent's numbers.
    OtherEnd(Steps),
    /// The landing point came first, as a move looks in a line that runs from the right.
    Reversed(Steps),
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A point, or [`OFF`].
    Spot(u8),
    Link,
    From,
    /// After a hop, as in `13/8 twice`.
    Times(usize),
    /// Before a hop, as in `two checkers from 13 to 8`.
    Checkers(usize),
}

/// One checker's way, or several checkers' if `times` is more than one.
struct Chain {
    spots: Vec<u8>,
    times: usize,
    /// It begins with its landing point, as in `to 8 from 13`.
    landing_first: bool,
}

impl Chain {
    fn once(spots: Vec<u8>) -> Chain {
        Chain { spots, times: 1, landing_first: false }
    }
}

impl TypedMove {
    /// `text` has been tidied.
    pub fn parse(text: &str) -> Result<TypedMove, Unreadable> {
        if text.chars().count() > LONGEST {
            return Err(Unreadable::TooLong);
        }
        let text: String = folded(text).chars().map(written::ascii_form).collect();
        if let Some((roll, play)) = marked_roll(&text) {
            return Ok(TypedMove { readings: readings(play, Some(roll))?, pair: None });
        }
        let (as_move, (after_roll, roll_is_likelier)) = (readings(&text, None), after_bare_roll(&text));
        let readings = match as_move {
            Err(unreadable) if after_roll.is_empty() => return Err(unreadable),
            Ok(as_move) if !roll_is_likelier => [as_move, after_roll].concat(),
            as_move => [after_roll, as_move.unwrap_or_default()].concat(),
        };
        let pair = match tokens(&text.replace('-', " ")).as_deref() {
            Ok(&[Token::Spot(first), Token::Spot(second)]) => Some([first, second]),
            _ => None,
        };
        Ok(TypedMove { readings, pair })
    }

    pub fn likeliest(&self) -> Steps {
        self.readings.first().map(|reading| reading.hops).unwrap_or_default()
    }

    /// The first reading that can be played, or else the likeliest, for its refusal.
    pub fn reading_for(&self, turn: Option<Turn>) -> Result<Steps, Unreadable> {
        let Some(turn) = turn else { return Ok(self.likeliest()) };
        let real = turn.roll();
        let mut fitting = self.readings.iter().filter(|reading| reading.roll.is_none_or(|stated| stated == real));
        let chosen = fitting.clone().find(|reading| is_legal(reading.hops, turn));
        match chosen.or_else(|| fitting.find(|reading| reading.roll.is_some())).or(self.readings.first()) {
            Some(&Reading { roll: Some(stated), .. }) if stated != real => Err(Unreadable::WrongRoll { stated, real }),
            reading => reading.map(|reading| reading.hops).ok_or(Unreadable::Empty),
        }
    }

    /// Whether the text calls the roll, and is no move that `turn` could play.
    pub fn only_repeats(&self, roll: Roll, turn: Option<Turn>) -> bool {
        let (high, low) = (roll.high().pips(), roll.low().pips());
        let calls_it = self.pair.is_some_and(|pair| pair == [high, low] || pair == [low, high]);
        calls_it && !turn.is_some_and(|turn| is_legal(self.likeliest(), turn))
    }
}

fn is_legal(hops: Steps, mut turn: Turn) -> bool {
    turn.play_hops(&hops).is_ok()
}

pub fn correction(refused: Steps, turn: Turn) -> Option<Correction> {
    let legal_as = |change: fn(&Step) -> Option<Step>| {
        let hops = Steps::from_slice(&refused.iter().map(change).collect::<Option<Vec<_>>>()?)?;
        is_legal(hops, turn).then_some(hops)
    };
    let reversed = || legal_as(|hop| Some(Step { from: hop.to?, to: Some(hop.from) })).map(Correction::Reversed);
    legal_as(|hop| Some(hop.mirrored())).map(Correction::OtherEnd).or_else(reversed)
}

/// A roll that can be nothing else, and the text after it: `6-2: …`, `12. W 62: …` or `🎲 6-2 …`.
fn marked_roll(text: &str) -> Option<(Roll, &str)> {
    let Some((head, play)) = text.split_once(':') else {
        return leading_roll(text.strip_prefix('🎲')?.trim_start());
    };
    // A line of a record begins with its number and its colour.
    let unnumbered = head.split_once(['.', ')']).filter(|(number, _)| number.parse::<u16>().is_ok());
    let dice = unnumbered.map_or(head, |(_, rest)| rest).trim_matches(|c: char| !c.is_ascii_digit());
    // `24:18` is not the roll 4-2.
    let is_two_points =
        head == dice && head.parse::<u8>().is_ok_and(|number| number <= 24) && !play.contains([' ', '/']);
    written::roll(dice).ok().filter(|_| !is_two_points).map(|roll| (roll, play))
}

fn leading_roll(text: &str) -> Option<(Roll, &str)> {
    let ends = text.match_indices(' ').take(3).map(|(end, _)| end);
    ends.map(|end| text.split_at(end)).find_map(|(dice, play)| {
        let dice = dice.trim_matches(['(', ')', '[', ']', ',']);
        Some((written::roll(dice).ok().filter(|_| !dice.contains('/'))?, play))
    })
}

/// The readings of `6-2 24/18` and `62 24 18` that begin with a roll, and whether those are the likelier.
fn after_bare_roll(text: &str) -> (Vec<Reading>, bool) {
    let Some((roll, play)) = leading_roll(text) else { return (Vec::new(), false) };
    let readings = readings(play, Some(roll)).unwrap_or_default();
    let (high, low, has_slash) = (roll.high().pips(), roll.low().pips(), play.contains('/'));
    let is_plausible = match text[..text.len() - play.len()].parse::<u8>() {
        // Dice are called high first, and `21 19 18` is more likely one checker's way.
        Ok(number) => number == 10 * high + low && (number > 24 || has_slash),
        // With 6-3, `6 3 24 18` is two moves, and half of it must not be played if `6 3` cannot be.
        Err(_) => has_slash || high != 2 * low || readings.iter().all(|reading| reading.hops.len() > 1),
    };
    if is_plausible { (readings, has_slash) } else { (Vec::new(), false) }
}

/// At least one.
fn readings(text: &str, roll: Option<Roll>) -> Result<Vec<Reading>, Unreadable> {
    let tokens = tokens(text)?;
    let (spots, likeliest) = (spots(&tokens), hops(&chains(&tokens)));
    let mut found = Vec::from_iter(likeliest.clone());
    if tokens.iter().all(|token| matches!(token, Token::Spot(_) | Token::From)) && spots.len() > 2 {
        if spots.is_sorted_by(|a, b| a > b) {
            found.extend(hops(&[Chain::once(spots.clone())]));
        }
        if let [OFF, points @ ..] | [points @ .., OFF] = &spots[..] {
            found.extend(hops(&points.iter().map(|&point| Chain::once(vec![point, OFF])).collect::<Vec<_>>()));
        }
    }
    if found.is_empty() {
        likeliest?;
    }
    Ok(found.into_iter().map(|hops| Reading { roll, hops }).collect())
}

fn spots(tokens: &[Token]) -> Vec<u8> {
    tokens.iter().filter_map(|token| if let Token::Spot(spot) = token { Some(*spot) } else { None }).collect()
}

fn tokens(text: &str) -> Result<Vec<Token>, Unreadable> {
    let (mut tokens, mut rest, mut counting) = (Vec::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let same_kind =
            |c: char| first.is_ascii_digit() && c.is_ascii_digit() || first.is_alphabetic() && c.is_alphabetic();
        let (word, after) = rest.split_at(rest.find(|c| !same_kind(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        rest = after;
        if first.is_ascii_digit() {
            let number = word.parse::<u8>().ok().filter(|&number| number <= 24);
            let number = number.ok_or_else(|| Unreadable::NoSuchPoint(word.chars().take(8).collect()))?;
            tokens.push(if std::mem::take(&mut counting) { Token::Times(number.into()) } else { Token::Spot(number) });
            continue;
        }
        // «و» is written joined to the next word.
        match (word.strip_prefix('و').unwrap_or(word), &tokens[..]) {
            ("x", &[Token::Spot(count @ 1..=4)]) | ("checkers" | "احجار", &[.., Token::Spot(count @ 1..=4)]) => {
                tokens.pop();
                tokens.push(Token::Checkers(count.into()));
            }
            ("x", _) => counting = true,
            ("(", _) => {
                counting =
                    rest.trim_start().trim_start_matches(['x', '1', '2', '3', '4']).trim_start().starts_with(')');
            }
            (plain, _) if is_filler(plain) => {}
            (plain, _) => tokens.push(token(plain).ok_or_else(|| Unreadable::Word(quoted(word)))?),
        }
    }
    Ok(tokens)
}

fn token(word: &str) -> Option<Token> {
    Some(match word {
        "/" | "\\" | "-" | ">" | "<" | "=" | "→" | "←" | "➡" | "⬅" | "⇒" => Token::Link,
        "to" | "onto" | "الي" | "ل" | "لل" | "علي" | "للخانه" | "لخانه" | "للنقطه" => {
            Token::Link
        }
        "from" | "من" => Token::From,
        "off" | "out" | "خارج" | "الخارج" | "للخارج" | "اخراج" | "اخرج" | "خروج" | "برا" | "بره" => {
            Token::Spot(OFF)
        }
        "twice" | "مرتين" | "مرتان" => Token::Times(2),
        "two" | "both" | "حجرين" | "حجران" | "الحجرين" => Token::Checkers(2),
        "three" | "ثلاثه" => Token::Checkers(3),
        "four" | "اربعه" => Token::Checkers(4),
        _ => return None,
    })
}

fn is_filler(word: &str) -> bool {
    const SIGNS: [&str; 11] = ["", " ", ",", ";", ".", "!", "*", "+", "&", ")", "🔒"];
    const ENGLISH: &str = "and then move play bear take a the my checker checkers piece pieces point please";
    const ARABIC: &str = "ثم حرك تحريك انقل نقل العب حجر حجرا الحجر حجري احجار خانه الخانه نقطه النقطه رقم ال";
    SIGNS.contains(&word) || ENGLISH.split(' ').chain(ARABIC.split(' ')).any(|filler| filler == word)
}

/// Numbers pair up, unless a link carries a checker further down.
fn chains(tokens: &[Token]) -> Vec<Chain> {
    let (mut chains, mut previous, mut checkers) = (Vec::<Chain>::new(), None, None);
    for &token in tokens {
        let (linked, is_source) = (previous == Some(Token::Link), previous == Some(Token::From));
        match (token, chains.last_mut()) {
            (Token::Times(times), Some(last)) => last.times = times,
            (Token::Times(count) | Token::Checkers(count), _) => checkers = Some(count),
            (Token::Spot(spot), Some(last))
                if last.spots == [OFF] || last.landing_first && last.spots.len() == 1 && is_source =>
            {
                last.spots.insert(0, spot);
            }
            (Token::Spot(spot), Some(last)) if last.spots.len() == 1 || linked && last.spots.last() > Some(&spot) => {
                last.spots.push(spot);
            }
            (Token::Spot(spot), _) => chains.push(Chain { landing_first: linked, ..Chain::once(vec![spot]) }),
            (Token::Link | Token::From, _) => {}
        }
        if let (Token::Spot(_), Some(last)) = (token, chains.last_mut()) {
            last.times = checkers.take().unwrap_or(last.times);
        }
        previous = Some(token);
    }
    // As in `13/8 both`.
    if let (Some(count), Some(last)) = (checkers, chains.last_mut()) {
        last.times = count;
    }
    chains
}

fn hops(chains: &[Chain]) -> Result<Steps, Unreadable> {
    let mut hops = Vec::new();
    for chain in chains {
        if chain.spots.len() < 2 || chain.times == 0 {
            return Err(Unreadable::Unpaired);
        }
        for pair in std::iter::repeat_n(chain.spots.windows(2), chain.times).flatten() {
            hops.push(Step { from: Point::new(pair[0]).ok_or(Unreadable::Unpaired)?, to: Point::new(pair[1]) });
        }
    }
    if hops.is_empty() { Err(Unreadable::Empty) } else { Steps::from_slice(&hops).ok_or(Unreadable::TooLong) }
}
