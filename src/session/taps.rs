//! Which steps of a turn came together, so that one Undo takes back one tap.

use serde::{Deserialize, Serialize};

use crate::rules::{Steps, Turn};

/// For each tap, drag or typed move of the turn, how many steps had been played before it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Taps(Vec<usize>);

impl Taps {
    /// A tap has added steps to this turn.
    pub fn note(&mut self, before: Turn) {
        self.0.retain(|&start| start < before.steps().len());
        self.0.push(before.steps().len());
    }

    /// The turn as it was before its last tap. A step that no tap was noted for goes alone.
    pub fn undo(&mut self, turn: Turn) -> Option<Turn> {
        let Some(kept) = self.0.pop() else { return turn.undone() };
        Turn::replayed(turn.start(), turn.roll(), Steps::from_slice(turn.steps().get(..kept)?)?).ok()
    }
}
