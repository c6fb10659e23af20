//! The rounds of a tournament that has started.

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::event::{Context, Event};
use super::knockout::{self, Slot};
use super::league::{self, Standing};
use super::pairing::{Cause, MatchResult, Pairing, Seed, has_come, has_stayed_away};
use super::plan::{Format, Plan};
use crate::rules::Color;
use crate::session::{PlayerId, SessionId, Time, Who};

/// Its times are in [`crate::session::Moment::uptime`], so no one forfeits while the bot is down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Competition {
    pub plan: Plan,
    /// By [`Seed`].
    pub entrants: Vec<Who>,
    pub left: Vec<Seed>,
    /// Of every round so far, in the order made.
    pub pairings: Vec<Pairing>,
    /// From 0.
    pub round: usize,
    pub round_ends: Time,
    warned: bool,
    pub extensions: u32,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Champion(Seed),
    /// No one came to play for the title.
    Deserted,
}

impl Competition {
    pub(super) fn start(plan: Plan, entrants: Vec<Who>, cx: &mut Context) -> Competition {
        let mut competition = Competition {
            plan,
            entrants,
            left: Vec::new(),
            pairings: Vec::new(),
            round: 0,
            round_ends: Time::default(),
            warned: false,
            extensions: 0,
            ending: None,
        };
        competition.open_round(cx);
        competition
    }

    pub fn rounds(&self) -> usize {
        self.plan.format.rounds(self.entrants.len())
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<Seed> {
        self.entrants.iter().position(|&who| who == Who::Player(player))
    }

    pub fn champion(&self) -> Option<Seed> {
        if let Some(Ending::Champion(seed)) = self.ending { Some(seed) } else { None }
    }

    /// The pairings that are not yet decided, with their indices. All are of the current round.
    pub fn open_pairings(&self) -> impl Iterator<Item = (usize, &Pairing)> {
        self.pairings.iter().enumerate().filter(|(_, pairing)| pairing.is_open())
    }

    /// Those who have yet to say that they are ready for this round.
    pub fn awaited(&self) -> Vec<Seed> {
        self.open_pairings().flat_map(|(_, pairing)| pairing.awaited()).collect()
    }

    /// This entrant's open pairing, and their colour in it.
    pub fn seat_of(&self, seed: Seed) -> Option<(usize, Color)> {
        self.open_pairings().find_map(|(index, pairing)| Some((index, pairing.color_of(seed)?)))
    }

    /// Whether it follows a draw between the same two.
    pub fn is_replay(&self, pairing: &Pairing) -> bool {
        let first = self.pairings.iter().find(|other| other.seeds == pairing.seeds);
        first.is_some_and(|first| first.session != pairing.session)
    }

    /// Whether this entrant can still win.
    pub fn is_in(&self, seed: Seed) -> bool {
        let is_lost = |pairing: &Pairing| {
            let winner = pairing.verdict().and_then(|verdict| verdict.winner);
            pairing.seeds.contains(&seed) && winner.is_some_and(|winner| winner != seed)
        };
        !self.left.contains(&seed) && (self.plan.format == Format::League || !self.pairings.iter().any(is_lost))
    }

    /// Those who are still in, and have no opponent in the current round.
    pub fn resting(&self) -> Vec<Seed> {
        let paired = self.meetings().concat();
        (0..self.entrants.len()).filter(|seed| !paired.contains(seed) && self.is_in(*seed)).collect()
    }

    /// A knockout round from top to bottom: who is in each slot, and the pairing that decides it.
    pub fn bracket(&self, round: usize) -> Vec<(Slot, Option<&Pairing>)> {
        let slots = knockout::slots(self.entrants.len(), &self.pairings, round);
        slots.into_iter().map(|slot| (slot, knockout::pairing(slot, &self.pairings, round))).collect()
    }

    /// A league's table as it stands, or stood, at the end of this round.
    pub fn table(&self, round: usize) -> Vec<Standing> {
        let so_far = self.pairings.partition_point(|pairing| pairing.round <= round);
        league::table(self.entrants.len(), &self.pairings[..so_far], &self.left)
    }

    /// Those who have earned a place: a knockout's finalists, or a league's table from the top.
    pub fn placed(&self) -> Vec<Seed> {
        let order = match self.plan.format {
            Format::Knockout => self.pairings.last().map_or(Vec::new(), |last| last.seeds.to_vec()),
            Format::League => self.table(self.round).iter().map(|row| row.seed).collect(),
        };
        order.into_iter().filter(|&seed| !self.left.contains(&seed) && !has_stayed_away(seed, &self.pairings)).collect()
    }

    pub(super) fn ready(&mut self, player: PlayerId, round: usize, cx: &mut Context) -> Result<(), Refusal> {
        let seed = self.seed_of(player).ok_or(Refusal::NotJoined)?;
        if round != self.round {
            return Err(Refusal::Stale);
        }
        let (index, color) = self.seat_of(seed).ok_or(Refusal::NoMatch)?;
        self.set_ready(index, color, cx)
    }

    /// Gives up the match in hand and every later one. The games played so far stand.
    pub(super) fn leave(&mut self, player: PlayerId, cx: &mut Context) -> Result<(), Refusal> {
        let seed = self.seed_of(player).filter(|&seed| self.is_in(seed)).ok_or(Refusal::NotJoined)?;
        self.left.push(seed);
        if let Some((index, color)) = self.seat_of(seed) {
            self.decide(index, Some(!color), cx.score, Cause::Left, cx);
        }
        self.advance(cx);
        Ok(())
    }

    pub(super) fn extend(&mut self, by: PlayerId, count: u32, cx: &mut Context) -> Result<(), Refusal> {
        if count != self.extensions {
            return Err(Refusal::Stale);
        }
        let extra = self.plan.extension();
        (self.round_ends, self.warned, self.extensions) = (self.round_ends + extra, false, count + 1);
        self.pairings.iter_mut().for_each(|pairing| pairing.postpone(extra));
        cx.events.push(Event::Extended { by, extra });
        Ok(())
    }

    pub(super) fn award(&mut self, by: PlayerId, index: usize, winner: Color, cx: &mut Context) -> Result<(), Refusal> {
        let pairing = self.pairings.get(index).filter(|pairing| pairing.is_open()).ok_or(Refusal::AlreadyDecided)?;
        if self.seed_of(by).is_some_and(|seed| pairing.seeds.contains(&seed)) {
            return Err(Refusal::OwnMatch);
        }
        cx.events.push(Event::Awarded { by, pairing: index });
        self.decide(index, Some(winner), cx.score, Cause::Awarded, cx);
        self.advance(cx);
        Ok(())
    }

    pub(super) fn record(&mut self, session: SessionId, result: MatchResult, cx: &mut Context) {
        let is_it = |pairing: &Pairing| pairing.session == session && pairing.is_playing();
        let Some(index) = self.pairings.iter().position(is_it) else { return };
        self.decide(index, result.winner, result.score, Cause::Played, cx);
        if result.winner.is_none() && self.plan.format == Format::Knockout {
            // The two play again, with new dice and a whole round's time.
            (self.round_ends, self.warned) = (self.round_ends.max(cx.now.uptime() + self.plan.round), false);
            self.pair(self.pairings[index].seeds, cx);
        }
        self.advance(cx);
    }

    pub(super) fn renew_dice(&mut self, cx: &mut Context) {
        for (index, pairing) in self.pairings.iter_mut().enumerate() {
            if pairing.renew_dice(cx) {
                cx.events.push(Event::DiceRenewed(index));
            }
        }
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        let of_round = if self.warned { self.round_ends } else { self.round_ends - self.plan.warning() };
        self.open_pairings().map(|(_, pairing)| pairing.deadline().unwrap_or(of_round)).min()
    }

    pub(super) fn tick(&mut self, standing: impl Fn(SessionId) -> MatchResult, cx: &mut Context) {
        let now = cx.now.uptime() - cx.unsure;
        self.remind(cx);
        for index in self.select(|pairing| pairing.forfeit_at().is_some_and(|at| at <= now)) {
            match Color::BOTH.into_iter().find(|&color| !self.pairings[index].awaits(color)) {
                Some(present) => self.decide(index, Some(present), [0; 2], Cause::NoShow, cx),
                None => self.decide(index, self.absent_winner(index), [0; 2], Cause::BothAbsent, cx),
            }
        }
        let playing = self.select(Pairing::is_playing);
        if self.round_ends <= now {
            for index in playing {
                let MatchResult { winner, score } = standing(self.pairings[index].session);
                self.decide(index, winner.or(self.default_winner()), score, Cause::Deadline, cx);
            }
        } else if !self.warned && !playing.is_empty() && self.round_ends - self.plan.warning() <= now {
            self.warned = true;
            cx.events.push(Event::Warned(playing));
        }
        self.advance(cx);
    }

    fn remind(&mut self, cx: &mut Context) {
        let (now, grace) = (cx.now.uptime(), self.plan.time_to_show() / 2);
        for pairing in &mut self.pairings {
            if pairing.wait_for(&cx.untold, now, grace) {
                self.round_ends = self.round_ends.max(now + 2 * grace + self.plan.round / 2);
            }
        }
        let reminded = self.pairings.iter_mut().enumerate();
        let reminded: Vec<usize> =
            reminded.filter_map(|(index, one)| one.remind(now, grace).then_some(index)).collect();
        if !reminded.is_empty() {
            // A reminder that is very late must still leave time to play.
            self.round_ends = self.round_ends.max(now + grace + self.plan.round / 2);
            cx.events.push(Event::Reminded(reminded));
        }
    }

    /// Who wins when neither has earned it: a knockout needs someone, and takes the higher seed.
    fn default_winner(&self) -> Option<Color> {
        (self.plan.format == Format::Knockout).then_some(Color::White)
    }

    /// Who wins when neither comes. A final does not go to someone who has come to no match.
    fn absent_winner(&self, index: usize) -> Option<Color> {
        let is_final = self.round + 1 == self.rounds();
        self.default_winner().filter(|&color| !is_final || has_come(self.pairings[index].seeds[color], &self.pairings))
    }

    fn select(&self, test: impl Fn(&Pairing) -> bool) -> Vec<usize> {
        self.open_pairings().filter(|(_, pairing)| test(pairing)).map(|(index, _)| index).collect()
    }

    fn set_ready(&mut self, index: usize, color: Color, cx: &mut Context) -> Result<(), Refusal> {
        self.pairings[index].set_ready(color, &cx.salt)?;
        cx.events.push(if self.pairings[index].is_playing() { Event::MatchDue(index) } else { Event::Readied(index) });
        Ok(())
    }

    fn decide(&mut self, index: usize, winner: Option<Color>, score: [u8; 2], cause: Cause, cx: &mut Context) {
        self.pairings[index].decide(winner, score, cause);
        cx.events.push(Event::Decided(index));
    }

    /// Opens the next round once this one has no open pairing, and passes over a round of walkovers.
    fn advance(&mut self, cx: &mut Context) {
        while self.ending.is_none() && self.open_pairings().next().is_none() {
            if self.round + 1 == self.rounds() {
                self.ending = Some(self.outcome());
                cx.events.push(Event::Finished);
            } else {
                self.round += 1;
                self.open_round(cx);
            }
        }
    }

    fn outcome(&self) -> Ending {
        let first = match self.plan.format {
            Format::Knockout => self.pairings.last().and_then(|last| last.verdict()?.winner),
            Format::League => self.table(self.round).first().map(|row| row.seed),
        };
        let champion = first.filter(|seed| self.was_held() && self.placed().contains(seed));
        champion.map_or(Ending::Deserted, Ending::Champion)
    }

    /// Whether any person came to a match, or the organiser vouched for one by awarding it.
    fn was_held(&self) -> bool {
        let mut people = (0..self.entrants.len()).filter(|&seed| self.entrants[seed].player().is_some());
        let mut verdicts = self.pairings.iter().filter_map(Pairing::verdict);
        people.any(|seed| has_come(seed, &self.pairings)) || verdicts.any(|verdict| verdict.cause == Cause::Awarded)
    }

    fn meetings(&self) -> Vec<[Seed; 2]> {
        match self.plan.format {
            Format::Knockout => {
                let slots = knockout::slots(self.entrants.len(), &self.pairings, self.round);
                slots.into_iter().filter_map(|[upper, lower]| Some([upper?, lower?])).collect()
            }
            Format::League => league::meetings(self.entrants.len(), self.round),
        }
    }

    fn open_round(&mut self, cx: &mut Context) {
        (self.round_ends, self.warned) = (cx.now.uptime() + self.plan.round, false);
        for seeds in self.meetings() {
            self.pair(seeds, cx);
        }
        if self.open_pairings().next().is_some() {
            cx.events.push(Event::RoundOpened { round: self.round });
        }
    }

    fn pair(&mut self, seeds: [Seed; 2], cx: &mut Context) {
        let pairing = Pairing::new(self.round, seeds, self.plan.time_to_show(), cx);
        let (index, seeds) = (self.pairings.len(), pairing.seeds);
        self.pairings.push(pairing);
        if seeds.iter().any(|seed| self.left.contains(seed)) {
            let stayed = Color::BOTH.into_iter().find(|&color| !self.left.contains(&seeds[color]));
            let cause = if stayed.is_some() { Cause::Left } else { Cause::BothLeft };
            return self.decide(index, stayed.or(self.default_winner()), [0; 2], cause, cx);
        }
        cx.events.push(Event::Paired(index));
        for color in Color::BOTH {
            if self.entrants[seeds[color]].player().is_none() {
                // The computer is always ready, and a new pairing cannot refuse that.
                let _ = self.set_ready(index, color, cx);
            }
        }
    }
}
