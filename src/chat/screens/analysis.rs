//! Replies that are a file: the record, the replay, the rules' picture, and the review on one sheet.

use super::ChatContext;
use super::board::{bare_scene, game_scene};
use super::narration::roll_call;
use super::players::{game_title, names};
use super::reasons::{Compared, comparison_lines};
use crate::board::{self, ReviewMistake, ReviewSheet, RulesLabels, Scene, Theme};
use crate::chat::{Attachment, Content, Lang, Screen, Text, Words, say};
use crate::coach::Comparison;
use crate::computer::{self, Stakes};
use crate::games::MatchState;
use crate::rules::{Color, Turn};
use crate::session::Game;

pub(super) fn attached(text: Text, content: Content) -> Screen {
    let description = text.plain().chars().take(1_000).collect();
    Screen { attachment: Some(Attachment { content, description }), ..text.into() }
}

pub(super) fn percent(words: Words, share: f32) -> Text {
    words.ltr(format_args!("{:.0}%", 100.0 * share))
}

pub(super) fn points(words: Words, cost: f32) -> Text {
    words.ltr(format_args!("{cost:.2}"))
}

/// Points, with their sign.
pub(super) fn signed(words: Words, points: f32) -> Text {
    words.ltr(format!("{points:+.2}").replace("-0.00", "+0.00").replace('-', "−"))
}

/// It draws a picture, so it is for a job's thread.
pub fn rules(words: Words, theme: Theme) -> Screen {
    let [start, pin, closed, last_quarter, mother] =
        ["rules-start", "rules-pin", "rules-closed", "rules-last-quarter", "rules-mother"].map(|key| words.label(key));
    let png = board::rules_png(&RulesLabels { start, pin, closed, last_quarter, mother }, theme);
    attached(say!(words, "rules"), Content::Png(png))
}

/// The match as far as the end of `game`, since a game's dice and score follow from those before it.
pub fn record_file(words: Words, board: &MatchState, game: &Game, secret: Option<[u8; 32]>) -> Screen {
    let info = &board.info;
    let mut record = board.record(&info.terms, &names(words, info), info.commitment, secret);
    record.games.retain(|recorded| recorded.number <= game.number);
    attached(say!(words, "export", title = game_title(words, info, game)), Content::Record(record.to_string()))
}

/// It draws many pictures, so it is for a job's thread.
pub fn replay(cx: &ChatContext, board: &MatchState, game: &Game) -> Screen {
    let frame = |(turns, position)| -> Scene {
        let mut scene = bare_scene(cx, board, game, position, turns);
        // Each frame shows a turn's dice with the play that they made, and the numbers stay put.
        if let Some(last) = usize::checked_sub(turns, 1) {
            (scene.position, scene.mover, scene.roll) = (position.flipped(), !scene.mover, Some(game.turns[last].roll));
            scene.dice_left = Turn::new(position, game.turns[last].roll).dice_left().collect();
        }
        scene
    };
    let mut frames: Vec<Scene> = game.positions().into_iter().enumerate().map(frame).collect();
    let last = game_scene(cx, board, game);
    let (viewer, mirrored) = (last.viewer.or(Some(Color::White)), last.mirrored);
    frames.push(last);
    frames.iter_mut().for_each(|frame| (frame.viewer, frame.mirrored) = (viewer, mirrored));
    let text = say!(cx.words, "replay", title = game_title(cx.words, &board.info, game));
    attached(text, Content::Gif(board::replay_gif(&frames)))
}

/// A review in words and as a picture. Each move is in its own player's numbers. `stakes` are White's.
pub fn review_sheet(
    words: Words,
    names: [String; 2],
    theme: Theme,
    review: &computer::Review,
    stakes: Stakes,
) -> (Text, Vec<u8>) {
    let named = |color: Color| words.quote(&names[color]);
    let lines = Color::BOTH.map(|color| {
        [
            say!(words, "review-accuracy", share = percent(words, review.accuracy[color] / 100.0)),
            say!(words, "review-luck", points = signed(words, review.luck[color])),
        ]
    });
    let mut text = say!(words, "review-title");
    for color in Color::BOTH {
        text.line(say!(words, "review-player", name = named(color), figures = words.list(lines[color].clone())));
    }
    text.paragraph(say!(words, if review.mistakes.is_empty() { "review-flawless" } else { "review-costliest" }));
    let mut mistakes = Vec::new();
    for mistake in &review.mistakes {
        let computer::Mistake { turn, mover, position, roll, played, better, cost, rated, .. } = *mistake;
        let title = say!(words, "review-mistake", turn = turn, name = named(mover), cost = signed(words, -cost));
        mistakes.push(ReviewMistake { turn, mover, position, roll, played, better, title: title.plain() });
        text.line(title);
        let stakes = [stakes, stakes.flipped()][mover];
        let comparison = Comparison::new(Turn::new(position, roll), stakes, rated.map(Into::into));
        text.line(roll_call(words, roll));
        text.line(comparison_lines(words, &comparison, Compared::Played));
    }
    let sheet = ReviewSheet {
        theme,
        right_to_left: words.lang == Lang::Ar,
        chances: review.chances.clone(),
        lines: lines.map(|lines| lines.iter().map(Text::plain).collect()),
        mistakes,
        played_label: words.label("review-played"),
        better_label: words.label("review-better"),
        names,
    };
    (text, board::review_png(&sheet))
}
