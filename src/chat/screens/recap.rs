//! What has happened since a player last acted.

use std::ops::Range;

use super::Viewing;
use super::narration::{play_words, roll_call};
use crate::chat::{Text, say};
use crate::rules::{Color, Outcome, Point, Position};
use crate::session::{Game, Match};

/// More would not fit under a picture, so the middle of a longer run is summed up.
const MOST_TURNS_TOLD: usize = 5;
const LAST_TURNS_TOLD: usize = 2;

impl Viewing {
    /// The turns since `reader` last acted. The picture is in `reader`'s numbers.
    pub(super) fn recap(&self, the_match: &Match, game: &Game, reader: Color) -> Text {
        let end = game.turns.len();
        let first = game.first_unseen(reader).min(end.saturating_sub(1));
        let summed = if end - first > MOST_TURNS_TOLD { first + 1..end - LAST_TURNS_TOLD } else { end..end };
        let positions = game.positions();
        let told = |index: usize| self.turn_line(game, index, [positions[index], positions[index + 1]], reader);
        let mut text =
            if first == 0 && game.outcome().is_none() { self.beginning(the_match, game) } else { Text::default() };
        (first..summed.start).for_each(|index| text.line(told(index)));
        text.line(self.summary(game, summed.clone()));
        (summed.end..end).for_each(|index| text.line(told(index)));
        text
    }

    /// Which game of a match this is and how the last one ended, and the opening roll if there was one.
    fn beginning(&self, the_match: &Match, game: &Game) -> Text {
        let last = the_match.games().find(|last| last.number + 1 == game.number).and_then(Game::outcome);
        let (words, number) = (self.words, game.number);
        let mut text = match last {
            None => return self.opening(game),
            Some(Outcome::Draw) => say!(words, "next-game-after-draw", number = number),
            Some(Outcome::Won { winner, points, reason }) => {
                let (winner, points) = (self.named(winner), say!(words, "points", n = points));
                say!(words, "next-game", number = number, winner = winner, points = points, reason = reason.word())
            }
        };
        text.line(self.score_line(the_match.score_after(number - 1)));
        text.line(self.opening(game));
        text
    }

    /// `before` has this turn's mover first, and `after` the next turn's.
    fn turn_line(&self, game: &Game, index: usize, [before, after]: [Position; 2], reader: Color) -> Text {
        let (words, played, color) = (self.words, game.turns[index], game.color_at(index));
        let key = match (played.steps.is_empty(), played.forced) {
            (true, _) => "turn-passed",
            (false, true) => "turn-forced",
            (false, false) => "turn-played",
        };
        let (roll, steps) = (roll_call(words, played.roll), play_words(words, played.steps));
        let mut text = say!(words, key, name = self.named(color), roll = roll, steps = steps);
        let is_new_pin = |&point: &Point| after.mover().is_pinned(point) && !before.other().is_pinned(point);
        let in_picture = |point: Point| if color == reader { point.mirrored() } else { point };
        let pins = after.mover().points().filter(is_new_pin).map(|point| words.ltr(in_picture(point).number()));
        let points = words.list(pins);
        if !points.is_empty() {
            text.line(say!(words, "turn-pinned", name = self.named(!color), points = points));
        }
        text
    }

    /// What each player did in these turns, in all.
    fn summary(&self, game: &Game, turns: Range<usize>) -> Text {
        if turns.is_empty() {
            return Text::default();
        }
        let mut text = say!(self.words, "turns-summed", n = turns.len());
        for color in [game.color_at(turns.start), !game.color_at(turns.start)] {
            let own = turns.clone().filter(|&index| game.color_at(index) == color).map(|index| &game.turns[index]);
            let steps = own.clone().flat_map(|played| played.steps.iter());
            let pips: u32 =
                steps.clone().map(|step| u32::from(step.from.number() - step.to.map_or(0, Point::number))).sum();
            let off = steps.filter(|step| step.to.is_none()).count();
            let passes = own.filter(|played| played.steps.is_empty()).count();
            let parts = [("summed-pips", pips as usize), ("summed-off", off), ("summed-passes", passes)];
            let parts = parts.into_iter().filter(|&(_, n)| n > 0).map(|(key, n)| say!(self.words, key, n = n));
            text.line(say!(self.words, "summed-player", name = self.named(color), parts = self.words.list(parts)));
        }
        text
    }
}
