//! Ending a game early by having the expert play both sides, on the dice that were fixed before it began.

use serde::{Deserialize, Serialize};

use super::Match;
use super::state::Proposal;
use crate::computer;
use crate::rules::{Color, RuleSet};
use crate::session::{Event, Refusal};

/// With this chance for one side, a game counts as decided.
const DECIDED: f32 = 0.95;
/// Counting both players'.
const TURNS_BETWEEN_PROPOSALS: u32 = 10;

/// Of the game in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayOut {
    /// Once true it stays so, or the button that it brings would say which plays were good.
    pub is_decided: bool,
    /// The last word on it, which once it is agreed is the one that settled it.
    proposal: Option<Proposal>,
    is_agreed: bool,
}

impl PlayOut {
    pub fn proposed_by(self) -> Option<Color> {
        self.proposal.filter(|proposal| proposal.open).map(|proposal| proposal.by)
    }

    /// Who settled it, while the expert is at work.
    pub(super) fn agreed_by(self) -> Option<Color> {
        self.proposal.filter(|_| self.is_agreed).map(|proposal| proposal.by)
    }

    /// Playing on is the way to say no.
    pub(super) fn note_turn_played(&mut self, player: Color) {
        if let Some(proposal) = self.proposal.as_mut().filter(|proposal| proposal.by != player) {
            proposal.open = false;
        }
    }
}

/// To be called as a person's dice are rolled, when the position can no longer be taken back.
pub(super) fn judge(the_match: &mut Match, rules: RuleSet) {
    let position = the_match.game.position();
    let is_one_sided = || computer::chances(&position, rules).iter().any(|&chance| chance >= DECIDED);
    the_match.play_out.is_decided = the_match.play_out.is_decided || position.is_race() || is_one_sided();
}

pub(super) fn check(the_match: &Match, color: Color) -> Result<(), Refusal> {
    let own = the_match.play_out.proposal.filter(|proposal| proposal.by == color);
    Err(match own {
        _ if the_match.is_solo() && !the_match.play_out.is_decided => Refusal::NotDecided,
        _ if the_match.earlier.is_empty() && !the_match.game.have_both_moved() => Refusal::TooEarlyToPlayOut,
        _ if is_willing(the_match, !color) => return Ok(()),
        _ if is_willing(the_match, color) => Refusal::AlreadyProposed,
        Some(proposal) if the_match.turn_serial() < proposal.turn + TURNS_BETWEEN_PROPOSALS => Refusal::ProposedLately,
        _ => return Ok(()),
    })
}

/// Agrees if the opponent is willing, and otherwise proposes.
pub(super) fn ask(the_match: &mut Match, color: Color, events: &mut Vec<Event>) {
    let is_agreed = is_willing(the_match, !color);
    let proposal = Some(Proposal { by: color, turn: the_match.turn_serial(), open: !is_agreed });
    the_match.play_out = PlayOut { proposal, is_agreed, ..the_match.play_out };
    events.extend((!is_agreed).then_some(Event::PlayOutProposed(color)));
}

/// Someone who has handed their race to the computer has said yes already.
fn is_willing(the_match: &Match, color: Color) -> bool {
    let seat = &the_match.seats[color];
    the_match.play_out.proposed_by() == Some(color) || seat.autopilot || seat.who.level().is_some()
}
