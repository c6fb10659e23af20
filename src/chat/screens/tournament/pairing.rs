//! What one player is told in private. A notice is `None` once it is out of date.

use super::notices::stopped;
use super::signup::start_time;
use super::view::TournamentView;
use crate::chat::screens::offer::dice_check;
use crate::chat::{Screen, Text, say};
use crate::rules::Color;
use crate::tournament::{Competition, Pairing};

/// It stays in the chat, with the commitment and then the salt.
pub fn pairing(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Screen {
    let words = view.words;
    let [white, black] = pairing.seeds.map(|seed| view.named(competition.entrants[seed]));
    let mut text = view.heading(competition, pairing.round);
    if competition.is_replay(pairing) {
        text.line(say!(words, "tournament-again"));
    }
    text.line(say!(words, "offer-accepted", white = white, black = black));
    text.line(view.terms(&competition.plan));
    let is_stopped = pairing.is_open() && view.tournament.is_over();
    text.paragraph(if is_stopped { stopped(view).text } else { state(view, competition, pairing, color) });
    let mut small_print = view.commitment(pairing);
    if let Some(salt) = &pairing.salt {
        small_print.line(say!(words, "salt", salt = words.code(salt)));
    }
    let ready = (pairing.awaits(color) && !is_stopped).then(|| view.ready_button(pairing.round));
    Screen { small_print: dice_check(words, small_print), ..text.into() }.with_row(ready)
}

/// The answer to Ready in the group, where the player may not have been shown the commitment.
pub fn ready_note(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Text {
    let mut text = view.commitment(pairing);
    text.line(state(view, competition, pairing, color));
    if pairing.is_playing() && !view.is_unreached(competition.entrants[pairing.seeds[color]]) {
        text.line(say!(view.words, "tournament-board-private"));
    }
    text
}

pub fn joined(view: &TournamentView) -> Screen {
    let mut text = say!(view.words, "tournament-welcome", name = view.titled());
    text.line(start_time(view));
    text.into()
}

pub fn reminder(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Option<Screen> {
    let forfeit_at = pairing.forfeit_at().filter(|_| pairing.awaits(color) && !view.tournament.is_over())?;
    let (other, time) = (opponent(view, competition, pairing, color), view.time(forfeit_at));
    let mut text = view.heading(competition, pairing.round);
    let key = if competition.plan.is_slow_league() { "tournament-reminder-all" } else { "tournament-reminder" };
    text.line(say!(view.words, key, other = other, time = time));
    Some(Screen::from(text).with_row([view.general_ready_button(pairing.round)]))
}

pub fn warning(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Option<Screen> {
    let (other, time) = (opponent(view, competition, pairing, color), view.time(competition.round_ends));
    let text = say!(view.words, "tournament-warning", other = other, time = time);
    (pairing.is_playing() && !view.tournament.is_over()).then(|| text.into())
}

/// For a match that was not decided on the board, since an edit of the pairing would not notify.
pub fn verdict_notice(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Screen {
    let mut text = view.heading(competition, pairing.round);
    text.line(state(view, competition, pairing, color));
    text.into()
}

pub fn rest(view: &TournamentView, competition: &Competition, round: usize) -> Option<Screen> {
    let mut text = view.heading(competition, round);
    text.line(say!(view.words, "tournament-you-rest"));
    (round == competition.round && !view.tournament.is_over()).then(|| text.into())
}

fn opponent(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Text {
    view.named(competition.entrants[pairing.seeds[!color]])
}

fn state(view: &TournamentView, competition: &Competition, pairing: &Pairing, color: Color) -> Text {
    let (words, other) = (view.words, opponent(view, competition, pairing, color));
    match pairing.forfeit_at().map(|at| view.time(at)) {
        Some(time) if pairing.awaits(color) => {
            let mut text = say!(words, "tournament-tap-ready", time = time);
            if !pairing.awaits(!color) {
                text.line(say!(words, "tournament-other-ready", other = other));
            }
            text
        }
        Some(time) => say!(words, "tournament-waiting", other = other, time = time),
        None if pairing.is_playing() => say!(words, "tournament-started"),
        None => {
            let mut text = view.line(competition, pairing);
            let is_waiting =
                competition.seats_of(pairing.seeds[color]).is_empty() && pairing.round >= competition.round;
            let has_rounds_left = !competition.plan.is_slow_league() && pairing.round + 1 < competition.rounds();
            if !competition.is_in(pairing.seeds[color]) {
                text.line(say!(words, "tournament-you-are-out"));
            } else if is_waiting && has_rounds_left && !view.tournament.is_over() {
                text.line(say!(words, "tournament-you-wait"));
            }
            text
        }
    }
}
