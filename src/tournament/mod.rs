//! A tournament, from its sign-up to its champion. Nothing here does I/O or plays a game: time, randomness and each
//! match's result are arguments, and what happened comes out as [`Event`]s.

mod action;
mod competition;
mod event;
mod knockout;
mod league;
mod pairing;
mod plan;
mod signup;

use serde::{Deserialize, Serialize};

pub use action::{Action, Actor, Change, Refusal};
pub use competition::Competition;
pub use event::{Context, Event};
pub use league::Standing;
pub use pairing::{Cause, MatchResult, Pairing, Seed, Verdict};
pub use plan::{Format, Pace, Plan};
pub use signup::SignUp;

use crate::session::{Moment, Place, PlayerId, SessionId, Time, TournamentId};

/// Its serialised form is what the store keeps, so a field may be added with a default but never renamed or dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub id: TournamentId,
    pub place: Place,
    /// `None` for an admin who wrote as the group.
    pub organiser: Option<PlayerId>,
    /// Untrusted, and empty if it was given none.
    pub name: String,
    pub stage: TournamentStage,
    pub stopped: Option<Stopped>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentStage {
    SignUp(SignUp),
    Started(Competition),
}

/// Why a tournament ended before its last round did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stopped {
    CalledOff(PlayerId),
    /// It was never started.
    Expired,
}

impl Tournament {
    pub fn new(
        id: TournamentId,
        place: Place,
        organiser: Option<PlayerId>,
        name: String,
        plan: Plan,
        now: Time,
    ) -> Tournament {
        Tournament { id, place, organiser, name, stage: TournamentStage::SignUp(SignUp::new(plan, now)), stopped: None }
    }

    pub fn plan(&self) -> &Plan {
        match &self.stage {
            TournamentStage::SignUp(sign_up) => &sign_up.plan,
            TournamentStage::Started(competition) => &competition.plan,
        }
    }

    pub fn competition(&self) -> Option<&Competition> {
        match &self.stage {
            TournamentStage::SignUp(_) => None,
            TournamentStage::Started(competition) => Some(competition),
        }
    }

    /// Every person who is or was in it, and so not one who left before the start.
    pub fn players(&self) -> Vec<PlayerId> {
        let entrants = match &self.stage {
            TournamentStage::SignUp(sign_up) => &sign_up.entrants,
            TournamentStage::Started(competition) => &competition.entrants,
        };
        entrants.iter().filter_map(|who| who.player()).collect()
    }

    pub fn is_over(&self) -> bool {
        self.stopped.is_some() || self.competition().is_some_and(|competition| competition.ending.is_some())
    }

    /// `None` too if the computer won.
    pub fn champion(&self) -> Option<PlayerId> {
        let competition = self.competition()?;
        competition.entrants[competition.champion()?].player()
    }

    /// Does what is asked, or changes nothing.
    pub fn act(&mut self, actor: Actor, action: Action, cx: &mut Context) -> Result<(), Refusal> {
        self.check(actor, action.is_for_organisers())?;
        let player = actor.player;
        match (&mut self.stage, action) {
            (_, Action::CallOff) => self.stop(Stopped::CalledOff(player), cx),
            (TournamentStage::SignUp(sign_up), Action::Start) => {
                self.stage = TournamentStage::Started(sign_up.start(cx)?)
            }
            (TournamentStage::SignUp(sign_up), _) => {
                match action {
                    Action::Join => sign_up.join(player)?,
                    Action::Leave => sign_up.leave(player)?,
                    Action::AddComputer => sign_up.add_computer()?,
                    Action::Set(change) => sign_up.set(change, cx.now.at)?,
                    _ => return Err(Refusal::NotStarted),
                }
                cx.events.push(Event::SignUpChanged);
            }
            (TournamentStage::Started(competition), Action::Leave) => competition.leave(player, cx)?,
            (TournamentStage::Started(competition), Action::Ready { round }) => {
                competition.ready(player, Some(round), cx)?
            }
            (TournamentStage::Started(competition), Action::ReadyForAll) => competition.ready(player, None, cx)?,
            (TournamentStage::Started(competition), Action::Set(Change::Ends(at))) => {
                competition.end_at(player, at, cx)?
            }
            (TournamentStage::Started(competition), Action::Extend { count }) => {
                competition.extend(player, count, cx)?
            }
            (TournamentStage::Started(competition), Action::Award { pairing, winner }) => {
                competition.award(player, pairing, winner, cx)?;
            }
            (TournamentStage::Started(_), _) => return Err(Refusal::AlreadyStarted),
        }
        Ok(())
    }

    /// `actor` is `None` for an admin who writes as the group.
    pub fn rename(&mut self, actor: Option<Actor>, name: String, cx: &mut Context) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::Over);
        }
        actor.map_or(Ok(()), |actor| self.check(actor, true))?;
        if self.competition().is_some() {
            return Err(Refusal::AlreadyStarted);
        }
        self.name = name;
        cx.events.push(Event::SignUpChanged);
        Ok(())
    }

    /// Counts a match that has ended, unless its pairing is decided already.
    pub fn record(&mut self, session: SessionId, result: MatchResult, cx: &mut Context) {
        if let (TournamentStage::Started(competition), None) = (&mut self.stage, self.stopped) {
            competition.record(session, result, cx);
        }
    }

    /// Gives each pairing that has not started a new secret, for when the old one may have been seen.
    pub fn renew_dice(&mut self, cx: &mut Context) {
        if let (TournamentStage::Started(competition), None) = (&mut self.stage, self.stopped) {
            competition.renew_dice(cx);
        }
    }

    /// When [`Tournament::tick`] next has something to do.
    pub fn deadline(&self, now: Moment) -> Option<Time> {
        match &self.stage {
            _ if self.is_over() => None,
            TournamentStage::SignUp(sign_up) => Some(sign_up.deadline()),
            TournamentStage::Started(competition) => competition.deadline().map(|uptime| now.when(uptime)),
        }
    }

    /// Does whatever has fallen due.
    pub fn tick(&mut self, cx: &mut Context) {
        match &mut self.stage {
            _ if self.stopped.is_some() => {}
            TournamentStage::SignUp(sign_up) if cx.now.at < sign_up.deadline() => {}
            TournamentStage::SignUp(sign_up) => match sign_up.plan.starts {
                None => self.stop(Stopped::Expired, cx),
                Some(starts) => {
                    if let Some(competition) = sign_up.keep_appointment(starts, cx) {
                        self.stage = TournamentStage::Started(competition);
                    }
                }
            },
            TournamentStage::Started(competition) => competition.tick(cx),
        }
    }

    /// Whether it is still open to this person, for anything or for what only an organiser may do.
    pub fn check(&self, actor: Actor, for_organisers: bool) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::Over);
        }
        if for_organisers && !actor.admin && Some(actor.player) != self.organiser {
            return Err(Refusal::NotOrganiser);
        }
        Ok(())
    }

    /// Matches under way are left to finish, so that calling it off spares no one a rated loss.
    fn stop(&mut self, why: Stopped, cx: &mut Context) {
        self.stopped = Some(why);
        cx.events.push(Event::Stopped);
    }
}

#[cfg(test)]
mod tests;
