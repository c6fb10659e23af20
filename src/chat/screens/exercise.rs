//! The board of a lesson or a puzzle.

use super::keyboard::{ROOMY, offered_moves};
use super::narration::{play_words, roll_call};
use super::reasons::{Compared, reason_line};
use super::refusals::refusal;
use super::style::Style;
use super::viewing::color_choice;
use crate::board::Scene;
use crate::chat::{Button, ButtonData, CoachButton, Screen, Target, Text, Words, say};
use crate::coach::{Day, Exercise, ExerciseAction, ExerciseRefusal, Kind, Lesson, Source, Stage};
use crate::rules::{Color, Steps, Turn};
use crate::session::{DAY, Refusal};
use crate::store::Player;

/// `open` leads to the touch board, if there is one.
pub fn exercise(style: Style, exercise: &Exercise, player: &Player, today: Day, open: Option<Target>) -> Screen {
    let (words, turn) = (style.words, exercise.attempt.turn());
    let mut text = exercise_heading(words, exercise.source, words.mention(player.address.id, &player.name));
    text.line(exercise_text(words, exercise, today));
    if exercise.attempt.stage() == Stage::Playing && !turn.steps().is_empty() {
        text.line(say!(words, "board-so-far", steps = play_words(words, turn.steps())));
    }
    let button = |label, data| Button::new(label, ButtonData::Coach(data));
    let acting = |label, action| button(label, CoachButton::Exercise { id: exercise.id, key: exercise.key(), action });
    let labelled = |&action: &ExerciseAction| acting(exercise_label(words, exercise.source, action), action);
    let (onward, others): (Vec<_>, Vec<_>) = exercise
        .actions(today)
        .into_iter()
        .partition(|action| matches!(action, ExerciseAction::Next | ExerciseAction::Confirm));
    let play_easy = exercise.ends_lessons().then(|| button(words.label("button-play-easy"), CoachButton::PlayEasy));
    let open = open.filter(|_| !exercise.attempt.is_judged());
    let mut screen = style
        .board(text, scene(words, exercise, &player.name), player.preferences.text_board)
        .with_row(others.iter().map(labelled))
        .with_row(onward.iter().map(labelled).chain(play_easy))
        .with_row(open.map(|target| Button { label: words.label("button-open-board"), target }));
    if !exercise.attempt.is_judged() {
        // A lesson is about single steps, so it offers no shortcuts.
        let room = if exercise.source.kind() == Kind::Lesson { 0 } else { ROOMY - others.len() };
        let moves = offered_moves(words, turn, room).into_iter();
        screen.moves = moves.map(|(label, steps)| acting(label, ExerciseAction::Move(steps))).collect();
        screen.moves_prompt = words.label("moves-prompt");
    }
    screen
}

pub fn exercise_heading(words: Words, source: Source, name: Text) -> Text {
    match source {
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
pub fn exercise_text(words: Words, exercise: &Exercise, today: Day) -> Text {
    let mut text = match exercise.source {
        Source::Lesson(lesson) => lesson_text(words, exercise, lesson),
        _ if exercise.is_secret(today) && exercise.attempt.is_judged() => secret_verdict(words, exercise),
        _ => puzzle_text(words, exercise, today),
    };
    if let Some(days) = exercise.streak {
        text.paragraph(say!(words, "puzzle-streak", time = words.duration(DAY * days)));
    }
    if let Some(due) = exercise.returns.filter(|&due| due > today) {
        text.paragraph(say!(words, "puzzle-returns", time = words.duration(due.start().since(today.start()))));
    }
    text
}

fn exercise_label(words: Words, source: Source, action: ExerciseAction) -> String {
    words.label(match action {
        ExerciseAction::Move(_) => "moves-prompt",
        ExerciseAction::Undo => "button-undo",
        ExerciseAction::Confirm => "button-confirm",
        ExerciseAction::Restart => "button-try-again",
        ExerciseAction::ShowAnswer => "button-show-answer",
        ExerciseAction::Next if source.kind() == Kind::Puzzle => "button-next-puzzle",
        ExerciseAction::Next => "button-next",
    })
}

/// `attempt` is the turn and the hops, where a move was refused.
pub fn exercise_refusal(words: Words, refused: ExerciseRefusal, attempt: Option<(Turn, Steps)>) -> Text {
    match refused {
        ExerciseRefusal::Illegal(illegal) => refusal(words, Refusal::Illegal(illegal), attempt),
        ExerciseRefusal::Stale => refusal(words, Refusal::Stale, None),
        ExerciseRefusal::NothingToUndo => say!(words, "puzzle-nothing-to-undo"),
        ExerciseRefusal::NotYours => say!(words, "puzzle-not-yours"),
        ExerciseRefusal::Gone => say!(words, "puzzle-gone"),
        ExerciseRefusal::Judged => say!(words, "puzzle-judged"),
        ExerciseRefusal::OneAnswer => say!(words, "puzzle-answered"),
    }
}

fn lesson_text(words: Words, exercise: &Exercise, lesson: Lesson) -> Text {
    let key = format!("lesson-{}", <&str>::from(lesson));
    let mut text = say!(words, &key);
    text.paragraph(match exercise.attempt.stage() {
        Stage::Playing => Text::default(),
        Stage::Shown => say!(words, "lesson-shown", steps = play_words(words, exercise.attempt.problem.best)),
        Stage::Right => say!(words, "lesson-right", text = say!(words, &format!("{key}-right"))),
        Stage::Wrong => say!(words, "lesson-wrong", text = say!(words, &format!("{key}-wrong"))),
    });
    if exercise.ends_lessons() {
        text.paragraph(say!(words, "lessons-over"));
    }
    text
}

fn secret_verdict(words: Words, exercise: &Exercise) -> Text {
    let key = if exercise.attempt.stage() == Stage::Right { "puzzle-secret-right" } else { "puzzle-secret-wrong" };
    say!(words, key, steps = play_words(words, exercise.attempt.turn().steps()))
}

fn puzzle_text(words: Words, exercise: &Exercise, today: Day) -> Text {
    let (problem, played) = (&exercise.attempt.problem, exercise.attempt.turn().steps());
    let (steps, best, roll) =
        (play_words(words, played), play_words(words, problem.best), roll_call(words, problem.roll));
    let is_from_a_game = matches!(exercise.source, Source::Mistake(_) | Source::Review(_));
    let compared = if is_from_a_game { Compared::Played } else { Compared::Next };
    let reason = || reason_line(words, problem.reason_against(problem.worse), compared);
    let (mut text, more) = match exercise.attempt.stage() {
        Stage::Playing => (
            say!(words, "puzzle-prompt", color = color_choice(problem.color), roll = roll),
            if exercise.is_secret(today) { say!(words, "puzzle-one-answer") } else { Text::default() },
        ),
        Stage::Shown => (say!(words, "puzzle-shown", roll = roll, best = best), reason()),
        Stage::Right if problem.is_best(played) => (say!(words, "puzzle-best", steps = steps), reason()),
        Stage::Right => (say!(words, "puzzle-good", steps = steps, best = best), Text::default()),
        Stage::Wrong => (
            say!(words, "puzzle-wrong", steps = steps, best = best),
            reason_line(words, problem.reason_against(played), Compared::Yours),
        ),
    };
    text.line(more);
    text
}

fn scene(words: Words, exercise: &Exercise, name: &str) -> Scene {
    let (problem, turn) = (&exercise.attempt.problem, exercise.attempt.turn());
    let mut scene = Scene::new(turn.position(), Some(turn.roll()));
    (scene.mover, scene.viewer, scene.score) = (problem.color, Some(problem.color), problem.score);
    scene.names =
        Color::BOTH.map(|color| if color == problem.color { name.into() } else { words.label("puzzle-opponent") });
    scene.dice_left = turn.dice_left().collect();
    scene.last = Some((problem.color, turn.steps())).filter(|(_, steps)| !steps.is_empty());
    if exercise.attempt.stage() == Stage::Shown {
        scene.hint = problem.best;
    }
    scene
}
