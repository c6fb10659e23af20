//! The rounds of a tournament that has started.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::event::{Context, Event};
use super::knockout::{self, Slot};
use super::league::{self, Standing};
use super::pairing::{Cause, MatchResult, Pairing, Seed, has_come, has_stayed_away};
use super::plan::{Format, Plan};
use crate::rules::Color;
use crate::session::{DAY, MINUTE, Nights, PlayerId, SessionId, Time, WEEK, Who};

/// A match that has been cut short ends within moments. It is looked at again after this long, in case it cannot.
const AFTER_CUT: Duration = Duration::from_mins(10);

/// Its times are in [`crate::session::Moment::uptime`], so no one forfeits while the bot is down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Competition {
    pub plan: Plan,
    /// By [`Seed`].
    pub entrants: Vec<Who>,
    pub left: Vec<Seed>,
    /// Of every round so far, in the order made.
    pub pairings: Vec<Pairing>,
    /// From 0. In a slow tournament, the earliest that is not over.
    pub round: usize,
    /// Without a time limit, when to look for matches that no one can finish.
    pub round_ends: Time,
    warned: bool,
    pub extensions: u32,
    /// When a slow tournament's group last heard of it, in real time.
    #[serde(default)]
    posted: Time,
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
            round_ends: cx.now.uptime() + plan.round(),
            warned: false,
            extensions: 0,
            posted: cx.now.at,
            ending: None,
        };
        if plan.is_slow {
            competition.pair_all_who_are_known(cx);
            cx.events.push(Event::RoundOpened { round: 0 });
        } else {
            competition.open_round(cx);
        }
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

    /// The pairings that are not yet decided, with their indices.
    pub fn open_pairings(&self) -> impl Iterator<Item = (usize, &Pairing)> {
        self.pairings.iter().enumerate().filter(|(_, pairing)| pairing.is_open())
    }

    /// The group's post that shows this round. A slow tournament has one for all.
    pub fn post_of(&self, round: usize) -> usize {
        if self.plan.is_slow { 0 } else { round }
    }

    /// The last round whose results are shown beside this one's.
    pub fn shown_with(&self, round: usize) -> usize {
        if self.plan.is_slow { self.rounds() - 1 } else { round }
    }

    /// Those who have yet to say that they are ready for a match.
    pub fn awaited(&self) -> Vec<Seed> {
        self.open_pairings().flat_map(|(_, pairing)| pairing.awaited()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// This entrant's open pairings, and their colour in each. Only a slow league has more than one.
    pub fn seats_of(&self, seed: Seed) -> Vec<(usize, Color)> {
        self.open_pairings().filter_map(|(index, pairing)| Some((index, pairing.color_of(seed)?))).collect()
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
        let paired: Vec<Seed> = self
            .pairings
            .iter()
            .filter(|one| self.post_of(one.round) == self.post_of(self.round))
            .flat_map(|one| one.seeds)
            .collect();
        (0..self.entrants.len()).filter(|seed| !paired.contains(seed) && self.is_in(*seed)).collect()
    }

    /// A knockout round from top to bottom: who is in each slot, and the pairing that decides it.
    pub fn bracket(&self, round: usize) -> Vec<(Slot, Option<&Pairing>)> {
        let slots = knockout::slots(self.entrants.len(), &self.pairings, round);
        slots.into_iter().map(|slot| (slot, knockout::pairing(slot, &self.pairings, round))).collect()
    }

    /// A league's table as it stands, or stood, at the end of this round.
    pub fn table(&self, round: usize) -> Vec<Standing> {
        let so_far = self.pairings.partition_point(|pairing| pairing.round <= self.shown_with(round));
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

    /// Without a round, for every match that awaits them.
    pub(super) fn ready(&mut self, player: PlayerId, round: Option<usize>, cx: &mut Context) -> Result<(), Refusal> {
        let seed = self.seed_of(player).ok_or(Refusal::NotJoined)?;
        if round.is_some_and(|round| self.post_of(round) != self.post_of(self.round)) {
            return Err(Refusal::Stale);
        }
        let mut outcome = Err(Refusal::NoMatch);
        for (index, color) in self.seats_of(seed) {
            if round.is_none_or(|round| round == self.pairings[index].round) {
                outcome = outcome.or(self.set_ready(index, color, cx));
            }
        }
        outcome
    }

    /// Gives up the matches in hand and every later one. The games played so far stand.
    pub(super) fn leave(&mut self, player: PlayerId, cx: &mut Context) -> Result<(), Refusal> {
        let seed = self.seed_of(player).filter(|&seed| self.is_in(seed)).ok_or(Refusal::NotJoined)?;
        self.left.push(seed);
        for (index, color) in self.seats_of(seed) {
            self.decide(index, Some(!color), Cause::Left, cx);
        }
        self.advance(cx);
        Ok(())
    }

    pub(super) fn extend(&mut self, by: PlayerId, count: u32, cx: &mut Context) -> Result<(), Refusal> {
        if count != self.extensions || !self.plan.has_time_limit() {
            return Err(Refusal::Stale);
        }
        self.add_time(by, self.plan.extension(), cx);
        Ok(())
    }

    /// Puts a slow league's end back to this time.
    pub(super) fn end_at(&mut self, by: PlayerId, at: Time, cx: &mut Context) -> Result<(), Refusal> {
        match at.since(cx.now.when(self.round_ends)) {
            _ if !self.plan.is_slow_league() => return Err(Refusal::NoEnd),
            extra if extra < MINUTE => return Err(Refusal::EndNotLater),
            _ if at > cx.now.at + *Plan::ROUND.end() => return Err(Refusal::TooLongATime(*Plan::ROUND.end())),
            extra => self.add_time(by, extra, cx),
        }
        Ok(())
    }

    fn add_time(&mut self, by: PlayerId, extra: Duration, cx: &mut Context) {
        (self.round_ends, self.warned, self.extensions) = (self.round_ends + extra, false, self.extensions + 1);
        if !self.plan.is_slow {
            self.pairings.iter_mut().for_each(|pairing| pairing.postpone(extra));
        }
        cx.events.push(Event::Extended { by, extra });
    }

    pub(super) fn award(&mut self, by: PlayerId, index: usize, winner: Color, cx: &mut Context) -> Result<(), Refusal> {
        let pairing = self.pairings.get(index).filter(|pairing| pairing.is_open()).ok_or(Refusal::AlreadyDecided)?;
        if self.seed_of(by).is_some_and(|seed| pairing.seeds.contains(&seed)) {
            return Err(Refusal::OwnMatch);
        }
        cx.events.push(Event::Awarded { by, pairing: index });
        self.decide(index, Some(winner), Cause::Awarded, cx);
        self.advance(cx);
        Ok(())
    }

    pub(super) fn record(&mut self, session: SessionId, result: MatchResult, cx: &mut Context) {
        let is_it = |pairing: &Pairing| pairing.session == session && pairing.is_playing();
        let Some(index) = self.pairings.iter().position(is_it) else { return };
        cx.scores.insert(session, result.score);
        self.decide(index, result.winner, result.cause, cx);
        if result.winner.is_none() && self.plan.format == Format::Knockout {
            // The two play again, with new dice and a whole round's time.
            (self.round_ends, self.warned) = (self.round_ends.max(cx.now.uptime() + self.plan.round()), false);
            let Pairing { round, seeds, .. } = self.pairings[index];
            let again = self.pair(round, seeds, cx);
            cx.events.extend(again.map(Event::PairedLate));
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
        let of_round = self.warning_at().unwrap_or(self.round_ends);
        self.open_pairings().map(|(_, pairing)| pairing.deadline().unwrap_or(of_round)).min()
    }

    fn warning_at(&self) -> Option<Time> {
        (!self.warned && self.plan.has_time_limit()).then(|| self.round_ends - self.plan.warning())
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        let now = cx.now.uptime() - cx.unsure;
        self.remind(cx);
        for index in self.select(|pairing| pairing.forfeit_at().is_some_and(|at| at <= now)) {
            match Color::BOTH.into_iter().find(|&color| !self.pairings[index].awaits(color)) {
                Some(present) => self.decide(index, Some(present), Cause::NoShow, cx),
                None => self.decide(index, self.absent_winner(index), Cause::BothAbsent, cx),
            }
        }
        let playing = self.select(Pairing::is_playing);
        if self.round_ends <= now {
            self.end_round(playing, cx);
        } else if !playing.is_empty() && self.warning_at().is_some_and(|at| at <= now) {
            self.warned = true;
            cx.events.push(Event::Warned(playing));
        }
        self.advance(cx);
    }

    /// A match that is cut short reports its own result, as any other does.
    fn end_round(&mut self, playing: Vec<usize>, cx: &mut Context) {
        let has_limit = self.plan.has_time_limit();
        (self.round_ends, self.warned) = (cx.now.uptime() + if has_limit { AFTER_CUT } else { WEEK }, true);
        for index in playing {
            if cx.lost.contains(&self.pairings[index].session) {
                self.decide(index, self.default_winner(), Cause::Deadline, cx);
            } else if has_limit {
                cx.events.push(Event::Cut(index));
            }
        }
    }

    fn remind(&mut self, cx: &mut Context) {
        let (now, grace) = (cx.now.uptime(), self.plan.time_to_show() / 2);
        for pairing in &mut self.pairings {
            if pairing.wait_for(&cx.untold, now, grace) {
                self.round_ends = self.round_ends.max(now + 2 * grace + self.plan.round() / 2);
            }
        }
        let reminded = self.pairings.iter_mut().enumerate();
        let reminded: Vec<usize> =
            reminded.filter_map(|(index, one)| one.remind(now, grace).then_some(index)).collect();
        if !reminded.is_empty() {
            // A reminder that is very late must still leave time to play.
            self.round_ends = self.round_ends.max(now + grace + self.plan.round() / 2);
            cx.events.push(Event::Reminded(reminded));
        }
    }

    /// Who wins when neither has earned it: a knockout needs someone, and takes the higher seed.
    fn default_winner(&self) -> Option<Color> {
        (self.plan.format == Format::Knockout).then_some(Color::White)
    }

    /// Who wins when neither comes. A final does not go to someone who has come to no match.
    fn absent_winner(&self, index: usize) -> Option<Color> {
        let is_final = self.pairings[index].round + 1 == self.rounds();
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

    fn decide(&mut self, index: usize, winner: Option<Color>, cause: Cause, cx: &mut Context) {
        let pairing = &mut self.pairings[index];
        pairing.decide(winner, cx.scores.get(&pairing.session).copied().unwrap_or_default(), cause);
        cx.events.push(Event::Decided(index));
    }

    /// Opens whatever no longer has to wait, and passes over a round of walkovers.
    fn advance(&mut self, cx: &mut Context) {
        if self.plan.is_slow {
            let opened = self.pair_all_who_are_known(cx);
            cx.events.extend(opened.into_iter().map(Event::PairedLate));
        }
        while self.ending.is_none() && self.open_pairings().next().is_none() {
            if self.round + 1 == self.rounds() {
                self.ending = Some(self.outcome());
                cx.events.push(Event::Finished);
            } else {
                self.round += 1;
                self.open_round(cx);
            }
        }
        let has_news = self.ending.is_none() && cx.events.iter().any(|event| matches!(event, Event::Decided(_)));
        if self.plan.is_slow && has_news && self.posted + DAY <= cx.now.at {
            self.posted = cx.now.at;
            cx.events.push(Event::NewsDue);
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

    /// Those of this round who are known, and have not been paired.
    fn new_meetings(&self, round: usize) -> Vec<[Seed; 2]> {
        let mut meetings = match self.plan.format {
            Format::Knockout => {
                let slots = knockout::slots(self.entrants.len(), &self.pairings, round);
                slots.into_iter().filter_map(|[upper, lower]| Some([upper?, lower?])).collect()
            }
            Format::League => league::meetings(self.entrants.len(), round),
        };
        meetings.retain(|[seed, _]| !self.pairings.iter().any(|one| one.round == round && one.seeds.contains(seed)));
        meetings
    }

    fn open_round(&mut self, cx: &mut Context) {
        (self.round_ends, self.warned) = (cx.now.uptime() + self.plan.round(), false);
        for seeds in self.new_meetings(self.round) {
            self.pair(self.round, seeds, cx);
        }
        if self.open_pairings().next().is_some() {
            cx.events.push(Event::RoundOpened { round: self.round });
        }
    }

    /// Gives the pairings that it has opened.
    fn pair_all_who_are_known(&mut self, cx: &mut Context) -> Vec<usize> {
        let mut opened = Vec::new();
        for round in self.round..self.rounds() {
            for seeds in self.new_meetings(round) {
                opened.extend(self.pair(round, seeds, cx));
            }
        }
        self.round = self.open_pairings().map(|(_, pairing)| pairing.round).min().unwrap_or(self.rounds() - 1);
        opened
    }

    /// Gives the new pairing, unless it is a walkover.
    fn pair(&mut self, round: usize, seeds: [Seed; 2], cx: &mut Context) -> Option<usize> {
        let people = seeds.iter().filter_map(|&seed| self.entrants[seed].player());
        let nights: Vec<Nights> = people.filter_map(|player| cx.nights.get(&player).copied()).collect();
        let nights = if self.plan.is_one_sitting() { &[] } else { &nights[..] };
        let pairing = Pairing::new(round, seeds, self.plan.time_to_show(), nights, cx);
        let (index, seeds) = (self.pairings.len(), pairing.seeds);
        // Waiting for a morning must still leave time to play.
        self.round_ends = self.round_ends.max(pairing.forfeit_at().unwrap_or_default() + self.plan.round() / 2);
        self.pairings.push(pairing);
        if seeds.iter().any(|seed| self.left.contains(seed)) {
            let stayed = Color::BOTH.into_iter().find(|&color| !self.left.contains(&seeds[color]));
            let cause = if stayed.is_some() { Cause::Left } else { Cause::BothLeft };
            self.decide(index, stayed.or(self.default_winner()), cause, cx);
            return None;
        }
        cx.events.push(Event::Paired(index));
        for color in Color::BOTH {
            if self.entrants[seeds[color]].player().is_none() {
                // The computer is always ready, and a new pairing cannot refuse that.
                let _ = self.set_ready(index, color, cx);
            }
        }
        Some(index)
    }
}
