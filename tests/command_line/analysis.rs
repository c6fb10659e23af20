//! What other programs get of the computer: `hint --json`, `duel` against them, and `reasons`.

use serde_json::Value;

use super::*;

fn hinted(line: &str) -> Value {
    serde_json::from_str(&run(Path::new("."), &["hint", "--json"], line.as_bytes()).out).unwrap()
}

#[test]
fn a_hint_as_json_ranks_by_the_points_that_its_chances_give() {
    let line = "24:11 18:2 17:2 / 24:10 21:1 18:4 ; 6-3";
    let (hint, plain) = (hinted(line), run(Path::new("."), &["hint"], line.as_bytes()).out);
    let plays = hint["plays"].as_array().unwrap();
    assert!(plays.len() == 3 && plain.starts_with(plays[0]["position"].as_str().unwrap()), "{hint}");
    let points = |play: &Value| play["points"].as_f64().unwrap();
    assert!(plays.is_sorted_by(|one, two| points(one) >= points(two)));
    for play in plays {
        let chances: [f64; 5] = serde_json::from_value(play["chances"].clone()).unwrap();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-4);
        assert!((2.0 * (chances[0] - chances[4]) + chances[1] - chances[3] - points(play)).abs() < 1e-4);
    }
    assert!(hint["reason"]["kind"].is_string() && hint["reason"]["text"].as_str().unwrap().contains("best play"));
}

#[test]
fn close_plays_and_a_pass_have_no_reason() {
    let (close, pass) = (hinted("12:5 9:5 8:5 / 6:15 ; 2-1"), hinted("13:1p 1:14 / 12:1 2:14 ; 2-1"));
    assert!(close["reason"].is_null() && pass["reason"].is_null());
    assert!(pass["plays"].as_array().unwrap().len() == 1 && pass["plays"][0]["play"] == "");
    assert!(run(Path::new("."), &["hint", "--json", "--level", "easy"], b"").errors.contains("--level easy"));
}

fn duel(command: &str) -> Ran {
    run(Path::new("."), &["duel", "random", &format!("cmd:{command}"), "--games", "4", "--timeout", "3"], b"")
}

#[test]
#[cfg(unix)]
fn another_program_can_take_a_side_in_a_duel() {
    let ran = duel(&format!("'{}' hint --level medium", env!("CARGO_BIN_EXE_mahbousa")));
    assert!(ran.status == Some(0) && ran.out.contains("lost 4"), "{}{}", ran.out, ran.errors);
}

#[test]
#[cfg(unix)]
fn an_outside_players_fault_ends_the_duel_and_is_named() {
    // The shell's own child keeps the error pipe open, so this would wait for it if it were left running.
    for (command, fault) in [
        ("sleep 900; true", "hung"),
        ("read line; exit 3", "died (exit status: 3)"),
        ("no-such-program", "died (exit status: 127)"),
        ("while read line; do echo '24:14 2:1 / 24:15'; done", "played an illegal move"),
        ("while true; do echo hello; done", "which is no position"),
        (" ", "needs a command"),
    ] {
        let ran = duel(command);
        assert!(ran.status == Some(1) && ran.errors.contains(fault) && ran.out.is_empty(), "{}", ran.errors);
    }
}

#[test]
#[cfg(unix)]
fn interrupting_a_duel_stops_the_other_program() {
    let arguments = ["duel", "random", "cmd:sleep 1; kill -INT $PPID; sleep 900; true"];
    let ran = run(Path::new("."), &arguments, b"");
    assert!(ran.status != Some(0) && !ran.errors.contains("hung"), "{}", ran.errors);
}

#[test]
fn the_reasons_are_measured_on_self_play() {
    let out = run(Path::new("."), &["reasons", "--games", "1"], b"").out;
    let line = out.lines().nth(1).unwrap();
    let counts: Vec<usize> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(counts[1] >= 10 && 10 * counts[0] >= 8 * counts[1] && out.contains("fewer-shots"), "{out}");
}

#[test]
fn verify_says_how_a_game_that_goes_on_had_ended() {
    let last: usize = RECORD.lines().last().unwrap().split('.').next().unwrap().parse().unwrap();
    let longer = format!("{RECORD}{}. W 2-1:\n", last + 1);
    let errors = with_file("r", longer.as_bytes(), &["verify", "r"]).errors;
    assert!(errors.contains(&format!("ended at turn {last}: Black bore off all 15")), "{errors}");

    // White leaves its start point but for the mother, and Black comes round to her.
    let white = ["1-1: 24/23 24/23 24/23 24/23"; 3].into_iter().chain(["2-1: 24/22 24/23", "2-1:"]);
    let black = ["5-5: 24/19 19/14 14/9 9/4", "6-5: 24/18 24/19", "6-5: 24/18 24/19", "4-3: 4/1 24/20"];
    let mut record = "[Game \"1\"]\n[Result \"B 2 mother\"]\n".to_owned();
    for (index, turn) in white.enumerate() {
        record += &format!("{}. W {turn}\n", 2 * index + 1);
        record.extend(black.get(index).map(|turn| format!("{}. B {turn}\n", 2 * index + 2)));
    }
    let errors = with_file("r", record.as_bytes(), &["verify", "r"]).errors;
    assert!(errors.contains("turn 8: Black pinned the mother, which wins under the mahbousa rules"), "{errors}");
}
