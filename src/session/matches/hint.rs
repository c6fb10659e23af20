//! The computer's advice on the turn in hand, kept so that the live board can show it.

use serde::{Deserialize, Serialize};

use crate::computer::Rated;
use crate::rules::Steps;
use crate::session::text_form;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The serial of the turn that it is for.
    pub turn: u32,
    /// Best first, each from the start of the turn.
    pub plays: Vec<HintedPlay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HintedPlay {
    #[serde(with = "text_form::text")]
    pub steps: Steps,
    /// The chance to win, from 0 to 1.
    pub win: f32,
}

impl From<Rated> for HintedPlay {
    fn from(rated: Rated) -> HintedPlay {
        HintedPlay { steps: rated.play.steps, win: rated.win }
    }
}
