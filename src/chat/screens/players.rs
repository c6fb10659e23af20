//! A session's players by name, and its games by title.

use super::ChatContext;
use crate::chat::{NameOf, Text, Words, distinct_names, names_to_draw, say};
use crate::computer::Level;
use crate::games::SessionInfo;
use crate::rules::{Color, Outcome};
use crate::session::Game;

pub(super) fn names(words: Words, info: &SessionInfo) -> [String; 2] {
    names_by(words, info, distinct_names)
}

pub(super) fn drawn_names(words: Words, info: &SessionInfo) -> [String; 2] {
    names_by(words, info, names_to_draw)
}

fn names_by(words: Words, info: &SessionInfo, naming: fn(&[NameOf]) -> Vec<String>) -> [String; 2] {
    let stand_ins = Color::BOTH.map(|color| match info.levels[color] {
        Some(level) => words.label(&format!("computer-{level}")),
        None => words.label("anonymous"),
    });
    let people = Color::BOTH.map(|color| match &info.players[color] {
        Some(player) => NameOf::from(player),
        None => NameOf { name: &stand_ins[color], handle: None, id: None },
    });
    naming(&people).try_into().unwrap_or(stand_ins)
}

/// The first digits of the commitment, which the challenge and the record also show.
pub(super) fn tag(words: Words, info: &SessionInfo) -> Text {
    words.code(hex::encode(&info.commitment[..2]))
}

/// Which game a file or a review is of: its players, its day, its place in the match and how it stands.
pub(super) fn game_title(words: Words, info: &SessionInfo, game: &Game) -> Text {
    let standing = match game.outcome().map(Outcome::winner) {
        Some(Some(winner)) => say!(words, "title-won", winner = named(words, info, winner)),
        Some(None) => say!(words, "title-drawn"),
        None => say!(words, "title-turn", turn = game.turns.len() + 1),
    };
    let number = (info.terms.points > 1).then(|| say!(words, "title-number", number = game.number));
    let parts = [Some(pairing(words, info)), Some(words.date(game.began)), number, Some(standing)];
    say!(words, "title", parts = words.list(parts.into_iter().flatten()), tag = tag(words, info))
}

pub(super) fn named(words: Words, info: &SessionInfo, color: Color) -> Text {
    words.quote(&names(words, info)[color])
}

/// A mention if they are here to see it, and else their name.
pub(super) fn mentioned(cx: &ChatContext, info: &SessionInfo, color: Color) -> Text {
    match &info.players[color] {
        Some(person) if info.own_seats[color] && person.address.platform == cx.platform => {
            cx.words.mention(person.address.id, &names(cx.words, info)[color])
        }
        _ => named(cx.words, info, color),
    }
}

pub(super) fn pairing(words: Words, info: &SessionInfo) -> Text {
    say!(words, "pairing", white = named(words, info, Color::White), black = named(words, info, Color::Black))
}

pub(super) fn level_label(words: Words, level: Level) -> String {
    words.label(&format!("level-{level}"))
}

pub(super) fn color_choice(color: Color) -> &'static str {
    ["white", "black"][color]
}
