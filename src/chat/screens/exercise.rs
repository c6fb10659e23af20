//! The board of a lesson or a puzzle.

use super::ChatContext;
use super::exercise_text::{exercise_heading, exercise_text};
use super::keyboard::dice_button;
use super::move_buttons::move_buttons;
use super::narration::play_words;
use super::touch_board::open_button;
use crate::board::Scene;
use crate::chat::{Button, ButtonData, NameOf, PageTarget, Screen, Shortcut, Words, say};
use crate::coach::{Exercise, ExerciseAction, Kind, SolutionStatus, Source};
use crate::rules::Color;
use crate::session::{Time, TurnKey};
use crate::store::Player;

pub fn exercise(cx: &ChatContext, exercise: &Exercise, player: &Player, now: Time) -> Screen {
    let (words, turn) = (cx.words, exercise.solution.turn());
    let mut text = exercise_heading(words, exercise, words.mention(player.address.id, &player.name));
    text.line(exercise_text(words, exercise, now, words.quote(&player.name)));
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
        .with_row(
            buttons(words, exercise, now, &[ExerciseAction::Restart, ExerciseAction::ShowAnswer])
                .into_iter()
                .chain(open),
        )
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
    use ExerciseAction::{PlayOn, Restart, ShowAnswer, Undo};
    // A puzzle's verdict names the best play, and a phone has room for three buttons.
    let is_lesson = exercise.source.kind() == Kind::Lesson;
    let mut row =
        buttons(words, exercise, now, if is_lesson { &[ShowAnswer, Undo, Restart] } else { &[Restart, PlayOn] });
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

fn exercise_label(words: Words, source: Source, action: ExerciseAction) -> String {
    words.label(match action {
        ExerciseAction::Move(_) => "moves-prompt",
        ExerciseAction::Undo => "button-undo",
        ExerciseAction::Confirm => "button-confirm",
        ExerciseAction::Restart => "button-try-again",
        ExerciseAction::ShowAnswer => "button-show-answer",
        ExerciseAction::PlayOn => "button-play-on",
        ExerciseAction::Next if source.kind() == Kind::Puzzle => "button-next-puzzle",
        ExerciseAction::Next => "button-next",
    })
}

fn scene(words: Words, exercise: &Exercise, name: &str) -> Scene {
    let (problem, turn) = (&exercise.solution.problem, exercise.solution.turn());
    let mut scene = Scene::new(turn.position(), Some(turn.roll()));
    (scene.mover, scene.viewer, scene.score) = (problem.color, Some(problem.color), problem.score);
    let opponent = if exercise.play_on.is_some() { "play-on-computer" } else { "puzzle-opponent" };
    scene.names = Color::BOTH.map(|color| if color == problem.color { name.into() } else { words.label(opponent) });
    scene.dice_left = turn.dice_left().collect();
    let reply = exercise.play_on.as_ref().and_then(|since| since.reply).map(|reply| (!problem.color, reply.steps));
    scene.last = Some((problem.color, turn.steps())).filter(|(_, steps)| !steps.is_empty()).or(reply);
    if let Some(outcome) = problem.outcome() {
        (scene.outcome, scene.roll) = (Some(outcome), None);
    }
    if exercise.solution.status() == SolutionStatus::Shown {
        scene.hint = problem.best;
    }
    scene
}
