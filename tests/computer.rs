//! The computer player, through its public API.

use mahbousa::computer::{self, Level, Rated, Stakes};
use mahbousa::rules::{Color, Die, Play, Position, Roll, RuleSet, Situation, Steps};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn situation(text: &str) -> (Position, Roll) {
    let Situation { position, roll } = text.parse().unwrap();
    (position, roll.unwrap())
}

fn samples(count: usize) -> Vec<(Position, Roll)> {
    include_str!("data/bench-positions.txt").lines().take(count).map(situation).collect()
}

fn expert(text: &str, stakes: Stakes) -> Rated {
    let (position, roll) = situation(text);
    computer::choose(position, roll, Level::Expert, stakes, 0)
}

/// The first turns of a game that White starts, with each play chosen by `pick` from the turn's number.
fn game(seed: u64, most: usize, mut pick: impl FnMut(usize, Position, Roll) -> Play) -> Vec<(Roll, Steps)> {
    let (mut dice, mut position, mut turns) = (Xoshiro256PlusPlus::seed_from_u64(seed), Position::START, Vec::new());
    while turns.len() < most && position.flipped().ending(RuleSet::Mahbousa).is_none() {
        let roll = Roll::new(Die::ALL[dice.random_range(0..6)], Die::ALL[dice.random_range(0..6)]);
        let play = pick(turns.len() + 1, position, roll);
        turns.push((roll, play.steps));
        position = play.position.flipped();
    }
    turns
}

fn by(level: Level, position: Position, roll: Roll) -> Play {
    computer::choose(position, roll, level, Stakes::default(), 0).play
}

#[test]
fn levels_are_read_as_they_are_written() {
    assert_eq!(Level::ALL.map(|level| level.to_string()), ["easy", "medium", "expert"]);
    for level in Level::ALL {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    assert_eq!("hard".parse::<Level>().unwrap_err().to_string(), "a level is easy, medium or expert");
}

#[test]
fn the_vector_and_scalar_networks_agree() {
    for (position, _) in samples(300) {
        let [vector, scalar] = [true, false].map(|vectorised| computer::bench_inference(&[position], vectorised));
        assert!((vector - scalar).abs() < 1e-4, "{position}: {vector} against {scalar}");
    }
}

#[test]
fn every_level_makes_a_legal_play_and_repeats_it() {
    for (noise, (position, roll)) in (0..).zip(samples(20)) {
        for level in Level::ALL {
            let choose = || computer::choose(position, roll, level, Stakes::default(), noise);
            let choice = choose();
            assert!(position.plays(roll).contains(&choice.play), "{position} ; {roll}");
            assert_eq!(choice, choose());
        }
    }
}

#[test]
fn noise_varies_the_easy_level_but_not_the_expert() {
    let (position, roll) = situation("24:11 20:2 18:2 / 24:11 19:2 16:2 ; 2-1");
    let varies = |level| {
        let choose = |noise| computer::choose(position, roll, level, Stakes::default(), noise);
        (1..8).any(|noise| choose(noise) != choose(0))
    };
    assert!(varies(Level::Easy));
    assert!(!varies(Level::Expert));
}

#[test]
fn every_level_takes_the_mother() {
    let (position, roll) = situation("24:5 13:9 7:1 / 24:1 10:14 ; 4-2");
    for (noise, level) in (0..30).zip(Level::ALL.into_iter().cycle()) {
        let choice = computer::choose(position, roll, level, Stakes::default(), noise);
        assert_eq!((choice.win, choice.points), (1.0, 2.0), "{level}");
    }
}

#[test]
fn under_the_greek_rule_a_threatened_mother_runs_before_taking_the_other() {
    let text = "24:1 13:11 7:1 2:2 / 24:1 23:1p 6:3 4:3 3:3 2:4 ; 4-2";
    let under = |rules| expert(text, Stakes::new(rules, None)).play.position.mover().to_string();
    assert_eq!(under(RuleSet::Mahbousa), "24:1 13:11 2:2 1:1");
    assert_eq!(under(RuleSet::Plakoto), "18:1 13:11 7:1 2:2");
}

#[test]
fn the_match_score_decides_whether_to_play_for_a_double() {
    let text = "23:1 21:2 20:3 19:2 18:2 17:3 10:2 / 21:2 20:2 19:1 18:3 17:2 12:2 11:3 ; 4-3";
    let needing = |needs| expert(text, Stakes::new(RuleSet::Mahbousa, Some(needs))).play.position;
    assert_ne!(needing([1, 2]), needing([2, 1]));
}

#[test]
fn a_bear_off_has_the_chances_worked_out_by_hand() {
    // After 1/off 1/off the other side misses its last checker with 9 throws of 36.
    let choice = expert("1:3 / 6:1 ; 2-1", Stakes::default());
    assert!((choice.win - 0.25).abs() < 1e-6 && (choice.points + 0.5).abs() < 1e-6, "{choice:?}");
}

#[test]
fn a_race_that_is_already_won_is_finished_briskly() {
    assert_eq!(expert("6:2 2:1 1:1 / 6:14 ; 2-1", Stakes::default()).play.position.to_string(), "6:2 / 6:14");
}

#[test]
fn every_level_wins_at_once_when_it_can() {
    let all_stakes = [Stakes::default(), Stakes::new(RuleSet::Plakoto, Some([1, 1]))];
    for own in ["4:1 1:1", "5:1 2:1", "3:1 2:1", "8:1", "2:2 1:2", "6:1 3:1"] {
        for other in ["16:1 15:1 5:2 2:5 1:6", "23:2 20:1 6:12", "6:15", "6:14", "18:14"] {
            let Ok(position) = format!("{own} / {other}").parse::<Position>() else { continue };
            let is_off = |play: &Play| play.position.mover().borne_off() == 15;
            for roll in Roll::all().filter(|&roll| position.plays(roll).iter().any(is_off)) {
                for (level, stakes) in Level::ALL.into_iter().flat_map(|level| all_stakes.map(|stakes| (level, stakes)))
                {
                    assert!(is_off(&computer::choose(position, roll, level, stakes, 0).play), "{position} ; {roll}");
                }
            }
        }
    }
}

#[test]
fn once_the_result_is_certain_every_level_bears_off_the_most() {
    let lost = ["6:7 5:2 4:2 / 2:3 1:3", "6:4 5:4 3:3 2:2 / 1:2", "7:1 6:5 4:4 3:3 / 2:1 1:1"];
    let won = ["5:2 4:1 2:2 / 18:5 15:5 12:5", "6:2 3:2 2:1 / 17:6 13:8", "4:3 2:2 / 6:14"];
    for text in lost.into_iter().chain(won) {
        let position: Position = text.parse().unwrap();
        for roll in Roll::all() {
            let most = position.plays(roll).iter().map(|play| play.position.mover().borne_off()).max();
            for level in Level::ALL {
                assert_eq!(
                    Some(by(level, position, roll).position.mover().borne_off()),
                    most,
                    "{level}: {text} ; {roll}"
                );
            }
        }
    }
}

#[test]
fn a_side_that_cannot_save_the_gammon_still_runs_for_home() {
    let after = expert("18:2 16:2 6:6 5:5 / 1:2 ; 2-1", Stakes::default()).play.position;
    assert!(after.to_string().contains(" 6:6 5:5 /"), "{after}");
}

#[test]
fn the_expert_gives_itself_the_best_chance_of_saving_a_gammon() {
    // Going through every roll, 14/10 11/8 saves it 9.6% of the time, and no other play more than 4.8%.
    let choice = expert("14:1 11:1 6:5 2:1 1:7 / 3:1 2:1 1:1 ; 4-3", Stakes::default());
    assert_eq!(choice.play.position.mover().to_string(), "10:1 8:1 6:5 2:1 1:7");
    assert!((choice.points + 2.0 - 0.096).abs() < 0.01, "{choice:?}");
}

#[test]
fn a_hint_starts_with_the_experts_play_and_goes_down() {
    for (position, roll) in samples(12) {
        let hints = computer::best_plays(position, roll, Stakes::default(), 3);
        assert_eq!(hints.len(), position.plays(roll).len().min(3));
        assert_eq!(hints[0].play, by(Level::Expert, position, roll));
        assert!(hints.is_sorted_by(|one, two| one.points > two.points - 0.001), "{position} ; {roll}");
    }
}

#[test]
fn finished_and_unreachable_positions_get_a_legal_play_and_sound_chances() {
    let cases = [
        ("- / 6:15", Some(2.0)),
        ("6:3 / -", Some(-1.0)),
        ("24:15 / -", Some(-2.0)),
        ("24:1p 9:14 / 1:15", Some(-2.0)),
        ("24:1p 1:14 / 24:1p 1:14", Some(0.0)),
        ("1:15 / 24:1p", Some(2.0)),
        ("24:1 / 24:1", None),
        ("24:15 / 7:2 6:2 5:2 4:2 3:2 2:5", None),
    ];
    for (text, points) in cases {
        let position: Position = text.parse().unwrap();
        for (roll, level) in Roll::all().zip(Level::ALL.into_iter().cycle()) {
            for stakes in [Stakes::default(), Stakes::new(RuleSet::Plakoto, Some([0, 255]))] {
                let choice = computer::choose(position, roll, level, stakes, 0);
                assert!(position.plays(roll).contains(&choice.play));
                assert!((0.0..=1.0).contains(&choice.win), "{text}: {choice:?}");
                assert!(points.is_none_or(|points| points == choice.points), "{text}: {choice:?}");
                assert!(computer::best_plays(position, roll, stakes, 0).is_empty());
            }
        }
    }
}

#[test]
fn a_planted_blunder_tops_the_review() {
    let turns = game(1, 14, |turn, position, roll| match turn {
        10 => computer::best_plays(position, roll, Stakes::default(), usize::MAX).last().unwrap().play,
        _ => by(Level::Expert, position, roll),
    });
    let review = computer::review(Color::White, &turns, Stakes::default());
    let [mistake] = review.mistakes[..] else { panic!("{:?}", review.mistakes) };
    assert_eq!((mistake.turn, mistake.mover, (mistake.roll, mistake.played)), (10, Color::Black, turns[9]));
    assert_eq!(mistake.better, by(Level::Expert, mistake.position, mistake.roll).steps);
    assert!(review.accuracy[0] > 99.9 && review.accuracy[1] < 90.0, "{:?}", review.accuracy);

    let swapped = computer::review(Color::Black, &turns, Stakes::default());
    assert_eq!([swapped.luck[1], swapped.luck[0]], review.luck);
    assert!((swapped.chances[10] + review.chances[10] - 1.0).abs() < 1e-4);
}

#[test]
fn a_whole_games_chances_run_from_even_to_certain() {
    let turns = game(2, usize::MAX, |_, position, roll| by(Level::Easy, position, roll));
    let review = computer::review(Color::White, &turns, Stakes::default());
    assert_eq!(review.chances.len(), turns.len() + 1);
    assert!((0.5..0.56).contains(&review.chances[0]), "{}", review.chances[0]);
    assert_eq!(review.chances[turns.len()], (turns.len() % 2) as f32);
    assert_eq!(review.mistakes.len(), 3);
    assert!(review.mistakes.is_sorted_by(|one, two| one.cost >= two.cost));
}

#[test]
fn the_luck_of_all_36_throws_adds_up_to_nothing() {
    let luck = |roll: Roll| {
        let turn = (roll, Position::START.plays(roll)[0].steps);
        computer::review(Color::White, &[turn], Stakes::default()).luck[0] * if roll.is_double() { 1.0 } else { 2.0 }
    };
    let lucks: Vec<f32> = Roll::all().map(luck).collect();
    assert!(lucks.iter().any(|&luck| luck > 0.05));
    assert!(lucks.iter().sum::<f32>().abs() < 1e-3);
}

#[test]
fn a_game_with_no_turns_has_nothing_to_fault() {
    let review = computer::review(Color::Black, &[], Stakes::new(RuleSet::Plakoto, Some([3, 1])));
    assert_eq!((review.chances.len(), review.accuracy, review.luck), (1, [100.0; 2], [0.0; 2]));
    assert!(review.mistakes.is_empty());
}
