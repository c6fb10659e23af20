//! A game's review, a page at a time.

use super::ChatContext;
use super::analysis::{attached, percent};
use super::narration::play_words;
use super::players::{drawn_names, game_title, named};
use super::reasons::{Compared, reason_line};
use crate::board::{self, MistakeSheet, ReviewMistake, ReviewSheet};
use crate::chat::{ButtonData, Content, Lang, Screen, Text, Words, say};
use crate::coach::{GameId, GameReview, Mistake, Page, TurnId};
use crate::games::{MatchState, SessionInfo};
use crate::rules::Color;

/// Which page of which review, and for whom.
#[derive(Clone, Copy, Debug)]
pub struct ReviewPlace {
    pub game: GameId,
    /// `None` for a spectator.
    pub reader: Option<Color>,
    /// From 0.
    pub page: usize,
}

/// It draws a picture, so it is for a job's thread. Each play is in its own player's numbers.
pub fn review_page(cx: &ChatContext, board: &MatchState, review: &GameReview, place: ReviewPlace) -> Screen {
    let (words, info, pages) = (cx.words, &board.info, review.pages(place.reader));
    let index = place.page.min(pages.len() - 1);
    let mut text = say!(words, "review-heading", number = index + 1, count = pages.len());
    if index == 0 || pages[index] == Page::Chart {
        text.line(figures(words, info, review, place.reader));
    }

    let (png, again) = match pages[index] {
        Page::Mistake { mistake, rank } => {
            text.paragraph(mistake_text(words, info, mistake));
            let again =
                words.button("button-try-again", ButtonData::TryAgain(TurnId { game: place.game, turn: mistake.turn }));
            (mistake_png(cx, info, mistake, place.reader, rank), Some(again))
        }
        Page::Chart => {
            text.paragraph(chart_text(words, info, review, place.reader));
            (chart_png(cx, info, review, place.reader), None)
        }
    };
    let game = board.game_numbered(place.game.number);
    text.paragraph(game.map(|game| game_title(words, info, game)).unwrap_or_default());
    let turning = |key, page| words.button(key, ButtonData::ReviewPage(place.game, place.reader, page));
    let back = index.checked_sub(1).map(|page| turning("button-previous", page));
    let next = (index + 1 < pages.len()).then(|| turning("button-next", index + 1));
    attached(text, Content::Png(png)).with_row(again).with_row(back.into_iter().chain(next))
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
    let luck = words.ltr(format!("{:+.2}", review.luck[color]).replace('-', "−"));
    [accuracy, say!(words, "review-luck", points = luck)]
}

fn mistake_text(words: Words, info: &SessionInfo, Mistake { turn, cost, problem }: &Mistake) -> Text {
    let (name, cost) = (named(words, info, problem.color), words.ltr(format_args!("{cost:.2}")));
    let (played, better) = (play_words(words, problem.worse), play_words(words, problem.best));
    let mut text = say!(words, "review-page", name = name, turn = *turn, cost = cost);
    text.line(say!(words, "review-plays", roll = words.ltr(problem.roll), played = played, better = better));
    text.line(reason_line(words, problem.reason_against(problem.worse), Compared::Played));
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
    let mover = problem.color;
    let cost = words.ltr(format_args!("−{cost:.2}"));
    let name = words.quote(&drawn_names(words, info)[mover]);
    ReviewMistake {
        turn: *turn as usize,
        mover,
        position: problem.position,
        roll: problem.roll,
        played: problem.worse,
        better: problem.best,
        title: say!(words, "review-mistake", turn = *turn, name = name, cost = cost).plain(),
    }
}

fn mistake_png(cx: &ChatContext, info: &SessionInfo, mistake: &Mistake, reader: Option<Color>, rank: usize) -> Vec<u8> {
    let player = reader.and_then(|color| info.players[color].as_ref());
    board::mistake_png(&MistakeSheet {
        mistake: drawn(cx.words, info, mistake),
        rank: (reader == Some(mistake.problem.color)).then_some(rank),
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
