//! The one sign-up message, which is edited until the start.

use std::time::Duration;

use super::notices::stopped;
use super::view::TournamentView;
use crate::chat::screens::clocks::clock_terms;
use crate::chat::{Button, Menu, Screen, Text, TimeParts, say};
use crate::session::{WEEK, Who};
use crate::tournament::{Action, Change, Format, Pace, Plan, SignUp, TournamentStage};

const POINTS: [u8; 4] = [1, 3, 5, 7];
const CLOCK_MINUTES: [u64; 5] = [5, 10, 60, 12 * 60, 24 * 60];
const ROUND_MINUTES: [u64; 6] = [30, 60, 2 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60];
const LEAGUE_WEEKS: [u32; 5] = [1, 2, 3, 6, 8];
/// Discord's escaping can double it, and the whole must stay under 2,000.
const ROOM_FOR_NAMES: usize = 750;

pub fn sign_up(view: &TournamentView) -> Screen {
    let (words, tournament) = (view.words, view.tournament);
    let (key, entrants): (_, Vec<Who>) = match &tournament.stage {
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
    let start = tournament.plan().starts.unwrap_or(view.now.at);
    let plan = tournament.competition().map_or(tournament.plan().starting(start), |competition| competition.plan);
    text.line(view.terms(&plan));
    text.line(start_time(view));
    if tournament.competition().is_none() {
        text.line(length(view, &plan, entrants.len()));
    }
    if tournament.plan().format == Format::League {
        text.line(say!(words, "tournament-tie-breaks"));
    }
    text.paragraph(roster(view, &entrants));
    match &tournament.stage {
        TournamentStage::SignUp(sign_up) => {
            Screen { rows: rows(view, sign_up, plan), small_print: say!(words, "tournament-naming"), ..text.into() }
        }
        TournamentStage::Started(_) => text.into(),
    }
}

pub(super) fn start_time(view: &TournamentView) -> Text {
    let time = view.tournament.plan().starts.map(|at| view.words.time(at, TimeParts::Both));
    time.map(|time| say!(view.words, "tournament-starts", time = time)).unwrap_or_default()
}

/// How long it is likely to take, and when a slow league ends at the latest.
fn length(view: &TournamentView, plan: &Plan, entrants: usize) -> Text {
    let (words, chosen, n) = (view.words, view.tournament.plan(), entrants.max(*plan.format.sizes().start()));
    let key = if plan.is_slow_league() { "tournament-length-side-by-side" } else { "tournament-length" };
    let mut text = say!(words, key, n = n, time = words.duration(plan.likely_length(n)));
    if plan.is_slow_league() {
        text.line(match chosen.starts.or(chosen.ends.map(|_| view.now.at)) {
            Some(start) => {
                say!(words, "tournament-league-ends", time = words.time(start + plan.round(), TimeParts::Both))
            }
            None => say!(words, "tournament-league-lasts", time = words.duration(plan.round())),
        });
    }
    text
}

fn roster(view: &TournamentView, entrants: &[Who]) -> Text {
    let (words, plan) = (view.words, view.tournament.plan());
    let sizes = plan.format.sizes();
    if entrants.is_empty() {
        return say!(words, "tournament-no-entrants", n = *sizes.start());
    }
    let names = view.list(entrants.iter().map(|&who| view.named(who)).collect(), ROOM_FOR_NAMES);
    say!(words, "tournament-entrants", n = entrants.len(), places = *sizes.end(), names = names)
}

/// Each setting's button carries the value that it sets, so tapping twice does no harm.
fn rows(view: &TournamentView, sign_up: &SignUp, plan: Plan) -> Vec<Vec<Button>> {
    let words = view.words;
    let act = |key, action| view.button(words.label(key), action);
    let set = |label: Text, change| view.button(label.plain(), Action::Set(change));
    let pace = |key, pace: Pace| {
        let mark = if plan.terms.clock() == Some(pace.clock()) { "• " } else { "" };
        view.button(format!("{mark}{}", words.label(key)), Action::Set(Change::Pace(pace)))
    };
    let clock = plan.terms.clock();
    let clock_label = match clock {
        Some(_) if plan.terms.is_live() => clock_terms(words, plan.terms).unwrap_or_default(),
        Some(clock) => say!(words, "button-tournament-clock", time = words.duration(clock)),
        None => say!(words, "setting-no-clock"),
    };
    let next_clock = next(&CLOCK_MINUTES.map(Duration::from_mins), clock.unwrap_or(Duration::MAX));
    let round_key = if plan.is_slow { "button-tournament-length" } else { "button-tournament-round" };
    let round_label = say!(words, round_key, time = words.duration(plan.round()));
    let round = plan.has_time_limit().then(|| set(round_label, Change::Round(next_round(&plan))));
    let points =
        set(say!(words, "setting-points", n = plan.terms.points), Change::Points(next(&POINTS, plan.terms.points)));
    let computer = sign_up.next_computer().map(|_| act("button-tournament-computer", Action::AddComputer));
    vec![
        vec![act("button-tournament-join", Action::Join), act("button-tournament-leave", Action::Leave)],
        vec![pace("button-tournament-evening", Pace::Evening), pace("button-tournament-week", Pace::Week)],
        [set(clock_label, Change::Clock(next_clock))].into_iter().chain(round).collect(),
        [points].into_iter().chain(computer).collect(),
        vec![
            view.menu_button(words.label("button-tournament-call-off"), Menu::CallOff),
            act("button-tournament-start", Action::Start),
        ],
    ]
}

/// Among the usual time and the round figures that a match fits in.
fn next_round(plan: &Plan) -> Duration {
    let figures = ROUND_MINUTES.map(Duration::from_mins).into_iter();
    let weeks = LEAGUE_WEEKS.map(|weeks| weeks * WEEK).into_iter().filter(|_| plan.is_slow);
    let mut rounds: Vec<Duration> = figures.chain(weeks).filter(|&round| plan.check_round(round).is_ok()).collect();
    rounds.extend([plan.shortest_round(), plan.usual_round()]);
    rounds.sort_unstable();
    next(&rounds, plan.round())
}

/// The next larger value, or else the smallest.
fn next<T: Copy + PartialOrd>(values: &[T], current: T) -> T {
    values.iter().find(|&&value| value > current).or(values.first()).copied().unwrap_or(current)
}
