//! The board of a lesson or a puzzle.

use super::ChatContext;
use super::keyboard::dice_button;
use super::move_buttons::move_buttons;
use super::narration::{play_words, roll_call};
use super::players::color_choice;
use super::reasons::{Compared, reason_line};
use super::touch_board::open_button;
use crate::board::Scene;
use crate::chat::{Button, ButtonData, NameOf, PageTarget, Screen, Shortcut, Text, Words, say};
use crate::coach::{Exercise, ExerciseAction, Kind, Lesson, SolutionStatus, Source};
use crate::rules::Color;
use crate::session::{DAY, Time, TurnKey};
use crate::store::Player;

pub fn exercise(cx: &ChatContext, exercise: &Exercise, player: &Player, now: Time) -> Screen {
    let (words, turn) = (cx.words, exercise.solution.turn());
    let mut text = exercise_heading(words, exercise.source, words.mention(player.address.id, &player.name));
    text.line(exercise_text(words, exercise, now));
    if exercise.solution.status() == SolutionStatus::Playing && !turn.steps().is_empty() {
        text.line(say!(words, "board-so-far", steps = play_words(words, turn.steps())));
    }
    let mut scene = scene(words, exercise, &NameOf::from(player).to_draw());
    scene.mirrored = player.preferences.mirrored;
    let screen = cx.lone_board(text, scene, player.preferences.text_board);
    if exercise.solution.is_judged() {
        return screen.with_row(verdict_row(words, exercise, now, player.preferences.confirm));
    }
    let open = open_button(cx, PageTarget::Exercise(exercise.id), ButtonData::OpenExercise(exercise.id));
    let mut screen = screen
        .with_row(buttons(words, exercise, now, &[ExerciseAction::ShowAnswer]).into_iter().chain(open))
        .with_row(lowest_row(words, exercise, now));
    // A lesson is about single steps, so it offers no shortcuts.
    let has_shortcuts = exercise.source.kind() != Kind::Lesson;
    screen.moves = move_buttons(words, turn, has_shortcuts, |steps| data(exercise, ExerciseAction::Move(steps)));
    screen.moves_prompt = words.label("moves-prompt");
    screen
}

/// As under a game's board, it keeps the moves and Show me from a second tap on Next, Undo or Try it again.
fn lowest_row(words: Words, exercise: &Exercise, now: Time) -> Vec<Button> {
    let mut row = buttons(words, exercise, now, &[ExerciseAction::Confirm, ExerciseAction::Undo]);
    if row.is_empty() {
        row.push(dice_button(exercise.solution.problem.roll));
    }
    if exercise.solution.status() == SolutionStatus::Shown {
        row.extend(onward(words, exercise, now));
    }
    row
}

/// One row, which is lower than any move was, so that a second tap on the last step leaves the verdict standing.
fn verdict_row(words: Words, exercise: &Exercise, now: Time, confirms: bool) -> Vec<Button> {
    use ExerciseAction::{Restart, ShowAnswer, Undo};
    let mut row = buttons(words, exercise, now, &[ShowAnswer, Undo, Restart]);
    let onward = onward(words, exercise, now);
    // Next alone would fill the place where Confirm stood.
    if confirms && row.is_empty() && onward.is_some() {
        row.push(dice_button(exercise.solution.problem.roll));
    }
    row.extend(onward);
    row
}

fn onward(words: Words, exercise: &Exercise, now: Time) -> Option<Button> {
    let play_easy = || words.button("button-play-easy", ButtonData::Shortcut(Shortcut::PlayEasy));
    buttons(words, exercise, now, &[ExerciseAction::Next]).pop().or_else(|| exercise.ends_lessons().then(play_easy))
}

/// For those of the actions that are allowed.
fn buttons(words: Words, exercise: &Exercise, now: Time, actions: &[ExerciseAction]) -> Vec<Button> {
    let allowed = actions.iter().copied().filter(|&action| exercise.allows(action, now));
    allowed.map(|action| Button::new(exercise_label(words, exercise.source, action), data(exercise, action))).collect()
}

fn data(exercise: &Exercise, action: ExerciseAction) -> ButtonData {
    let TurnKey { undos, steps, .. } = exercise.key();
    ButtonData::Exercise { id: exercise.id, undos, steps, action }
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
pub fn exercise_text(words: Words, exercise: &Exercise, now: Time) -> Text {
    let mut text = match exercise.source {
        Source::Lesson(lesson) => lesson_text(words, exercise, lesson),
        _ if exercise.is_secret(now) && exercise.solution.is_judged() => secret_verdict(words, exercise),
        _ => puzzle_text(words, exercise, now),
    };
    if let Some(days) = exercise.streak {
        text.paragraph(say!(words, "puzzle-streak", time = words.duration(DAY * days)));
    }
    if let Some(due) = exercise.returns.filter(|&due| due.start() > now) {
        text.paragraph(say!(words, "puzzle-returns", date = words.date(due.start())));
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

fn puzzle_text(words: Words, exercise: &Exercise, now: Time) -> Text {
    let (problem, played) = (&exercise.solution.problem, exercise.solution.turn().steps());
    let (steps, best, roll) =
        (play_words(words, played), play_words(words, problem.best), roll_call(words, problem.roll));
    let is_from_a_game = matches!(exercise.source, Source::Mistake(_) | Source::Review(_));
    let compared = if is_from_a_game { Compared::Played } else { Compared::Next };
    let reason = || reason_line(words, problem.reason_against(problem.worse), compared);
    let (mut text, more) = match exercise.solution.status() {
        SolutionStatus::Playing => (
            say!(words, "puzzle-prompt", color = color_choice(problem.color), roll = roll),
            if exercise.is_secret(now) { say!(words, "puzzle-one-answer") } else { Text::default() },
        ),
        SolutionStatus::Shown => (say!(words, "puzzle-shown", roll = roll, best = best), reason()),
        SolutionStatus::Right if problem.is_best(played) => (say!(words, "puzzle-best", steps = steps), reason()),
        SolutionStatus::Right => (say!(words, "puzzle-good", steps = steps, best = best), Text::default()),
        SolutionStatus::Wrong => (
            say!(words, "puzzle-wrong", steps = steps, best = best),
            reason_line(words, problem.reason_against(played), Compared::Yours),
        ),
    };
    text.line(more);
    text
}

fn scene(words: Words, exercise: &Exercise, name: &str) -> Scene {
    let (problem, turn) = (&exercise.solution.problem, exercise.solution.turn());
    let mut scene = Scene::new(turn.position(), Some(turn.roll()));
    (scene.mover, scene.viewer, scene.score) = (problem.color, Some(problem.color), problem.score);
    scene.names =
        Color::BOTH.map(|color| if color == problem.color { name.into() } else { words.label("puzzle-opponent") });
    scene.dice_left = turn.dice_left().collect();
    scene.last = Some((problem.color, turn.steps())).filter(|(_, steps)| !steps.is_empty());
    if exercise.solution.status() == SolutionStatus::Shown {
        scene.hint = problem.best;
    }
    scene
}
