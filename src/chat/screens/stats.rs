//! `/stats`.

use super::table::rating_words;
use crate::chat::{Screen, Text, Words, say};
use crate::computer::Level;
use crate::store::{Rating, Tally, Titles, Totals};

/// The 1% point of chi-squared with five degrees of freedom.
const UNUSUAL: f64 = 15.09;
/// Below five expected throws a face, that test says nothing.
const ENOUGH_DICE: i64 = 30;

pub struct Rivalry {
    /// `None` for someone who has been forgotten.
    pub name: Option<String>,
    pub totals: Totals,
}

/// A player's, everywhere or in one group.
pub struct Figures {
    pub name: String,
    pub standings: Vec<Standing>,
    pub titles: Titles,
    pub tallies: Vec<Tally>,
}

/// A player's line in a table.
pub struct Standing {
    /// `None` for the group in which it is shown.
    pub group: Option<String>,
    pub rating: Rating,
    pub rank: usize,
    pub of: usize,
    /// They have not played this season, so it is from the table of all time.
    pub is_past: bool,
}

pub fn stats(words: Words, totals: Totals, figures: &Figures, rivalries: &[Rivalry]) -> Screen {
    let (Totals { games, wins, losses, gammons, mothers, .. }, name) = (totals, words.quote(&figures.name));
    if games == 0 {
        let mut text = say!(words, "stats-none", name = name);
        text.line(titles(words, figures.titles));
        return text.into();
    }
    let mut text = say!(words, "stats-title", name = name);
    text.line(say!(words, "stats-games", games = games, wins = wins, losses = losses));
    text.line(say!(words, "stats-doubled", gammons = gammons, mothers = mothers));
    text.line(figures.lines(words));
    for Rivalry { name, totals } in rivalries {
        let name = name.clone().unwrap_or_else(|| words.label("anonymous"));
        text.line(record(words, &name, totals.wins, totals.losses));
    }
    text.paragraph(dice(words, totals));
    text.into()
}

/// What `/stats @friend` adds.
pub fn figures_in_group(words: Words, figures: &Figures) -> Text {
    let sum = |count: fn(&Tally) -> i64| figures.tallies.iter().map(count).sum::<i64>();
    let (games, wins, losses) = (sum(|tally| tally.games), sum(|tally| tally.wins), sum(|tally| tally.losses));
    let mut text = say!(words, "stats-in-group", name = words.quote(&figures.name));
    text.line(say!(words, "stats-games", games = games, wins = wins, losses = losses));
    text.line(figures.lines(words));
    text
}

impl Figures {
    fn lines(&self, words: Words) -> Text {
        let mut text = Text::default();
        self.standings.iter().for_each(|standing| text.line(standing.line(words)));
        text.line(titles(words, self.titles));
        for level in Level::ALL {
            if let Some(tally) = self.tallies.iter().find(|tally| tally.level == Some(level)) {
                text.line(record(words, &words.label(&format!("computer-{level}")), tally.wins, tally.losses));
            }
        }
        text
    }
}

impl Standing {
    fn line(&self, words: Words) -> Text {
        let (period, rating) = (if self.is_past { "all" } else { "season" }, rating_words(words, self.rating));
        let place = say!(words, "stats-place", rating = rating, rank = self.rank, of = self.of);
        match &self.group {
            Some(group) => say!(words, "stats-rating-in", period = period, group = words.quote(group), place = place),
            None => say!(words, "stats-rating", period = period, place = place),
        }
    }
}

fn titles(words: Words, titles: Titles) -> Text {
    let kinds = [("stats-tournaments", titles.tournaments), ("stats-seasons", titles.seasons)];
    let won = words.list(kinds.into_iter().filter(|&(_, n)| n > 0).map(|(key, n)| say!(words, key, n = n)));
    if won.is_empty() { won } else { say!(words, "stats-titles", titles = won) }
}

fn record(words: Words, opponent: &str, wins: i64, losses: i64) -> Text {
    say!(words, "stats-rival", name = words.quote(opponent), wins = wins, losses = losses)
}

fn dice(words: Words, Totals { doubles, faces, .. }: Totals) -> Text {
    let dice: i64 = faces.iter().sum();
    if dice == 0 {
        return Text::default();
    }
    let (rolls, fair) = (dice / 2, dice as f64 / 6.0);
    let counts: Vec<_> = faces.iter().zip("⚀⚁⚂⚃⚄⚅".chars()).map(|(count, face)| format!("{face} {count}")).collect();
    let (counts, each) = (words.ltr(counts.join("  ")), fair.round() as i64);
    let fair_doubles = (rolls as f64 / 6.0).round() as i64;
    let mut text =
        say!(words, "stats-dice", rolls = rolls, counts = counts, each = each, doubles = doubles, fair = fair_doubles);
    if dice >= ENOUGH_DICE {
        let spread: f64 = faces.iter().map(|&count| (count as f64 - fair).powi(2) / fair).sum();
        text.line(say!(words, if spread > UNUSUAL { "stats-dice-unusual" } else { "stats-dice-usual" }));
    }
    text
}
