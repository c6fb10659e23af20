//! The group's posts: one for each round or for all of a slow tournament, and one for the champion.

use super::picture::picture;
use super::view::{TournamentView, fitting};
use crate::chat::screens::offer::dice_check;
use crate::chat::{Attachment, Content, Menu, Screen, Text, say};
use crate::tournament::{Competition, Format, Pairing};

/// Telegram's captions end at 1,024.
const CAPTION: usize = 980;
const DESCRIPTION: usize = 980;

/// It is edited as the round's results come in. A slow tournament's one post shows them all.
pub fn round(view: &TournamentView, competition: &Competition, round: usize) -> Screen {
    let forfeit_at = pairings(competition, round).filter_map(Pairing::forfeit_at).min();
    let how = forfeit_at
        .filter(|_| !view.tournament.is_over())
        .map(|at| say!(view.words, "tournament-how", time = view.time(at)));
    let limit = (how.is_some() || competition.plan.is_slow).then(|| view.time_limit(competition));
    post(view, competition, round, Text::lines(how.into_iter().chain(limit)))
}

/// Where a running tournament stands.
pub fn status(view: &TournamentView, competition: &Competition) -> Screen {
    let menu = |key, menu| view.menu_button(view.words.label(key), menu);
    let manage = (!view.private).then(|| menu("button-tournament-manage", Menu::Manage));
    post(view, competition, competition.round, view.time_limit(competition))
        .with_row([menu("button-tournament-leave", Menu::Leave)].into_iter().chain(manage))
}

pub fn result(view: &TournamentView, competition: &Competition) -> Screen {
    let words = view.words;
    let mut text = say!(words, "tournament-finished", name = view.titled());
    let Some(champion) = competition.champion() else {
        text.line(say!(words, "tournament-deserted"));
        return text.into();
    };
    let winner = competition.entrants[champion];
    // By name, since Discord shows a mention of someone whom the reader's app has not met as a bare number.
    text.paragraph(say!(words, "tournament-champion", winner = view.named(winner)));
    let runners_up = competition.placed().into_iter().filter(|&seed| seed != champion);
    for (seed, key) in runners_up.zip(["tournament-second", "tournament-third"]) {
        text.line(say!(words, key, name = view.named(competition.entrants[seed])));
    }
    if winner.player().is_some() {
        text.paragraph(say!(words, "tournament-congratulations", winner = view.mentioned(winner)));
    }
    if competition.plan.format == Format::League {
        text.paragraph(say!(words, "tournament-tie-breaks"));
    }
    Screen { attachment: attachment(view, competition, competition.round, true), ..text.into() }
}

fn is_waiting(view: &TournamentView, competition: &Competition, round: usize) -> bool {
    !view.tournament.is_over() && pairings(competition, round).any(|pairing| pairing.forfeit_at().is_some())
}

fn pairings(competition: &Competition, round: usize) -> impl Iterator<Item = &Pairing> {
    competition.pairings.iter().filter(move |pairing| competition.post_of(pairing.round) == competition.post_of(round))
}

fn post(view: &TournamentView, competition: &Competition, round: usize, mut closing: Text) -> Screen {
    let (words, waiting) = (view.words, is_waiting(view, competition, round));
    let unreached = if waiting { view.unreached_absentees(competition) } else { Vec::new() };
    let private = view.private_button().filter(|_| waiting);
    if !unreached.is_empty() {
        closing.line(say!(words, "tournament-unreached", names = view.call(competition, &unreached)));
    }
    let mut text = view.heading(competition, round);
    let room = CAPTION.saturating_sub(text.length() + closing.length());
    let small_print = dice_check(view.words, commitments(view, competition, round, room));
    // A part of the matches would say less than the picture, so they are listed only if all fit.
    let lines = lines(view, competition, round);
    let shown = fitting(lines.clone(), room - small_print.length());
    if shown.len() == lines.len() || !view.pictures {
        shown.into_iter().for_each(|line| text.line(line));
    }
    text.paragraph(closing);
    Screen { small_print, attachment: attachment(view, competition, round, false), ..text.into() }
        .with_row(waiting.then(|| view.general_ready_button(round)).into_iter().chain(private))
}

fn lines(view: &TournamentView, competition: &Competition, round: usize) -> Vec<Text> {
    let mut lines: Vec<Text> = pairings(competition, round).map(|pairing| view.line(competition, pairing)).collect();
    let resting =
        if round == competition.round && !competition.plan.is_slow { competition.resting() } else { Vec::new() };
    if !resting.is_empty() {
        let names = view.list(resting.into_iter().map(|seed| view.named(competition.entrants[seed])).collect(), 100);
        lines.push(say!(view.words, "tournament-resting", names = names));
    }
    lines
}

/// Someone who cannot be told of their pairing privately sees its commitment here.
fn commitments(view: &TournamentView, competition: &Competition, round: usize, room: usize) -> Text {
    let is_current = |pairing: &Pairing| pairing.is_open() || !competition.plan.is_slow;
    let is_untold = |pairing: &&Pairing| {
        is_current(pairing) && pairing.seeds.iter().any(|&seed| view.is_unreached(competition.entrants[seed]))
    };
    let entries = pairings(competition, round).filter(is_untold).map(|pairing| {
        let mut entry = view.versus(competition, pairing);
        entry.line(view.commitment(pairing));
        entry
    });
    Text::lines(fitting(entries, room))
}

fn attachment(view: &TournamentView, competition: &Competition, round: usize, crowned: bool) -> Option<Attachment> {
    let told = match competition.plan.format {
        Format::Knockout => lines(view, competition, round),
        Format::League => table_lines(view, competition, round),
    };
    let description =
        Text::lines(fitting([view.heading(competition, round)].into_iter().chain(told), DESCRIPTION)).plain();
    view.pictures.then(|| Attachment { content: Content::Png(picture(view, competition, round, crowned)), description })
}

fn table_lines(view: &TournamentView, competition: &Competition, round: usize) -> Vec<Text> {
    let rows = competition.table(round).into_iter().zip(1_usize..);
    rows.map(|(row, number)| {
        let name = view.named(competition.entrants[row.seed]);
        say!(view.words, "tournament-table-line", number = number, name = name, points = row.points)
    })
    .collect()
}
