//! The text forms of positions, rolls, steps and outcomes.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::{CHECKERS, Color, Die, Outcome, Point, Position, Reason, Roll, RuleSet, Side, Step, Steps};

/// Why a text is not a position, roll, step, rule set or outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// A part of the text does not have the form that belongs there.
    #[error("{found:?} is not {expected}")]
    Malformed {
        /// The part, shortened if it is long.
        found: String,
        /// What belongs there, with an example.
        expected: &'static str,
    },
    /// One side lists a point twice.
    #[error("point {0} is listed twice")]
    Repeated(Point),
    /// One side has more than 15 checkers.
    #[error("a side has more than 15 checkers")]
    TooManyCheckers,
    /// A checker is marked as pinned, but is not alone under a free opposing checker.
    #[error("the checker on {0} is marked as pinned, but is not a single checker under an opposing one")]
    FalsePin(Point),
    /// Both sides are on one point, here in the mover's numbers, and neither is pinned.
    #[error("both sides are on the mover's point {0}, so one must be marked as pinned")]
    Shared(Point),
    /// Both sides have borne everything off.
    #[error("neither side has a checker")]
    Empty,
}

pub(super) fn malformed(found: &str, expected: &'static str) -> NotationError {
    NotationError::Malformed { found: found.trim().chars().take(40).collect(), expected }
}

/// Digits only: `u8`'s own parser also takes a leading `+`.
fn number(text: &str) -> Option<u8> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

fn named<T: VariantArray + Copy + Into<&'static str>>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&variant| variant.into() == name)
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.held == 0 {
            return f.write_str("-");
        }
        self.points().enumerate().try_for_each(|(index, point)| {
            let (space, pin) = (if index > 0 { " " } else { "" }, if self.is_pinned(point) { "p" } else { "" });
            write!(f, "{space}{point}:{}{pin}", self.count(point))
        })
    }
}

fn side(text: &str) -> Result<Side, NotationError> {
    let (mut side, mut total) = (Side::EMPTY, 0);
    match text.trim() {
        "-" => return Ok(side),
        "" => return Err(malformed("", "a side, such as 24:15, or - for one with no checkers left")),
        _ => {}
    }
    for word in text.split_whitespace() {
        let unmarked = word.strip_suffix('p');
        let (point, count) = (unmarked.unwrap_or(word).split_once(':'))
            .and_then(|(point, count)| Some((Point::new(number(point)?)?, number(count).filter(|&count| count > 0)?)))
            .ok_or_else(|| malformed(word, "a point from 1 to 24 with its checkers, such as 13:2 or 12:1p"))?;
        if side.count(point) > 0 {
            return Err(NotationError::Repeated(point));
        }
        total = count.checked_add(total).filter(|&total| total <= CHECKERS).ok_or(NotationError::TooManyCheckers)?;
        side.add(point, count);
        if unmarked.is_some() {
            side.pinned |= point.bit();
        }
    }
    Ok(side)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {}", self.mover, self.other)
    }
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Position, NotationError> {
        let (mover, other) =
            text.split_once('/').ok_or_else(|| malformed(text, "two sides split by /, such as 24:15 / 24:15"))?;
        let (mover, other) = (side(mover)?, side(other)?);
        for (under, over) in [(&mover, &other), (&other, &mover)] {
            for point in under.points().filter(|&point| under.is_pinned(point)) {
                if under.count(point) != 1 || over.count(point.mirrored()) == 0 || over.is_pinned(point.mirrored()) {
                    return Err(NotationError::FalsePin(point));
                }
            }
        }
        let free = |side: &Side, point: Point| side.count(point) > 0 && !side.is_pinned(point);
        match mover.points().find(|&point| free(&mover, point) && free(&other, point.mirrored())) {
            Some(point) => Err(NotationError::Shared(point)),
            None if mover.held | other.held == 0 => Err(NotationError::Empty),
            None => Ok(Position { mover, other }),
        }
    }
}

impl FromStr for Roll {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Roll, NotationError> {
        let die = |text: &str| Die::new(number(text.trim())?);
        (text.split_once('-').and_then(|(first, second)| Some(Roll::new(die(first)?, die(second)?))))
            .ok_or_else(|| malformed(text, "a roll of two dice from 1 to 6, such as 6-5"))
    }
}

impl FromStr for Step {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Step, NotationError> {
        let point = |text: &str| Point::new(number(text)?);
        let step =
            |(from, to)| Some(Step { from: point(from)?, to: if to == "off" { None } else { Some(point(to)?) } });
        text.split_once('/').and_then(step).ok_or_else(|| malformed(text, "a step, such as 13/8 or 6/off"))
    }
}

impl FromStr for Steps {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Steps, NotationError> {
        let steps: Vec<Step> = text.split_whitespace().take(5).map(str::parse).collect::<Result<_, _>>()?;
        Steps::from_slice(&steps).ok_or_else(|| malformed(text, "a play of at most four steps"))
    }
}

impl FromStr for RuleSet {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<RuleSet, NotationError> {
        named(text).ok_or_else(|| malformed(text, "a rule set: mahbousa or plakoto"))
    }
}

impl FromStr for Outcome {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Outcome, NotationError> {
        let won = |winner: &str, points: &str, reason: &str| {
            Some(Outcome::Won {
                winner: Color::from_letter(winner)?,
                points: number(points).filter(|points| (1..=2).contains(points))?,
                reason: named::<Reason>(reason)?,
            })
        };
        let outcome = match text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            ["draw"] => Some(Outcome::Draw),
            [winner, points, reason] => won(winner, points, reason),
            _ => None,
        };
        outcome.ok_or_else(|| malformed(text, "a result, such as \"W 2 gammon\" or \"draw\""))
    }
}

/// A position and perhaps its dice: `24:15 / 24:15` or `24:15 / 24:15 ; 6-5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    /// The position at the start of the turn.
    pub position: Position,
    /// The dice, once they are rolled.
    pub roll: Option<Roll>,
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        self.roll.map_or(Ok(()), |roll| write!(f, " ; {roll}"))
    }
}

impl FromStr for Situation {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Situation, NotationError> {
        Ok(match text.split_once(';') {
            Some((position, roll)) => Situation { position: position.parse()?, roll: Some(roll.parse()?) },
            None => Situation { position: text.parse()?, roll: None },
        })
    }
}
