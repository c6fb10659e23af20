//! Replies that are a file: the record, the replay, the rules' picture, and the review on one sheet.

use super::Viewing;
use super::narration::play_words;
use crate::board::{self, ReviewMistake, ReviewSheet, RulesLabels, Scene, Theme};
use crate::chat::{Attachment, Content, Lang, Screen, Text, Words, say};
use crate::computer;
use crate::games::JobSize;
use crate::rules::{Color, Turn};
use crate::session::{Game, Match};

/// Owns all that it needs, so that it can run on another thread after its input has been answered.
pub struct ScreenJob {
    pub size: JobSize,
    pub work: Box<dyn FnOnce() -> Screen + Send>,
}

pub(super) fn attached(text: Text, content: Content) -> Screen {
    let description = text.plain().chars().take(1_000).collect();
    Screen { attachment: Some(Attachment { content, description }), ..text.into() }
}

pub(super) fn percent(words: Words, share: f32) -> Text {
    words.ltr(format_args!("{:.0}%", 100.0 * share))
}

impl ScreenJob {
    pub fn rules(words: Words, theme: Theme) -> ScreenJob {
        let work = move || {
            let [start, pin, closed, last_quarter, mother] =
                ["rules-start", "rules-pin", "rules-closed", "rules-last-quarter", "rules-mother"]
                    .map(|key| words.label(key));
            attached(
                say!(words, "rules"),
                Content::Png(board::rules_png(&RulesLabels { start, pin, closed, last_quarter, mother }, theme)),
            )
        };
        ScreenJob { size: JobSize::Quick, work: Box::new(work) }
    }
}

impl Viewing {
    fn job(
        self,
        size: JobSize,
        the_match: &Match,
        game: &Game,
        work: fn(&Viewing, &Match, &Game) -> Screen,
    ) -> ScreenJob {
        let (the_match, game) = (the_match.clone(), game.clone());
        ScreenJob { size, work: Box::new(move || work(&self, &the_match, &game)) }
    }

    /// The match as far as the end of `game`, since a game's dice and score follow from those before it.
    pub fn record_file(&self, the_match: &Match, game: &Game) -> Screen {
        let mut record =
            the_match.record(&self.state.terms, &self.names(), self.state.commitment, self.revealed_secret);
        record.games.retain(|recorded| recorded.number <= game.number);
        attached(say!(self.words, "export", title = self.game_title(game)), Content::Record(record.to_string()))
    }

    pub fn replay(self, the_match: &Match, game: &Game) -> ScreenJob {
        self.job(JobSize::Slow, the_match, game, |viewing, the_match, game| {
            let frame = |(turns, position)| -> Scene {
                let mut scene = viewing.bare_scene(the_match, game, position, turns);
                // Each frame shows a turn's dice with the play that they made, and the numbers stay put.
                if let Some(last) = usize::checked_sub(turns, 1) {
                    (scene.position, scene.mover, scene.roll) =
                        (position.flipped(), !scene.mover, Some(game.turns[last].roll));
                    scene.dice_left = Turn::new(position, game.turns[last].roll).dice_left().collect();
                }
                scene.viewer = scene.viewer.or(Some(Color::White));
                scene
            };
            let mut frames: Vec<Scene> = game.positions().into_iter().enumerate().map(frame).collect();
            let mut last = viewing.scene(the_match, game);
            last.viewer = last.viewer.or(Some(Color::White));
            frames.push(last);
            attached(
                say!(viewing.words, "replay", title = viewing.game_title(game)),
                Content::Gif(board::replay_gif(&frames)),
            )
        })
    }
}

/// A review in words and as a picture. Each move is in its own player's numbers.
pub fn review_sheet(words: Words, names: [String; 2], theme: Theme, review: &computer::Review) -> (Text, Vec<u8>) {
    let named = |color: Color| words.quote(&names[color]);
    let lines = Color::BOTH.map(|color| {
        let luck = words.ltr(format!("{:+.2}", review.luck[color]).replace('-', "−"));
        [
            say!(words, "review-accuracy", share = percent(words, review.accuracy[color] / 100.0)),
            say!(words, "review-luck", points = luck),
        ]
    });
    let mut text = say!(words, "review-title");
    for color in Color::BOTH {
        text.line(say!(words, "review-player", name = named(color), figures = words.list(lines[color].clone())));
    }
    text.paragraph(say!(words, if review.mistakes.is_empty() { "review-flawless" } else { "review-costliest" }));
    let mut mistakes = Vec::new();
    for mistake in &review.mistakes {
        let computer::Mistake { turn, mover, position, roll, played, better, cost, .. } = *mistake;
        let title = say!(
            words,
            "review-mistake",
            turn = turn,
            name = named(mover),
            cost = words.ltr(format_args!("−{cost:.2}"))
        );
        mistakes.push(ReviewMistake { turn, mover, position, roll, played, better, title: title.plain() });
        text.line(title);
        text.line(say!(
            words,
            "review-plays",
            roll = words.ltr(roll),
            played = play_words(words, played),
            better = play_words(words, better)
        ));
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
