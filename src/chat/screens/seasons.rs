//! `/season`, and a season's podium.

use super::table::{club_button, page_buttons};
use crate::chat::{ClubButton, NameOf, Period, Screen, TablePage, Text, Words, distinct_names, say};
use crate::store::{PastSeason, Season};

/// `past` are those on this page, the latest first.
pub fn seasons(words: Words, current: Season, past: &[PastSeason], page: u16, server: Option<i64>) -> Screen {
    let mut text = match current.began {
        Some(began) => say!(words, "season-current", number = current.number, date = words.ltr(began.date())),
        None => say!(words, "season-first"),
    };
    for season in past {
        text.paragraph(say!(words, "season-past", number = season.number, date = words.ltr(season.ended.date())));
        text.line(places(words, season, server));
    }
    let has_older = past.last().is_some_and(|oldest| oldest.number > 1);
    let older = has_older.then(|| ClubButton::Seasons(page.saturating_add(1)));
    Screen::from(text).with_row(page_buttons(words, page.checked_sub(1).map(ClubButton::Seasons), older)).with_row([
        club_button(words, "button-top", ClubButton::Table(TablePage::first(Period::Season))),
        club_button(words, "button-new-season", ClubButton::AskNewSeason),
    ])
}

/// "No" is in the bottom row, where a second tap on New season would land.
pub fn new_season_question(words: Words, current: Season, leader: &str) -> Screen {
    Screen::from(say!(words, "season-question", number = current.number, leader = words.quote(leader)))
        .with_row([club_button(words, "button-end-season", ClubButton::EndSeason(current.number))])
        .with_row([club_button(words, "button-no", ClubButton::Seasons(0))])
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
    for (place, name) in season.podium.iter().zip(names) {
        text.line(say!(
            words,
            "season-place",
            place = place.place,
            name = words.quote(&name),
            rating = words.ltr(place.rating),
            wins = place.wins,
            games = place.games
        ));
    }
    text
}
