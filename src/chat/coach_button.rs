//! What the buttons of lessons, puzzles and reviews carry. Like any button's, a code is never changed.

use crate::coach::{DailyId, ExerciseAction, ExerciseId, GameId, TurnId};
use crate::rules::Color;
use crate::session::{SessionId, TurnKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoachButton {
    Learn,
    Puzzle,
    PlayEasy,
    Exercise {
        id: ExerciseId,
        key: TurnKey,
        action: ExerciseAction,
    },
    /// Asks for a link to the exercise on the touch board.
    Open(ExerciseId),
    /// A page of the review, in the order that suits this player or, with `None`, a spectator.
    ReviewPage {
        game: GameId,
        reader: Option<Color>,
        page: usize,
    },
    TryAgain(TurnId),
    Solve(DailyId),
    EveryDay(bool),
}

const ACTIONS: [(ExerciseAction, &str); 5] = [
    (ExerciseAction::Undo, "u"),
    (ExerciseAction::Confirm, "c"),
    (ExerciseAction::Restart, "r"),
    (ExerciseAction::ShowAnswer, "s"),
    (ExerciseAction::Next, "n"),
];

fn action_code(action: ExerciseAction) -> String {
    match action {
        ExerciseAction::Move(steps) => steps.to_string().replace('/', "-").replace(' ', "_"),
        _ => ACTIONS.iter().filter(|(known, _)| *known == action).map(|(_, code)| *code).collect(),
    }
}

fn read_action(code: &str) -> Option<ExerciseAction> {
    let named = ACTIONS.iter().find(|(_, known)| *known == code).map(|(action, _)| *action);
    named.or_else(|| code.replace('-', "/").replace('_', " ").parse().ok().map(ExerciseAction::Move))
}

impl CoachButton {
    /// The fields after the button's kind.
    pub(super) fn encode(self) -> String {
        match self {
            CoachButton::Learn => "learn".into(),
            CoachButton::Puzzle => "puzzle".into(),
            CoachButton::PlayEasy => "easy".into(),
            CoachButton::Exercise { id, key, action } => {
                format!("e.{:x}.{:x}.{}.{}", id.0, key.undos, key.steps, action_code(action))
            }
            CoachButton::ReviewPage { game, reader, page } => {
                format!("p.{:x}.{:x}.{}.{page}", game.session.0, game.number, reader.map_or('N', Color::letter))
            }
            CoachButton::TryAgain(TurnId { game, turn }) => {
                format!("t.{:x}.{:x}.{turn:x}", game.session.0, game.number)
            }
            CoachButton::Open(id) => format!("o.{:x}", id.0),
            CoachButton::Solve(id) => format!("d.{:x}", id.0),
            CoachButton::EveryDay(on) => format!("daily.{}", u8::from(on)),
        }
    }

    pub(super) fn decode(fields: &[&str]) -> Option<CoachButton> {
        let id = |hex| i64::from_str_radix(hex, 16).ok();
        let count = |hex| u32::from_str_radix(hex, 16).ok();
        let game = |session, number| Some(GameId { session: SessionId(id(session)?), number: count(number)? });
        Some(match *fields {
            ["learn"] => CoachButton::Learn,
            ["puzzle"] => CoachButton::Puzzle,
            ["easy"] => CoachButton::PlayEasy,
            ["e", exercise, undos, steps, action] => CoachButton::Exercise {
                id: ExerciseId(id(exercise)?),
                key: TurnKey { game: 0, turn: 0, undos: count(undos)?, steps: steps.parse().ok()? },
                action: read_action(action)?,
            },
            ["p", session, number, reader, page] => CoachButton::ReviewPage {
                game: game(session, number)?,
                reader: Color::from_letter(reader),
                page: page.parse().ok()?,
            },
            ["t", session, number, turn] => {
                CoachButton::TryAgain(TurnId { game: game(session, number)?, turn: count(turn)? })
            }
            ["o", exercise] => CoachButton::Open(ExerciseId(id(exercise)?)),
            ["d", daily] => CoachButton::Solve(DailyId(id(daily)?)),
            ["daily", on] => CoachButton::EveryDay(on == "1"),
            _ => return None,
        })
    }
}

/// The words after `/start` in a link that opens a group's puzzle in a private chat.
pub fn daily_payload(id: DailyId) -> String {
    format!("daily_{:x}", id.0)
}

pub fn read_daily_payload(words: &str) -> Option<DailyId> {
    i64::from_str_radix(words.strip_prefix("daily_")?, 16).ok().map(DailyId)
}

/// Reads the word after `/puzzle` that starts or stops a puzzle every day.
pub fn read_every_day(words: &str) -> Option<bool> {
    match words.to_lowercase().as_str() {
        "on" | "daily" | "تشغيل" | "يومي" => Some(true),
        "off" | "stop" | "إيقاف" | "ايقاف" => Some(false),
        _ => None,
    }
}
