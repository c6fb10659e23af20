//! Tournaments whose matches do not wait for a round.

use super::*;
use crate::session::{DAY, HOUR, MINUTE, Nights, WEEK, Zone};

fn count(run: &Run, event: &Event) -> usize {
    run.cx.events.iter().filter(|&other| other == event).count()
}

#[test]
fn a_league_opens_every_pairing_at_once_and_its_table_follows_any_order_of_results() {
    for size in Format::League.sizes() {
        let mut run = Run::slow(Format::League, size);
        assert_eq!((run.open().len(), run.competition().resting()), (size * (size - 1) / 2, vec![]));
        run.play([0, 1], won_by(Color::Black));
        assert_eq!(run.competition().table(run.competition().round)[0].seed, 1);
        run.play_out(|_| won_by(Color::Black));
        assert_eq!((run.competition().champion(), count(&run, &Event::RoundOpened { round: 0 })), (Some(size - 1), 1));
    }
}

#[test]
fn one_tap_is_ready_for_all_and_leaving_loses_all() {
    let mut run = Run::slow(Format::League, 4);
    run.act(entrant(0), Action::ReadyForAll).unwrap();
    assert_eq!(run.act(entrant(0), Action::ReadyForAll), Err(Refusal::AlreadyReady));
    run.act(entrant(1), Action::ReadyForAll).unwrap();
    assert!(run.pairing([0, 1]).is_playing() && run.competition().awaited() == [2, 3]);
    run.act(entrant(0), Action::Leave).unwrap();
    assert_eq!([1, 2, 3].map(|other| run.verdict([0, other])), [1, 2, 3].map(|other| Some((Some(other), Cause::Left))));
}

#[test]
fn a_league_has_one_end_which_can_be_put_back() {
    let mut run = Run::slow(Format::League, 3);
    (0..3).for_each(|seed| run.act(entrant(seed), Action::ReadyForAll).unwrap());
    let end_at = |days: u32| Action::Set(Change::Ends(Time(0) + days * DAY));
    assert_eq!(run.act(ORGANISER, end_at(28)), Err(Refusal::EndNotLater));
    run.act(ORGANISER, end_at(30)).unwrap();
    run.act(ORGANISER, Action::Extend { count: 1 }).unwrap();
    run.wait(37 * DAY - MINUTE);
    assert_eq!((run.open().len(), count(&run, &Event::Warned(vec![0, 1, 2]))), (3, 1));
    run.wait(MINUTE);
    assert!(run.tournament.is_over() && run.verdict([0, 1]) == Some((Some(1), Cause::PlayedOut)));
}

#[test]
fn an_end_date_that_has_come_too_near_by_the_start_makes_way() {
    let mut run = Run::signed_up(Format::League, 3);
    for change in [Change::Pace(Pace::Week), Change::Ends(Time(0) + 20 * DAY)] {
        run.act(ORGANISER, Action::Set(change)).unwrap();
    }
    run.wait(9 * DAY);
    run.act(ORGANISER, Action::Start).unwrap();
    assert_eq!(run.competition().round_ends, Time(0) + 9 * DAY + 2 * WEEK);
}

#[test]
fn a_knockouts_match_opens_once_both_are_known_and_has_no_time_limit() {
    let mut run = Run::slow(Format::Knockout, 8);
    run.open().into_iter().for_each(|seeds| run.begin(seeds));
    for seeds in [[0, 7], [3, 4]] {
        run.tournament.record(run.pairing(seeds).session, won_by(Color::White), &mut run.cx);
    }
    run.play([0, 3], won_by(Color::White));
    run.wait(100 * DAY);
    assert_eq!((run.open(), run.competition().round), (vec![[1, 6], [2, 5]], 0));
    assert_eq!(run.act(ORGANISER, Action::Extend { count: 0 }), Err(Refusal::Stale));
    run.cx.lost = vec![run.pairing([1, 6]).session];
    run.wait(WEEK);
    assert_eq!((run.verdict([1, 6]), run.open()), (Some((Some(1), Cause::Deadline)), vec![[2, 5]]));
}

#[test]
fn the_group_hears_at_most_once_a_day_and_only_of_a_new_result() {
    let mut run = Run::slow(Format::League, 6);
    (0..6).for_each(|seed| run.act(entrant(seed), Action::ReadyForAll).unwrap());
    for _ in 0..12 {
        run.wait(6 * HOUR);
        run.tournament.record(run.pairing(run.open()[0]).session, won_by(Color::White), &mut run.cx);
    }
    run.wait(WEEK);
    assert_eq!(count(&run, &Event::NewsDue), 3);
}

#[test]
fn a_reminder_and_a_forfeit_wait_until_both_players_are_up() {
    let mut run = Run::signed_up(Format::Knockout, 3);
    run.cx.nights = [(1, 0), (2, -8)].map(|(id, hours)| (PlayerId(id), Nights(Zone::Offset(60 * hours)))).into();
    run.act(ORGANISER, Action::Set(Change::Pace(Pace::Week))).unwrap();
    run.act(ORGANISER, Action::Start).unwrap();
    let pairing = run.pairing([1, 2]);
    assert_eq!([pairing.deadline(), pairing.forfeit_at()], [40, 64].map(|hours| Some(Time(0) + hours * HOUR)));
}

#[test]
fn a_sign_up_that_was_stored_with_a_day_for_a_round_starts_without_rounds() {
    let mut run = Run::signed_up(Format::League, 4);
    let TournamentStage::SignUp(sign_up) = &mut run.tournament.stage else { unreachable!() };
    let stored = r#"{"format":"league","terms":{"clock_minutes":720},"round":{"secs":86400,"nanos":0}}"#;
    sign_up.plan = serde_json::from_str(stored).unwrap();
    run.act(ORGANISER, Action::Start).unwrap();
    assert_eq!((run.open().len(), run.competition().plan.round()), (6, 28 * DAY));
}

#[test]
fn the_default_terms_expect_what_the_simulated_players_take() {
    let likely = |format, entrants| Plan::at_pace(format, Terms::default(), Pace::Week).likely_length(entrants);
    assert_eq!([likely(Format::League, 8), likely(Format::Knockout, 16)], [3 * WEEK, 8 * WEEK]);
}
