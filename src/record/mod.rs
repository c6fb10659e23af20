//! The text record of a game or a match: reading, writing and checking it.
//!
//! ```
//! use mahbousa::record::Record;
//!
//! let record: Record = "[Game \"1\"]\n[Result \"*\"]\n\n1. W 6-2: 24/18 18/16\n".parse()?;
//! let checked = record.verify()?;
//! assert_eq!((checked.turns, checked.dice), (1, false));
//! # Ok::<(), mahbousa::record::RecordError>(())
//! ```

pub(crate) mod dice;
pub(crate) mod marks;
mod read;
mod verify;

use std::fmt;

use crate::rules::{Color, Illegal, NotationError, Outcome, Roll, RuleSet, Steps};

/// The points that a match may be played to.
pub(crate) const MATCH_POINTS: std::ops::RangeInclusive<u8> = 1..=25;

pub use verify::Verified;

pub use self::dice::Renewal;

/// The games of a match, in order. Parsing checks only the form; [`Record::verify`] checks the play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// A parsed record has at least one.
    pub games: Vec<GameRecord>,
}

/// One game's tags and turns.
#[derive(Clone, Debug)]
pub struct GameRecord {
    /// Its number in the match, from 1.
    pub number: u32,
    /// White's and Black's.
    pub names: [String; 2],
    /// The day it began, as `2026-12-25`.
    pub date: Option<String>,
    /// The rule set.
    pub rules: RuleSet,
    /// The points that win the match, if it is one.
    pub match_points: Option<u8>,
    /// The SHA-256 of the secret, shown before play.
    pub commitment: Option<[u8; 32]>,
    /// What the accepting player added to the dice.
    pub salt: Option<String>,
    /// The key of the dice, once the whole match is over.
    pub secret: Option<[u8; 32]>,
    /// The match's changes of secret up to this game's end.
    pub renewals: Vec<Renewal>,
    /// `None` for a game that is running or was ended unscored.
    pub outcome: Option<Outcome>,
    /// Whether the players agreed that a resignation costs one point.
    pub agreed: bool,
    /// The turn, from 1, from which the computer played both sides.
    pub played_out: Option<usize>,
    /// The finished turns.
    pub turns: Vec<TurnRecord>,
    /// The line of each tag that was read.
    pub(crate) lines: Vec<(&'static str, usize)>,
}

/// One finished turn.
#[derive(Clone, Copy, Debug)]
pub struct TurnRecord {
    /// Who played.
    pub color: Color,
    /// Their dice.
    pub roll: Roll,
    /// One step a die, in the order played.
    pub steps: Steps,
    pub(crate) line: usize,
}

impl Record {
    /// The most bytes that parsing accepts. A 25-point match is under 150 KB.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A record of these games.
    pub fn new(games: Vec<GameRecord>) -> Record {
        Record { games }
    }
}

impl GameRecord {
    /// A game with this number and nothing else.
    pub fn new(number: u32) -> GameRecord {
        GameRecord {
            number,
            names: ["White".into(), "Black".into()],
            date: None,
            rules: RuleSet::default(),
            match_points: None,
            commitment: None,
            salt: None,
            secret: None,
            renewals: Vec::new(),
            outcome: None,
            agreed: false,
            played_out: None,
            turns: Vec::new(),
            lines: Vec::new(),
        }
    }
}

impl TurnRecord {
    /// A turn that was not read from a text.
    pub fn new(color: Color, roll: Roll, steps: Steps) -> TurnRecord {
        TurnRecord { color, roll, steps, line: 0 }
    }
}

/// What is wrong with a record, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct RecordError {
    line: usize,
    fault: Fault,
}

impl RecordError {
    /// The line at fault, from 1; 0 in a record that was not read from a text.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the record is over the limit of 1 MiB")]
    TooLarge,
    #[error("a record starts with the tag [Game \"1\"]")]
    NoGame,
    #[error("this is neither a tag, such as [White \"Salma\"], nor a turn, such as 1. W 6-2: 24/18 18/16")]
    Unreadable,
    #[error("the {0} tag is given twice")]
    RepeatedTag(&'static str),
    #[error("the {0} tag must hold {1}")]
    BadTag(&'static str, &'static str),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("this should be turn {0}")]
    TurnNumber(usize),
    #[error("this should be game {0}: a match is checked from its first game, in order")]
    GameNumber(u32),
    #[error("the game before this one is not finished, or it ended the match")]
    ExtraGame,
    #[error("the {0} tag differs from that of the match's first game")]
    Differs(&'static str),
    #[error("the secret cannot be checked without a {0} tag")]
    Missing(&'static str),
    #[error("the secret's SHA-256 is not the commitment")]
    WrongSecret,
    #[error("it is {0}'s turn")]
    OutOfTurn(char),
    #[error("the committed dice for this turn are {0}")]
    WrongDice(Roll),
    #[error("illegal move: {0}")]
    Illegal(#[from] Illegal),
    #[error("the play is incomplete: another die can be played")]
    Incomplete,
    #[error("the game had already ended at turn {turn}: {how}")]
    AfterTheEnd { turn: usize, how: String },
    #[error("the result should be \"{0}\"")]
    WrongResult(String),
}

impl Fault {
    fn at(self, line: usize) -> RecordError {
        RecordError { line, fault: self }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.games
            .iter()
            .enumerate()
            .try_for_each(|(index, game)| write!(f, "{}{game}", if index > 0 { "\n" } else { "" }))
    }
}

impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A reader that knows of one secret only would find the dice false, so it is given none.
        let is_renewed = !self.renewals.is_empty();
        let secrets = [self.secret].into_iter().chain(self.renewals.iter().map(|renewal| renewal.secret));
        let secrets: Option<Vec<String>> = secrets.map(|secret| secret.map(hex::encode)).collect();
        let renewed = |it: &Renewal| format!("{}.{}:{}", it.game, it.turn + 1, hex::encode(it.commitment));
        let tags = [
            ("Game", Some(self.number.to_string())),
            ("White", Some(self.names[0].clone())),
            ("Black", Some(self.names[1].clone())),
            ("Date", self.date.clone()),
            ("Rules", Some(self.rules.to_string())),
            ("Match", self.match_points.map(|points| points.to_string())),
            ("Commitment", self.commitment.map(hex::encode)),
            ("Salt", self.salt.clone()),
            ("Renewed", is_renewed.then(|| self.renewals.iter().map(renewed).collect::<Vec<_>>().join(" "))),
            (if is_renewed { "Secrets" } else { "Secret" }, secrets.map(|secrets| secrets.join(" "))),
            ("Agreed", self.agreed.then(|| "1".into())),
            ("PlayedOut", self.played_out.map(|turn| turn.to_string())),
            ("Result", Some(self.outcome.map_or("*".into(), |outcome| outcome.to_string()))),
        ];
        for (name, value) in tags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let value = value.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), "");
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(f)?;
        self.turns.iter().zip(1..).try_for_each(|(turn, number)| {
            let space = if turn.steps.is_empty() { "" } else { " " };
            writeln!(f, "{number}. {} {}:{space}{}", turn.color.letter(), turn.roll, turn.steps)
        })
    }
}
