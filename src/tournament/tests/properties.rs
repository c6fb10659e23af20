//! What holds for every size, whatever anyone does.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

fn every_size() -> impl Iterator<Item = (Format, usize)> {
    [Format::Knockout, Format::League].into_iter().flat_map(|format| format.sizes().map(move |size| (format, size)))
}

#[test]
fn a_knockout_gives_the_byes_to_the_best_seeds_and_keeps_them_apart() {
    for size in Format::Knockout.sizes() {
        let mut run = Run::started(Format::Knockout, size);
        assert_eq!(run.competition().resting(), Vec::from_iter(0..size.next_power_of_two() - size));
        run.play_out(|_| won_by(Color::White));
        let competition = run.competition();
        assert_eq!((competition.pairings.len(), competition.champion()), (size - 1, Some(0)));
        for pairing in &competition.pairings {
            let places = 1 << (competition.rounds() - pairing.round);
            assert_eq!(pairing.seeds[0] + pairing.seeds[1], places - 1, "{size}");
        }
    }
}

#[test]
fn in_a_league_everyone_meets_everyone_once() {
    for size in Format::League.sizes() {
        let mut run = Run::started(Format::League, size);
        run.play_out(|_| won_by(Color::Black));
        let competition = run.competition();
        let met: HashSet<_> = competition.pairings.iter().map(|pairing| pairing.seeds).collect();
        assert_eq!([met.len(), competition.pairings.len()], [size * (size - 1) / 2; 2]);
        assert_eq!((competition.champion(), run.pairing([0, 1]).round), (Some(size - 1), competition.rounds() - 1));
    }
}

#[test]
fn every_size_ends_by_itself_if_everyone_walks_away() {
    for (format, size) in every_size() {
        let mut run = Run::started(format, size);
        run.begin(run.open()[0]);
        run.wait(run.competition().plan.round() * run.competition().rounds() as u32);
        assert!(run.tournament.is_over(), "{format:?} of {size}");
    }
}

#[test]
fn whatever_happens_it_ends_once_no_one_plays_twice_at_once_and_no_result_counts_twice() {
    let (mut causes, mut champions) = (Vec::new(), 0);
    // A large one is slow to check after every step, so of those only the sizes around a full bracket are tried.
    let sizes = every_size().filter(|&(_, size)| size <= 33 || [63, 64, 65, 127, 128].contains(&size));
    for (index, (format, size)) in sizes.chain(every_size().filter(|&(_, size)| size <= 16)).enumerate() {
        let start = if index % 3 == 0 { Run::slow } else { Run::started };
        let (mut run, mut random) = (start(format, size), StdRng::seed_from_u64(index as u64));
        run.play(run.open()[0], won_by(Color::Black));
        let mut verdicts = Vec::new();
        for _ in 0..20_000 {
            if run.tournament.is_over() {
                break;
            }
            do_something(&mut run, &mut random);
            check(&run, &mut verdicts);
        }
        let (competition, events) = (run.competition(), &run.cx.events);
        assert!(run.tournament.is_over(), "{format:?} of {size} does not end");
        if let Some(champion) = competition.champion() {
            assert!(competition.is_in(champion) && !pairing::has_stayed_away(champion, &competition.pairings));
            assert!(format == Format::League || (0..size).filter(|&seed| competition.is_in(seed)).count() == 1);
            champions += 1;
        }
        let count = |event: Event| events.iter().filter(|&other| *other == event).count();
        assert_eq!(count(Event::Finished), 1);
        for (index, pairing) in competition.pairings.iter().enumerate() {
            assert_eq!((count(Event::Decided(index)), count(Event::MatchDue(index))), (1, pairing.salt.iter().count()));
        }
        let stored = serde_json::to_string(&run.tournament).unwrap();
        assert_eq!(serde_json::from_str::<Tournament>(&stored).unwrap(), run.tournament);
        causes.extend(verdicts.into_iter().flatten().map(|verdict| verdict.cause));
    }
    assert!(champions > 60, "only {champions} had a champion");
    for cause in [Cause::Played, Cause::PlayedOut, Cause::NoShow, Cause::BothAbsent, Cause::Left, Cause::Awarded] {
        assert!(causes.contains(&cause), "{cause:?} was never tried");
    }
}

/// Mostly about an open pairing, and sometimes about one long decided.
fn do_something(run: &mut Run, random: &mut StdRng) {
    let competition = run.competition();
    let open: Vec<usize> = competition.open_pairings().map(|(index, _)| index).collect();
    let any = random.random_range(0..competition.pairings.len());
    let index = if random.random_bool(0.8) { *open.choose(random).unwrap() } else { any };
    let Pairing { seeds, session, round, .. } = competition.pairings[index];
    let color = *Color::BOTH.choose(random).unwrap();
    let (actor, action) = match random.random_range(0..100) {
        0..55 => (entrant(seeds[color]), Action::Ready { round }),
        55..80 => return run.tournament.record(session, won_by(color), &mut run.cx),
        80..84 => return run.tournament.record(session, MatchResult::default(), &mut run.cx),
        84..87 => (entrant(seeds[color]), Action::Leave),
        87..90 => (ORGANISER, Action::Award { pairing: index, winner: color }),
        90..91 => (ORGANISER, Action::Extend { count: competition.extensions }),
        _ => return run.wait(competition.plan.time_to_show() * random.random_range(0..60) / 15 / open.len() as u32),
    };
    let before = (run.tournament.clone(), run.cx.events.len());
    if run.act(actor, action).is_err() {
        assert!(before.0 == run.tournament && before.1 == run.cx.events.len(), "a refused {action:?} changed it");
    }
}

fn check(run: &Run, verdicts: &mut Vec<Option<Verdict>>) {
    let (competition, busy) = (run.competition(), run.open().concat());
    let is_twice = busy.iter().collect::<HashSet<_>>().len() < busy.len();
    assert!(!is_twice || competition.plan.is_slow_league(), "someone plays twice at once");
    assert!(busy.iter().all(|seed| !competition.left.contains(seed)));
    assert_eq!(run.tournament.deadline(run.cx.now).is_none(), run.tournament.is_over(), "it has stalled");
    let now: Vec<_> = competition.pairings.iter().map(Pairing::verdict).collect();
    assert!(verdicts.iter().zip(&now).all(|(old, new)| old.is_none() || old == new), "a verdict changed");
    *verdicts = now;
}
