//! The best plays of the roll in hand: on the live board if that is the player's own, and else in a message.

use super::ChatContext;
use super::analysis::attached;
use super::board::game_scene;
use super::narration::{owner, roll_call};
use super::reasons::{Compared, rated_words, why};
use crate::chat::{Content, Screen, Text, Words, say};
use crate::coach::Comparison;
use crate::games::MatchState;
use crate::rules::{Steps, Turn};
use crate::session::RatedPlay;

/// Whether the board here is that of the player on turn alone, so that a hint on it is seen by no opponent.
pub fn has_room_for_hint(cx: &ChatContext, board: &MatchState) -> bool {
    owner(cx, board) == Some(board.game.mover())
}

/// A message of its own, with the board as it was at the start of the turn.
pub fn hint_message(cx: &ChatContext, board: &MatchState, turn: Turn, plays: &[RatedPlay]) -> Screen {
    let mut scene = game_scene(cx, board, &board.game);
    scene.dice_left = Turn::new(turn.start(), turn.roll()).dice_left().collect();
    (scene.position, scene.last) = (turn.start(), None);
    scene.hint = plays.first().map(|best| best.steps).unwrap_or_default();
    attached(hint_text(cx.words, board, turn, plays), Content::Board(Box::new(scene)))
}

/// The hint that has been asked for on the live board.
fn live_hint<'a>(cx: &ChatContext, board: &'a MatchState) -> Option<(Turn, &'a [RatedPlay])> {
    board.game.turn().zip(board.hinted_plays()).filter(|_| has_room_for_hint(cx, board))
}

pub(super) fn live_hint_text(cx: &ChatContext, board: &MatchState) -> Option<Text> {
    live_hint(cx, board).map(|(turn, plays)| hint_text(cx.words, board, turn, plays))
}

pub(super) fn live_hint_arrows(cx: &ChatContext, board: &MatchState) -> Option<Steps> {
    live_hint(cx, board).and_then(|(turn, plays)| rest_of(plays.first()?.steps, turn))
}

fn hint_text(words: Words, board: &MatchState, turn: Turn, plays: &[RatedPlay]) -> Text {
    let mut text = say!(words, "hint", roll = roll_call(words, turn.roll()));
    for (play, number) in plays.iter().zip(1_usize..) {
        text.line(say!(words, "hint-line", number = number, play = rated_words(words, *play)));
    }
    if let &[best, other, ..] = plays {
        let stakes = board.stakes(&board.info.terms, board.game.number, board.game.mover());
        text.line(why(words, &Comparison::new(turn, stakes, [best, other]), Compared::Next, |point| point));
    }
    if plays.first().is_some_and(|best| rest_of(best.steps, turn).is_none()) {
        text.line(say!(words, "hint-from-start"));
    }
    text
}

/// What is left of a play, unless the turn has gone another way.
fn rest_of(play: Steps, turn: Turn) -> Option<Steps> {
    let mut rest = play.to_vec();
    for step in turn.steps().iter() {
        rest.remove(rest.iter().position(|left| left == step)?);
    }
    Steps::from_slice(&rest)
}
