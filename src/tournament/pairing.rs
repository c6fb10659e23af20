//! Two entrants who meet in a round, from being told to the verdict.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::event::Context;
use crate::rules::Color;
use crate::session::{Secret, SessionId, Time};

/// An entrant's place in the seeding, from 0 for the best.
pub type Seed = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// From 0.
    pub round: usize,
    /// White, who is the higher seed, and Black.
    pub seeds: [Seed; 2],
    /// The id that its match has, or will have.
    pub session: SessionId,
    pub secret: Secret,
    /// There from the start of play.
    pub salt: Option<String>,
    state: State,
}

/// Its times are in [`crate::session::Moment::uptime`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Waiting { ready: [bool; 2], remind_at: Option<Time>, forfeit_at: Time },
    Playing,
    Decided(Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` after a draw, and in a league's match that neither came to.
    pub winner: Option<Seed>,
    /// White's and Black's points in the games that were finished.
    pub score: [u8; 2],
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It ended on the board, which includes a resignation and a clock that ran out.
    Played,
    /// It was still running at the round's end.
    Deadline,
    NoShow,
    BothAbsent,
    Left,
    Awarded,
}

/// How a match ended, or how it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchResult {
    pub winner: Option<Color>,
    pub score: [u8; 2],
}

impl Pairing {
    pub(super) fn new(round: usize, seeds: [Seed; 2], time_to_show: Duration, cx: &mut Context) -> Pairing {
        let now = cx.now.uptime();
        let remind_at = Some(now + time_to_show / 2);
        Pairing {
            round,
            seeds: [seeds[0].min(seeds[1]), seeds[0].max(seeds[1])],
            session: SessionId::random(&mut cx.random),
            secret: Secret::random(&mut cx.random),
            salt: None,
            state: State::Waiting { ready: [false; 2], remind_at, forfeit_at: now + time_to_show },
        }
    }

    pub fn color_of(&self, seed: Seed) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.seeds[color] == seed)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let State::Decided(verdict) = self.state { Some(verdict) } else { None }
    }

    pub fn is_open(&self) -> bool {
        self.verdict().is_none()
    }

    pub fn is_playing(&self) -> bool {
        self.state == State::Playing
    }

    /// Whether the match has not started because of this player.
    pub fn awaits(&self, color: Color) -> bool {
        matches!(self.state, State::Waiting { ready, .. } if !ready[color])
    }

    pub fn forfeit_at(&self) -> Option<Time> {
        if let State::Waiting { forfeit_at, .. } = self.state { Some(forfeit_at) } else { None }
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        let State::Waiting { remind_at, forfeit_at, .. } = self.state else { return None };
        Some(remind_at.unwrap_or(forfeit_at))
    }

    /// The second player to be ready brings the salt, and starts the match.
    pub(super) fn set_ready(&mut self, color: Color, salt: &str) -> Result<(), Refusal> {
        match &mut self.state {
            State::Decided(_) => return Err(Refusal::NoMatch),
            State::Playing => return Err(Refusal::AlreadyPlaying),
            State::Waiting { ready, .. } if ready[color] => return Err(Refusal::AlreadyReady),
            State::Waiting { ready, .. } if ready[!color] => {
                (self.state, self.salt) = (State::Playing, Some(salt.into()))
            }
            State::Waiting { ready, .. } => ready[color] = true,
        }
        Ok(())
    }

    /// Says whether the reminder was due. However late that is, `grace` is left before the forfeit.
    pub(super) fn remind(&mut self, now: Time, grace: Duration) -> bool {
        let State::Waiting { remind_at, forfeit_at, .. } = &mut self.state else { return false };
        let due = remind_at.take_if(|at| *at <= now).is_some();
        if due {
            *forfeit_at = (*forfeit_at).max(now + grace);
        }
        due
    }

    pub(super) fn postpone(&mut self, extra: Duration) {
        if let State::Waiting { remind_at, forfeit_at, .. } = &mut self.state {
            (*remind_at, *forfeit_at) = (remind_at.map(|at| at + extra), *forfeit_at + extra);
        }
    }

    pub(super) fn decide(&mut self, winner: Option<Color>, score: [u8; 2], cause: Cause) {
        self.state = State::Decided(Verdict { winner: winner.map(|color| self.seeds[color]), score, cause });
    }
}
