//! Reads a move in whatever way a person would plainly write it.

use super::typed::folded;
use crate::rules::{Illegal, Point, Roll, Step, Steps, Turn};

const LONGEST: usize = 200;
const OFF: u8 = 0;

/// What a text may mean, likeliest first: `13 8 5 2` is two checkers, or else one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedMove {
    readings: Vec<Steps>,
    /// The text was two numbers and no slash, as a roll is called.
    pair: Option<[u8; 2]>,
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
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A point, or [`OFF`].
    Spot(u8),
    Link,
    Times(usize),
}

/// One checker's way, or several checkers' if `times` is more than one.
struct Chain {
    spots: Vec<u8>,
    times: usize,
}

impl TypedMove {
    /// `text` has been tidied.
    pub fn parse(text: &str) -> Result<TypedMove, Unreadable> {
        if text.chars().count() > LONGEST {
            return Err(Unreadable::TooLong);
        }
        let tokens = tokens(&folded(text))?;
        let spots: Vec<u8> =
            tokens.iter().filter_map(|token| if let Token::Spot(spot) = token { Some(*spot) } else { None }).collect();
        let mut readings = vec![hops(&chains(&tokens))];
        if spots.len() == tokens.len() && spots.len() > 2 {
            if spots.is_sorted_by(|a, b| a > b) {
                readings.push(hops(&[Chain { spots: spots.clone(), times: 1 }]));
            }
            if let [OFF, points @ ..] | [points @ .., OFF] = &spots[..] {
                readings.push(hops(
                    &points.iter().map(|&point| Chain { spots: vec![point, OFF], times: 1 }).collect::<Vec<_>>(),
                ));
            }
        }
        let valid: Vec<Steps> = readings.iter().flatten().copied().collect();
        if valid.is_empty() {
            readings.swap_remove(0)?;
        }
        Ok(TypedMove { readings: valid, pair: spots.try_into().ok().filter(|_| !text.contains('/')) })
    }

    pub fn likeliest(&self) -> Steps {
        self.readings.first().copied().unwrap_or_default()
    }

    /// The first reading that can be played, or else the likeliest, for its refusal.
    pub fn reading_for(&self, turn: Option<Turn>) -> Steps {
        let legal = |hops: &Steps| turn.is_some_and(|mut turn| turn.play_hops(hops).is_ok());
        self.readings.iter().copied().find(legal).unwrap_or_else(|| self.likeliest())
    }

    pub fn only_repeats(&self, roll: Roll) -> bool {
        let (high, low) = (roll.high().pips(), roll.low().pips());
        self.pair.is_some_and(|pair| pair == [high, low] || pair == [low, high])
    }
}

/// The same move counted from the other end, if that is what a player whose `hops` were refused probably meant.
pub(super) fn from_the_other_end(hops: Steps, mut turn: Turn, refusal: Illegal) -> Option<Steps> {
    let mirrored = Steps::from_slice(&hops.iter().map(|hop| hop.mirrored()).collect::<Vec<_>>())?;
    let all_forward = mirrored.iter().all(|hop| hop.to < Some(hop.from));
    (turn.play_hops(&mirrored).is_ok() || matches!(refusal, Illegal::Backward(_)) && all_forward).then_some(mirrored)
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
        match word.strip_prefix('و').unwrap_or(word) {
            "/" | "\\" | "-" | "–" | "—" | "−" | ">" | "<" | "=" | "→" | "←" | "➡" | "⬅" | "⇒" | "to" | "الي" | "ل"
            | "علي" => {
                tokens.push(Token::Link);
            }
            "off" | "out" | "خارج" | "الخارج" | "للخارج" | "اخراج" | "اخرج" | "خروج" | "برا" | "بره" => {
                tokens.push(Token::Spot(OFF))
            }
            "(" => {
                counting =
                    rest.trim_start().trim_start_matches(['x', '×', '1', '2', '3', '4']).trim_start().starts_with(')')
            }
            "x" | "×" => counting = true,
            "twice" | "مرتين" => tokens.push(Token::Times(2)),
            "" | " " | "," | "،" | ";" | "؛" | "." | "!" | "*" | "+" | "&" | ")" | "🔒" | "and" | "then" | "ثم"
            | "from" | "من" | "move" | "حرك" | "bear" | "حجر" => {}
            _ => return Err(Unreadable::Word(word.chars().take(20).collect())),
        }
    }
    Ok(tokens)
}

/// Numbers pair up, unless a link carries a checker further down.
fn chains(tokens: &[Token]) -> Vec<Chain> {
    let (mut chains, mut linked) = (Vec::<Chain>::new(), false);
    for &token in tokens {
        match (token, chains.last_mut()) {
            (Token::Times(times), Some(last)) => last.times = times,
            (Token::Spot(spot), Some(last)) if last.spots == [OFF] => last.spots.insert(0, spot),
            (Token::Spot(spot), Some(last)) if last.spots.len() == 1 || linked && last.spots.last() > Some(&spot) => {
                last.spots.push(spot);
            }
            (Token::Spot(spot), _) => chains.push(Chain { spots: vec![spot], times: 1 }),
            (Token::Link | Token::Times(_), _) => {}
        }
        linked = token == Token::Link;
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
