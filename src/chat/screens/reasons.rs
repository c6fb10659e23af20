//! A reason for a play, in one sentence.

use crate::chat::{Text, Words, say};
use crate::coach::Reason;

/// The play that the best one is compared with.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Compared {
    Yours,
    Played,
    Next,
}

/// Nothing where there is no reason.
pub fn reason_line(words: Words, reason: Option<Reason>, compared: Compared) -> Text {
    let other = say!(words, "reason-other", other = <&str>::from(compared));
    match reason {
        None => Text::default(),
        Some(Reason::Wins) => say!(words, "reason-wins"),
        Some(Reason::GuardsMother { throws }) => say!(words, "reason-guards-mother", other = other, n = throws),
        Some(Reason::Pins(point)) => say!(words, "reason-pins", other = other, point = point.number()),
        Some(Reason::KeepsPin(point)) => say!(words, "reason-keeps-pin", other = other, point = point.number()),
        Some(Reason::Closes(point)) => say!(words, "reason-closes", other = other, point = point.number()),
        Some(Reason::Escapes { from, throws }) => {
            say!(words, "reason-escapes", other = other, point = from.number(), n = throws)
        }
        Some(Reason::FewerThrows { better: 0, worse }) => say!(words, "reason-safe", other = other, n = worse),
        Some(Reason::FewerThrows { better, worse }) => {
            say!(words, "reason-fewer-throws", other = other, better = better, worse = worse)
        }
        Some(Reason::BearsOff { better, worse }) => {
            say!(words, "reason-bears-off", other = other, better = better, worse = worse)
        }
    }
}
