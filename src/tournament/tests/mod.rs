//! A tournament in virtual time, with its matches' results made up.

mod outcomes;
mod properties;
mod slow;
mod titles;

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::rules::Color;
use crate::session::{ChatId, Lang, Terms};

const ORGANISER: Actor = Actor { player: PlayerId(-1), admin: false };

/// Entrants join in the order of their ids and have no rating, so an entrant's id is their seed.
fn entrant(seed: Seed) -> Actor {
    Actor { player: PlayerId(seed as i64), admin: false }
}

fn won_by(color: Color) -> MatchResult {
    let mut score = [0; 2];
    score[color] = 1;
    MatchResult { winner: Some(color), score, cause: Cause::Played }
}

struct Run {
    tournament: Tournament,
    cx: Context,
}

impl Run {
    fn signed_up(format: Format, entrants: usize) -> Run {
        let now = Moment { at: Time(0), downtime: Duration::ZERO, nights: None };
        let (place, plan) =
            (Place::new(ChatId(1), None, Lang::En), Plan::at_pace(format, Terms::default(), Pace::Evening));
        let random = StdRng::seed_from_u64(1);
        let mut run = Run {
            tournament: Tournament::new(TournamentId(1), place, Some(ORGANISER.player), String::new(), plan, now.at),
            cx: Context::new(now, random, "1".into()),
        };
        (0..entrants).for_each(|seed| run.act(entrant(seed), Action::Join).unwrap());
        run
    }

    fn started(format: Format, entrants: usize) -> Run {
        let mut run = Run::signed_up(format, entrants);
        run.act(ORGANISER, Action::Start).unwrap();
        run
    }

    fn slow(format: Format, entrants: usize) -> Run {
        let mut run = Run::signed_up(format, entrants);
        run.act(ORGANISER, Action::Set(Change::Pace(Pace::Week))).unwrap();
        run.act(ORGANISER, Action::Start).unwrap();
        run
    }

    fn competition(&self) -> &Competition {
        self.tournament.competition().unwrap()
    }

    fn act(&mut self, actor: Actor, action: Action) -> Result<(), Refusal> {
        self.tournament.act(actor, action, &mut self.cx)
    }

    fn ready(&mut self, seed: Seed) -> Result<(), Refusal> {
        self.act(entrant(seed), Action::Ready { round: self.competition().round })
    }

    fn open(&self) -> Vec<[Seed; 2]> {
        self.competition().open_pairings().map(|(_, pairing)| pairing.seeds).collect()
    }

    /// The latest pairing of these two.
    fn pairing(&self, seeds: [Seed; 2]) -> &Pairing {
        self.competition().pairings.iter().rfind(|pairing| pairing.seeds == seeds).unwrap()
    }

    fn verdict(&self, seeds: [Seed; 2]) -> Option<(Option<Seed>, Cause)> {
        self.pairing(seeds).verdict().map(|verdict| (verdict.winner, verdict.cause))
    }

    fn begin(&mut self, seeds: [Seed; 2]) {
        let round = self.pairing(seeds).round;
        seeds.into_iter().for_each(|seed| self.act(entrant(seed), Action::Ready { round }).unwrap());
    }

    fn play(&mut self, seeds: [Seed; 2], result: MatchResult) {
        self.begin(seeds);
        self.tournament.record(self.pairing(seeds).session, result, &mut self.cx);
    }

    fn play_out(&mut self, result: impl Fn([Seed; 2]) -> MatchResult) {
        while let Some(&seeds) = self.open().first() {
            self.play(seeds, result(seeds));
        }
    }

    /// Lets time pass, and fires each deadline on the way. Black wins any match that is played out.
    fn wait(&mut self, span: Duration) {
        let until = self.cx.now.at + span;
        while let Some(due) = self.tournament.deadline(self.cx.now).filter(|&due| due <= until) {
            self.cx.now.at = self.cx.now.at.max(due);
            let seen = self.cx.events.len();
            self.tournament.tick(&mut self.cx);
            let news = self.cx.events[seen..].to_vec();
            for event in news {
                let Event::Cut(index) = event else { continue };
                let result = MatchResult { cause: Cause::PlayedOut, ..won_by(Color::Black) };
                self.tournament.record(self.competition().pairings[index].session, result, &mut self.cx);
            }
            assert!(self.tournament.deadline(self.cx.now).is_none_or(|next| next > due), "a deadline fired twice");
        }
        self.cx.now.at = until;
    }
}
