//! A player's progress, under their statistics.

use super::ChatContext;
use super::analysis::{percent, points};
use super::context::LONGEST_CAPTION;
use crate::board::{self, ProgressSheet};
use crate::chat::{Attachment, ButtonData, Content, Lang, Screen, Shortcut, Text, say};
use crate::coach::{Day, Habit, Learner};
use crate::session::DAY;
use crate::session::Time;

/// More than the lines that are added here.
const ROOM_NEEDED: usize = 360;

#[derive(Clone, Debug)]
pub struct Progress {
    pub name: String,
    pub drawn_name: String,
    /// From 0 to 100, the oldest game first.
    pub accuracies: Vec<f32>,
    pub learner: Learner,
    /// With the points that it costs a game.
    pub habit: Option<(Habit, f32)>,
    pub now: Time,
}

impl Progress {
    pub fn is_empty(&self) -> bool {
        self.accuracies.is_empty() && self.learner.answered == 0
    }
}

/// Whether the picture and its lines can join this message.
pub fn has_room_for_progress(screen: &Screen) -> bool {
    screen.attachment.is_none() && screen.text.length() + ROOM_NEEDED <= LONGEST_CAPTION
}

/// It draws a picture, so it is for a job's thread. Without `stats` it is a message of its own.
pub fn with_progress(cx: &ChatContext, stats: Option<Screen>, progress: &Progress) -> Screen {
    let (words, Progress { name, drawn_name, accuracies, learner, habit, now }) = (cx.words, progress);
    let today = Day::in_zone(*now, words.zone);
    let mut screen = stats.unwrap_or_else(|| say!(words, "progress-title", name = words.quote(name)).into());
    let accuracy = match accuracies.len() {
        0 => Text::default(),
        n => say!(
            words,
            "progress-accuracy",
            n = n,
            share = percent(words, accuracies.iter().sum::<f32>() / n as f32 / 100.0)
        ),
    };
    let streak = say!(words, "progress-streak", n = learner.streak.days(*now, words.zone));
    let sheet = ProgressSheet {
        name: drawn_name.clone(),
        theme: cx.theme,
        right_to_left: words.lang == Lang::Ar,
        accuracy_title: accuracy.plain(),
        accuracies: accuracies.clone(),
        streak_title: streak.plain(),
        days: std::array::from_fn(|index| learner.streak.includes(today.plus(index as i64 - 13))),
    };
    let mut lines = accuracy;
    if let Some((habit, cost)) = *habit {
        lines.line(say!(words, "progress-habit", habit = <&str>::from(habit), cost = points(words, cost)));
    }
    lines.line(streak);
    lines.line(match learner.streak.longest {
        0 => say!(words, "progress-invitation"),
        longest => {
            let time = words.duration(DAY * longest);
            say!(words, "progress-puzzles", solved = learner.solved, answered = learner.answered, time = time)
        }
    });
    let description = lines.plain();
    screen.attachment =
        cx.pictures.then(|| Attachment { content: Content::Png(board::progress_png(&sheet)), description });
    screen.text.paragraph(lines);
    screen.with_row([words.button("button-puzzle", ButtonData::Shortcut(Shortcut::Puzzle))])
}
