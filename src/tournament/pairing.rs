//! Two entrants who meet in a round, from being told to the verdict.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::event::Context;
use crate::rules::Color;
use crate::session::{Nights, Secret, SessionId, Time};

/// One chat that never takes its pairing must not hold a tournament up for ever.
const MOST_DELAYS: u8 = 8;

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
    /// Who had said that they were ready when it was decided.
    #[serde(default)]
    were_ready: [bool; 2],
    /// How often its reminder has been put off.
    #[serde(default)]
    delays: u8,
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
    /// `None` after a draw, and where neither came and no one has to go through.
    pub winner: Option<Seed>,
    /// White's and Black's points in the games that were finished.
    pub score: [u8; 2],
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It ended on the board, which includes a resignation and a clock that ran out.
    #[default]
    Played,
    /// Its time was up, and the expert played the rest.
    PlayedOut,
    /// Its time was up, and the loser had used far more of it.
    Stalled,
    /// Its time was up, and it could not be played out.
    Deadline,
    NoShow,
    BothAbsent,
    Left,
    BothLeft,
    Awarded,
}

impl Verdict {
    pub fn is_draw(self) -> bool {
        self.winner.is_none() && !matches!(self.cause, Cause::BothAbsent | Cause::BothLeft)
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchResult {
    pub winner: Option<Color>,
    pub score: [u8; 2],
    pub cause: Cause,
}

impl Pairing {
    /// Its reminder and its forfeit come in none of these nights.
    pub(super) fn new(
        round: usize,
        seeds: [Seed; 2],
        time_to_show: Duration,
        nights: &[Nights],
        cx: &mut Context,
    ) -> Pairing {
        // Two people's days always overlap, so this finds a time when both are up.
        let by_day = |time| nights.iter().chain(nights).fold(time, |time, nights| nights.morning_after(time));
        let reminder = by_day(cx.now.at + time_to_show / 2);
        let [remind_at, forfeit_at] = [reminder, by_day(reminder + time_to_show / 2)].map(|at| at - cx.now.downtime);
        Pairing {
            round,
            seeds: [seeds[0].min(seeds[1]), seeds[0].max(seeds[1])],
            session: SessionId::random(&mut cx.random),
            secret: Secret::random(&mut cx.random),
            salt: None,
            state: State::Waiting { ready: [false; 2], remind_at: Some(remind_at), forfeit_at },
            were_ready: [false; 2],
            delays: 0,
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

    /// Those who have yet to say that they are ready.
    pub fn awaited(&self) -> Vec<Seed> {
        Color::BOTH.into_iter().filter(|&color| self.awaits(color)).map(|color| self.seeds[color]).collect()
    }

    /// Whether this player said that they were ready.
    fn was_attended_by(&self, color: Color) -> bool {
        let Some(verdict) = self.verdict() else { return !self.awaits(color) };
        let won_by_coming = verdict.cause == Cause::NoShow && verdict.winner == Some(self.seeds[color]);
        self.were_ready[color] || self.salt.is_some() || won_by_coming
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

    /// Puts off a reminder that is due, and with it the forfeit, for someone who has not been told. Says whether it has.
    pub(super) fn wait_for(&mut self, untold: &[Seed], now: Time, grace: Duration) -> bool {
        let State::Waiting { remind_at: Some(due), .. } = self.state else { return false };
        let waits = due <= now && self.delays < MOST_DELAYS && self.awaited().iter().any(|seed| untold.contains(seed));
        if waits {
            self.delays += 1;
            self.postpone(now.since(due) + grace);
        }
        waits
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

    /// Says whether it has, since a match that has started keeps its dice.
    pub(super) fn renew_dice(&mut self, cx: &mut Context) -> bool {
        let is_waiting = self.forfeit_at().is_some();
        if is_waiting {
            self.secret = Secret::random(&mut cx.random);
        }
        is_waiting
    }

    pub(super) fn decide(&mut self, winner: Option<Color>, score: [u8; 2], cause: Cause) {
        self.were_ready = Color::BOTH.map(|color| !self.awaits(color));
        self.state = State::Decided(Verdict { winner: winner.map(|color| self.seeds[color]), score, cause });
    }
}

/// Whether this entrant was ready for any of these.
pub(super) fn has_come(seed: Seed, pairings: &[Pairing]) -> bool {
    pairings.iter().any(|pairing| pairing.color_of(seed).is_some_and(|color| pairing.was_attended_by(color)))
}

/// Whether this entrant has missed one of these, and come to none.
pub(super) fn has_stayed_away(seed: Seed, pairings: &[Pairing]) -> bool {
    let mut verdicts = pairings.iter().filter(|pairing| pairing.seeds.contains(&seed)).filter_map(Pairing::verdict);
    verdicts.any(|verdict| matches!(verdict.cause, Cause::NoShow | Cause::BothAbsent)) && !has_come(seed, pairings)
}
