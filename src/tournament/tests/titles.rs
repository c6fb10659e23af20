//! A title, and a place, is only for someone who came.

use super::*;
use crate::session::{DAY, MINUTE};
use crate::tournament::competition::Ending;

const FORMATS: [Format; 2] = [Format::Knockout, Format::League];

#[test]
fn a_tournament_that_no_one_came_to_has_no_champion_whoever_leaves() {
    for (format, size) in FORMATS.into_iter().flat_map(|format| (3..=6).map(move |size| (format, size))) {
        for leavers in 0..1 << size {
            let mut run = Run::started(format, size);
            for seed in (0..size).filter(|seed| leavers >> seed & 1 == 1) {
                // It may be over before the last of them leaves.
                let _ = run.act(entrant(seed), Action::Leave);
            }
            run.wait(DAY);
            assert_eq!(run.competition().ending, Some(Ending::Deserted), "{format:?} of {size}, {leavers:b}");
        }
    }
}

#[test]
fn the_computer_alone_is_no_event() {
    for format in FORMATS {
        let mut run = Run::signed_up(format, 2);
        run.act(ORGANISER, Action::AddComputer).unwrap();
        run.act(ORGANISER, Action::Start).unwrap();
        run.wait(DAY);
        assert_eq!(run.competition().ending, Some(Ending::Deserted));
    }
}

#[test]
fn a_final_that_neither_comes_to_goes_to_the_higher_seed_only_if_they_came_before() {
    for (size, champion) in [(3, None), (4, Some(0))] {
        let mut run = Run::started(Format::Knockout, size);
        run.open().into_iter().for_each(|seeds| run.play(seeds, won_by(Color::White)));
        run.wait(DAY);
        assert_eq!(
            (run.verdict([0, 1]), run.competition().champion()),
            (Some((champion, Cause::BothAbsent)), champion)
        );
    }
}

#[test]
fn whoever_was_ready_when_the_others_left_is_champion() {
    let mut run = Run::started(Format::Knockout, 3);
    run.act(entrant(2), Action::Leave).unwrap();
    run.ready(0).unwrap();
    run.act(entrant(1), Action::Leave).unwrap();
    assert_eq!(run.competition().champion(), Some(0));
}

#[test]
fn walkovers_place_no_one_who_stayed_away_above_someone_who_came() {
    let mut run = Run::started(Format::League, 4);
    run.play([1, 2], won_by(Color::Black));
    run.wait(15 * MINUTE);
    run.act(entrant(2), Action::Leave).unwrap();
    run.wait(DAY);
    let table = run.competition().table(2);
    assert_eq!(table.iter().map(|row| (row.seed, row.points)).collect::<Vec<_>>(), [(1, 0), (0, 2), (3, 2), (2, 2)]);
    assert_eq!((run.competition().champion(), run.competition().placed()), (Some(1), vec![1]));
}

#[test]
fn an_organiser_can_award_every_match() {
    let mut run = Run::started(Format::Knockout, 3);
    (0..2).for_each(|pairing| run.act(ORGANISER, Action::Award { pairing, winner: Color::Black }).unwrap());
    assert_eq!(run.competition().champion(), Some(2));
}
