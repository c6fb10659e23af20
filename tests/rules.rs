//! The rules against the vectors in `data/`, and against themselves on seeded random games.

use std::collections::BTreeSet;

use mahbousa::rules::{Ending, Illegal, Position, Roll, RuleSet, Situation, Step, Steps, Turn};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn turn(text: &str) -> Turn {
    let situation: Situation = text.parse().unwrap();
    Turn::new(situation.position, situation.roll.unwrap())
}

fn results(turn: Turn) -> Vec<String> {
    let mut results: Vec<_> = turn.start().plays(turn.roll()).iter().map(|play| play.position.to_string()).collect();
    results.sort();
    results
}

fn hops(text: &str) -> Vec<Step> {
    text.split_whitespace().map(|hop| hop.parse().unwrap()).collect()
}

fn tapped(turn: Turn, ends: &mut BTreeSet<String>) {
    let steps = turn.next_steps();
    assert_eq!(steps.is_empty(), turn.is_complete(), "{turn:?}");
    if steps.is_empty() {
        ends.insert(turn.position().to_string());
    }
    for step in steps {
        let mut next = turn;
        next.play(step).unwrap();
        assert_eq!(next.undone(), Some(turn));
        tapped(next, ends);
    }
}

fn counted() -> impl Iterator<Item = (Turn, usize)> {
    include_str!("data/legal-counts.tsv").lines().skip(1).map(|line| {
        let (situation, count) = line.rsplit_once('\t').unwrap();
        (turn(&situation.replace('\t', ";")), count.parse().unwrap())
    })
}

/// Every turn of some random games, played to the last checker where the Greek rule allows.
fn random_turns(seed: u64, games: usize) -> Vec<Turn> {
    let (mut random, rolls, mut turns) = (StdRng::seed_from_u64(seed), Roll::all().collect::<Vec<_>>(), Vec::new());
    for _ in 0..games {
        let mut position = Position::START;
        loop {
            let roll = *rolls.choose(&mut random).unwrap();
            turns.push(Turn::new(position, roll));
            let after = position.plays(roll).choose(&mut random).unwrap().position;
            if after.ending(RuleSet::Plakoto).is_some() {
                break;
            }
            position = after.flipped();
        }
    }
    turns
}

#[test]
fn every_named_case_gives_its_results_and_endings() {
    let cases: Vec<serde_json::Value> =
        include_str!("data/rules-cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 29);
    for case in cases {
        let turn = turn(&format!("{} ; {}", case["position"].as_str().unwrap(), case["dice"].as_str().unwrap()));
        assert_eq!(serde_json::json!(results(turn)), case["results"], "{}", case["case"]);
        for play in turn.start().plays(turn.roll()) {
            for rules in [RuleSet::Mahbousa, RuleSet::Plakoto] {
                let found = play.position.ending(rules).map(|end| format!("{end:?} {}", end.points()).to_lowercase());
                let expected = case["endings"][play.position.to_string()][rules.to_string()].as_str();
                // The first mother pinned ends a game of Mahbousa, so the case with both speaks only of Plakoto.
                if expected.is_none() && rules == RuleSet::Mahbousa && found.as_deref() == Some("draw 0") {
                    continue;
                }
                assert_eq!(found.as_deref(), expected, "{} under {rules}", case["case"]);
            }
        }
    }
}

#[test]
fn every_counted_position_has_that_many_distinct_results() {
    assert_eq!(counted().count(), 2100);
    for (turn, count) in counted() {
        let results = results(turn);
        assert_eq!((results.len(), results.iter().collect::<BTreeSet<_>>().len()), (count, count), "{turn:?}");
    }
}

#[test]
fn perft_from_the_start() {
    fn perft(position: Position, depth: u32) -> usize {
        let plays = Roll::all().flat_map(|roll| position.plays(roll));
        plays.map(|play| if depth == 1 { 1 } else { perft(play.position.flipped(), depth - 1) }).sum()
    }
    assert_eq!([1, 2, 3].map(|depth| perft(Position::START, depth)), [59, 3_474, 708_405]);
}

#[test]
fn tapping_steps_reaches_exactly_the_legal_plays() {
    let bench = include_str!("data/bench-positions.txt").lines().map(turn);
    for turn in counted().map(|(turn, _)| turn).chain(bench).chain(random_turns(1, 20)) {
        let mut ends = BTreeSet::new();
        tapped(turn, &mut ends);
        assert_eq!(ends.into_iter().collect::<Vec<_>>(), results(turn), "{turn:?}");
    }
}

#[test]
fn plays_conserve_checkers_replay_by_steps_and_round_trip() {
    for turn in random_turns(2, 40) {
        for play in turn.start().plays(turn.roll()) {
            let borne_off = play.steps.iter().filter(|step| step.to.is_none()).count() as u8;
            assert_eq!(play.position.mover().borne_off(), turn.start().mover().borne_off() + borne_off);
            assert_eq!(play.position.other().pips(), turn.start().other().pips());
            assert_eq!(play.position.to_string().parse(), Ok(play.position));
            assert_eq!(play.steps.to_string().parse::<Steps>(), Ok(play.steps));
            let mut replayed = turn;
            play.steps.iter().for_each(|&step| replayed.play(step).unwrap());
            assert_eq!((replayed.position(), replayed.is_complete()), (play.position, true));
        }
    }
}

#[test]
fn a_play_may_be_typed_in_any_order() {
    let mut random = StdRng::seed_from_u64(3);
    for turn in random_turns(3, 15) {
        let play = *turn.start().plays(turn.roll()).choose(&mut random).unwrap();
        let (mut steps, mut typed) = (play.steps.to_vec(), turn);
        steps.rotate_left(random.random_range(0..play.steps.len().max(1)));
        steps.reverse();
        typed.play_hops(&steps).unwrap();
        assert_eq!(typed.position(), play.position, "{turn:?} {steps:?}");
    }
}

#[test]
fn a_hop_takes_as_few_dice_as_will_do() {
    for (situation, typed, steps) in [
        ("13:1 1:14 / 17:2 2:13 ; 5-3", "13/5", "13/10 10/5"),
        ("24:15 / 24:15 ; 3-3", "24/15", "24/21 21/18 18/15"),
        ("6:2 / 6:15 ; 6-1", "6/off", "6/off"),
        ("6:2 / 6:15 ; 5-1", "6/off", "6/1 1/off"),
        ("7:1 3:1 / 6:15 ; 3-1", "3/off 7/6", "7/6 3/off"),
    ] {
        let mut turn = turn(situation);
        turn.play_hops(&hops(typed)).unwrap();
        assert_eq!(turn.steps().to_string(), steps, "{situation}");
    }
}

#[test]
fn each_refusal_names_its_rule_and_changes_nothing() {
    for (situation, typed, reason) in [
        ("24:15 / 24:15 ; 6-5", "13/8", "NoChecker(Point(13))"),
        ("13:1p 9:14 / 12:1 2:14 ; 2-1", "13/11", "Pinned(Point(13))"),
        ("13:2 / 17:2 ; 5-1", "13/8", "Closed(Point(8))"),
        ("16:2 13:1p / 12:1 ; 3-1", "16/13", "PinnedThere(Point(13))"),
        ("13:2 / 24:2 ; 5-1", "13/18", "Backward"),
        ("24:15 / 24:15 ; 6-5", "24/20", "WrongDistance"),
        ("24:15 / 24:15 ; 6-5", "24/18 24/18", "WrongDistance"),
        ("20:1 13:1 / 17:2 15:2 ; 5-3", "13/5", "NoWayThrough"),
        ("13:1 6:1 / 2:2 ; 6-1", "6/off", "NotAllInLastQuarter"),
        ("6:1 3:1p / 22:1 ; 6-1", "6/off", "BearOffWhilePinned(Point(3))"),
        ("5:1 3:1 / 2:2 ; 6-4", "3/off", "HigherChecker(Point(5))"),
        ("13:1 1:14 / 20:2 2:13 ; 5-3", "13/10", "HigherDieFirst(Die(5))"),
        ("13:1 10:1 1:13 / 22:2 19:2 2:11 ; 6-4", "13/7", "WastesDie"),
        ("24:15 / 24:15 ; 6-5", "24/18 24/19 24/23", "NoDieLeft"),
        ("24:15 / 24:13 9:2 ; 2-2", "22/20 24/22 20/16", "Closed(Point(16))"),
    ] {
        let mut played = turn(situation);
        let refusal: Illegal = played.play_hops(&hops(typed)).unwrap_err();
        assert!(format!("{refusal:?}").starts_with(reason), "{situation}: {typed} gave {refusal:?}");
        assert_eq!(played, turn(situation));
    }
}

#[test]
fn the_greek_rule_waits_for_the_pinner_to_leave_their_start() {
    let position: Position = "24:2 1:1 / 24:1p 10:14".parse().unwrap();
    assert_eq!(position.ending(RuleSet::Mahbousa), Some(Ending::Mother));
    assert_eq!(position.ending(RuleSet::Plakoto), None);
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("24:15", "two sides"),
        ("25:1 / 24:15", "\"25:1\" is not a point"),
        ("24:0 / 24:15", "\"24:0\""),
        ("24:15 1:1 / 2:1", "more than 15"),
        ("24:200 23:200 / 2:1", "more than 15"),
        ("24:1 24:1 / 24:15", "twice"),
        ("13:1p / 24:15", "marked as pinned"),
        ("13:2p / 12:1", "marked as pinned"),
        ("13:1p / 12:1p", "marked as pinned"),
        ("13:1 / 12:1", "both sides"),
        ("- / -", "neither side"),
        ("24:15 / ", "a side"),
        ("24:15 / 24:15 ; 7-1", "a roll"),
    ] {
        let message = text.parse::<Situation>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
