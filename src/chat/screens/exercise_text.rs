//! What the board of a lesson or a puzzle says, in a chat and on a page.

use super::analysis::points;
use super::narration::{in_numbers_of, outcome_words, play_words, roll_call};
use super::players::color_choice;
use super::reasons::{Compared, comparison_lines, reason_line, why};
use crate::chat::{Text, Words, say};
use crate::coach::{Exercise, Lesson, PlayOn, Solution, SolutionStatus, Source};
use crate::session::{DAY, Time};

pub fn exercise_heading(words: Words, exercise: &Exercise, name: Text) -> Text {
    match exercise.source {
        _ if exercise.play_on.is_some() => say!(words, "play-on-heading", name = name),
        Source::Lesson(lesson) => {
            say!(words, "lesson-heading", name = name, number = lesson.number(), count = Lesson::ALL.len())
        }
        Source::Stock { grade } => say!(words, "puzzle-stock", name = name, grade = grade),
        Source::Mistake(_) => say!(words, "puzzle-mistake", name = name),
        Source::Review(id) => say!(words, "puzzle-review", name = name, turn = id.turn),
        Source::Daily(_) => say!(words, "puzzle-daily", name = name),
    }
}

/// The task, or the verdict on the play.
pub fn exercise_text(words: Words, exercise: &Exercise, now: Time, name: Text) -> Text {
    let mut text = match (exercise.source, &exercise.play_on) {
        (_, Some(since)) => return play_on_text(words, &exercise.solution, since, name),
        (Source::Lesson(lesson), _) => lesson_text(words, exercise, lesson),
        _ if exercise.is_secret(now) && exercise.solution.is_judged() => secret_verdict(words, exercise),
        _ if exercise.solution.status() == SolutionStatus::Playing => prompt(words, exercise, now),
        _ => verdict(words, exercise),
    };
    if let Some(days) = exercise.streak {
        text.paragraph(say!(words, "puzzle-streak", time = words.duration(DAY * days)));
    }
    if let Some(due) = exercise.returns.filter(|&due| due.start() > now) {
        text.paragraph(say!(words, "puzzle-returns", date = words.date(due.start())));
    }
    text
}

fn lesson_text(words: Words, exercise: &Exercise, lesson: Lesson) -> Text {
    let key = format!("lesson-{}", <&str>::from(lesson));
    let mut text = say!(words, &key);
    text.paragraph(match exercise.solution.status() {
        SolutionStatus::Playing => Text::default(),
        SolutionStatus::Shown => say!(words, "lesson-shown", steps = play_words(words, exercise.solution.problem.best)),
        SolutionStatus::Right => say!(words, "lesson-right", text = say!(words, &format!("{key}-right"))),
        SolutionStatus::Wrong => say!(words, "lesson-wrong", text = say!(words, &format!("{key}-wrong"))),
    });
    if exercise.ends_lessons() {
        text.paragraph(say!(words, "lessons-over"));
    }
    text
}

fn secret_verdict(words: Words, exercise: &Exercise) -> Text {
    let key =
        if exercise.solution.status() == SolutionStatus::Right { "puzzle-secret-right" } else { "puzzle-secret-wrong" };
    say!(words, key, steps = play_words(words, exercise.solution.turn().steps()))
}

fn prompt(words: Words, exercise: &Exercise, now: Time) -> Text {
    let problem = &exercise.solution.problem;
    let mut text =
        say!(words, "puzzle-prompt", color = color_choice(problem.color), roll = roll_call(words, problem.roll));
    text.line(played_then(words, exercise));
    if exercise.is_secret(now) {
        text.line(say!(words, "puzzle-one-answer"));
    }
    text
}

fn is_from_a_game(exercise: &Exercise) -> bool {
    matches!(exercise.source, Source::Mistake(_) | Source::Review(_))
}

fn played_then(words: Words, exercise: &Exercise) -> Text {
    let played = exercise.solution.problem.worse;
    if is_from_a_game(exercise) && !played.is_empty() {
        say!(words, "puzzle-played-then", steps = play_words(words, played))
    } else {
        Text::default()
    }
}

fn verdict(words: Words, exercise: &Exercise) -> Text {
    let (solution, comparison) = (&exercise.solution, exercise.solution.comparison());
    let given = if is_from_a_game(exercise) { Compared::Played } else { Compared::Next };
    let mut text = match solution.status() {
        SolutionStatus::Wrong => say!(words, "puzzle-wrong", cost = points(words, comparison.cost())),
        SolutionStatus::Right if solution.is_another_play() => say!(words, "puzzle-good"),
        SolutionStatus::Right => say!(words, "puzzle-best"),
        _ => say!(words, "puzzle-shown", roll = roll_call(words, solution.problem.roll)),
    };
    if !solution.is_another_play() {
        text.line(comparison_lines(words, &comparison, given));
        return text;
    }
    text.line(comparison_lines(words, &comparison, Compared::Yours));
    // A puzzle was chosen for having a reason, though it may have none against this answer.
    let is_puzzle = !matches!(exercise.source, Source::Review(_));
    let lacks_a_reason = is_puzzle && !comparison.is_close() && comparison.reason.is_none();
    match lacks_a_reason.then(|| solution.problem.reason()).flatten() {
        Some(reason) => {
            let play = play_words(words, solution.problem.worse);
            text.line(say!(words, "compared-other", other = <&str>::from(given), play = play));
            text.line(reason_line(words, &reason, given));
        }
        None => text.line(played_then(words, exercise)),
    }
    text
}

fn play_on_text(words: Words, solution: &Solution, since: &PlayOn, name: Text) -> Text {
    let (problem, mut text) = (&solution.problem, Text::default());
    if let Some(reply) = since.reply {
        let (roll, steps) = (words.ltr(reply.roll), in_numbers_of(problem.color, !problem.color, reply.steps));
        let key = if steps.is_empty() { "play-on-no-reply" } else { "play-on-reply" };
        text.line(say!(words, key, roll = roll, steps = play_words(words, steps)));
    }
    if since.passes > 0 {
        text.line(say!(words, "play-on-passes", n = since.passes));
    }
    let name = |color| if color == problem.color { name.clone() } else { say!(words, "play-on-computer") };
    text.line(match problem.outcome() {
        Some(outcome) => outcome_words(words, outcome, name),
        None if solution.status() == SolutionStatus::Shown => {
            comparison_lines(words, &solution.comparison(), Compared::Next)
        }
        None => {
            say!(words, "play-on-prompt", color = color_choice(problem.color), roll = roll_call(words, problem.roll))
        }
    });
    if let Some(last) = since.last.as_ref().map(Solution::comparison).filter(|last| !last.is_close()) {
        let (steps, best) = (play_words(words, last.other.steps), play_words(words, last.best.steps));
        text.paragraph(say!(words, "play-on-cost", steps = steps, best = best, cost = points(words, last.cost())));
        text.line(why(words, &last, Compared::Yours, |point| point));
    }
    text
}
