//! A competition as the data of its picture.

use super::view::TournamentView;
use crate::board::{Bracket, Entry, Heading, LeagueRow, LeagueTable, RowLook, TREE_MATCHES};
use crate::chat::Lang;
use crate::tournament::{Cause, Competition, Format, Pairing, Seed, Standing};

/// The bracket or the table as it stands, or stood, at the end of this round.
pub(super) fn picture(view: &TournamentView, competition: &Competition, round: usize, crowned: bool) -> Vec<u8> {
    let champion = competition.champion().filter(|_| crowned).map(|seed| view.drawn_name(competition.entrants[seed]));
    let subtitle = match champion {
        Some(_) => view.words.label("tournament-champion-label"),
        None => view.round_name(competition, round).plain(),
    };
    let right_to_left = view.words.lang == Lang::Ar;
    let heading = Heading { theme: view.theme, right_to_left, title: view.drawn_title(), subtitle, champion };
    match competition.plan.format {
        Format::Knockout => bracket(view, competition, round, heading).png(),
        Format::League => table(view, competition, round, heading).png(),
    }
}

fn bracket(view: &TournamentView, competition: &Competition, round: usize, heading: Heading) -> Bracket {
    let rounds = competition.rounds();
    // Names are larger in a tree of three rounds, so a fourth is shown only while it is being played.
    let first = round.min(rounds.saturating_sub(3));
    let last = if 1 << (rounds - first - 1) > TREE_MATCHES { first } else { rounds - 1 };
    let known = competition.shown_with(round);
    let matches = |shown: usize| {
        let card = |(slot, pairing): ([Option<Seed>; 2], Option<&Pairing>)| {
            slot.map(|place| match place {
                Some(seed) if shown <= known + 1 => player(view, competition, seed, pairing.filter(|_| shown <= known)),
                None if shown == 0 => Entry::Bye,
                _ => Entry::Empty,
            })
        };
        competition.bracket(shown).into_iter().map(card).collect()
    };
    Bracket { heading, rounds: (first..=last).map(matches).collect(), bye_label: view.words.label("tournament-bye") }
}

fn player(view: &TournamentView, competition: &Competition, seed: Seed, pairing: Option<&Pairing>) -> Entry {
    let verdict = pairing.and_then(Pairing::verdict);
    let scored =
        verdict.filter(|verdict| matches!(verdict.cause, Cause::Played | Cause::PlayedOut) && verdict.score != [0; 2]);
    let score = scored.zip(pairing.and_then(|pairing| pairing.color_of(seed))).map(|(one, color)| one.score[color]);
    let won = verdict.map(|verdict| verdict.winner == Some(seed) && verdict.cause != Cause::BothLeft);
    Entry::Player { name: view.drawn_name(competition.entrants[seed]), seed: seed + 1, won, score }
}

fn table(view: &TournamentView, competition: &Competition, round: usize, heading: Heading) -> LeagueTable {
    let row = |(place, Standing { seed, played, won, points, difference }): (usize, Standing)| {
        let look = match place {
            _ if competition.left.contains(&seed) => RowLook::Withdrawn,
            0 if points > 0 => RowLook::Leading,
            _ => RowLook::Plain,
        };
        let difference = if difference == 0 { "0".into() } else { format!("{difference:+}").replace('-', "−") };
        let figures = [played.to_string(), won.to_string(), difference, points.to_string()];
        LeagueRow { name: view.drawn_name(competition.entrants[seed]), figures, look }
    };
    let labels =
        ["played", "won", "difference", "points"].map(|key| view.words.label(&format!("tournament-column-{key}")));
    LeagueTable { heading, labels, rows: competition.table(round).into_iter().enumerate().map(row).collect() }
}
