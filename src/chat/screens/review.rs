//! A game's review, a page at a time.

use super::ChatContext;
use super::analysis::{attached, percent, points, signed};
use super::players::{drawn_names, game_title, named};
use super::reasons::{Compared, comparison_lines};
use crate::board::{self, MistakeSheet, ReviewMistake, ReviewSheet};
use crate::chat::{Button, ButtonData, Content, Lang, ReviewPage, ReviewPlace, Screen, Text, Words, say};
use crate::coach::{Comparison, GameReview, Mistake, Page, Problem, TurnId};
use crate::games::{MatchState, SessionInfo};
use crate::rules::Color;

/// How far the longer steps through a game go.
const LEAP: u32 = 10;

/// It draws a picture, so it is for a job's thread. Each play is in its own player's numbers.
pub fn review_page(cx: &ChatContext, board: &MatchState, review: &GameReview, place: ReviewPlace) -> Screen {
    let (words, info, pages) = (cx.words, &board.info, review.pages(place.reader));
    let index = if let ReviewPage::Summary(index) = place.page { index.min(pages.len() - 1) } else { 0 };
    let mut text = say!(words, "review-heading", number = index + 1, count = pages.len());
    if index == 0 || pages[index] == Page::Chart {
        text.line(figures(words, info, review, place.reader));
    }

    let (png, further) = match pages[index] {
        Page::Mistake { mistake, rank } => {
            let comparison = mistake.problem.comparison();
            text.paragraph(turn_text(words, info, mistake, &comparison));
            (mistake_png(cx, info, mistake, place.reader, Some(rank)), try_button(words, place, mistake.turn))
        }
        Page::Chart => {
            text.paragraph(chart_text(words, info, review, place.reader));
            (chart_png(cx, info, review, place.reader), turning(words, "button-every-turn", place, ReviewPage::Turn(1)))
        }
    };
    let game = board.game_numbered(place.game.number);
    text.paragraph(game.map(|game| game_title(words, info, game)).unwrap_or_default());
    let to = |key, index| turning(words, key, place, ReviewPage::Summary(index));
    let back = index.checked_sub(1).map(|index| to("button-previous", index));
    let next = (index + 1 < pages.len()).then(|| to("button-next", index + 1));
    let further = game.is_some_and(|game| !game.turns.is_empty()).then_some(further);
    attached(text, Content::Png(png)).with_row(further).with_row(back.into_iter().chain(next))
}

/// Any turn, good or bad, whose problem has yet to be searched. It is for a job's thread too.
pub fn turn_page(cx: &ChatContext, board: &MatchState, turn: u32, problem: Problem, place: ReviewPlace) -> Screen {
    let (words, info, played) = (cx.words, &board.info, problem.worse);
    let problem = problem.searched();
    let comparison = problem.comparison();
    let mistake = Mistake { turn, cost: comparison.cost(), problem };
    let game = board.game_numbered(place.game.number).unwrap_or(&board.game);
    let last = game.turns.len() as u32;

    let mut text = say!(words, "review-turn-heading", number = turn, count = last);
    text.paragraph(turn_text(words, info, &mistake, &comparison));
    text.paragraph(game_title(words, info, game));
    let again = (!played.is_empty()).then(|| try_button(words, place, turn));
    let steps = [
        (turn > 2).then(|| ("button-leap-back", turn.saturating_sub(LEAP).max(1))),
        (turn > 1).then(|| ("button-previous", turn - 1)),
        (turn < last).then(|| ("button-next", turn + 1)),
        (turn + 1 < last).then(|| ("button-leap-on", last.min(turn + LEAP))),
    ];
    attached(text, Content::Png(mistake_png(cx, info, &mistake, place.reader, None)))
        .with_row(again.into_iter().chain([turning(words, "button-summary", place, ReviewPage::Summary(0))]))
        .with_row(steps.into_iter().flatten().map(|(key, turn)| turning(words, key, place, ReviewPage::Turn(turn))))
}

fn turning(words: Words, key: &str, place: ReviewPlace, page: ReviewPage) -> Button {
    words.button(key, ButtonData::ReviewPage(ReviewPlace { page, ..place }))
}

fn try_button(words: Words, place: ReviewPlace, turn: u32) -> Button {
    words.button("button-try-again", ButtonData::TryAgain(TurnId { game: place.game, turn }))
}

/// The reader's line comes first.
fn figures(words: Words, info: &SessionInfo, review: &GameReview, reader: Option<Color>) -> Text {
    let first = reader.unwrap_or(Color::White);
    let mut text = Text::default();
    for color in [first, !first] {
        let figures = words.list(accuracy_and_luck(words, review, color));
        text.line(say!(words, "review-player", name = named(words, info, color), figures = figures));
    }
    text
}

fn accuracy_and_luck(words: Words, review: &GameReview, color: Color) -> [Text; 2] {
    let accuracy = match review.accuracy[color] {
        Some(accuracy) => say!(words, "review-accuracy", share = percent(words, accuracy / 100.0)),
        None => say!(words, "review-no-choice"),
    };

    [accuracy, say!(words, "review-luck", points = signed(words, review.luck[color]))]
}

fn turn_text(
    words: Words,
    info: &SessionInfo,
    Mistake { turn, cost, problem }: &Mistake,
    comparison: &Comparison,
) -> Text {
    let key = if comparison.is_one_play() { "review-page-best" } else { "review-page" };
    let (name, roll) = (named(words, info, problem.color), words.ltr(problem.roll));
    let mut text = say!(words, key, name = name, turn = *turn, roll = roll, cost = points(words, *cost));
    text.line(comparison_lines(words, comparison, Compared::Played));
    text
}

fn chart_text(words: Words, info: &SessionInfo, review: &GameReview, reader: Option<Color>) -> Text {
    let mut text = say!(words, "review-chart");
    match reader.filter(|&color| review.accuracy[color].is_some()) {
        Some(color) if review.mistakes[color].is_empty() => {
            text.line(say!(words, "review-own-flawless", name = named(words, info, color)));
        }
        Some(color) if review.puzzles(color).next().is_some() => text.line(say!(words, "review-puzzles")),
        _ => {}
    }
    text
}

fn drawn(words: Words, info: &SessionInfo, Mistake { turn, cost, problem }: &Mistake) -> ReviewMistake {
    let (mover, is_best) = (problem.color, problem.is_best(problem.worse));
    let key = if is_best { "review-turn" } else { "review-mistake" };
    let cost = signed(words, -cost);
    let name = words.quote(&drawn_names(words, info)[mover]);
    ReviewMistake {
        turn: *turn as usize,
        mover,
        position: problem.position,
        roll: problem.roll,
        played: problem.worse,
        better: if is_best { problem.worse } else { problem.best },
        title: say!(words, key, turn = *turn, name = name, cost = cost).plain(),
    }
}

fn mistake_png(
    cx: &ChatContext,
    info: &SessionInfo,
    mistake: &Mistake,
    reader: Option<Color>,
    rank: Option<usize>,
) -> Vec<u8> {
    let player = reader.and_then(|color| info.players[color].as_ref());
    board::mistake_png(&MistakeSheet {
        mistake: drawn(cx.words, info, mistake),
        rank: rank.filter(|_| reader == Some(mistake.problem.color)),
        mirrored: player.is_some_and(|player| player.preferences.mirrored),
        theme: cx.theme,
        right_to_left: cx.words.lang == Lang::Ar,
        played_label: cx.words.label("review-played"),
        better_label: cx.words.label("review-better"),
    })
}

/// The reader's own mistakes are marked on it.
fn chart_png(cx: &ChatContext, info: &SessionInfo, review: &GameReview, reader: Option<Color>) -> Vec<u8> {
    let own = reader.into_iter().flat_map(|color| &review.mistakes[color]);
    board::summary_png(&ReviewSheet {
        names: drawn_names(cx.words, info),
        theme: cx.theme,
        right_to_left: cx.words.lang == Lang::Ar,
        chances: review.chances.clone(),
        lines: Color::BOTH.map(|color| accuracy_and_luck(cx.words, review, color).iter().map(Text::plain).collect()),
        mistakes: own.map(|mistake| drawn(cx.words, info, mistake)).collect(),
        played_label: String::new(),
        better_label: String::new(),
    })
}
