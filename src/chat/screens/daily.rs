//! A group's puzzle of the day, and its answer.

use super::ChatContext;
use super::narration::roll_call;
use super::reasons::{Compared, comparison_lines};
use crate::board::Scene;
use crate::chat::{ButtonData, Screen, Text, Words, say};
use crate::coach::{DailyId, Problem, Round};
use crate::store::DailyAnswer;

/// With the longest names, more would not fit in a caption.
const FINDERS_NAMED: usize = 10;

/// Where the platform has a link that opens a private chat, Solve is that link.
pub fn daily(cx: &ChatContext, id: DailyId, round: &Round, every_day: bool) -> Screen {
    let words = cx.words;
    let text = say!(words, "daily", date = date(words, round), roll = roll_call(words, round.problem.roll));
    let solve = cx.start_link(&format!("daily_{:x}", id.0)).unwrap_or(ButtonData::Solve(id).into());
    let switch = if every_day { "button-daily-off" } else { "button-daily-on" };
    cx.lone_board(text, scene(words, &round.problem), false)
        .with_row([words.button("button-solve", solve)])
        .with_row([words.button(switch, ButtonData::EveryDay(!every_day))])
}

/// It searches, so it is for a job's thread.
pub fn daily_answer(cx: &ChatContext, round: &Round, answers: &[DailyAnswer]) -> Screen {
    let (words, problem) = (cx.words, &round.problem);
    let mut text = say!(words, "daily-answer", date = date(words, round), roll = roll_call(words, problem.roll));
    text.line(comparison_lines(words, &problem.comparison(), Compared::Next));
    text.paragraph(finders(words, answers));
    cx.lone_board(text, Scene { hint: problem.best, ..scene(words, problem) }, false)
}

fn finders(words: Words, answers: &[DailyAnswer]) -> Text {
    let solved = answers.iter().filter(|answer| answer.solved);
    let (count, of) = (solved.clone().count(), answers.len());
    let named = solved.take(FINDERS_NAMED).map(|answer| words.quote(&answer.name));
    let more = (count > FINDERS_NAMED).then(|| say!(words, "daily-more", n = count - FINDERS_NAMED));
    match (count, of) {
        (_, 0) => say!(words, "daily-untried"),
        (0, _) => say!(words, "daily-unsolved", of = of),
        _ => say!(words, "daily-finders", n = count, of = of, names = words.list(named.chain(more))),
    }
}

fn date(words: Words, round: &Round) -> Text {
    words.ltr(round.day.start().date())
}

fn scene(words: Words, problem: &Problem) -> Scene {
    let names = ["daily-white", "daily-black"].map(|key| words.label(key));
    Scene { names, ..Scene::new(problem.position, Some(problem.roll)) }
}
