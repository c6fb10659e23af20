//! What a seat may do now. Actions, buttons and the routing of typed commands all ask here.

use super::{Match, State, play_out};
use crate::rules::{Color, Reason, Steps};
use crate::session::wait::Wait;
use crate::session::{Absence, Action, Phase, Refusal, Terms};

/// One of each kind. A move stands for any.
const ACTIONS: &[Action] = &[
    Action::PlayOut,
    Action::OfferPoint,
    Action::AnswerPoint(true),
    Action::AnswerPoint(false),
    Action::Roll,
    Action::Move(Steps::NONE),
    Action::Undo,
    Action::Confirm,
    Action::Resign { whole_match: false },
    Action::Resign { whole_match: true },
    Action::Cancel,
    Action::Claim,
    Action::MoreTime,
    Action::Resume,
    Action::Autopilot(true),
    Action::Autopilot(false),
];

#[derive(Clone, Copy)]
pub struct Permissions<'a> {
    pub the_match: &'a Match,
    pub terms: &'a Terms,
    pub color: Color,
}

impl Permissions<'_> {
    /// Every kind of action that would not be refused. A move is listed with no steps.
    pub fn allowed(self) -> Vec<Action> {
        ACTIONS.iter().copied().filter(|&action| self.check(action).is_ok()).collect()
    }

    /// Whether a move's steps are legal is for the rules to say.
    pub fn check(self, action: Action) -> Result<(), Refusal> {
        self.check_state(action)?;
        let (the_match, game) = (self.the_match, &self.the_match.game);
        let (on_turn, autopilot) = (game.mover() == self.color, the_match.seats[self.color].autopilot);
        let opponent_absence = the_match.seats[!self.color].absence;
        let may_claim = !on_turn && opponent_absence.is_none() && the_match.wait().is_some_and(Wait::is_overdue);
        Err(match action {
            Action::Roll | Action::Move(_) if !the_match.has_started() => Refusal::NotStarted,
            Action::PlayOut => return play_out::check(the_match, self.color),
            Action::OfferPoint if !self.may_offer_point() => Refusal::NoPointToOffer,
            Action::AnswerPoint(_) if the_match.point_offered_by() != Some(!self.color) => Refusal::NoPointOffered,
            Action::Roll | Action::Move(_) | Action::Confirm if !on_turn => Refusal::NotYourTurn,
            Action::Roll | Action::Move(_) | Action::Confirm | Action::Undo if autopilot => Refusal::OnAutopilot,
            Action::Roll if game.phase != Phase::ToRoll => Refusal::AlreadyRolled,
            Action::Move(_) if game.turn().is_none() => Refusal::RollFirst,
            Action::Confirm if !game.turn().is_some_and(|turn| turn.is_complete()) => Refusal::NothingToConfirm,
            Action::Undo if game.undoer() != Some(self.color) => Refusal::NothingToUndo,
            Action::Cancel if the_match.tournament.is_some() => Refusal::InTournament,
            Action::Cancel | Action::Claim if opponent_absence == Some(Absence::Left) => return Ok(()),
            Action::Undo if self.terms.is_live() && game.phase == Phase::ToRoll => Refusal::TurnIsFinal,
            Action::Cancel if !the_match.can_cancel() => Refusal::TooLateToCancel,
            Action::Claim | Action::MoreTime if !may_claim => Refusal::NotOverdue,
            Action::Autopilot(true) if !game.position().is_race() => Refusal::NotARace,
            Action::Autopilot(true) if autopilot => Refusal::OnAutopilot,
            Action::Autopilot(true) if on_turn && game.key().steps > 0 => Refusal::MidTurn,
            Action::Autopilot(false) if !autopilot => Refusal::NotOnAutopilot,
            _ => return Ok(()),
        })
    }

    pub fn check_hint(self) -> Result<(), Refusal> {
        let game = &self.the_match.game;
        Err(match self.the_match.state {
            _ if !self.the_match.allows_hints(self.terms) => Refusal::HintsNotAgreed,
            State::Shelved | State::Ended { .. } => Refusal::Over,
            State::Running(_) if game.mover() != self.color => Refusal::NotYourTurn,
            State::Running(_) if game.turn().is_none() => Refusal::RollFirst,
            State::Running(_) => return Ok(()),
        })
    }

    /// Once a turn, so that it cannot be used to pester.
    fn may_offer_point(self) -> bool {
        let the_match = self.the_match;
        let costs_two = the_match.game.forfeit_outcome(self.color, Reason::Resign).points_for(!self.color) == 2;
        let is_too_soon = the_match
            .point_offer
            .is_some_and(|last| last.open || last.by == self.color && the_match.turn_serial() < last.turn + 2);
        costs_two && !is_too_soon && !the_match.is_solo() && !the_match.can_cancel()
    }

    /// The part of [`Permissions::check`] that does not depend on the turn.
    pub(super) fn check_state(self, action: Action) -> Result<(), Refusal> {
        // Whoever leaves a tournament or asks to be forgotten resigns, at whatever moment.
        let is_settled = self.the_match.played_out_by().is_some() && !matches!(action, Action::Resign { .. });
        match (self.the_match.state, action) {
            (State::Ended { .. }, _) => Err(Refusal::Over),
            (State::Running(_), _) if is_settled => Err(Refusal::BeingPlayedOut),
            (State::Running(_), Action::Resume) => Err(Refusal::NotShelved),
            (State::Running(_), _) | (State::Shelved, Action::Resume | Action::Resign { .. } | Action::Cancel) => {
                Ok(())
            }
            (State::Shelved, _) => Err(Refusal::Shelved),
        }
    }
}
