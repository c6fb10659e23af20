//! A group's puzzle of the day, and its answer.

use super::narration::{play_words, roll_call};
use super::reasons::{Compared, reason_line};
use super::style::Style;
use crate::board::Scene;
use crate::chat::{Button, ButtonData, CoachButton, Identity, Screen, Target, Text, Words, daily_payload, say};
use crate::coach::{DailyId, Problem, Round};
use crate::store::DailyAnswer;

/// With the longest names, more would not fit in a caption.
const FINDERS_NAMED: usize = 12;

/// Where the platform has a link that opens a private chat, Solve is that link.
pub fn daily(style: Style, id: DailyId, round: &Round, every_day: bool, bot: Option<&Identity>) -> Screen {
    let words = style.words;
    let text = say!(words, "daily", date = date(words, round), roll = roll_call(words, round.problem.roll));
    let label = words.label("button-solve");
    let solve = match bot.and_then(|bot| bot.start_link(&daily_payload(id))) {
        Some(url) => Button { label, target: Target::Url(url) },
        None => Button::new(label, ButtonData::Coach(CoachButton::Solve(id))),
    };
    let switch = words.label(if every_day { "button-daily-off" } else { "button-daily-on" });
    style
        .board(text, scene(words, &round.problem), false)
        .with_row([solve])
        .with_row([Button::new(switch, ButtonData::Coach(CoachButton::EveryDay(!every_day)))])
}

pub fn daily_answer(style: Style, round: &Round, answers: &[DailyAnswer]) -> Screen {
    let (words, problem) = (style.words, &round.problem);
    let (roll, best) = (roll_call(words, problem.roll), play_words(words, problem.best));
    let mut text = say!(words, "daily-answer", date = date(words, round), roll = roll, best = best);
    text.line(reason_line(words, problem.reason_against(problem.worse), Compared::Next));
    text.paragraph(finders(words, answers));
    style.board(text, Scene { hint: problem.best, ..scene(words, problem) }, false)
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
