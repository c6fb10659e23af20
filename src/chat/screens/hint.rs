//! The best plays of the roll in hand: on the live board if that is the player's own, and else in a message.

use super::Viewing;
use super::analysis::{ScreenJob, attached, percent};
use super::narration::{play_words, roll_call};
use super::reasons::{Compared, reason_line};
use crate::chat::{Content, Text, say};
use crate::coach::reason_between;
use crate::computer;
use crate::games::JobSize;
use crate::rules::{Steps, Turn};
use crate::session::{HintedPlay, Match};

const PLAYS_SHOWN: usize = 3;

impl Viewing {
    /// Whether the board here is that of the player on turn alone, so that a hint on it is seen by no opponent.
    pub fn has_room_for_hint(&self, the_match: &Match) -> bool {
        self.owner(the_match) == Some(the_match.game.mover())
    }

    /// The search for the best plays from the start of `turn`, to be run on another thread.
    pub fn hint_search(&self, the_match: &Match, turn: Turn) -> impl FnOnce() -> Vec<HintedPlay> + Send + use<> {
        let stakes = the_match.stakes(&self.state.terms, the_match.game.number, the_match.game.mover());
        move || {
            computer::best_plays(turn.start(), turn.roll(), stakes, PLAYS_SHOWN).into_iter().map(Into::into).collect()
        }
    }

    /// A message of its own, with the board as it was at the start of the turn.
    pub fn hint_message(&self, the_match: &Match, turn: Turn) -> ScreenJob {
        let (viewing, search) = (self.clone(), self.hint_search(the_match, turn));
        let mut scene = self.scene(the_match, &the_match.game);
        scene.dice_left = Turn::new(turn.start(), turn.roll()).dice_left().collect();
        (scene.position, scene.last) = (turn.start(), None);
        let work = move || {
            let plays = search();
            scene.hint = plays.first().map(|best| best.steps).unwrap_or_default();
            attached(viewing.hint_text(turn, &plays), Content::Board(Box::new(scene)))
        };
        ScreenJob { size: JobSize::Quick, work: Box::new(work) }
    }

    /// The live board's lines and arrows, if a hint has been asked for on it.
    pub(super) fn live_hint(&self, the_match: &Match) -> Option<(Text, Steps)> {
        let (turn, plays) = (the_match.game.turn()?, the_match.hinted_plays()?);
        let arrows = plays.first().and_then(|best| rest_of(best.steps, turn)).unwrap_or_default();
        self.has_room_for_hint(the_match).then(|| (self.hint_text(turn, plays), arrows))
    }

    fn hint_text(&self, turn: Turn, plays: &[HintedPlay]) -> Text {
        let words = self.words;
        let mut text = say!(words, "hint", roll = roll_call(words, turn.roll()));
        for (play, number) in plays.iter().zip(1_usize..) {
            let (steps, chance) = (play_words(words, play.steps), percent(words, play.win));
            text.line(say!(words, "hint-line", number = number, steps = steps, chance = chance));
        }
        if let [best, next, ..] = plays {
            text.line(reason_line(
                words,
                reason_between(turn, best.steps, next.steps, self.state.terms.rules),
                Compared::Next,
            ));
        }
        if plays.first().is_some_and(|best| rest_of(best.steps, turn).is_none()) {
            text.line(say!(words, "hint-from-start"));
        }
        text
    }
}

/// What is left of a play, unless the turn has gone another way.
fn rest_of(play: Steps, turn: Turn) -> Option<Steps> {
    let mut rest = play.to_vec();
    for step in turn.steps().iter() {
        rest.remove(rest.iter().position(|left| left == step)?);
    }
    Steps::from_slice(&rest)
}
