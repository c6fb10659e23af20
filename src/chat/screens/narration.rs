//! A game in words: its dice, its turns, its position and its result.

use super::ChatContext;
use super::players::{color_choice, named};
use crate::chat::{Text, Words, say};
use crate::games::{MatchState, SessionInfo};
use crate::rules::{Color, Outcome, Position, Roll, Step, Steps};
use crate::session::Game;

/// `6-5`, with the name that players call it by where the language has one.
pub fn roll_call(words: Words, roll: Roll) -> Text {
    let face = |pips: u8| say!(words, "die", n = pips);
    let name = match (roll.high().pips(), roll.low().pips()) {
        (high, low) if high == low => say!(words, "roll-double", n = high),
        (6, 5) => say!(words, "roll-six-five"),
        (high, low) => say!(words, "roll-pair", high = face(high), low = face(low)),
    };
    say!(words, "roll", dice = words.ltr(roll), name = name)
}

/// A step as a button or a sentence has it, played this many times.
pub(super) fn step_words(words: Words, step: Step, times: usize) -> Text {
    match (step.to, times) {
        (None, _) => say!(words, "step-off", point = step.from.number(), n = times),
        (_, 1) => words.ltr(step),
        _ => words.ltr(format_args!("{step}({times})")),
    }
}

/// A play of `mover`'s, as it reads on a board that is numbered for `numbering`.
pub fn in_numbers_of(numbering: Color, mover: Color, steps: Steps) -> Steps {
    if numbering == mover {
        return steps;
    }
    let mirrored: Vec<Step> = steps.iter().map(|step| step.mirrored()).collect();
    Steps::from_slice(&mirrored).unwrap_or(steps)
}

pub fn play_words(words: Words, steps: Steps) -> Text {
    words.list(steps.chunk_by(|a, b| a == b).map(|run| step_words(words, run[0], run.len())))
}

/// Where every checker stands, for a screen reader or a chat without pictures.
pub(super) fn position_in_words(
    words: Words,
    names: [Text; 2],
    position: Position,
    mover: Color,
    numbering: Color,
) -> Text {
    let mut text = say!(words, "text-board", name = names[numbering].clone());
    for color in [numbering, !numbering] {
        let side = if color == mover { position.mover() } else { position.other() };
        let stacks = words.list(side.points().map(|point| {
            let key = if side.is_pinned(point) { "text-pinned" } else { "text-stack" };
            let shown = if color == numbering { point } else { point.mirrored() };
            say!(words, key, n = side.count(point), point = shown.number())
        }));
        let (name, color) = (names[color].clone(), color_choice(color));
        text.line(say!(
            words,
            "text-side",
            name = name,
            color = color,
            stacks = stacks,
            off = side.borne_off(),
            pips = side.pips()
        ));
    }
    text
}

/// The one player whom this chat's board belongs to, if it is not shared.
pub(super) fn owner(cx: &ChatContext, board: &MatchState) -> Option<Color> {
    let shared = board.shares_chat() && !board.is_solo() && !cx.private;
    Color::BOTH.into_iter().find(|&color| !shared && board.info.own_seats[color])
}

pub(super) fn opening(words: Words, info: &SessionInfo, game: &Game) -> Text {
    let Some([white, black]) = game.opening.last() else { return Text::default() };
    let [first, second] = Color::BOTH.map(|color| named(words, info, color));
    let starter = named(words, info, game.starter);
    say!(words, "opening", white = first, one = *white, black = second, two = *black, starter = starter)
}

/// `name` gives each player as a name or as a mention.
pub(super) fn outcome_words(words: Words, outcome: Outcome, name: impl Fn(Color) -> Text) -> Text {
    match outcome {
        Outcome::Draw => say!(words, "result-draw", white = name(Color::White), black = name(Color::Black)),
        Outcome::Won { winner, points, reason } => {
            let (key, points) = (format!("result-{}", reason.word()), say!(words, "points", n = points));
            say!(words, &key, winner = name(winner), loser = name(!winner), points = points)
        }
    }
}

/// Nothing for a single game.
pub(super) fn score_line(words: Words, info: &SessionInfo, [one, two]: [u8; 2]) -> Text {
    let ([white, black], n) = (Color::BOTH.map(|color| named(words, info, color)), info.terms.points);
    if n == 1 {
        Text::default()
    } else {
        say!(words, "score", white = white, one = one, black = black, two = two, n = n)
    }
}
