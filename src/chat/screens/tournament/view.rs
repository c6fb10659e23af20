//! What every one of a tournament's screens is made from.

use std::collections::HashMap;
use std::ops::Deref;

use crate::board;
use crate::chat::screens::ChatContext;
use crate::chat::screens::offer::{commitment, terms_words};
use crate::chat::{Button, ButtonData, Menu, Span, Text, TimeParts, TournamentButton, say};
use crate::session::{HOUR, Moment, PlayerId, Time, Who, Zone};
use crate::store::MOST_CALLED;
use crate::tournament::{Action, Cause, Competition, Format, Pairing, Plan, Seed, Tournament, Verdict};

#[derive(Clone, Debug)]
pub struct Participant {
    /// Their id on the tournament's platform.
    pub user: i64,
    pub name: String,
    /// The name in pictures, whose font lacks some scripts.
    pub drawn_name: String,
    /// Whether the bot can write to their private chat, as far as it knows.
    pub reachable: bool,
    /// Their own, or else the group's.
    pub zone: Option<Zone>,
    /// Whether it is their night.
    pub is_asleep: bool,
}

#[derive(Clone)]
pub struct TournamentView<'a> {
    pub tournament: &'a Tournament,
    /// Whoever has asked to be forgotten is missing.
    pub people: HashMap<PlayerId, Participant>,
    pub cx: ChatContext,
    pub now: Moment,
}

impl Deref for TournamentView<'_> {
    type Target = ChatContext;

    fn deref(&self) -> &ChatContext {
        &self.cx
    }
}

impl TournamentView<'_> {
    pub(super) fn drawn_title(&self) -> String {
        board::legible(&self.tournament.name).unwrap_or_else(|| self.format_name())
    }

    pub(super) fn titled(&self) -> Text {
        let name = &self.tournament.name;
        if name.is_empty() { self.words.quote(&self.format_name()) } else { self.words.quote(name) }
    }

    fn format_name(&self) -> String {
        self.words.label(match self.tournament.plan().format {
            Format::Knockout => "tournament-knockout",
            Format::League => "tournament-league",
        })
    }

    pub(super) fn drawn_name(&self, who: Who) -> String {
        self.person(who).map_or_else(|| self.name(who), |person| person.drawn_name.clone())
    }

    /// The bare name, for a button.
    pub(super) fn name(&self, who: Who) -> String {
        match who {
            Who::Computer(level) => self.words.label(&format!("computer-{level}")),
            Who::Player(player) => match self.people.get(&player) {
                Some(person) if !person.name.is_empty() => person.name.clone(),
                _ => self.words.label("anonymous"),
            },
        }
    }

    pub(super) fn named(&self, who: Who) -> Text {
        self.words.quote(&self.name(who))
    }

    pub(super) fn mentioned(&self, who: Who) -> Text {
        self.person(who).map_or_else(|| self.named(who), |person| self.words.mention(person.user, &self.name(who)))
    }

    pub(super) fn is_unreached(&self, who: Who) -> bool {
        self.person(who).is_some_and(|person| !person.reachable)
    }

    /// Those who have yet to say that they are ready, and cannot be told so privately.
    pub(super) fn unreached_absentees(&self, competition: &Competition) -> Vec<Seed> {
        competition.awaited().into_iter().filter(|&seed| self.is_unreached(competition.entrants[seed])).collect()
    }

    /// Mentions as many of these as one message can notify, and counts the rest.
    pub(super) fn call(&self, competition: &Competition, seeds: &[Seed]) -> Text {
        let called = seeds.iter().take(MOST_CALLED).map(|&seed| self.mentioned(competition.entrants[seed]));
        let more =
            (seeds.len() > MOST_CALLED).then(|| say!(self.words, "tournament-more", n = seeds.len() - MOST_CALLED));
        self.words.list(called.chain(more))
    }

    fn person(&self, who: Who) -> Option<&Participant> {
        self.people.get(&who.player()?)
    }

    /// A list of about `room` characters at most, which counts the names that it leaves out.
    pub(super) fn list(&self, names: Vec<Text>, room: usize) -> Text {
        let (count, mut kept) = (names.len(), fitting(names, room));
        if kept.len() < count {
            kept.push(say!(self.words, "tournament-more", n = count - kept.len()));
        }
        self.words.list(kept)
    }

    pub(super) fn round_name(&self, competition: &Competition, round: usize) -> Text {
        match competition.plan.format {
            Format::Knockout => {
                say!(self.words, "tournament-stage", players = 1_usize << (competition.rounds() - round))
            }
            Format::League if competition.plan.is_slow => {
                let (all, open) = (competition.pairings.len(), competition.open_pairings().count());
                say!(self.words, "tournament-progress", n = all - open, all = all)
            }
            Format::League => say!(self.words, "tournament-round", n = round + 1, rounds = competition.rounds()),
        }
    }

    pub(super) fn heading(&self, competition: &Competition, round: usize) -> Text {
        if competition.plan.is_slow_league() {
            return say!(self.words, "tournament-title", name = self.titled());
        }
        let round = Text::from(Span::Bold(self.round_name(competition, round).plain()));
        say!(self.words, "tournament-heading", name = self.titled(), round = round)
    }

    pub(super) fn terms(&self, plan: &Plan) -> Text {
        let words = self.words;
        let round = (!plan.is_slow).then(|| say!(words, "tournament-round-time", time = words.duration(plan.round())));
        words.list([terms_words(words, plan.terms)].into_iter().chain(round).filter(|part| !part.is_empty()))
    }

    /// One of the competition's times. A short round's need no date.
    pub(super) fn time(&self, uptime: Time) -> Text {
        let is_short = self.tournament.plan().round() <= 12 * HOUR;
        self.words.time(self.now.when(uptime), if is_short { TimeParts::Hour } else { TimeParts::Both })
    }

    /// When the round or the league ends, if it has an end.
    pub(super) fn time_limit(&self, competition: &Competition) -> Text {
        let key = if competition.plan.is_slow { "tournament-league-ends" } else { "tournament-round-ends" };
        let is_to_come = competition.plan.has_time_limit() && !self.tournament.is_over();
        if is_to_come { say!(self.words, key, time = self.time(competition.round_ends)) } else { Text::default() }
    }

    pub(super) fn versus(&self, competition: &Competition, pairing: &Pairing) -> Text {
        let [white, black] = pairing.seeds.map(|seed| self.named(competition.entrants[seed]));
        say!(self.words, "pairing", white = white, black = black)
    }

    /// How a pairing stands, in one line.
    pub(super) fn line(&self, competition: &Competition, pairing: &Pairing) -> Text {
        let key = match pairing.verdict() {
            None if pairing.is_playing() => "tournament-line-playing",
            None => "tournament-line-waiting",
            Some(Verdict { cause: Cause::BothLeft, .. }) => "tournament-verdict-both-left",
            Some(Verdict { winner: None, cause: Cause::BothAbsent, .. }) => "tournament-verdict-absent",
            Some(Verdict { winner: None, cause: Cause::PlayedOut, .. }) => "tournament-verdict-played-out-draw",
            Some(Verdict { winner: None, .. }) => "tournament-verdict-draw",
            Some(Verdict { winner: Some(winner), cause, .. }) => return self.win(competition, pairing, winner, cause),
        };
        say!(self.words, key, pairing = self.versus(competition, pairing))
    }

    fn win(&self, competition: &Competition, pairing: &Pairing, winner: Seed, cause: Cause) -> Text {
        let loser = pairing.seeds[usize::from(pairing.seeds[0] == winner)];
        let [winner, loser] = [winner, loser].map(|seed| self.named(competition.entrants[seed]));
        let cause = match cause {
            Cause::Played => "played",
            Cause::PlayedOut => "played-out",
            Cause::Stalled => "stalled",
            Cause::Deadline => "deadline",
            Cause::NoShow => "no-show",
            Cause::BothAbsent => "both-absent",
            Cause::Left | Cause::BothLeft => "left",
            Cause::Awarded => "awarded",
        };
        say!(self.words, "tournament-verdict", cause = cause, winner = winner, loser = loser)
    }

    pub(super) fn commitment(&self, pairing: &Pairing) -> Text {
        commitment(self.words, pairing.secret.commitment())
    }

    pub(super) fn button(&self, label: String, action: Action) -> Button {
        Button::new(label, ButtonData::Tournament(TournamentButton::Act(self.tournament.id, action)))
    }

    pub(super) fn menu_button(&self, label: String, menu: Menu) -> Button {
        Button::new(label, ButtonData::Tournament(TournamentButton::Menu(self.tournament.id, menu)))
    }

    pub(super) fn ready_button(&self, round: usize) -> Button {
        self.button(self.words.label("button-tournament-ready"), Action::Ready { round })
    }

    /// For a message that may stand for several of a player's matches.
    pub(super) fn general_ready_button(&self, round: usize) -> Button {
        let plan = self.tournament.plan();
        let key = if plan.is_slow_league() { "button-tournament-ready-all" } else { "button-tournament-ready" };
        self.button(self.words.label(key), if plan.is_slow { Action::ReadyForAll } else { Action::Ready { round } })
    }

    pub(super) fn private_button(&self) -> Option<Button> {
        let link = self.cx.start_link("tournament").filter(|_| !self.cx.private)?;
        Some(self.cx.words.button("button-tournament-private", link))
    }
}

/// The first of these that together, with a separator after each, take no more than `room`.
pub(super) fn fitting(texts: impl IntoIterator<Item = Text>, room: usize) -> Vec<Text> {
    let mut used = 0;
    let fits = |text: &Text| {
        used += text.length() + 2;
        used <= room
    };
    texts.into_iter().take_while(fits).collect()
}
