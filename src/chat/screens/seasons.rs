//! `/season`, and a season's podium.

use super::table::{marked_rating, page_buttons};
use crate::chat::{ButtonData, NameOf, Period, Screen, TablePage, Text, Words, distinct_names, say};
use crate::store::{PastSeason, Rank, Season};

/// Any number of players can share a place, and three podiums must fit in one message.
const MOST_NAMED: usize = 6;

/// `past` are those on this page, the latest first.
pub fn seasons(words: Words, current: Season, past: &[PastSeason], page: u16, server: Option<i64>) -> Screen {
    let mut text = match current.began {
        Some(began) => say!(words, "season-current", number = current.number, date = words.date(began)),
        None => say!(words, "season-first"),
    };
    for season in past {
        text.paragraph(say!(words, "season-past", number = season.number, date = words.date(season.ended)));
        text.line(places(words, season, server));
    }
    let has_older = past.last().is_some_and(|oldest| oldest.number > 1);
    let older = has_older.then(|| ButtonData::Seasons(page.saturating_add(1)));
    Screen::from(text).with_row(page_buttons(words, page.checked_sub(1).map(ButtonData::Seasons), older)).with_row([
        words.button("button-top", ButtonData::Table(TablePage::first(Period::Season))),
        words.button("button-new-season", ButtonData::AskNewSeason),
    ])
}

/// "No" is in the bottom row, where a second tap on New season would land.
pub fn new_season_question(words: Words, current: Season, table: &[Rank]) -> Screen {
    let leaders: Vec<_> =
        table.iter().filter(|rank| rank.place == 1).map(|rank| words.quote(&rank.player.name)).collect();
    let more = others(words, leaders.len());
    let leaders = words.list(leaders.into_iter().take(MOST_NAMED).chain(more));
    Screen::from(say!(words, "season-question", number = current.number, leader = leaders))
        .with_row([words.button("button-end-season", ButtonData::EndSeason(current.number))])
        .with_row([words.button("button-no", ButtonData::Seasons(0))])
}

/// The post that ends a season.
pub fn podium(words: Words, season: &PastSeason, server: Option<i64>) -> Screen {
    let mut text = say!(words, "season-ended", number = season.number);
    text.paragraph(places(words, season, server));
    text.paragraph(say!(words, "season-next", number = season.number + 1));
    text.into()
}

fn places(words: Words, season: &PastSeason, server: Option<i64>) -> Text {
    let players: Vec<_> = season.podium.iter().map(|place| place.player.clone().as_known_in(server)).collect();
    let names = distinct_names(&players.iter().map(NameOf::from).collect::<Vec<_>>());
    let mut text = Text::default();
    for (place, name) in season.podium.iter().zip(names).take(MOST_NAMED) {
        text.line(say!(
            words,
            "season-place",
            place = place.place,
            name = words.quote(&name),
            rating = marked_rating(words, place.rating, place.provisional),
            wins = place.wins,
            games = place.games
        ));
    }
    text.line(others(words, season.podium.len()).unwrap_or_default());
    text
}

/// Counts those of so many who are not named.
fn others(words: Words, count: usize) -> Option<Text> {
    (count > MOST_NAMED).then(|| say!(words, "tournament-more", n = count - MOST_NAMED))
}
