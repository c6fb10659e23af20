//! The one sign-up message, which is edited until the start.

use std::time::Duration;

use super::notices::stopped;
use super::view::TournamentView;
use crate::chat::screens::clocks::clock_terms;
use crate::chat::{Button, Menu, Screen, Text, say};
use crate::session::{DAY, HOUR, Who};
use crate::tournament::{Action, Change, Format, Pace, Plan, SignUp, TournamentStage};

const POINTS: [u8; 4] = [1, 3, 5, 7];
const CLOCK_MINUTES: [u64; 5] = [5, 10, 60, 12 * 60, 24 * 60];
const ROUNDS: [Duration; 6] =
    [Duration::from_mins(30), HOUR, Duration::from_hours(2), DAY, Duration::from_hours(72), Duration::from_hours(168)];
/// Discord's escaping can double it, and the whole must stay under 2,000.
const ROOM_FOR_NAMES: usize = 750;

pub fn sign_up(view: &TournamentView) -> Screen {
    let (words, tournament) = (view.words, view.tournament);
    let (key, entrants) = match &tournament.stage {
        TournamentStage::SignUp(_) if tournament.stopped.is_some() => return stopped(view),
        // The newest first, so that whoever has just joined sees their name however long the list is.
        TournamentStage::SignUp(sign_up) => ("tournament-sign-up", sign_up.entrants.iter().rev().copied().collect()),
        TournamentStage::Started(competition) => ("tournament-sign-up-closed", competition.entrants.clone()),
    };
    let format = if tournament.plan().format == Format::League { "league" } else { "knockout" };
    let mut text = say!(words, key, name = view.titled());
    let organiser = match tournament.organiser {
        Some(player) => view.named(Who::Player(player)),
        None => say!(words, "tournament-by-admins"),
    };
    text.line(say!(words, "tournament-about", format = format, organiser = organiser));
    text.line(view.terms());
    if tournament.plan().format == Format::League {
        text.line(say!(words, "tournament-tie-breaks"));
    }
    text.paragraph(roster(view, &entrants));
    match &tournament.stage {
        TournamentStage::SignUp(sign_up) => {
            let naming = tournament.name.is_empty().then(|| say!(words, "tournament-naming"));
            Screen { rows: rows(view, sign_up), small_print: naming.unwrap_or_default(), ..text.into() }
        }
        TournamentStage::Started(_) => text.into(),
    }
}

fn roster(view: &TournamentView, entrants: &[Who]) -> Text {
    let (words, plan) = (view.words, view.tournament.plan());
    let sizes = plan.format.sizes();
    if entrants.is_empty() {
        return say!(words, "tournament-no-entrants", n = *sizes.start());
    }
    let names = view.list(entrants.iter().map(|&who| view.named(who)).collect(), ROOM_FOR_NAMES);
    let mut text = say!(words, "tournament-entrants", n = entrants.len(), places = *sizes.end(), names = names);
    if sizes.contains(&entrants.len()) {
        let rounds = plan.format.rounds(entrants.len());
        text.line(say!(words, "tournament-length", n = rounds, time = words.duration(plan.round * rounds as u32)));
    }
    text
}

/// Each setting's button carries the value that it sets, so tapping twice does no harm.
fn rows(view: &TournamentView, sign_up: &SignUp) -> Vec<Vec<Button>> {
    let (words, plan) = (view.words, sign_up.plan);
    let act = |key, action| view.button(words.label(key), action);
    let set = |label: Text, change| view.button(label.plain(), Action::Set(change));
    let pace = |key, pace: Pace| {
        let mark = if plan.is_at(pace) { "• " } else { "" };
        view.button(format!("{mark}{}", words.label(key)), Action::Set(pace.change()))
    };
    let clock = plan.terms.clock();
    let clock_label = match clock {
        Some(_) if plan.terms.is_live() => clock_terms(words, plan.terms).unwrap_or_default(),
        Some(clock) => say!(words, "button-tournament-clock", time = words.duration(clock)),
        None => say!(words, "setting-no-clock"),
    };
    let next_clock = next(&CLOCK_MINUTES.map(Duration::from_mins), clock.unwrap_or(Duration::MAX));
    let round_label = say!(words, "button-tournament-round", time = words.duration(plan.round));
    let rounds = ROUNDS.into_iter().filter(|&round| Plan { round, ..plan }.check().is_ok());
    let next_round = next(&Vec::from_iter(rounds), plan.round);
    let points =
        set(say!(words, "setting-points", n = plan.terms.points), Change::Points(next(&POINTS, plan.terms.points)));
    let computer = sign_up.next_computer().map(|_| act("button-tournament-computer", Action::AddComputer));
    vec![
        vec![act("button-tournament-join", Action::Join), act("button-tournament-leave", Action::Leave)],
        vec![pace("button-tournament-evening", Pace::Evening), pace("button-tournament-week", Pace::Week)],
        vec![set(clock_label, Change::Clock(next_clock)), set(round_label, Change::Round(next_round))],
        [points].into_iter().chain(computer).collect(),
        vec![
            view.menu_button(words.label("button-tournament-call-off"), Menu::CallOff),
            act("button-tournament-start", Action::Start),
        ],
    ]
}

/// The next larger value, or else the smallest.
fn next<T: Copy + PartialOrd>(values: &[T], current: T) -> T {
    values.iter().find(|&&value| value > current).or(values.first()).copied().unwrap_or(current)
}
