//! Each outcome that the manual states.

use std::collections::HashMap;

use super::*;
use crate::computer::Level;
use crate::session::{DAY, HOUR, MINUTE, Who};

const DRAW: MatchResult = MatchResult { winner: None, score: [0; 2], cause: Cause::Played };

#[test]
fn a_sign_up_keeps_to_its_sizes_and_its_organiser() {
    let mut run = Run::signed_up(Format::League, 2);
    assert_eq!(run.act(ORGANISER, Action::Start), Err(Refusal::TooFew(3)));
    assert_eq!(run.act(entrant(1), Action::Join), Err(Refusal::AlreadyJoined));
    assert_eq!(run.act(entrant(1), Action::CallOff), Err(Refusal::NotOrganiser));
    assert_eq!(run.act(Actor { admin: true, ..entrant(1) }, Action::Set(Change::Points(3))), Ok(()));
    assert_eq!(Run::signed_up(Format::League, 16).act(entrant(16), Action::Join), Err(Refusal::Full(16)));
    assert_eq!(Run::signed_up(Format::Knockout, 128).act(entrant(128), Action::Join), Err(Refusal::Full(128)));
    assert_eq!(Run::started(Format::Knockout, 3).act(entrant(3), Action::Join), Err(Refusal::AlreadyStarted));
}

#[test]
fn a_sign_up_that_is_never_started_expires() {
    let mut run = Run::signed_up(Format::Knockout, 5);
    run.wait(14 * DAY - MINUTE);
    assert!(!run.tournament.is_over());
    run.wait(MINUTE);
    assert_eq!(run.tournament.stopped, Some(Stopped::Expired));
}

#[test]
fn people_are_seeded_by_rating_and_the_computer_last() {
    let mut run = Run::signed_up(Format::Knockout, 4);
    (0..2).for_each(|_| run.act(ORGANISER, Action::AddComputer).unwrap());
    run.cx.ratings = HashMap::from([(PlayerId(0), 1400.0), (PlayerId(3), 1700.0)]);
    run.act(ORGANISER, Action::Start).unwrap();
    let people = [3, 1, 2, 0].map(|id| Who::Player(PlayerId(id)));
    assert_eq!(run.competition().entrants, [&people[..], &[Level::Medium, Level::Easy].map(Who::Computer)].concat());
    assert_eq!((run.competition().resting(), run.open()), (vec![0, 1], vec![[3, 4], [2, 5]]));
    assert!(run.pairing([3, 4]).awaits(Color::White) && !run.pairing([3, 4]).awaits(Color::Black));
}

#[test]
fn the_second_ready_is_the_salt() {
    let mut run = Run::started(Format::Knockout, 4);
    run.ready(3).unwrap();
    assert_eq!((run.ready(3), &run.pairing([0, 3]).salt), (Err(Refusal::AlreadyReady), &None));
    run.cx.salt = "77".into();
    run.ready(0).unwrap();
    assert_eq!((run.pairing([0, 3]).salt.as_deref(), run.cx.events.last()), (Some("77"), Some(&Event::MatchDue(0))));
}

#[test]
fn a_no_show_forfeits_after_a_reminder() {
    let mut run = Run::started(Format::Knockout, 4);
    run.begin([1, 2]);
    run.ready(3).unwrap();
    run.wait(14 * MINUTE);
    assert_eq!((run.cx.events.last(), run.verdict([0, 3])), (Some(&Event::Reminded(vec![0])), None));
    run.wait(MINUTE);
    assert_eq!(run.verdict([0, 3]), Some((Some(3), Cause::NoShow)));
}

#[test]
fn a_late_reminder_still_leaves_time_to_come_and_to_play() {
    let mut run = Run::started(Format::Knockout, 3);
    run.cx.now.at = Time(0) + DAY;
    run.wait(7 * MINUTE);
    run.begin([1, 2]);
    run.wait(25 * MINUTE);
    assert!(run.pairing([1, 2]).is_playing());
}

#[test]
fn of_two_no_shows_a_knockout_takes_the_higher_seed_and_a_league_neither() {
    let [mut knockout, mut league] = [Format::Knockout, Format::League].map(|format| Run::started(format, 4));
    knockout.wait(15 * MINUTE);
    league.wait(15 * MINUTE);
    assert_eq!(knockout.verdict([1, 2]), Some((Some(1), Cause::BothAbsent)));
    assert!(league.competition().table(0).iter().all(|row| (row.played, row.points) == (1, 0)));
}

#[test]
fn a_round_follows_the_match_length_and_a_chosen_one_stays_while_a_match_fits_it() {
    let mut run = Run::signed_up(Format::League, 3);
    let mut round_after = |change| run.act(ORGANISER, Action::Set(change)).map(|()| run.tournament.plan().round());
    assert_eq!(round_after(Change::Points(5)), Ok(6 * HOUR));
    assert_eq!(round_after(Change::Round(HOUR)), Err(Refusal::RoundTooShort(75 * MINUTE)));
    assert_eq!(round_after(Change::Round(2 * HOUR)), Ok(2 * HOUR));
    assert_eq!(round_after(Change::Points(7)), Ok(2 * HOUR));
    assert_eq!(round_after(Change::Points(11)), Ok(13 * HOUR));
    assert_eq!(round_after(Change::Points(1)), Ok(HOUR));
    assert_eq!(round_after(Change::Clock(12 * HOUR)), Ok(28 * DAY));
}

#[test]
fn a_set_start_reminds_and_starts_unless_there_are_too_few_or_the_bot_was_long_away() {
    for (entrants, away, starts) in [(3, 0, true), (3, 59, true), (3, 60, false), (2, 0, false)] {
        let mut run = Run::signed_up(Format::Knockout, entrants);
        run.act(ORGANISER, Action::Set(Change::Starts(Time(0) + 20 * DAY))).unwrap();
        run.wait(20 * DAY - 30 * MINUTE);
        assert_eq!((run.cx.events.last(), run.tournament.competition()), (Some(&Event::StartNear), None));
        run.cx.now.at = run.cx.now.at + (30 + away) * MINUTE;
        run.wait(MINUTE);
        assert_eq!(
            (run.tournament.competition().is_some(), run.cx.events.contains(&Event::StartMissed)),
            (starts, !starts)
        );
        assert!(!run.tournament.is_over());
    }
}

#[test]
fn only_pairings_that_have_not_started_get_new_dice() {
    let mut run = Run::started(Format::Knockout, 4);
    run.begin([1, 2]);
    let secrets = |run: &Run| [[0, 3], [1, 2]].map(|seeds| run.pairing(seeds).secret.clone());
    let before = secrets(&run);
    run.tournament.renew_dice(&mut run.cx);
    assert!(secrets(&run)[0] != before[0] && secrets(&run)[1] == before[1]);
    assert_eq!(run.cx.events.last(), Some(&Event::DiceRenewed(0)));
}

#[test]
fn a_draw_is_played_again_in_a_knockout_and_shared_in_a_league() {
    let mut knockout = Run::started(Format::Knockout, 3);
    let first = knockout.pairing([1, 2]).clone();
    knockout.play([1, 2], DRAW);
    let again = knockout.pairing([1, 2]);
    assert!(again.is_open() && again.round == 0 && again.secret != first.secret && again.session != first.session);
    knockout.play([1, 2], won_by(Color::Black));
    assert_eq!(knockout.open(), [[0, 2]]);

    let mut league = Run::started(Format::League, 4);
    league.play([0, 3], DRAW);
    assert_eq!(league.competition().table(0).iter().map(|row| row.points).collect::<Vec<_>>(), [1, 1, 0, 0]);
}

#[test]
fn a_match_that_outlasts_its_round_is_played_out_after_a_warning() {
    let mut run = Run::started(Format::Knockout, 3);
    run.begin([1, 2]);
    run.wait(59 * MINUTE);
    assert_eq!((run.cx.events.last(), run.verdict([1, 2])), (Some(&Event::Warned(vec![0])), None));
    run.wait(MINUTE);
    assert_eq!((run.verdict([1, 2]), run.open()), (Some((Some(2), Cause::PlayedOut)), vec![[0, 2]]));
}

#[test]
fn whoever_leaves_loses_the_match_in_hand_and_all_later_ones() {
    let mut run = Run::started(Format::League, 4);
    run.play([0, 3], won_by(Color::White));
    run.play([1, 2], won_by(Color::White));
    run.begin([0, 2]);
    run.act(entrant(0), Action::Leave).unwrap();
    assert_eq!(run.act(entrant(0), Action::Leave), Err(Refusal::NotJoined));
    run.play_out(|_| won_by(Color::White));
    let verdicts = [[0, 3], [0, 2], [0, 1]].map(|seeds| run.verdict(seeds).unwrap());
    assert_eq!(verdicts, [(Some(0), Cause::Played), (Some(2), Cause::Left), (Some(1), Cause::Left)]);
    assert_eq!(run.competition().table(2).last().map(|row| row.seed), Some(0));
}

#[test]
fn time_while_the_bot_is_down_counts_against_no_one() {
    let mut run = Run::started(Format::Knockout, 3);
    run.wait(10 * MINUTE);
    run.cx.now = Moment { at: run.cx.now.at + DAY, downtime: DAY, nights: None };
    run.wait(4 * MINUTE);
    assert_eq!(run.verdict([1, 2]), None);
    run.wait(MINUTE);
    assert!(run.verdict([1, 2]).is_some());
}

#[test]
fn no_one_forfeits_on_time_that_the_platform_has_not_vouched_for() {
    let mut run = Run::started(Format::Knockout, 3);
    run.wait(14 * MINUTE);
    run.cx.now.at = run.cx.now.at + MINUTE;
    for (unsure, is_decided) in [(2, false), (0, true)] {
        run.cx.unsure = Duration::from_secs(unsure);
        run.tournament.tick(&mut run.cx);
        assert_eq!(run.verdict([1, 2]).is_some(), is_decided);
    }
}

#[test]
fn an_extension_moves_both_deadlines_and_a_double_tap_extends_once() {
    let mut run = Run::started(Format::Knockout, 4);
    run.begin([1, 2]);
    run.act(ORGANISER, Action::Extend { count: 0 }).unwrap();
    assert_eq!(run.act(ORGANISER, Action::Extend { count: 0 }), Err(Refusal::Stale));
    run.wait(44 * MINUTE);
    assert_eq!(run.open(), [[0, 3], [1, 2]]);
    run.wait(45 * MINUTE);
    assert_eq!(run.open(), [[1, 2]]);
    run.wait(MINUTE);
    assert_eq!(run.competition().round, 1);
}

#[test]
fn an_organiser_awards_only_an_open_match_that_is_not_their_own() {
    let (mut run, admin) = (Run::started(Format::Knockout, 4), Actor { admin: true, ..entrant(0) });
    let award = |pairing| Action::Award { pairing, winner: Color::Black };
    assert_eq!(run.act(admin, award(0)), Err(Refusal::OwnMatch));
    assert_eq!(run.act(entrant(0), award(1)), Err(Refusal::NotOrganiser));
    run.begin([1, 2]);
    run.act(admin, award(1)).unwrap();
    run.tournament.record(run.pairing([1, 2]).session, won_by(Color::White), &mut run.cx);
    assert_eq!(run.verdict([1, 2]), Some((Some(2), Cause::Awarded)));
    assert_eq!([1, 99].map(|pairing| run.act(admin, award(pairing))), [Err(Refusal::AlreadyDecided); 2]);
}

#[test]
fn nothing_changes_a_tournament_that_was_called_off() {
    let mut run = Run::started(Format::Knockout, 3);
    run.begin([1, 2]);
    run.act(ORGANISER, Action::CallOff).unwrap();
    let stopped = run.tournament.clone();
    run.tournament.record(run.pairing([1, 2]).session, won_by(Color::White), &mut run.cx);
    run.wait(DAY);
    assert_eq!((run.act(entrant(0), Action::Leave), &run.tournament), (Err(Refusal::Over), &stopped));
}

#[test]
fn a_league_breaks_ties_by_the_tied_matches_then_the_difference_then_the_seed() {
    let order = |entrants: usize, result: fn([Seed; 2]) -> MatchResult| {
        let mut run = Run::started(Format::League, entrants);
        run.play_out(result);
        run.competition().table(entrants).iter().map(|row| row.seed).collect::<Vec<_>>()
    };
    // 0 and 1 win two each, and 1 beat 0. So did 3 beat 2, although 2 has the better difference.
    let two_ties = |seeds: [Seed; 2]| match seeds {
        [0, 1] | [2, 3] => won_by(Color::Black),
        [1, 2] => MatchResult { score: [0, 2], ..won_by(Color::Black) },
        _ => won_by(Color::White),
    };
    assert_eq!(order(4, two_ties), [1, 0, 3, 2]);
    let circle = |seeds| won_by(if seeds == [0, 2] { Color::Black } else { Color::White });
    assert_eq!(order(3, circle), [0, 1, 2]);
    let circle_with_gammon = |seeds: [Seed; 2]| match seeds {
        [0, 2] => MatchResult { score: [0, 2], ..won_by(Color::Black) },
        _ => won_by(Color::White),
    };
    assert_eq!(order(3, circle_with_gammon), [2, 1, 0]);
}
