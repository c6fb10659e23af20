//! A match between two seats. A single game is a match to one point.

mod acts;
mod flow;

use serde::{Deserialize, Serialize};

pub use acts::Action;

use super::dice::Dice;
use super::record::{GameRecord, Record, TurnRecord};
use super::wait::Wait;
use super::{Game, Seat, Secret, Session, Terms, Who, stored};
use crate::computer::Stakes;
use crate::rules::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub seats: [Seat; 2],
    pub salt: String,
    earlier: Vec<Game>,
    pub game: Game,
    pub state: State,
    /// The last turn's wait, for an undo to give back.
    last_wait: Option<Wait>,
    /// The turn whose player has been pinged, so that undoing and replaying gives a nudge later, not a ping each time.
    pinged_turn: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Running(Wait),
    /// Put away unscored after a long silence. It can be resumed.
    Shelved,
    Ended {
        how: End,
        /// Who did the last thing. The result mentions the other player.
        #[serde(with = "stored::color")]
        by: Color,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// Played to its last game's outcome.
    Finished,
    /// The last game's loser gave up the whole match.
    Conceded,
    Cancelled,
    ByAdmin,
}

impl Match {
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Game> {
        self.earlier.iter().chain([&self.game])
    }

    /// The match score once the game with this number is counted, if it is over.
    pub fn score_after(&self, number: u32) -> [u8; 2] {
        let outcomes = || self.games().filter(|game| game.number <= number).filter_map(Game::outcome);
        Color::BOTH.map(|color| outcomes().map(|outcome| outcome.points_for(color)).sum())
    }

    pub fn score(&self) -> [u8; 2] {
        self.score_after(self.game.number)
    }

    pub fn wait(&self) -> Option<&Wait> {
        if let State::Running(wait) = &self.state { Some(wait) } else { None }
    }

    /// A number that differs for each turn of the match.
    pub fn turn_serial(&self) -> u32 {
        self.games().map(|game| game.turns.len() as u32 + 1).sum()
    }

    pub fn is_solo(&self) -> bool {
        matches!(self.seats[Color::Black].who, Who::Computer(_))
    }

    pub fn shares_chat(&self) -> bool {
        self.seats[0].place.chat == self.seats[1].place.chat
    }

    pub fn allows_hints(&self, terms: &Terms) -> bool {
        terms.hints || self.is_solo()
    }

    /// Whether neither player has anything to lose yet.
    pub fn can_cancel(&self) -> bool {
        self.earlier.is_empty() && self.game.turns.len() < 2
    }

    /// What the game with this number is played for, with `first`'s needs first.
    pub fn stakes(&self, terms: &Terms, number: u32, first: Color) -> Stakes {
        let score = self.score_after(number.saturating_sub(1));
        let needs = [first, !first].map(|color| terms.points.saturating_sub(score[color]).max(1));
        // A single game still counts double in the standings, so it is played for points.
        Stakes::new(terms.rules, (terms.points > 1).then_some(needs))
    }
}

fn dice<'a>(secret: &'a Secret, salt: &'a str, game: u32) -> Dice<'a> {
    Dice { secret, salt, game }
}

impl Session {
    /// Every game so far. Names are not part of a session, so the caller brings them.
    pub fn record(&self, names: &[String; 2]) -> Option<Record> {
        let the_match = self.as_match()?;
        let game_record = |game: &Game| {
            let turns = game.turns.iter().enumerate();
            GameRecord {
                names: names.clone(),
                date: Some(game.began.date()),
                rules: self.terms.rules,
                match_points: Some(self.terms.points).filter(|&points| points > 1),
                commitment: Some(self.commitment()),
                salt: Some(the_match.salt.clone()),
                secret: self.revealed_secret(),
                outcome: game.outcome(),
                turns: turns
                    .map(|(index, turn)| TurnRecord::new(game.color_at(index), turn.roll, turn.steps))
                    .collect(),
                ..GameRecord::new(game.number)
            }
        };
        Some(Record::new(the_match.games().map(game_record).collect()))
    }
}
