//! `/stats` and `/top`.

use crate::chat::{NameOf, Screen, Words, distinct_names, say};
use crate::store::{Rank, Totals};

/// The 1% point of chi-squared with five degrees of freedom.
const UNUSUAL: f64 = 15.09;
/// Below five expected throws a face, that test says nothing.
const ENOUGH_DICE: i64 = 30;
/// Lichess marks a rating as provisional above this deviation too.
const PROVISIONAL: f64 = 110.0;

pub struct Rivalry {
    /// `None` for someone who has been forgotten.
    pub name: Option<String>,
    pub totals: Totals,
}

pub fn stats(words: Words, name: &str, totals: Totals, rivalries: &[Rivalry]) -> Screen {
    let Totals { games, wins, losses, gammons, mothers, doubles, faces } = totals;
    let name = words.quote(name);
    if games == 0 {
        return say!(words, "stats-none", name = name).into();
    }
    let mut text = say!(
        words,
        "stats",
        name = name,
        games = games,
        wins = wins,
        losses = losses,
        gammons = gammons,
        mothers = mothers
    );
    for Rivalry { name, totals } in rivalries {
        let name = words.quote(&name.clone().unwrap_or_else(|| words.label("anonymous")));
        text.line(say!(words, "stats-rival", name = name, wins = totals.wins, losses = totals.losses));
    }
    let dice: i64 = faces.iter().sum();
    if dice > 0 {
        let (rolls, fair) = (dice / 2, dice as f64 / 6.0);
        let counts = words.ltr(
            faces
                .iter()
                .zip("⚀⚁⚂⚃⚄⚅".chars())
                .map(|(count, face)| format!("{face} {count}"))
                .collect::<Vec<_>>()
                .join("  "),
        );
        let (each, fair_doubles) = (fair.round() as i64, (rolls as f64 / 6.0).round() as i64);
        text.paragraph(say!(
            words,
            "stats-dice",
            rolls = rolls,
            counts = counts,
            each = each,
            doubles = doubles,
            fair = fair_doubles
        ));
        if dice >= ENOUGH_DICE {
            let spread: f64 = faces.iter().map(|&count| (count as f64 - fair).powi(2) / fair).sum();
            text.line(say!(words, if spread > UNUSUAL { "stats-dice-unusual" } else { "stats-dice-usual" }));
        }
    }
    text.into()
}

pub fn top(words: Words, ranks: &[Rank]) -> Screen {
    if ranks.is_empty() {
        return say!(words, "top-none").into();
    }
    let mut text = say!(words, "top-title");
    let people =
        ranks.iter().map(|rank| NameOf { name: &rank.name, handle: rank.handle.as_deref(), id: Some(rank.player) });
    for ((rank, name), number) in ranks.iter().zip(distinct_names(&people.collect::<Vec<_>>())).zip(1_usize..) {
        let rating = words.ltr(format_args!(
            "{:.0}{}",
            rank.rating.rating,
            if rank.rating.deviation > PROVISIONAL { "?" } else { "" }
        ));
        let name = words.quote(&name);
        text.line(say!(
            words,
            "top-line",
            number = number,
            name = name,
            rating = rating,
            wins = rank.rating.wins,
            games = rank.rating.games
        ));
    }
    if ranks.iter().any(|rank| rank.rating.deviation > PROVISIONAL) {
        text.paragraph(say!(words, "top-provisional"));
    }
    text.into()
}
