//! What has happened since a player last acted.

use std::cell::LazyCell;
use std::ops::Range;

use super::narration::{in_numbers_of, opening, play_words, roll_call, score_line};
use super::players::named;
use crate::chat::{Text, Words, say};
use crate::games::{MatchState, SessionInfo};
use crate::rules::{Color, Outcome, Point, Position};
use crate::session::{Game, Played};

/// More would not fit under a picture, so the middle of a longer run is summed up.
const MOST_TURNS_TOLD: usize = 5;
const LAST_TURNS_TOLD: usize = 2;

/// The turns since `reader` last acted, in their numbers, as the picture is. The arrows tell the last play's moves.
pub(super) fn recap(words: Words, board: &MatchState, game: &Game, reader: Color) -> Text {
    if let Some(index) = game.played_out {
        return say!(words, "played-out", turn = index + 1);
    }
    let end = game.shown_turns().len();
    let first = game.first_unseen(reader).min(end.saturating_sub(1));
    let summed = if end - first > MOST_TURNS_TOLD { first + 1..end - LAST_TURNS_TOLD } else { end..end };
    // This replays the game, which most boards can do without.
    let positions = LazyCell::new(|| game.positions());
    let told = |index: usize| {
        let numbering = (Some(index) != last_play(game)).then_some(reader);
        let mut line = turn_line(words, &board.info, game.color_at(index), game.turns[index], numbering);
        if index + 1 < game.turns.len() || last_play_landed_on_a_pin(game) {
            line.line(new_pins(
                words,
                &board.info,
                [positions[index], positions[index + 1]],
                !game.color_at(index),
                reader,
            ));
        }
        line
    };
    let mut text = if first == 0 && game.outcome().is_none() { beginning(words, board, game) } else { Text::default() };
    (first..summed.start).for_each(|index| text.line(told(index)));
    text.line(summary(words, &board.info, game, summed.clone()));
    (summed.end..end).for_each(|index| text.line(told(index)));
    if game.has_hidden_pass() {
        text.line(say!(words, "turn-shut-in", name = named(words, &board.info, !game.mover())));
    }
    text
}

/// The index of the last turn that moved a checker.
pub(super) fn last_play(game: &Game) -> Option<usize> {
    game.turns.iter().rposition(|played| !played.steps.is_empty())
}

/// Which game of a match this is and how the last one ended, and the opening roll if there was one.
fn beginning(words: Words, board: &MatchState, game: &Game) -> Text {
    let last = board.game_numbered(game.number - 1).and_then(Game::outcome);
    let number = game.number;
    let mut text = match last {
        None => return opening(words, &board.info, game),
        Some(Outcome::Draw) => say!(words, "next-game-after-draw", number = number),
        Some(Outcome::Won { winner, points, reason }) => {
            let (winner, points) = (named(words, &board.info, winner), say!(words, "points", n = points));
            say!(words, "next-game", number = number, winner = winner, points = points, reason = reason.word())
        }
    };
    text.line(score_line(words, &board.info, board.score_after(number - 1)));
    text.line(opening(words, &board.info, game));
    text
}

/// The one wording of a turn, for the chat and the page alike. With a board's `numbering`, it gives the moves too.
pub fn turn_line(words: Words, info: &SessionInfo, color: Color, played: Played, numbering: Option<Color>) -> Text {
    let key = match (played.forced, numbering) {
        _ if played.steps.is_empty() => "turn-passed",
        (true, None) => "turn-forced",
        (true, Some(_)) => "turn-forced-moves",
        (false, None) => "turn-played",
        (false, Some(_)) => "turn-played-moves",
    };
    let steps = play_words(words, in_numbers_of(numbering.unwrap_or(color), color, played.steps));
    say!(words, key, name = named(words, info, color), roll = roll_call(words, played.roll), steps = steps)
}

/// Where a turn has pinned `victim`, by the picture's numbers. `before` has that turn's mover first, and `after`
/// has `victim` first.
fn new_pins(words: Words, info: &SessionInfo, [before, after]: [Position; 2], victim: Color, reader: Color) -> Text {
    let is_new = |&point: &Point| after.mover().is_pinned(point) && !before.other().is_pinned(point);
    let in_picture = |point: Point| if victim == reader { point } else { point.mirrored() };
    let pins: Vec<Text> =
        after.mover().points().filter(is_new).map(|point| words.ltr(in_picture(point).number())).collect();
    match pins.len() {
        0 => Text::default(),
        n => say!(words, "turn-pinned", name = named(words, info, victim), n = n, points = words.list(pins)),
    }
}

/// What each player did in these turns, in all.
fn summary(words: Words, info: &SessionInfo, game: &Game, turns: Range<usize>) -> Text {
    if turns.is_empty() {
        return Text::default();
    }
    let mut text = say!(words, "turns-summed", n = turns.len());
    for color in [game.color_at(turns.start), !game.color_at(turns.start)] {
        let own = turns.clone().filter(|&index| game.color_at(index) == color).map(|index| &game.turns[index]);
        let steps = own.clone().flat_map(|played| played.steps.iter());
        let pips: u32 =
            steps.clone().map(|step| u32::from(step.from.number() - step.to.map_or(0, Point::number))).sum();
        let off = steps.filter(|step| step.to.is_none()).count();
        let passes = own.filter(|played| played.steps.is_empty()).count();
        let parts = [("summed-pips", pips as usize), ("summed-off", off), ("summed-passes", passes)];
        let parts = parts.into_iter().filter(|&(_, n)| n > 0).map(|(key, n)| say!(words, key, n = n));
        text.line(say!(words, "summed-player", name = named(words, info, color), parts = words.list(parts)));
    }
    text
}

fn last_play_landed_on_a_pin(game: &Game) -> bool {
    let mut landings = game.turns.last().into_iter().flat_map(|last| last.steps.iter().filter_map(|step| step.to));
    landings.any(|point| game.position().mover().is_pinned(point.mirrored()))
}
