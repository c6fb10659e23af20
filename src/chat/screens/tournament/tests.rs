//! `TOURNAMENT_PICTURES=DIR` keeps the pictures that these draw, to be looked at.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::chat::{Content, Lang, Screen};
use crate::rules::Color;
use crate::session::{ChatId, Moment, Place, PlayerId, Terms, Time, TournamentId};
use crate::tournament::{Action, Actor, Context, Format, MatchResult, Pace, Plan, Tournament};

const NOW: Moment = Moment { at: Time(0), downtime: Duration::ZERO, nights: None };
const NAMES: [&str; 11] = [
    "سلمى الدمشقية",
    "Omar",
    "أبو خالد",
    "ليلى",
    "عبد الرحمن بن محمد الحلبي الكبير",
    "Γιώργος",
    "نور 🌸",
    "Maximilian Wolfgang von Habsburg",
    "يوسف",
    "Rana K.",
    "محمد علي",
];

/// The tournament before each match, and at its end.
fn course(format: Format, pace: Pace, entrants: usize) -> Vec<Tournament> {
    let (actor, random) = (|id: usize| Actor { player: PlayerId(id as i64), admin: true }, StdRng::seed_from_u64(1));
    let cx = &mut Context::new(NOW, random, "1".into());
    let (place, plan) = (Place::new(ChatId(1), None, Lang::Ar), Plan::at_pace(format, Terms::default(), pace));
    let mut tournament = Tournament::new(TournamentId(1), place, Some(PlayerId(0)), "كأس رمضان".into(), plan, NOW.at);
    (0..entrants).for_each(|id| tournament.act(actor(id), Action::Join, cx).unwrap());
    tournament.act(actor(0), Action::Start, cx).unwrap();
    let mut course = vec![tournament.clone()];
    while !tournament.is_over() {
        let (index, pairing) = course.last().unwrap().competition().unwrap().open_pairings().next().unwrap();
        pairing
            .seeds
            .iter()
            .for_each(|&id| tournament.act(actor(id), Action::Ready { round: pairing.round }, cx).unwrap());
        let (winner, score) = if index % 3 == 1 { (Color::Black, [0, 2]) } else { (Color::White, [1, 0]) };
        tournament.record(pairing.session, MatchResult { winner: Some(winner), score, ..MatchResult::default() }, cx);
        course.push(tournament.clone());
    }
    course
}

fn view(tournament: &Tournament, lang: Lang, reachable: bool) -> TournamentView<'_> {
    let person = |id: i64| {
        let name = NAMES[id as usize % NAMES.len()];
        (
            PlayerId(id),
            Participant {
                user: id,
                name: name.into(),
                drawn_name: name.into(),
                reachable,
                zone: None,
                is_asleep: false,
            },
        )
    };
    let people = (0..128).map(person).collect();
    TournamentView { tournament, people, cx: crate::chat::tests::group(lang), now: NOW }
}

fn check(screen: &Screen, name: &str) {
    assert!(screen.text.length() + screen.small_print.length() < 1020, "{name}");
    let attachment = screen.attachment.as_ref().unwrap();
    let Content::Png(png) = &attachment.content else { panic!("{name} has no picture") };
    let size = png::Decoder::new(std::io::Cursor::new(png)).read_header_info().unwrap().size();
    assert!(size.0 == 1020 && size.1 <= 1280 && attachment.description.chars().count() <= 1000, "{name}");
    if let Ok(folder) = std::env::var("TOURNAMENT_PICTURES") {
        std::fs::write(format!("{folder}/{name}.png"), png).unwrap();
    }
}

#[test]
fn every_layout_fits_the_platforms_even_if_no_one_can_be_reached() {
    let sizes = [3, 7, 13, 32, 50, 128].map(|size| (Format::Knockout, size));
    for (index, (format, size)) in sizes.into_iter().chain([3, 16, 6].map(|size| (Format::League, size))).enumerate() {
        let (course, lang) = (
            course(format, [Pace::Evening, Pace::Week][index % 2], size),
            [Lang::Ar, Lang::En][usize::from(index % 4 == 0)],
        );
        let (early, last) = (&course[size / 4], course.last().unwrap());
        let name = format!("{format:?}-{size}");
        check(&status(&view(early, lang, false), early.competition().unwrap()), &name);
        let post = result(&view(last, lang, true), last.competition().unwrap());
        check(&post, &format!("{name}-champion"));
        let (text, champion) = (post.text.plain(), NAMES[last.champion().unwrap().0 as usize % NAMES.len()]);
        let line = text.lines().find(|line| line.contains('🏆')).unwrap().replace('\u{2060}', "");
        assert!(NAMES.iter().all(|name| line.contains(name) == (*name == champion)), "{line}");
        assert!(sign_up(&view(early, lang, true)).text.length() < 1300, "{name}");
    }
}

#[test]
fn an_earlier_rounds_post_does_not_change_with_later_results() {
    for (format, size) in [(Format::Knockout, 8), (Format::League, 8)] {
        let course = course(format, Pace::Evening, size);
        let first_post = |tournament| round(&view(tournament, Lang::En, true), tournament.competition().unwrap(), 0);
        assert!(first_post(&course[3]).attachment != first_post(&course[4]).attachment);
        assert!(first_post(&course[4]) == first_post(&course[7]));
    }
}

#[test]
fn the_group_is_shown_a_commitment_only_for_someone_who_cannot_be_told_privately() {
    let tournament = &course(Format::Knockout, Pace::Evening, 3)[0];
    let competition = tournament.competition().unwrap();
    let commitment = hex::encode(competition.pairings[0].secret.commitment());
    for reachable in [true, false] {
        let view = view(tournament, Lang::En, reachable);
        assert_eq!(round(&view, competition, 0).small_print.plain().contains(&commitment), !reachable);
        assert_eq!(group_reminder(&view, competition, 0, &[1]).is_some(), !reachable);
    }
}
