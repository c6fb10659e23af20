//! Plays beside each other: their chances, and in one sentence why the best is better.

use super::analysis::{percent, signed};
use super::narration::play_words;
use crate::chat::{Arg, Text, Words, say};
use crate::coach::Comparison;
use crate::computer::{Reason, ReasonKind};
use crate::rules::Point;
use crate::session::RatedPlay;

/// A reason that counts its rolls names only so many.
const ROLLS_NAMED: usize = 4;

/// The play that the best one is compared with.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Compared {
    Yours,
    Played,
    Next,
}

/// The points come first, since plays are ranked by them.
pub fn chances_words(words: Words, key: &str, play: RatedPlay) -> Text {
    let [gammon, single, _, _, lost_gammon] = play.chances;
    let [win, gammon, against] = [gammon + single, gammon, lost_gammon].map(|chance| percent(words, chance));
    say!(words, key, points = signed(words, play.worth), win = win, gammon = gammon, against = against)
}

pub fn rated_words(words: Words, play: RatedPlay) -> Text {
    say!(words, "rated", steps = play_words(words, play.steps), chances = chances_words(words, "chances", play))
}

/// A line for each play, and one for the reason.
pub fn comparison_lines(words: Words, comparison: &Comparison, compared: Compared) -> Text {
    let mut text = say!(words, "compared-best", play = rated_words(words, comparison.best));
    if !comparison.is_one_play() {
        let (other, play) = (<&str>::from(compared), rated_words(words, comparison.other));
        text.line(say!(words, "compared-other", other = other, play = play));
        text.line(why(words, comparison, compared, |point| point));
    }
    text
}

/// Nothing where a clear difference has no reason. `numbering` takes a point to the reader's numbers.
pub fn why(words: Words, comparison: &Comparison, compared: Compared, numbering: impl Fn(Point) -> Point) -> Text {
    if comparison.is_close() {
        return say!(words, "reason-close", other = other_words(words, compared));
    }
    comparison.reason.as_ref().map_or_else(Text::default, |reason| sentence(words, reason, compared, numbering))
}

pub fn reason_line(words: Words, reason: &Reason, compared: Compared) -> Text {
    sentence(words, reason, compared, |point| point)
}

fn sentence(words: Words, reason: &Reason, compared: Compared, numbering: impl Fn(Point) -> Point) -> Text {
    let [better, worse] = reason.figures.map(|figure| match reason.kind {
        ReasonKind::Replies | ReasonKind::NextRoll => Arg::from(signed(words, figure)),
        ReasonKind::FillsGap | ReasonKind::FewerRolls => Arg::from(words.ltr(format_args!("{figure:.2}"))),
        _ => Arg::from(figure as u16),
    });
    let named = reason.rolls.iter().take(ROLLS_NAMED);
    say!(
        words,
        &format!("reason-{}", reason.kind),
        other = other_words(words, compared),
        point = reason.point.map(numbering).map_or(0, Point::number),
        place = if reason.point == Some(Point::START) { "start" } else { "other" },
        better = better,
        worse = worse,
        rolls = any_of(words, named.clone().map(|roll| words.ltr(roll)).collect()),
        numbers = any_of(words, named.map(|roll| words.ltr(roll.high())).collect()),
        n = reason.rolls.iter().map(|roll| roll.throws()).sum::<u8>(),
    )
}

fn other_words(words: Words, compared: Compared) -> Text {
    say!(words, "reason-other", other = <&str>::from(compared))
}

fn any_of(words: Words, mut items: Vec<Text>) -> Text {
    match items.pop() {
        Some(last) if !items.is_empty() => say!(words, "reason-any-of", most = words.list(items), last = last),
        only => only.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::Lang;
    use crate::coach::Problem;
    use crate::rules::Situation;

    #[test]
    fn close_plays_are_called_close() {
        let (position, steps) = ("12:5 9:5 8:5 / 6:15".parse().unwrap(), |text: &str| text.parse().unwrap());
        let problem = Problem::new(position, "2-1".parse().unwrap(), steps("8/6 12/11"), steps("8/6 9/8"));
        let text = why(Words::new(Lang::En), &problem.comparison(), Compared::Yours, |point| point);
        assert_eq!(text.plain(), "It is close between the best play and your play.");
    }

    #[test]
    fn every_kind_has_a_sentence_with_its_point_in_both_languages() {
        for line in include_str!("../../../tests/data/reasons.tsv").lines().skip(1) {
            let fields: Vec<&str> = line.split('\t').collect();
            let Situation { position, roll } = fields[1].parse().unwrap();
            let problem = Problem::new(position, roll.unwrap(), fields[2].parse().unwrap(), fields[3].parse().unwrap());
            let reason = problem.reason().unwrap();
            for lang in Lang::ALL {
                let text = reason_line(Words::new(lang), &reason, Compared::Yours).plain();
                assert!(
                    !text.contains('{') && reason.point.is_none_or(|point| text.contains(&point.to_string())),
                    "{text}"
                );
            }
        }
    }
}
