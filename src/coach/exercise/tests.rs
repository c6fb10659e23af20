use super::ExerciseAction::{Confirm, Next, PlayOn, Restart, ShowAnswer, Undo};
use super::*;
use crate::session::{DAY, Lang};

const TODAY: Day = Day(100);
const NOW: Time = Time(100 * DAY.as_millis() as i64);

/// Its best play is 24/18 24/21, and 24/15 counts too.
fn exercise(source: Source) -> Exercise {
    let (position, steps) = ("24:14 13:1 / 24:15".parse().unwrap(), |text: &str| text.parse().unwrap());
    let problem = Problem::new(position, "6-3".parse().unwrap(), steps("24/18 24/21"), steps("13/7 7/4"));
    let problem = Problem { also_good: vec![steps("24/18 18/15")], ..problem };
    let place = Place::new(ChatId(1), None, Lang::En);
    Exercise::new(ExerciseId(1), PlayerId(1), place, source, problem)
}

fn play(hops: &str) -> ExerciseAction {
    ExerciseAction::Move(hops.parse().unwrap())
}

fn allowed(exercise: &Exercise, now: Time) -> Vec<ExerciseAction> {
    [Confirm, Undo, Restart, ShowAnswer, PlayOn, Next]
        .into_iter()
        .filter(|&action| exercise.allows(action, now))
        .collect()
}

fn after(source: Source, actions: &[ExerciseAction]) -> Exercise {
    let mut exercise = exercise(source);
    actions.iter().for_each(|&action| exercise.act(action, None, false, NOW, 0).unwrap());
    exercise
}

#[test]
fn a_play_counts_by_its_result_and_only_the_first_answer_is_kept() {
    let first_answer = |actions: &[ExerciseAction]| after(Source::Stock { grade: 1 }, actions).first_answer;
    assert_eq!(first_answer(&[play("24/21"), play("24/18")]), Some(true));
    assert_eq!(first_answer(&[play("24/21 21/15")]), Some(true));
    assert_eq!(first_answer(&[play("13/7"), Undo, play("24/15")]), Some(true));
    assert_eq!(first_answer(&[play("13/7")]), None);
    assert_eq!(first_answer(&[play("13/4"), Restart, play("24/15")]), Some(false));
    assert_eq!(first_answer(&[ShowAnswer, play("24/15")]), Some(false));
}

#[test]
fn the_days_puzzle_gives_no_second_try_and_no_answer_until_it_is_over() {
    assert_eq!(allowed(&exercise(Source::Daily(TODAY)), NOW), []);
    let mut missed = after(Source::Daily(TODAY), &[play("13/4")]);
    for action in [Undo, Restart, ShowAnswer, PlayOn, Next, play("24/15")] {
        assert_eq!(missed.act(action, None, false, NOW, 0), Err(ExerciseRefusal::Answered));
    }
    assert_eq!(allowed(&missed, NOW + DAY), [Restart, ShowAnswer, PlayOn]);
}

#[test]
fn a_player_who_checks_their_turns_is_judged_on_confirming() {
    let mut exercise = exercise(Source::Daily(TODAY));
    exercise.act(play("24/15"), None, true, NOW, 0).unwrap();
    assert_eq!((exercise.first_answer, allowed(&exercise, NOW)), (None, vec![Confirm, Undo]));
    exercise.act(Confirm, None, true, NOW, 0).unwrap();
    assert_eq!(exercise.first_answer, Some(true));
}

#[test]
fn a_double_tap_plays_once_but_two_steps_may_come_from_one_board() {
    let mut exercise = exercise(Source::Lesson(Lesson::Direction));
    let mut tap = |action, key| exercise.act(action, Some(key), false, NOW, 0).map(|()| exercise.key());
    let first = TurnKey { game: 0, turn: 0, undos: 0, steps: 0 };
    assert!(tap(play("24/18"), first).is_ok());
    assert_eq!(tap(play("24/18"), first), Err(ExerciseRefusal::Stale));
    let judged = tap(play("24/21"), first).unwrap();
    assert!(tap(Next, judged).is_ok());
    assert_eq!(tap(Next, judged), Err(ExerciseRefusal::Stale));
    assert_eq!((exercise.source, exercise.first_answer), (Source::Lesson(Lesson::BothDice), None));
}

#[test]
fn playing_on_goes_to_the_end_of_the_game_and_is_stored_whole() {
    // White is pinned, and has little to move until Black leaves.
    let (position, roll) = ("20:1p 9:1 / 8:1 7:1 5:1".parse().unwrap(), "2-1".parse().unwrap());
    let problem = Problem::new(position, roll, Steps::NONE, Steps::NONE).searched();
    let (mut passes, mut winners) = (0, Vec::new());
    for game in 0..6 {
        let mut exercise =
            Exercise { solution: Solution::new(problem.clone()), ..exercise(Source::Stock { grade: 1 }) };
        exercise.act(ExerciseAction::Move(problem.best), None, false, NOW, 0).unwrap();
        exercise.act(PlayOn, None, false, NOW, 100 * game).unwrap();
        for turn in 1..60 {
            passes += exercise.play_on.as_ref().unwrap().passes;
            assert_eq!(serde_json::from_str::<Exercise>(&serde_json::to_string(&exercise).unwrap()).unwrap(), exercise);
            let (best, key) = (ExerciseAction::Move(exercise.solution.problem.best), Some(exercise.key()));
            if exercise.solution.is_judged() {
                break;
            }
            exercise.act(best, key, false, NOW, 100 * game + turn).unwrap();
            assert_eq!(exercise.act(best, key, false, NOW, 0), Err(ExerciseRefusal::Stale));
        }
        winners.push(exercise.solution.problem.outcome().unwrap().winner().unwrap());
        assert_eq!((allowed(&exercise, NOW), exercise.first_answer), (vec![Restart, Next], Some(true)));
    }
    assert!(passes > 0 && winners.contains(&crate::rules::Color::Black));
}
