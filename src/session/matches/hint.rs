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
    pub plays: Vec<RatedPlay>,
}

/// What is stored of a [`Rated`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedPlay {
    #[serde(with = "text_form::text")]
    pub steps: Steps,
    pub chances: [f32; 5],
    pub worth: f32,
}

impl From<Rated> for RatedPlay {
    fn from(Rated { play, chances, worth, .. }: Rated) -> RatedPlay {
        RatedPlay { steps: play.steps, chances, worth }
    }
}
